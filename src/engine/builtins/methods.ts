// Methods of strings, lists and maps. Languages name them alike, so one table serves all, without regard to case.
import { joinText, mapText, type Text, wordOf } from "../../ir/text.ts";
import { perform } from "../calls.ts";
import { pairsOf, worthUnrolling } from "../evaluate.ts";
import { invoke } from "../invoke.ts";
import type { Machine } from "../machine.ts";
import { entriesOf, memberOf } from "../members.ts";
import { evaluateOperator, joinAlternatives, keyOf, textsOf, truthOf } from "../operators.ts";
import { ABSENT, type CallSite, type Forced, listValue, oneOf, textValue, UNKNOWN, type Value } from "../values.ts";

type Method<T> = (m: Machine, self: T, args: Value[], call: CallSite) => Value | undefined;
type Of<K extends Forced["kind"]> = Extract<Forced, { kind: K }>;

const MAX_ITEMS = 10_000;
const ITERATES = /^(foreach|each|each_pair|each_with_index|for_each|map|flatmap|flat_map|select|collect)$/;
const MUTATES = /^(push|append|add|unshift|extend|addrange|addall|insert|update|set|put|<<)$/;
/** Kotlin's scope functions, and their kin. */
const RUNS_BLOCK = /^(apply|also|let|run|tap|then)$/;

/** Spreads one handler over names that are separated by spaces. */
export function table<T>(handlers: Record<string, T>): Map<string, T> {
  return new Map(
    Object.entries(handlers).flatMap(([names, handler]) => names.split(" ").map((name) => [name, handler])),
  );
}

/** Whether a method call changes a collection, or runs a block that may declare something. */
export function hasEffects(m: Machine, receiver: Value, { name, args, scope }: CallSite): boolean {
  const method = name.toLowerCase();
  if (MUTATES.test(method)) return receiver.kind === "list" || (receiver.kind === "object" && !receiver.type);
  if (!m.activation.isHot || !(ITERATES.test(method) || RUNS_BLOCK.test(method))) return false;
  const block = args.at(-1)?.value;
  return block?.kind === "function" && worthUnrolling(m, block.node.body?.() ?? [], scope);
}

/** Answers a method of the language's own types; undefined for any other. */
export function callMethodBuiltin(m: Machine, receiver: Forced, call: CallSite): Value | undefined {
  const name = call.name.toLowerCase();
  const args = call.args.map(({ value }) => value);
  if (receiver.kind === "text") return TEXT.get(name)?.(m, receiver, args, call) ?? runBlock(m, receiver, call);
  if (receiver.kind === "list") return LIST.get(name)?.(m, receiver, args, call) ?? runBlock(m, receiver, call);
  if (receiver.kind === "function") return FUNCTION.get(name)?.(m, receiver, args, call);
  if (receiver.kind === "object" && !receiver.type && !receiver.fields.has(call.name) && !receiver.spreads) {
    const result = MAP.get(name)?.(m, receiver, args, call);
    if (result) return result;
  }
  if (receiver.kind === "object" && receiver.type && /^(gettype|getclass)$/.test(name)) return receiver.type;
  if (receiver.kind === "class" && /^get(simple)?name$/.test(name) && args.length === 0) {
    return textValue(receiver.node.name);
  }
  const isVague = receiver.kind === "unknown" || (receiver.kind === "library" && /^(foreach|each)$/.test(name));
  if (isVague && ITERATES.test(name) && args.at(-1)?.kind === "function") return iterate(m, receiver, call);
  return receiver.kind === "class" || receiver.kind === "module" ? undefined : runBlock(m, receiver, call);
}

function runBlock(m: Machine, receiver: Forced, call: CallSite): Value | undefined {
  const block = call.args[0]?.value;
  if (!RUNS_BLOCK.test(call.name) || block?.kind !== "function") return undefined;
  if (receiver.kind === "object" && receiver.type && m.language.id !== "jvm") return undefined;
  const takesThis = call.name === "apply" || call.name === "run";
  const result = invoke(m, takesThis ? { ...block, self: receiver } : block, [{ value: receiver }], call);
  return /^(let|run|then)$/.test(call.name) ? result : receiver;
}

/** Calls the block for each item, and gives the results. */
function iterate(m: Machine, source: Value, call: CallSite): Value {
  const target = call.args.at(-1)?.value ?? UNKNOWN;
  const block = m.force(target);
  const results = pairsOf(m, source, { file: call.scope.file.path, line: call.line }).map(([key, item]) => {
    const tuple = m.language.id === "ruby" && block.kind === "function" && block.node.params.length > 1 &&
      m.force(item);
    const values = source.kind === "object" ? [key, item] : tuple && tuple.kind === "list" ? tuple.items : [item, key];
    return perform(m, { ...call, name: "", receiver: undefined, target, args: values.map((value) => ({ value })) });
  });
  return listValue(results);
}

function wordIn(m: Machine, value: Value | undefined): string | undefined {
  const known = value && m.force(value);
  return known?.kind === "text" ? wordOf(known.text) : undefined;
}

/** A method that changes each known piece of a string. */
function onPieces(change: (piece: string) => string): Method<Of<"text">> {
  return (_, { text }) => textValue(mapText(text, change));
}

/** Takes the given characters, or white space, off the ends of a string. */
export function trimText(text: Text, characters = " \t\n", { start = true, end = true } = {}): Text {
  const trim = (part: Text[number], atStart: boolean, atEnd: boolean): Text[number] => {
    if (typeof part !== "string") {
      return part.fallback
        ? { ...part, fallback: trimText(part.fallback, characters, { start: atStart, end: atEnd }) }
        : part;
    }
    let [from, to] = [0, part.length];
    while (atStart && from < to && characters.includes(part[from]!)) from++;
    while (atEnd && to > from && characters.includes(part[to - 1]!)) to--;
    return part.slice(from, to);
  };
  return text.map((part, index) => trim(part, start && index === 0, end && index === text.length - 1));
}

/** Fills `%s`, `{}`, `{0}` and `{name}` in a template. */
export function format(m: Machine, template: Value, args: { key?: string; value: Value }[]): Value {
  const word = wordIn(m, template);
  if (word === undefined) return UNKNOWN;
  const positional = args.filter(({ key }) => key === undefined);
  let next = 0;
  return joinAlternatives(
    word.split(/(%[sdvq]|\{\{|\}\}|\{\w*\})/).map((piece, index) => {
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

/** Replaces text in the known pieces of a string. A pattern that is not plain text leaves it as it is. */
export function replaceText(m: Machine, text: Text, from: Value | undefined, to: Value | undefined): Value {
  const [target, replacement] = [wordIn(m, from), wordIn(m, to)];
  if (target === undefined) return textValue(withoutExtension(m, text, from));
  if (replacement === undefined || target === "" || replacement.length > 200) return UNKNOWN;
  return textValue(
    joinText("", mapText(text, (piece) => piece.length > 10_000 ? piece : piece.replaceAll(target, replacement))),
  );
}

/** Patterns from the scanned code are never run. Those that tidy slashes change nothing that matters to a path. */
function withoutExtension(m: Machine, text: Text, pattern: Value | undefined): Text {
  const known = pattern && m.force(pattern);
  const source = (known?.kind === "library" && wordIn(m, known.call?.args[0]?.value)) || "?";
  if (/^[\\/^$+*|{}\d,]+$/.test(source)) return text;
  return /^\\\.[\w()|?[\]]+\$$/.test(source) ? mapText(text, (piece) => piece.replace(/\.\w+$/, "")) : [{}];
}

const same: Method<Forced> = (_, self) => self;

const TEXT = table<Method<Of<"text">>>({
  "tostring to_s to_sym to_string to_owned as_str into intern freeze encode decode value getvalue name trimindent":
    same,
  "tolowercase tolower lower lowercase downcase tolowerinvariant to_lowercase": onPieces((piece) =>
    piece.toLowerCase()
  ),
  "touppercase toupper upper uppercase upcase toupperinvariant to_uppercase": onPieces((piece) => piece.toUpperCase()),
  "dasherize": onPieces((piece) => piece.replaceAll("_", "-")),
  "trim strip": (m, { text }, [characters]) => textValue(trimText(text, wordIn(m, characters))),
  "trimend rstrip trim_end_matches chomp": (m, { text }, [it]) =>
    textValue(trimText(text, wordIn(m, it), { start: false })),
  "trimstart lstrip trim_start_matches": (m, { text }, [it]) =>
    textValue(trimText(text, wordIn(m, it), { end: false })),
  "replace replaceall gsub removesuffix removeprefix": (m, { text }, [from, to = textValue("")]) =>
    replaceText(m, text, from, to),
  "concat plus": (m, self, args) => evaluateOperator(m, "concat", [self, ...args]),
  "format formatted": (m, self, _, { args }) => format(m, self, args),
  "join": (m, self, [items]) => {
    const list = m.force(items ?? UNKNOWN);
    return list.kind === "list" ? joinItems(m, list.items, self) : UNKNOWN;
  },
  "split": (m, self, [separator]) => {
    const parts = wordOf(self.text)?.split(wordIn(m, separator) ?? " ");
    return parts && parts.length < 256 ? listValue(parts.map(textValue)) : listValue([self]);
  },
  "endswith": (m, self, [end]) => compareWords(wordOf(self.text), wordIn(m, end), (a, b) => a.endsWith(b)),
  "startswith": (m, self, [start]) => compareWords(wordOf(self.text), wordIn(m, start), (a, b) => a.startsWith(b)),
});

function compareWords(a: string | undefined, b: string | undefined, test: (a: string, b: string) => boolean): Value {
  return a === undefined || b === undefined ? UNKNOWN : { kind: "scalar", value: test(a, b) };
}

function itemsIn(m: Machine, value: Value): Value[] {
  return m.alternatives(value).flatMap((it) => it.kind === "list" ? it.items : [it]);
}

function append(list: Of<"list">, items: Value[]): Value {
  for (const item of items.slice(0, Math.max(0, MAX_ITEMS - list.items.length))) list.items.push(item);
  return list;
}

const LIST = table<Method<Of<"list">>>({
  "foreach each each_with_index for_each map select collect": (m, self, args, call) =>
    args.length > 0 ? iterate(m, self, call) : self,
  "flatmap flat_map": (m, self, _, call) =>
    listValue(itemsIn(m, iterate(m, self, call)).flatMap((it) => itemsIn(m, it)).slice(0, MAX_ITEMS)),
  "filter where": (m, self, _, call) => {
    const verdicts = itemsIn(m, iterate(m, self, call));
    return listValue(self.items.filter((_, index) => truthOf(m, m.force(verdicts[index] ?? UNKNOWN)) !== false));
  },
  "push append add unshift <<": (_, self, args) => append(self, args),
  "insert": (_, self, args) => append(self, args.slice(-1)),
  "extend addrange addall": (m, self, [more]) => append(self, itemsIn(m, more ?? UNKNOWN)),
  "concat plus": (m, self, args) =>
    args.length === 0 && self.items.some((it) => m.force(it).kind === "text")
      ? joinItems(m, self.items, textValue(""))
      : listValue([...self.items, ...args.flatMap((it) => itemsIn(m, it))].slice(0, MAX_ITEMS)),
  "flat flatten": (m, self) => listValue(self.items.flatMap((it) => itemsIn(m, it)).slice(0, MAX_ITEMS)),
  "join": (m, { items }, [separator = textValue(",")]) => joinItems(m, items, separator),
  "includes contains include?": (m, self, [item = UNKNOWN]) => (evaluateOperator(m, "equals", [item, self]), UNKNOWN),
  "sort sorted reverse copy freeze stream iter into_iter to_vec tolist toarray totypedarray values uniq": same,
});

const MAP = table<Method<Of<"object">>>({
  "get fetch": (m, self, [key = UNKNOWN, fallback]) => {
    const name = keyOf(m, key);
    const value = name === undefined ? UNKNOWN : memberOf(m, self, name);
    return value === ABSENT && fallback ? fallback : value;
  },
  "set put": (m, self, [key = UNKNOWN, value = UNKNOWN]) => (self.fields.set(keyOf(m, key) ?? "?", value), self),
  "update": (m, self, [more = UNKNOWN]) => {
    for (const it of m.alternatives(more)) {
      if (it.kind === "object") { for (const [key, value] of entriesOf(m, it)) self.fields.set(key, value); }
    }
    return self;
  },
  "items entries": (m, self) => listValue(entriesOf(m, self).map(([key, value]) => listValue([textValue(key), value]))),
  "keys": (m, self) => listValue(entriesOf(m, self).map(([key]) => textValue(key))),
  "values": (m, self) => listValue(entriesOf(m, self).map(([, value]) => value)),
  "each each_pair foreach map": (m, self, _, call) => iterate(m, self, call),
  "freeze copy": same,
});

const FUNCTION = table<Method<Of<"function">>>({
  "bind": (_, self, [object]) => self.self ? self : { ...self, self: object },
  "call invoke apply": (m, self, _, call) =>
    oneOf([invoke(m, self, call.args.slice(m.language.id === "javascript" ? 1 : 0), call)]),
});
