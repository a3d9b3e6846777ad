import type { Language } from "../../ir/language.ts";
import { bodiesInBraces } from "../bodies.ts";
import { lowerRust } from "./lower.ts";
import { rustNames } from "./names.ts";

export const language: Language = {
  id: "rust",
  grammars: { ".rs": "rust" },
  bodies: { rust: bodiesInBraces(["block"]) },
  lower: lowerRust,
  names: rustNames,
  blockScoped: true,
  detachedMethods: true,
};
