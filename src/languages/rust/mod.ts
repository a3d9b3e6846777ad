import type { Language } from "../../ir/language.ts";
import { lowerRust } from "./lower.ts";
import { rustNames } from "./names.ts";

export const language: Language = {
  id: "rust",
  grammars: { ".rs": "rust" },
  lower: lowerRust,
  names: rustNames,
  blockScoped: true,
  detachedMethods: true,
};
