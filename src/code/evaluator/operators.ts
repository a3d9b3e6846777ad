import type { Operator } from "../ir/nodes.ts";
import { defaultWordOf, HOLE, joinText, type Text, wordOf } from "../ir/text.ts";
import { findMembers, methodValue } from "./classes.ts";
import { invoke } from "./invoke.ts";
import type { Machine } from "./machine.ts";
import { reasonFor } from "./provenance.ts";
import { isOfType } from "./type_test.ts";
import {
  type Forced,
  isNull,
  isUnfilled,
  listValue,
  MAX_ALTERNATIVES,
  MAX_ITEMS,
  oneOf,
  textValue,
  UNKNOWN,
  type Value,
} from "./values.ts";

const MAX_TEXTS = 1024;

/** Applies an operator, now if its operands are at hand. */
export function evaluateOperator(m: Machine, op: Operator, operands: Value[]): Value {
  if (op === "union") return oneOf(operands);
  if (op === "address") return operands[0]!;
  if (op === "not") return fromTruth(negate(truthOf(m, operands[0]!)));
  if (op === "equals") return equals(m, operands[0]!, operands[1]!);
  if (op === "is") return fromTruth(isOfType(m, operands[0]!, operands[1]!));
  if (op === "among") return among(m, operands[0]!, operands[1]!);
  const isCheap = () => operands.every((operand) => m.peek(operand).kind !== "deferred");
  return m.defer(
    () => op === "concat" ? concat(m, operands) : op === "and" ? and(m, operands) : either(m, operands),
    isCheap,
  );
}

function fromTruth(truth: boolean | undefined): Value {
  return truth === undefined ? UNKNOWN : { kind: "scalar", value: truth };
}

function negate(truth: boolean | undefined): boolean | undefined {
  return truth === undefined ? undefined : !truth;
}

/** Whether a test holds. A value from the environment or the settings never decides. */
export function truthOf(m: Machine, value: Value): boolean | undefined {
  const known = m.peek(value);
  switch (known.kind) {
    case "scalar":
      return Boolean(known.value);
    case "text":
      return known.text.some((part) => typeof part === "string" && part) ||
        (wordOf(known.text) === "" ? false : undefined);
    case "list":
      return known.items.length > 0 || undefined;
    case "object":
      return (known.fields.size > 0 && !known.isStandIn) || undefined;
    case "function":
    case "class":
    case "handle":
    case "module":
      return true;
  }
}

function equals(m: Machine, left: Value, right: Value): Value {
  const [a, b] = [m.peek(left), m.peek(right)];
  const probe = a.kind === "probe" ? a : b.kind === "probe" ? b : undefined;
  if (probe) {
    const compared = m.alternatives(probe === a ? b : a).flatMap((it) =>
      it.kind === "list" ? it.items.map((item) => m.force(item)) : it
    );
    const words = compared.flatMap((it) =>
      it.kind === "library" ? it.origin : it.kind === "text" ? wordOf(it.text) ?? [] : []
    );
    probe.reads.push({ path: probe.path, comparedWith: words });
    return UNKNOWN;
  }
  const [x, y] = [constantOf(a), constantOf(b)];
  if (x !== undefined && y !== undefined) return fromTruth(x === y);
  const tested = isNull(a) ? b : isNull(b) ? a : UNKNOWN;
  // An adapted method gives its own object unless the adapter says otherwise, also where the real one gives an error.
  if (tested.kind === "handle" && m.language.returnsErrors) return UNKNOWN;
  return truthOf(m, tested) ? fromTruth(false) : UNKNOWN;
}

/** Whether a list holds a constant. One that is empty may be filled by code that has not been seen. */
function among(m: Machine, item: Value, collection: Value): Value {
  const wanted = constantOf(m.peek(item));
  const list = wanted === undefined ? UNKNOWN : m.force(collection);
  if (list.kind !== "list" || list.items.length === 0) return UNKNOWN;
  const held = list.items.map((it) => constantOf(m.peek(it)));
  return fromTruth(held.includes(wanted) || (held.includes(undefined) ? undefined : false));
}

function constantOf(value: Value): string | number | boolean | null | undefined {
  return value.kind === "scalar" ? value.value : value.kind === "text" ? wordOf(value.text) : undefined;
}

function and(m: Machine, [left, right]: Value[]): Value {
  const truth = truthOf(m, left!);
  if (truth !== undefined) return truth ? right! : left!;
  return truthOf(m, right!) === false ? right! : oneOf([UNKNOWN, right!]);
}

/** `a || b`: where `a` comes from outside the code, `b` is its default. */
function either(m: Machine, [left, right]: Value[]): Value {
  const first = m.force(left!);
  const truth = truthOf(m, first);
  if (truth !== undefined) return truth ? first : right!;
  const second = m.force(right!);
  if (second.kind === "text") return withFallback(first, second.text);
  if (second.kind === "scalar") {
    return typeof second.value === "number" ? withFallback(first, [String(second.value)]) : first;
  }
  return first.kind === "unknown" ? second : first.kind === "library" ? oneOf([first, second]) : first;
}

/** A value from outside the code, with the text that is used in its absence. */
export function withFallback(value: Forced, fallback: Text): Value {
  if (value.kind === "oneOf" || (value.kind === "text" && value.text.length !== 1)) return value;
  const hole = value.kind === "text" ? value.text[0]! : { variable: "setting" in value ? value.setting : undefined };
  if (typeof hole === "string") return value;
  return textValue([{
    ...hole,
    fallback: hole.fallback && wordOf(hole.fallback) !== "" ? withInner(hole.fallback, fallback) : fallback,
  }]);
}

function withInner(existing: Text, fallback: Text): Text {
  const [only] = existing;
  return existing.length === 1 && typeof only === "object" && !only.fallback ? [{ ...only, fallback }] : existing;
}

function concat(m: Machine, operands: Value[]): Value {
  const values = operands.map((operand) => m.alternatives(operand));
  // An adapted object may stand for a list, as the `urls` of a router do.
  const isAdapted = values.every(([first]) => first?.kind === "handle");
  if (isAdapted || values.some((options) => options.some(({ kind }) => kind === "list"))) {
    return listValue(values.flat().flatMap((it) => it.kind === "list" ? it.items : [it]).slice(0, MAX_ITEMS));
  }
  if (values.every(([first]) => first?.kind === "scalar")) return UNKNOWN;
  return joinAlternatives(operands.map((operand) => classNameIn(m, operand) ?? textsOf(m, shownAs(m, operand))));
}

/** An object in a string is what its own `toString` gives. */
function shownAs(m: Machine, operand: Value): Value {
  const options = m.alternatives(operand);
  if (!options.every((it) => it.kind === "object")) return operand;
  return oneOf(options.map((object) => {
    const [method] = object.type ? findMembers(m, object.type, "toString") : [];
    if (method?.node.kind !== "function") return operand;
    // A field has to be at hand to decide a branch.
    for (const field of object.fields.values()) m.force(field);
    return invoke(m, methodValue(method, object), []);
  }));
}

function classNameIn(m: Machine, operand: Value): Text[] | undefined {
  const type = m.language.classesAreNames ? m.force(operand) : undefined;
  if (type?.kind !== "class") return undefined;
  const { namespace = "", name } = type.node;
  return [[[...namespace.split(".").filter(Boolean), name].join("\\")]];
}

/** Each way of choosing one text from every list, joined. */
export function joinAlternatives(choices: Text[][]): Value {
  let texts: Text[] = [[]];
  for (const options of choices) {
    const usable = options.length === 0 ? [[]] : texts.length * options.length > MAX_ALTERNATIVES ? [HOLE] : options;
    texts = texts.flatMap((head) => usable.map((tail) => joinText(head, tail)));
  }
  return oneOf(texts.map(textValue));
}

/** Each string that a value may be, through lists and alternatives. */
export function textsOf(m: Machine, value: Value): Text[] {
  const texts = new Map<string, Text>();
  const seen = new Set<Value>();
  const visit = (item: Value) => {
    const forced = m.force(item);
    if (seen.has(forced) || isNull(forced)) return;
    // A hole stands for the rest, and gives a gap wherever the text matters.
    if (seen.size > MAX_TEXTS) return void texts.set(JSON.stringify(HOLE), HOLE);
    seen.add(forced);
    if (forced.kind === "list" && !isUnfilled(forced)) return forced.items.forEach(visit);
    if (forced.kind === "oneOf") return forced.options.forEach(visit);
    const text = forced.kind === "text"
      ? forced.text
      : forced.kind === "scalar"
      ? [String(forced.value)]
      : "setting" in forced && forced.setting
      ? [{ variable: forced.setting }]
      : [{ why: reasonFor(m, item) }];
    texts.set(wordOf(text) ?? JSON.stringify(text, withoutReasons), text);
  };
  visit(value);
  return [...texts.values()];
}

function withoutReasons(key: string, value: unknown): unknown {
  return key === "why" ? undefined : value;
}

/** The items of each list that a value may be. Anything else counts as one item. */
export function itemsIn(m: Machine, value: Value): Value[] {
  return m.alternatives(value).flatMap((it) => it.kind === "list" ? it.items : [it]);
}

/** A value as the key of a member. */
export function keyOf(m: Machine, key: Value): string | undefined {
  const forced = m.force(key);
  if (forced.kind === "text") return defaultWordOf(forced.text);
  if (forced.kind === "scalar") return String(forced.value);
  // A tuple is told from others by its first item.
  const [first] = forced.kind === "list" ? forced.items.map((item) => m.peek(item)) : [];
  if (first?.kind === "text" && wordOf(first.text)) return `${wordOf(first.text)},…`;
  return forced.kind === "class" ? forced.node.name : forced.kind === "library" ? forced.origin : undefined;
}
