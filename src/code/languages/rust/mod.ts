import type { Language } from "../../ir/language.ts";
import { bodiesInBraces } from "../bodies.ts";
import { lowerRust } from "./lower.ts";
import { macroExpander } from "./macros/expand.ts";
import { rustNames } from "./names.ts";
import { STANDARD } from "./standard.ts";

export const language: Language = {
  id: "rust",
  comments: { openers: ["//", "/*"] },
  standard: STANDARD,
  grammars: { ".rs": "rust" },
  bodies: { rust: bodiesInBraces(["block"]) },
  expander: macroExpander,
  lower: lowerRust,
  names: rustNames,
  blockScoped: true,
  detachedMethods: true,
  detachedImplementations: true,
  dereferences: true,
};
