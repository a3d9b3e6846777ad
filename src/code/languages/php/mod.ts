import type { Language } from "../../ir/language.ts";
import { bodiesInBraces } from "../bodies.ts";
import { lowerPhp } from "./lower.ts";
import { phpNames } from "./names.ts";

export const language: Language = {
  id: "php",
  grammars: { ".php": "php" },
  bodies: { php: bodiesInBraces(["compound_statement"], "<?php ") },
  lower: lowerPhp,
  names: phpNames,
  ignoresCase: true,
  classHeader: /\bclass (\w+)([^{]{0,400})/g,
  optionsInObjects: true,
  composesAnnotations: "class",
};
