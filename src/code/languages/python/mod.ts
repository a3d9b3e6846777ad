import type { Language } from "../../ir/language.ts";
import { INDENTED_BODIES } from "../bodies.ts";
import { lowerPython } from "./lower.ts";
import { pythonNames } from "./names.ts";
import { STANDARD } from "./standard.ts";

/** The grammar has room for about 500 levels, and Python itself for 100. */
const MAX_INDENTS = 300;
/** At each line of a comment the grammar reads ahead to the last one, so a long comment would stall it. */
const LONG_COMMENT = /(?:^[ \t]{0,200}#.*\n{1,9}){24,}/gm;

/** A line with long quotes may end a string, and stays. */
function withoutLongComments(text: string): string {
  return text.replace(
    LONG_COMMENT,
    (run) => run.replace(/.+/g, (it) => /"""|'''/.test(it) ? it : " ".repeat(it.length)),
  );
}

export const language: Language = {
  id: "python",
  comments: { openers: ["#"], quotesStrings: true },
  standard: STANDARD,
  grammars: { ".py": "python" },
  bodies: { python: INDENTED_BODIES },
  simplify: withoutLongComments,
  overruns: (text) => text.length > MAX_INDENTS ** 2 / 2 && new Set(text.match(/^[ \t\f]+/gm)).size > MAX_INDENTS,
  lower: lowerPython,
  names: pythonNames,
  classHeader: /\bclass (\w+)(?:\[[^\]\n]{0,100}\])?\(([^:]{0,1500}):/g,
  runsDecorators: true,
  missingMemberHook: "__getattr__",
};
