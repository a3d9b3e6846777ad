// Paths that are written as regular expressions, as in Django and Tornado.
import type { PathSyntax } from "../../code/adapter/facts.ts";
import { ANGLES, regexToPath } from "../shared/path_syntax.ts";

const MAX_OPTIONAL_GROUPS = 3;
/** A group without a name that may be left out, with at most one level of groups inside it. */
const OPTIONAL_GROUP = /(?<!\\)\((?:\?:|(?!\?))((?:[^()]|\([^()]{0,200}\)){1,200})\)\?/;
const OPTIONAL_LAST_SLASH = /(?:\\?\/[?*]|\((?:\?:)?\/\)\?)\$?$/;
const WORDS = /^[\w./\\|-]+$/;

/** A pattern without and with each optional part. */
function eachForm(pattern: string, budget = MAX_OPTIONAL_GROUPS): string[] {
  const match = budget > 0 ? OPTIONAL_GROUP.exec(pattern) : null;
  if (!match) return [pattern];
  const [whole, inner] = [match[0], match[1]!];
  const [before, after] = [pattern.slice(0, match.index), pattern.slice(match.index + whole.length)];
  const parts = WORDS.test(inner) ? inner.split("|") : [inner.includes("(?P<") ? `(?:${inner})` : whole.slice(0, -1)];
  return ["", ...parts].flatMap((part) => eachForm(before + part + after, budget - 1));
}

/** Regular expressions. Parameters in angle brackets pass too, as a view set's router may have either. */
export const REGEX: PathSyntax = {
  keepsSlash: "always",
  convert(piece) {
    const forms = eachForm(piece.replace(OPTIONAL_LAST_SLASH, ""));
    return [...new Set(forms.flatMap((form) => ANGLES.convert(regexToPath(form))))];
  },
};

/** `<id>` and `<id:int>`, where a pattern may stand for the type, as in Sanic and Bottle. */
export const NAME_THEN_TYPE: PathSyntax = { convert: (piece) => piece.replace(/<(\w{1,80})[^<>]{0,200}>/g, "{$1}") };
