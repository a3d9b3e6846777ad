import type { Language } from "../../ir/language.ts";
import { bodiesInBraces } from "../bodies.ts";
import { lowerPhp } from "./lower.ts";
import { phpNames } from "./names.ts";
import { STANDARD } from "./standard.ts";

export const language: Language = {
  id: "php",
  comments: { openers: ["//", "#", "/*"], quotesStrings: true, code: /^\/\*\*[^]*@\\?[A-Z]/ },
  standard: STANDARD,
  grammars: { ".php": "php" },
  bodies: { php: bodiesInBraces(["compound_statement"], "<?php ") },
  lower: lowerPhp,
  names: phpNames,
  ignoresCase: true,
  classHeader: /\bclass (\w+)([^{]{0,400})/g,
  optionsInObjects: true,
  composesAnnotations: "class",
};
