// What the standard libraries do to strings, which here may have holes.
import { plural, singular } from "../../../formats/inflection.ts";
import { table } from "../../../inventory/table.ts";
import { HOLE, joinText, mapText, type Text, wordOf } from "../../ir/text.ts";
import { perform } from "../calls.ts";
import type { Machine } from "../machine.ts";
import { evaluateOperator, joinAlternatives, textsOf } from "../operators.ts";
import { type CallSite, listValue, textValue, UNKNOWN, type Value } from "../values.ts";
import { MAX_SUBJECT, patternsIn } from "./patterns.ts";
import { type Method, type Of, same } from "./method.ts";

type TextMethod = Method<Of<"text">>;
type End = "start" | "end";

const MAX_PIECES = 256;
const PLACEHOLDER = /(%[sdvq]|\{\{|\}\}|\{\w*\})/;
const TIDIES_SLASHES = /^[\\/^$+*|{}\d,]+$/;
const DROPS_EXTENSION = /^\\\.[\w()|?[\]]+\$$/;

/** By their names in lower case. */
export const TEXT_METHODS = table<TextMethod>({
  "tostring to_s to_sym to_string to_owned as_str into intern freeze encode decode value getvalue name trimindent":
    same,
  "tolowercase tolower lower lowercase downcase tolowerinvariant to_lowercase": onPieces((it) => it.toLowerCase()),
  "touppercase toupper upper uppercase upcase toupperinvariant to_uppercase": onPieces((it) => it.toUpperCase()),
  "dasherize": onPieces((it) => it.replaceAll("_", "-")),
  "pluralize": onWord(plural),
  "singularize": onWord(singular),
  "trim strip trim_matches": cutting(withoutCharacters, "start", "end"),
  "trimstart lstrip": cutting(withoutCharacters, "start"),
  "trimend rstrip": cutting(withoutCharacters, "end"),
  "removeprefix delete_prefix strip_prefix trim_start_matches": cutting(withoutAffix, "start"),
  "removesuffix delete_suffix strip_suffix trim_end_matches chomp": cutting(withoutAffix, "end"),
  "replace replaceall gsub": (m, { text }, [from, to = textValue("")], call) =>
    replacedMatches(m, wordOf(text), from, to, call) ?? replaced(m, text, from, to),
  "concat plus": (m, self, args) => evaluateOperator(m, "concat", [self, ...args]),
  "format formatted": (m, self, _, { args }) => format(m, self, args),
  "join": (m, self, [items = UNKNOWN]) => {
    const list = m.force(items);
    return list.kind === "list" ? joinItems(m, list.items, self) : UNKNOWN;
  },
  "indexof": positionOf((word, part) => word.indexOf(part)),
  "lastindexof": positionOf((word, part) => word.lastIndexOf(part)),
  "slice substring": (m, { text }, bounds, { name }) => {
    // The second argument of C#'s is a length.
    if (name === "Substring" && bounds.length > 1) return UNKNOWN;
    const [word, numbers] = [
      wordOf(text),
      bounds.map((it) => m.force(it)).map((it) => it.kind === "scalar" && it.value),
    ];
    const isKnown = word !== undefined && numbers.every((it) => typeof it === "number");
    return isKnown ? textValue(word.slice(...numbers as number[])) : UNKNOWN;
  },
  "len": (_, { text }) => wordOf(text) === undefined ? UNKNOWN : { kind: "scalar", value: wordOf(text)!.length },
  "split": (m, self, [separator]) => {
    const between = wordIn(m, separator);
    const parts = wordOf(self.text)?.split(between ?? " ");
    if (!parts || parts.length >= MAX_PIECES) return listValue([self]);
    // Languages differ in whether empty pieces count, and in whether the separator is a pattern.
    const isCertain = between !== undefined && /^[/,:;=]$/.test(between) && !parts.includes("");
    const length: Value = isCertain ? { kind: "scalar", value: parts.length } : UNKNOWN;
    return { kind: "list", items: parts.map(textValue), fields: new Map([["length", length]]) };
  },
  "endswith end_with? ends_with": testing((word, end) => word.endsWith(end)),
  "contains": testing((word, part) => word.includes(part)),
  "startswith start_with? starts_with": testing((word, start) => word.startsWith(start)),
});

/** Fills `%s`, `{}`, `{0}` and `{name}` in a template. */
export function format(m: Machine, template: Value, args: { key?: string; value: Value }[]): Value {
  const word = wordIn(m, template);
  if (word === undefined) return UNKNOWN;
  const positional = args.filter(({ key }) => key === undefined);
  let next = 0;
  return joinAlternatives(
    word.split(PLACEHOLDER).map((piece, index) => {
      if (index % 2 === 0) return [[piece]];
      if (piece === "{{" || piece === "}}") return [[piece[0]!]];
      const name = piece.startsWith("{") ? piece.slice(1, -1) : "";
      const given = name === "" ? positional[next++] : positional[Number(name)] ?? args.find(({ key }) => key === name);
      return given ? textsOf(m, given.value) : [[piece]];
    }),
  );
}

/** Joins the items with a separator. */
export function joinItems(m: Machine, items: Value[], separator: Value): Value {
  const between = textsOf(m, separator);
  return joinAlternatives(
    items.flatMap((item, index) => index === 0 ? [textsOf(m, item)] : [between, textsOf(m, item)]),
  );
}

function wordIn(m: Machine, value: Value | undefined): string | undefined {
  const known = value && m.force(value);
  return known?.kind === "text" ? wordOf(known.text) : undefined;
}

/** A method that changes each known piece of a string. */
function onPieces(change: (piece: string) => string): TextMethod {
  return (_, { text }) => textValue(mapText(text, change));
}

/** A method that needs the whole of a string. */
function onWord(change: (word: string) => string): TextMethod {
  return (_, { text }) => {
    const word = wordOf(text);
    return word === undefined ? UNKNOWN : textValue(change(word));
  };
}

function positionOf(find: (word: string, part: string) => number): TextMethod {
  return (m, { text }, args) => {
    const [word, part] = [wordOf(text), wordIn(m, args[0])];
    const isKnown = word !== undefined && part !== undefined && args.length === 1;
    return isKnown ? { kind: "scalar", value: find(word, part) } : UNKNOWN;
  };
}

function testing(test: (word: string, given: string) => boolean): TextMethod {
  return (m, { text }, [argument]) => {
    const [word, given] = [wordOf(text), wordIn(m, argument)];
    return word === undefined || given === undefined ? UNKNOWN : { kind: "scalar", value: test(word, given) };
  };
}

/** A method that takes its argument off some ends of a string. */
function cutting(cut: (piece: string, end: End, unwanted?: string) => string, ...ends: End[]): TextMethod {
  return (m, { text }, [argument]) => {
    const unwanted = wordIn(m, argument);
    return textValue(ends.reduce((rest, end) => atEnd(rest, end, (piece) => cut(piece, end, unwanted)), text));
  };
}

/** Changes the first or the last piece of a string. Where that is a hole, its fallback's. */
function atEnd(text: Text, end: End, change: (piece: string) => string): Text {
  return text.map((part, index) => {
    if (index !== (end === "start" ? 0 : text.length - 1)) return part;
    if (typeof part === "string") return change(part);
    return part.fallback ? { ...part, fallback: atEnd(part.fallback, end, change) } : part;
  });
}

function withoutCharacters(piece: string, end: End, characters = " \t\n"): string {
  let [from, to] = [0, piece.length];
  while (end === "start" && from < to && characters.includes(piece[from]!)) from++;
  while (end === "end" && to > from && characters.includes(piece[to - 1]!)) to--;
  return piece.slice(from, to);
}

function withoutAffix(piece: string, end: End, affix = "\n"): string {
  if (end === "start") return piece.startsWith(affix) ? piece.slice(affix.length) : piece;
  return piece.endsWith(affix) ? piece.slice(0, piece.length - affix.length) : piece;
}

/** Replaces text in the known pieces of a string. */
function replaced(m: Machine, text: Text, from: Value | undefined, to: Value): Value {
  const [target, replacement] = [wordIn(m, from), wordIn(m, to)];
  if (target === undefined) return textValue(afterPattern(m, text, from));
  if (replacement === undefined || target === "" || replacement.length > 200) return UNKNOWN;
  const replace = (piece: string) => piece.length > 10_000 ? piece : piece.split(target).join(replacement);
  return textValue(joinText(mapText(text, replace)));
}

/** Replaces a pattern in a string that is wholly known. Of several patterns, the first that matches counts. */
function replacedMatches(
  m: Machine,
  word: string | undefined,
  from: Value | undefined,
  to: Value,
  call: CallSite,
): Value | undefined {
  const patterns = word !== undefined && word.length <= MAX_SUBJECT ? patternsIn(m, from) : undefined;
  if (word === undefined || !patterns) return undefined;
  const pattern = patterns.find((it) => word.search(it) >= 0);
  if (!pattern) return textValue(word);
  if (m.force(to).kind !== "function") {
    const replacement = wordIn(m, to);
    const isPlain = replacement !== undefined && replacement.length <= MAX_SUBJECT && !/\\|\$[`']/.test(replacement);
    return isPlain ? textValue(word.replace(pattern, replacement)) : undefined;
  }
  let isKnown = true;
  const result = word.replace(pattern, (...match: unknown[]) => {
    const args = match.slice(0, -2).map((it) => ({ value: textValue(String(it ?? "")) }));
    const piece = wordIn(m, perform(m, { ...call, name: "", receiver: undefined, target: to, args }));
    isKnown &&= piece !== undefined && piece.length <= MAX_SUBJECT;
    return isKnown ? piece! : "";
  });
  return isKnown ? textValue(result) : undefined;
}

/** Where a pattern cannot be used, only the effect of the two commonest kinds is known. */
function afterPattern(m: Machine, text: Text, pattern: Value | undefined): Text {
  const known = pattern && m.force(pattern);
  const source = (known?.kind === "library" && wordIn(m, known.call?.args[0]?.value)) || "?";
  if (TIDIES_SLASHES.test(source)) return text;
  return DROPS_EXTENSION.test(source) ? mapText(text, (piece) => piece.replace(/\.\w+$/, "")) : HOLE;
}
