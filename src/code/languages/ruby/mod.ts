import type { Language } from "../../ir/language.ts";
import { COMMENTS, lowerRuby } from "./lower.ts";
import { rubyNames } from "./names.ts";
import { STANDARD } from "./standard.ts";

export const language: Language = {
  id: "ruby",
  comments: COMMENTS,
  standard: STANDARD,
  grammars: { ".rb": "ruby", ".ru": "ruby", ".jbuilder": "ruby" },
  lower: lowerRuby,
  names: rubyNames,
  classHeader:
    /\b(?:class|module) (?:\w+::){0,8}(\w+)((?: <.{0,200})?(?:\n\s{0,400}(?:include|prepend) .{0,200}){0,12})/g,
  implicitThis: true,
  optionsInObjects: true,
  callsGetters: true,
  spreadsIntoBlocks: true,
  modulesInNames: true,
};
