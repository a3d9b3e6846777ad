import type { Language } from "../../ir/language.ts";
import { bodiesInBraces } from "../bodies.ts";
import { lowerGo } from "./lower.ts";
import { goNames } from "./names.ts";
import { withNewOfValues } from "./new_values.ts";

export const language: Language = {
  id: "go",
  grammars: { ".go": "go" },
  simplify: withNewOfValues,
  bodies: { go: bodiesInBraces(["block"]) },
  lower: lowerGo,
  names: goNames,
  blockScoped: true,
  detachedMethods: true,
  optionsInObjects: true,
};
