import type { Language } from "../../ir/language.ts";
import { bodiesInBraces } from "../bodies.ts";
import { lowerGo } from "./lower.ts";
import { goNames } from "./names.ts";
import { withNewOfValues } from "./new_values.ts";
import { STANDARD } from "./standard.ts";

function registers(text: string, name: string): boolean {
  const start = text.indexOf("\nfunc init() {");
  const body = start < 0 ? "" : text.slice(start, text.indexOf("}", start));
  return body.includes(`${name})`) || body.includes(`${name},`);
}

export const language: Language = {
  id: "go",
  comments: { openers: ["//", "/*"] },
  standard: STANDARD,
  grammars: { ".go": "go" },
  simplify: withNewOfValues,
  bodies: { go: bodiesInBraces(["block"]) },
  lower: lowerGo,
  names: goNames,
  registers,
  blockScoped: true,
  detachedMethods: true,
  optionsInObjects: true,
  returnsErrors: true,
};
