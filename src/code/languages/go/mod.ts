import type { Language } from "../../ir/language.ts";
import { bodiesInBraces } from "../bodies.ts";
import { COMMENTS } from "./comments.ts";
import { renamedImports } from "./imports.ts";
import { lowerGo } from "./lower.ts";
import { goNames } from "./names.ts";
import { withNewOfValues } from "./new_values.ts";
import { registers } from "./registries.ts";
import { STANDARD } from "./standard.ts";

export const language: Language = {
  id: "go",
  comments: COMMENTS,
  standard: STANDARD,
  grammars: { ".go": "go" },
  simplify: withNewOfValues,
  bodies: { go: bodiesInBraces(["block"]) },
  lower: lowerGo,
  names: goNames,
  registers,
  renamedImports,
  blockScoped: true,
  detachedMethods: true,
  optionsInObjects: true,
  returnsErrors: true,
};
