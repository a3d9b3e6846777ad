// Methods of strings, lists and maps. Languages name them alike, so one table serves all, without regard to case.
import { table } from "../../../inventory/table.ts";
import { perform } from "../calls.ts";
import { pairsOf, worthUnrolling } from "../control_flow.ts";
import { evaluate } from "../evaluate.ts";
import { invoke } from "../invoke.ts";
import type { Machine } from "../machine.ts";
import { entriesOf, memberOf } from "../members.ts";
import { evaluateOperator, itemsIn, keyOf, truthOf } from "../operators.ts";
import { isOfType } from "../type_test.ts";
import {
  ABSENT,
  type CallSite,
  type Forced,
  isNull,
  isUnfilled,
  lastSegment,
  listValue,
  MAX_ITEMS,
  objectValue,
  textValue,
  UNKNOWN,
  type Value,
} from "../values.ts";
import { asEntries, asGroupings, type Group, groupsOf, isEntry } from "./groups.ts";
import { type Method, type Of, same } from "./method.ts";
import { joinItems, TEXT_METHODS } from "./text.ts";

const ITERATES =
  /^(foreach|each|each_pair|each_with_index|for_each|map|flatmap|flat_map|select|collect|reduce|fold|inject|aggregate)$/;
const MUTATES =
  /^(push|append|add|unshift|extend|addrange|addall|insert|update|set|setdefault|put|computeifabsent|<<)$/;
/** Kotlin's scope functions, and their kin. */
const RUNS_BLOCK = /^(apply|also|let|run|tap|then)$/;

/** Whether a method call changes a collection, or runs a block that may declare something. */
export function hasEffects(m: Machine, receiver: Value, { name, args, scope, node }: CallSite): boolean {
  const method = name.toLowerCase();
  const isJoinedList = receiver.kind === "deferred" && receiver.call?.name === "concat";
  if (MUTATES.test(method)) {
    return receiver.kind === "list" || isJoinedList || (receiver.kind === "object" && !receiver.type);
  }
  // A block may declare on the adapted object of a block around it.
  const isInBuilder = () => m.language.scopeFunctions && scope.nearest(({ self }) => self?.kind === "handle");
  const mayDeclare = RUNS_BLOCK.test(method)
    ? m.activation.isHot || isInBuilder()
    : m.activation.isHot && ITERATES.test(method);
  if (!mayDeclare) return false;
  const block = args.findLast(({ value }) => value.kind === "function")?.value;
  const runs = block?.kind === "function" && worthUnrolling(m, block.node.body?.() ?? [], scope);
  if (runs && node?.callee.kind === "member") m.fillCollection(node.callee.of, scope.file.path);
  return runs;
}

/** Answers a method of the language's own types; undefined for any other. */
export function callMethodBuiltin(m: Machine, receiver: Forced, call: CallSite): Value | undefined {
  const name = call.name.toLowerCase();
  const args = call.args.map(({ value }) => value);
  if (receiver.kind === "text") return TEXT_METHODS.get(name)?.(m, receiver, args, call) ?? runBlock(m, receiver, call);
  if (receiver.kind === "list") {
    return receiver.fields?.get(call.name) ?? LIST.get(name)?.(m, receiver, args, call) ?? runBlock(m, receiver, call);
  }
  if (receiver.kind === "native" && name === "bind") return receiver;
  if (receiver.kind === "function") return FUNCTION.get(name)?.(m, receiver, args, call);
  if (receiver.kind === "object" && !receiver.type && !receiver.fields.has(call.name) && !receiver.spreads) {
    const result = MAP.get(name)?.(m, receiver, args, call);
    if (result) return result;
  }
  if (receiver.kind === "object" && receiver.type && /^(gettype|getclass)$/.test(name)) return receiver.type;
  if (receiver.kind === "class" && /^get(simple)?name$/.test(name) && args.length === 0) {
    return textValue(receiver.node.name);
  }
  if (receiver.kind === "class" && name === "getmethod") return reflectedMethod(m, receiver, args[0]);
  const isVague = receiver.kind === "unknown" || (receiver.kind === "library" && /^(foreach|each)$/.test(name));
  if (isVague && ITERATES.test(name) && args.at(-1)?.kind === "function") return iterate(m, receiver, call);
  const isNamespace = receiver.kind === "module" ||
    (receiver.kind === "class" && !receiver.node.modifiers.includes("object"));
  return isNamespace ? undefined : runBlock(m, receiver, call);
}

/** A method that is found by its name, and called with its object and a list of arguments. */
function reflectedMethod(m: Machine, type: Of<"class">, given: Value | undefined): Value {
  const name = given && keyOf(m, given);
  if (!name || !m.language.capitalizedMethods) return UNKNOWN;
  const run = (call: CallSite) => {
    const [object = ABSENT, list = listValue([])] = call.args.map(({ value }) => value);
    const args = itemsIn(m, list).map((value) => ({ value }));
    return perform(m, { ...call, name, target: undefined, receiver: isNull(m.force(object)) ? type : object, args });
  };
  return objectValue([["Invoke", { kind: "native", run }]]);
}

function runBlock(m: Machine, receiver: Forced, call: CallSite): Value | undefined {
  const block = call.args[0]?.value;
  if (!RUNS_BLOCK.test(call.name) || block?.kind !== "function") return undefined;
  if (receiver.kind === "object" && receiver.type && !m.language.scopeFunctions) return undefined;
  const takesThis = call.name === "apply" || call.name === "run";
  const result = invoke(m, takesThis ? { ...block, self: receiver } : block, [{ value: receiver }], call);
  return /^(let|run|then)$/.test(call.name) ? result : receiver;
}

/** Calls the block for each item, and gives the results. */
function iterate(m: Machine, source: Value, call: CallSite): Value {
  const target = call.args.at(-1)?.value ?? UNKNOWN;
  const block = m.force(target);
  const results = pairsOf(m, source, { file: call.scope.file.path, line: call.line }).map(([key, item]) => {
    const takesSeveral = block.kind === "function" && block.node.params.length > 1;
    const tuple = takesSeveral && (m.language.spreadsIntoBlocks || isEntry(item)) && m.force(item);
    const isKeyFirst = source.kind === "object" && !source.isMap;
    const values = isKeyFirst ? [key, item] : tuple && tuple.kind === "list" ? tuple.items : [item, key];
    return perform(m, { ...call, name: "", receiver: undefined, target, args: values.map((value) => ({ value })) });
  });
  return listValue(results);
}

/** Sorts the items by what the call's only block gives for each. */
function grouped(m: Machine, list: Of<"list">, call: CallSite): Group[] {
  const keys = iterate(m, list, call) as Of<"list">;
  return groupsOf(m, list.items, keys.items);
}

function groupBy(m: Machine, list: Of<"list">, call: CallSite): Value {
  if (call.args.length !== 1) return UNKNOWN;
  const groups = grouped(m, list, call);
  return m.language.capitalizedMethods
    ? asGroupings(groups)
    : asEntries(groups.map(([key, items]) => [key, listValue(items)]));
}

/** A stream's `collect` takes a collector, where other lists' takes a block. */
function collect(m: Machine, list: Of<"list">, call: CallSite): Value {
  const collector = m.force(call.args[0]?.value ?? UNKNOWN);
  if (collector.kind !== "library" || !collector.call) return call.args.length > 0 ? iterate(m, list, call) : list;
  if (collector.call.name === "groupingBy") return groupBy(m, list, collector.call);
  return /^to(Unmodifiable)?(List|Set|Collection)$/.test(collector.call.name) ? list : UNKNOWN;
}

/** The items that may be of the call's type argument. */
function ofType(m: Machine, list: Of<"list">, { node, scope }: CallSite): Value {
  const [typeNode] = node?.callee.kind === "member" ? node.callee.typeArgs ?? [] : [];
  const type = typeNode ? evaluate(m, typeNode, scope) : UNKNOWN;
  return listValue(list.items.filter((item) => isOfType(m, item, type) !== false));
}

/** Hands each item to the block, with what the block gave for the one before. The start may come first or last. */
function fold(m: Machine, list: Value, args: Value[], call: CallSite): Value {
  const target = args.find((it) => m.force(it).kind === "function");
  const start = args.find((it) => it !== target);
  if (!target || !start) return args.length === 1 ? foldByMethod(m, list, args[0]!, call) : UNKNOWN;
  return pairsOf(m, list, { file: call.scope.file.path, line: call.line }).reduce(
    (sum, [, item]) =>
      perform(m, { ...call, name: "", receiver: undefined, target, args: [{ value: sum }, { value: item }] }),
    start,
  );
}

/** `reduce(Router::and)` calls a method of the first item with each of the others. */
function foldByMethod(m: Machine, list: Value, method: Value, call: CallSite): Value {
  const [first, ...rest] = itemsIn(m, list);
  const target = m.force(method);
  if (!first || m.force(first).kind !== "handle") return UNKNOWN;
  const step = (sum: Value, value: Value): CallSite =>
    target.kind === "library"
      ? { ...call, name: lastSegment(target.origin), receiver: sum, args: [{ value }] }
      : { ...call, name: "", receiver: undefined, target, args: [{ value: sum }, { value }] };
  return rest.reduce((sum, item) => perform(m, step(sum, item)), first);
}

/** The name under which a map keeps a key. One that is no string is taken to differ from all others. */
function entryFor(m: Machine, map: Of<"object">, key: Value): string {
  const known = keyOf(m, key);
  if (known !== undefined) return known;
  const name = `?${map.fields.size}`;
  (map.keys ??= new Map()).set(name, key);
  return name;
}

function append(list: Of<"list">, items: Value[]): Value {
  for (const item of items.slice(0, Math.max(0, MAX_ITEMS - list.items.length))) list.items.push(item);
  return list;
}

const LIST = table<Method<Of<"list">>>({
  "foreach each each_with_index for_each map select": (m, self, args, call) =>
    args.length > 0 ? iterate(m, self, call) : self,
  "collect": (m, self, _, call) => collect(m, self, call),
  "groupby group_by tolookup": (m, self, _, call) => groupBy(m, self, call),
  "associateby index_by todictionary": (m, self, args, call) =>
    args.length === 1 ? asEntries(grouped(m, self, call).map(([key, items]) => [key, items.at(-1)!])) : UNKNOWN,
  "filterisinstance oftype": (m, self, _, call) => ofType(m, self, call),
  "flatmap flat_map": (m, self, _, call) =>
    listValue(itemsIn(m, iterate(m, self, call)).flatMap((it) => itemsIn(m, it)).slice(0, MAX_ITEMS)),
  "reduce fold inject aggregate": fold,
  "filter where": (m, self, _, call) => {
    const verdicts = itemsIn(m, iterate(m, self, call));
    return listValue(self.items.filter((_, index) => truthOf(m, m.force(verdicts[index] ?? UNKNOWN)) !== false));
  },
  "find": (m, self, _, call) => {
    const truths = itemsIn(m, iterate(m, self, call)).map((it) => truthOf(m, m.force(it)));
    const first = truths.findIndex((it) => it !== false);
    return truths[first] ? self.items[first] : undefined;
  },
  "push append add unshift <<": (_, self, args) => append(self, args),
  "at": (m, { items }, [position = UNKNOWN]) => {
    const index = m.force(position);
    return (index.kind === "scalar" && typeof index.value === "number" && items.at(index.value)) || UNKNOWN;
  },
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
  "sortedby sortedbydescending sort_by orderby orderbydescending thenby distinct toset assequence filternotnull": same,
});

const MAP = table<Method<Of<"object">>>({
  "get fetch": (m, self, [key = UNKNOWN, fallback]) => {
    const name = keyOf(m, key);
    const value = name === undefined ? UNKNOWN : memberOf(m, self, name);
    return value === ABSENT && fallback ? fallback : value;
  },
  "set put": (m, self, [key = UNKNOWN, value = UNKNOWN]) => (self.fields.set(keyOf(m, key) ?? "?", value), self),
  "setdefault": (m, self, [key = UNKNOWN, fallback = UNKNOWN]) => {
    const name = keyOf(m, key) ?? "?";
    if (!self.fields.has(name)) self.fields.set(name, fallback);
    return self.fields.get(name)!;
  },
  "computeifabsent": (m, self, [key = UNKNOWN, target = UNKNOWN], call) => {
    const name = entryFor(m, self, key);
    const make = () => perform(m, { ...call, name: "", receiver: undefined, target, args: [{ value: key }] });
    if (!self.fields.has(name)) self.fields.set(name, make());
    return self.fields.get(name)!;
  },
  "update": (m, self, _, { args }) => {
    const entriesIn = (more: Value) =>
      m.alternatives(more).flatMap((it) => it.kind === "object" ? entriesOf(m, it) : []);
    const entries = args.flatMap(({ key, value }): [string, Value][] => key ? [[key, value]] : entriesIn(value));
    for (const [key, value] of entries) self.fields.set(key, value);
    return self;
  },
  "items entries": (m, self) => listValue(entriesOf(m, self).map(([key, value]) => listValue([textValue(key), value]))),
  "keys": (m, self) => listValue(entriesOf(m, self).map(([key]) => textValue(key))),
  "values": (m, self) => isUnfilled(self) ? UNKNOWN : listValue(entriesOf(m, self).map(([, value]) => value)),
  "each each_pair foreach map": (m, self, _, call) => iterate(m, self, call),
  "freeze copy": same,
});

const FUNCTION = table<Method<Of<"function">>>({
  "bind": (_, self, [object]) => self.self ? self : { ...self, self: object },
  "call invoke apply": (m, self, _, call) => invoke(m, self, call.args.slice(m.language.passesThis ? 1 : 0), call),
});
