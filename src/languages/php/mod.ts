import type { Language } from "../../ir/language.ts";
import { lowerPhp } from "./lower.ts";
import { phpNames } from "./names.ts";

export const language: Language = {
  id: "php",
  grammars: { ".php": "php" },
  lower: lowerPhp,
  names: phpNames,
  classHeader: /\bclass (\w+)([^{]{0,400})/g,
};
