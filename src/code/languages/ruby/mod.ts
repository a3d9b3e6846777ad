import type { Language } from "../../ir/language.ts";
import { lowerRuby } from "./lower.ts";
import { rubyNames } from "./names.ts";
import { STANDARD } from "./standard.ts";

export const language: Language = {
  id: "ruby",
  comments: { openers: ["#"], quotesStrings: true },
  standard: STANDARD,
  grammars: { ".rb": "ruby", ".ru": "ruby" },
  lower: lowerRuby,
  names: rubyNames,
  classHeader: /\bclass (?:\w+::){0,8}(\w+) <(.{0,200})/g,
  implicitThis: true,
  optionsInObjects: true,
  callsGetters: true,
  spreadsIntoBlocks: true,
  modulesInNames: true,
};
