// What the functions of standard libraries do. Each language says which of its own are which.
import { baseName, extensionOf, folderOf, joinPath, stemOf } from "../../../folder/paths.ts";
import type { Builtin, StandardLibrary } from "../../ir/language.ts";
import { defaultWordOf, HOLE } from "../../ir/text.ts";
import { perform, startCall } from "../calls.ts";
import { LIMITS, type Machine } from "../machine.ts";
import { entriesOf, memberOf } from "../members.ts";
import { runFile } from "../modules.ts";
import { evaluateOperator, itemsIn, joinAlternatives, keyOf, textsOf, truthOf, withFallback } from "../operators.ts";
import { isOfType } from "../type_test.ts";
import { unsettleFields } from "../unsettled.ts";
import { type CallSite, listValue, objectValue, oneOf, textValue, UNKNOWN, type Value } from "../values.ts";
import { importFiles, importMember, importModule, listModules, matchFiles, subclasses } from "./discovery.ts";
import { listFolder, partsOfPath, pathBelow, statusOf } from "./files.ts";
import { format, joinItems, TEXT_METHODS } from "./text.ts";

type Implementation = (m: Machine, args: Value[], call: CallSite) => Value;

const TEXT = "text.";

/** The value of an environment variable or a setting, with the default that the code gives. */
function variableValue(m: Machine, name: Value | undefined, fallback?: Value): Value {
  const variable = name && keyOf(m, name);
  const value = textValue(variable ? [{ variable }] : HOLE);
  const given = fallback && m.force(fallback);
  if (given?.kind === "scalar" && typeof given.value === "number") return withFallback(value, [String(given.value)]);
  return given?.kind === "text" ? withFallback(value, given.text) : value;
}

/** A function that does to its first argument what a method of strings does. */
function asMethod(name: string): Implementation {
  const method = TEXT_METHODS.get(name)!;
  return (m, [subject = UNKNOWN, ...rest], call) =>
    oneOf(textsOf(m, subject).map((text) => method(m, { kind: "text", text }, rest, call) ?? UNKNOWN));
}

function wordIn(m: Machine, value: Value | undefined): string | undefined {
  const [text] = value ? textsOf(m, value) : [];
  return text && defaultWordOf(text);
}

function onEntries(pick: (key: string, value: Value) => Value): Implementation {
  return (m, [subject = UNKNOWN]) => {
    const object = m.force(subject);
    if (object.kind === "module" && m.sources.has(object.path)) {
      return listValue([...runFile(m, object.path).variables].map(([name, value]) => pick(name, value)));
    }
    if (object.kind === "class") {
      const names = object.node.members().flatMap((member) => member.kind === "bind" ? member.name : []);
      return listValue(names.map((name) => pick(name, memberOf(m, object, name))));
    }
    return object.kind === "object" ? listValue(entriesOf(m, object).map(([key, value]) => pick(key, value))) : UNKNOWN;
  };
}

function onPath(run: (m: Machine, path: string, second: Value) => Value): Implementation {
  return (m, [first, second = UNKNOWN]) => {
    const path = wordIn(m, first);
    return path ? run(m, path, second) : UNKNOWN;
  };
}

const joinPaths: Implementation = (m, parts) => joinItems(m, parts, textValue("/"));

/** These only work out a value, so they wait until it is needed. */
const PURE: Partial<Record<Builtin, Implementation>> = {
  variable: (m, [name, fallback]) => variableValue(m, name, fallback),
  format: (
    m,
    [template = UNKNOWN],
    { args },
  ) => format(m, template, args.slice(1)),
  joinPaths,
  folderOf: (m, [path]) => textValue(`/${folderOf(joinPath(wordIn(m, path) ?? "?"))}`),
  baseName: (m, [path, extension]) => {
    const [name, end] = [baseName(wordIn(m, path) ?? ""), wordIn(m, extension)];
    return textValue(
      (end && name.endsWith(end) ? name.slice(0, -end.length) : extension ? stemOf(name) : name) || HOLE,
    );
  },
  extension: onPath((_, path) => textValue(extensionOf(path))),
  partsOfPath: onPath((_, path) => partsOfPath(path)),
  relativePath: onPath((m, folder, other) => {
    const path = wordIn(m, other);
    return textValue((path && pathBelow(folder, path)) ?? HOLE);
  }),
  fileStatus: onPath(statusOf),
  listFolder: onPath((m, path, options) =>
    listFolder(m, path, (key) => truthOf(m, m.force(memberOf(m, m.force(options), key))) === true)
  ),
  matchFiles,
  listModules: listModules(false),
  walkModules: listModules(true),
  importFiles,
  importModule,
  importMember,
  subclasses,
  isOfType: (m, [subject = UNKNOWN, type = UNKNOWN]) => {
    const value = isOfType(m, subject, type);
    return value === undefined ? UNKNOWN : { kind: "scalar", value };
  },
  range: (m, bounds) => {
    const [from, to, isExclusive] = bounds.map((it) => m.force(it)).map((it) => it.kind === "scalar" && it.value);
    if (typeof from !== "number" || typeof to !== "number" || to - from > LIMITS.iterations) return UNKNOWN;
    const length = to - from + (isExclusive ? 0 : 1);
    return listValue(Array.from({ length }, (_, index) => ({ kind: "scalar", value: from + index })));
  },
  joinTexts: (m, [items = UNKNOWN, separator = UNKNOWN]) => {
    const list = m.force(items);
    return list.kind === "list" ? joinItems(m, list.items, separator) : UNKNOWN;
  },
  concatTexts: (m, parts) => joinAlternatives(parts.map((part) => textsOf(m, part))),
  concatLists: (m, parts) => evaluateOperator(m, "concat", parts),
  flatten: (m, [lists = UNKNOWN]) => evaluateOperator(m, "concat", [listValue([]), ...itemsIn(m, lists)]),
  mapItems: (m, [target = UNKNOWN, items = UNKNOWN], call) => {
    const list = m.force(items);
    const apply = (item: Value) =>
      perform(m, { ...call, name: "", receiver: undefined, target, args: [{ value: m.force(item) }] });
    return list.kind === "list" && list.items.length <= LIMITS.iterations ? listValue(list.items.map(apply)) : UNKNOWN;
  },
  enumerate: (m, [items = UNKNOWN, start]) => {
    const [list, first] = [m.force(items), Number(wordIn(m, start) ?? 0)];
    if (list.kind !== "list") return UNKNOWN;
    return listValue(list.items.map((item, index) => listValue([{ kind: "scalar", value: first + index }, item])));
  },
  zip: (m, given) => {
    const lists = given.map((it) => m.force(it)).map((it) => it.kind === "list" ? it.items : undefined);
    return lists[0]
      ? listValue(lists[0].map((_, index) => listValue(lists.map((it) => it?.[index] ?? UNKNOWN))))
      : UNKNOWN;
  },
  append: (m, [list = UNKNOWN, ...more], { node, args }) => {
    // A spread that was not at hand is still one argument.
    const last = node?.args.at(-1);
    const added = last?.spread && args.at(-1)?.node === last.value ? more : [listValue(more)];
    return evaluateOperator(m, "concat", [m.force(list).kind === "list" ? list : listValue([]), ...added]);
  },
  keys: onEntries((key) => textValue(key)),
  values: onEntries((_, value) => value),
  entries: onEntries((key, value) => listValue([textValue(key), value])),
  fromEntries: (m, [pairs = UNKNOWN]) => {
    const entries = pairsIn(m, m.force(pairs));
    return entries.length > 0 && entries.every(([key]) => key !== "?") ? objectValue(entries) : UNKNOWN;
  },
  attribute: (m, [object = UNKNOWN, name = UNKNOWN, fallback]) => {
    const value = memberOf(m, m.force(object), keyOf(m, name) ?? "?");
    return fallback ? evaluateOperator(m, "either", [value, fallback]) : value;
  },
  url: (m, [base = UNKNOWN, path = textValue("")]) =>
    m.peek(base).kind === "probe" ? base : evaluateOperator(m, "concat", [base, path]),
  urlFromBase: (m, [path = UNKNOWN, base], call) =>
    base && m.peek(path).kind !== "probe" ? joinPaths(m, [base, path], call) : path,
};

/** These give back what they are given, or put it in a collection. */
const IMMEDIATE: Partial<Record<Builtin, Implementation>> = {
  identity: (_, [value = listValue([])]) => value,
  partial: (m, [target = UNKNOWN], { args }) => ({
    kind: "native",
    run(call) {
      const bound = args.slice(1).filter(({ key }) => !key || !call.args.some((it) => it.key === key));
      return perform(m, { ...call, receiver: undefined, target, args: [...bound, ...call.args] });
    },
  }),
  second: (_, [, value = UNKNOWN]) => value,
  list: (_, items) => listValue(items),
  copyOfList: (m, [source]) => {
    const known = source && m.peek(source);
    // A number is only the room that is kept for items.
    if (!known || known.kind === "scalar") return { kind: "list", items: [], isOpen: true };
    return known.kind === "list" ? { ...known, items: [...known.items] } : source;
  },
  copyOfMap: (m, [source = UNKNOWN]) => ({ ...objectValue(pairsIn(m, source)), isOpen: true }),
  map: (m, [pairs = UNKNOWN]) => ({ ...objectValue(pairsIn(m, pairs)), isMap: true }),
  dictionary: (m, _, { args }) =>
    objectValue(args.flatMap(({ key, value }) => key ? [[key, value]] : pairsIn(m, value))),
  assign: (m, [target = UNKNOWN, ...sources]) => {
    const object = m.peek(target);
    if (object.kind !== "object") return target;
    if (sources.some((it) => m.peek(it).kind !== "object")) unsettleFields(m, object, true);
    object.spreads = [...sources.toReversed(), ...object.spreads ?? []];
    return target;
  },
  call: (m, [target = UNKNOWN], call) =>
    startCall(m, { ...call, name: "", receiver: undefined, target: m.force(target), args: call.args.slice(1) }),
};

/** One language's standard functions, by origin. */
export class StandardFunctions {
  readonly #byOrigin = new Map<string, Builtin>();
  readonly #environment: string[];

  constructor(private readonly m: Machine, { functions, environment = "" }: StandardLibrary) {
    this.#environment = environment.split(" ");
    for (const [builtin, origins = ""] of Object.entries(functions)) {
      for (const origin of origins.split(" ")) this.#byOrigin.set(origin, builtin as Builtin);
    }
  }

  has(origin: string): boolean {
    return this.#byOrigin.has(origin);
  }

  /** Answers a call of a standard function; undefined for any other. */
  call(origin: string, call: CallSite): Value | undefined {
    const { m } = this;
    const builtin = this.#byOrigin.get(origin);
    if (!builtin) return undefined;
    const args = call.args.map(({ value }) => value);
    const pure = builtin.startsWith(TEXT) ? asMethod(builtin.slice(TEXT.length)) : PURE[builtin];
    if (!pure) return IMMEDIATE[builtin]!(m, args, call);
    return m.defer(() => pure(m, args, call), () => args.every((it) => m.peek(it).kind !== "deferred"));
  }

  /** A variable of the environment, which some languages show as an object. */
  member(origin: string, name: string): Value | undefined {
    const isVariable = this.#environment.includes(origin) && !/^(get|fetch|setdefault)$/.test(name);
    return isVariable ? textValue([{ variable: name }]) : undefined;
  }
}

/** The entries that a list of pairs, or another map, gives to a new map. */
function pairsIn(m: Machine, source: Value): [string, Value][] {
  const known = m.peek(source);
  if (known.kind === "object" && !known.type) return entriesOf(m, known);
  return (known.kind === "list" ? known.items : []).map((pair) => {
    const [key = UNKNOWN, value = UNKNOWN] = itemsIn(m, pair);
    return [keyOf(m, key) ?? "?", value];
  });
}
