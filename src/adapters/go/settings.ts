import type { Adapter } from "../../code/adapter/adapter.ts";

/** caarlos0/env, envconfig, cleanenv and their kin fill a struct as its tags say. */
export const taggedSettings: Adapter = {
  name: "Settings in struct tags",
  docs: "https://pkg.go.dev/github.com/caarlos0/env/v11",
  finds: [],
  inject(field) {
    const variable = field.annotation("env", "envconfig")?.at(0).word?.split(",")[0];
    if (!variable || field.type.name !== "string") return undefined;
    const fallback = field.annotation("envDefault", "default", "env-default")?.at(0).word;
    return [{ variable, fallback: fallback === undefined ? undefined : [fallback] }];
  },
};
