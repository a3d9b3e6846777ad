import { type Adapter, rule } from "../../code/adapter/adapter.ts";

export const settings: Adapter = {
  name: "Pydantic, python-decouple and environs",
  docs: "https://docs.pydantic.dev/latest/concepts/pydantic_settings/",
  finds: ["endpoints"],
  packages: /^(pydantic.*|fastapi|python-decouple|environs|django-environ)$/i,
  imports: /^(from|import) (pydantic|decouple|environ)/,
  rules: [
    // A prefix is often the default of a field of settings.
    rule(/^pydantic\./, "Field", (call) => call.at("default", 0).kind === "text" ? call.at("default", 0) : undefined),
    rule(/^(decouple|environs?\.Env\(\))\./, "config str", (call, cx) => {
      const [variable, fallback] = [call.at(0).word, call.at("default", 1)];
      if (fallback.kind === "text") return cx.value({ text: [{ variable, fallback: fallback.texts[0] }] });
    }),
  ],
};
