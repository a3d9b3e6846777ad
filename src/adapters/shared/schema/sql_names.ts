// Tells the names that SQL spells from those that a template or a program fills in.
import { UNKNOWN_NAME } from "../../../code/adapter/facts.ts";
import type { SqlChange } from "./sql_changes.ts";

/** A letter that no name has, so that the tokenizer keeps it inside one. */
const MARK = "ǂ";
/** The last placeholder of a name, with what stands before it. One that only precedes a name is a prefix or a schema. */
const COMPUTED_END =
  /(\b(?:TABLE|EXISTS|COLUMN|DROP|ADD|TO) ["`[]?(?:[\w."]|\$\{[^{}\n]{1,80}\}){0,80}?)(\{\{[^{}\n]{0,80}\}\}|[$#]?\{[^{}\n]{0,80}\}|%[sI]\b)(?![\w.$]|["`\]]\.|["`[]\w)/gi;
const SPELLED_NAME = /^[\p{L}\p{N}_#]/u;

/** The same text, of the same length, with the computed ends of names as letters. */
export function markComputedNames(text: string): string {
  return text.replace(COMPUTED_END, (_, before, placeholder) => before + MARK.repeat(placeholder.length));
}

function known(name: string): string {
  return name.includes(MARK) || !SPELLED_NAME.test(name) ? UNKNOWN_NAME : name;
}

export function withUnknownNames(change: SqlChange): SqlChange {
  const result = { ...change };
  if ("table" in result) result.table = known(result.table);
  if ("to" in result) result.to = known(result.to);
  if ("name" in result && result.name !== undefined) result.name = known(result.name);
  if ("column" in result && result.column.name.includes(MARK)) result.column = { name: UNKNOWN_NAME };
  return result;
}
