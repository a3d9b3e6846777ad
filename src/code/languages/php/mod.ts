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
  classesAreNames: true,
  annotationsSeeClass: true,
  // The traits that a class uses stand at the top of its body.
  classHeader: /\b(?:class|interface|enum|trait) (\w+)([^{;]{0,400}(?:\{(?:\s{1,200}use [^;{]{1,200};){1,20})?)/g,
  optionsInObjects: true,
  composesAnnotations: "class",
};
