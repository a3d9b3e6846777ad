// Functions of the languages' standard libraries, by origin.
import { baseName, folderOf, joinPath, stemOf } from "../../../folder/paths.ts";
import { defaultWordOf, HOLE } from "../../ir/text.ts";
import { perform } from "../calls.ts";
import { LIMITS, type Machine } from "../machine.ts";
import { entriesOf, memberOf } from "../members.ts";
import { valueOfTarget } from "../modules.ts";
import { evaluateOperator, itemsIn, joinAlternatives, keyOf, textsOf, withFallback } from "../operators.ts";
import { type CallSite, listValue, objectValue, oneOf, textValue, UNKNOWN, type Value } from "../values.ts";
import { table } from "./table.ts";
import { format, joinItems, TEXT_METHODS } from "./text.ts";

type Builtin = (m: Machine, args: Value[], call: CallSite) => Value;

const ENVIRONMENT = new Set(["process.env", "Bun.env", "import.meta.env", "os.environ", "ENV", "_ENV"]);

/** The value of an environment variable or a setting, with the default that the code gives. */
function variableValue(m: Machine, name: Value | undefined, fallback?: Value): Value {
  const variable = name && keyOf(m, name);
  const value = textValue(variable ? [{ variable }] : HOLE);
  const given = fallback && m.force(fallback);
  if (given?.kind === "scalar" && typeof given.value === "number") return withFallback(value, [String(given.value)]);
  return given?.kind === "text" ? withFallback(value, given.text) : value;
}

/** A function that does to its first argument what a method of strings does. */
function asMethod(name: string): Builtin {
  const method = TEXT_METHODS.get(name)!;
  return (m, [subject = UNKNOWN, ...rest], call) =>
    oneOf(textsOf(m, subject).map((text) => method(m, { kind: "text", text }, rest, call) ?? UNKNOWN));
}

function wordIn(m: Machine, value: Value | undefined): string | undefined {
  const [text] = value ? textsOf(m, value) : [];
  return text && defaultWordOf(text);
}

function onEntries(pick: (key: string, value: Value) => Value): Builtin {
  return (m, [subject = UNKNOWN]) => {
    const object = m.force(subject);
    if (object.kind === "class") {
      const names = object.node.members().flatMap((member) => member.kind === "bind" ? member.name : []);
      return listValue(names.map((name) => pick(name, memberOf(m, object, name))));
    }
    return object.kind === "object" ? listValue(entriesOf(m, object).map(([key, value]) => pick(key, value))) : UNKNOWN;
  };
}

const joinPaths: Builtin = (m, parts) => joinItems(m, parts, textValue("/"));

/** These only work out a value, so they wait until it is needed. */
const PURE = table<Builtin>({
  "os.Getenv os.LookupEnv os.getenv os.environ.get Deno.env.get System.getenv Environment.GetEnvironmentVariable ENV.fetch env getenv std.env.var":
    (m, [name, fallback]) => variableValue(m, name, fallback),
  "fmt.Sprintf String.format string.Format String.Format sprintf format util.format": (
    m,
    [template = UNKNOWN],
    { args },
  ) => format(m, template, args.slice(1)),
  "path.join path.resolve path.posix.join path.Join path/filepath.Join net/url.JoinPath os.path.join posixpath.join File.join":
    joinPaths,
  "path.dirname dirname os.path.dirname": (m, [path]) => textValue(`/${folderOf(joinPath(wordIn(m, path) ?? "?"))}`),
  "path.basename": (m, [path, extension]) => textValue((extension ? stemOf : baseName)(wordIn(m, path) ?? "") || HOLE),
  "fs.readdirSync fs.promises.readdir fs/promises.readdir": (m, [folder]) => {
    const path = wordIn(m, folder);
    return path ? listValue(m.sources.namesIn(joinPath(path)).map(textValue)) : UNKNOWN;
  },
  "importlib.import_module": (m, [name], { scope }) => {
    const target = m.names.import(wordIn(m, name) ?? "?", scope.file.path);
    return target ? valueOfTarget(m, target) : UNKNOWN;
  },
  "Range.new": (m, bounds) => {
    const [from, to, isExclusive] = bounds.map((it) => m.force(it)).map((it) => it.kind === "scalar" && it.value);
    if (typeof from !== "number" || typeof to !== "number" || to - from > LIMITS.iterations) return UNKNOWN;
    const length = to - from + (isExclusive ? 0 : 1);
    return listValue(Array.from({ length }, (_, index) => ({ kind: "scalar", value: from + index })));
  },
  "strings.Join": (m, [items = UNKNOWN, separator = UNKNOWN]) => {
    const list = m.force(items);
    return list.kind === "list" ? joinItems(m, list.items, separator) : UNKNOWN;
  },
  "strings.Split": asMethod("split"),
  "strings.TrimPrefix": asMethod("removeprefix"),
  "strings.TrimSuffix": asMethod("removesuffix"),
  "strings.TrimLeft ltrim": asMethod("trimstart"),
  "strings.TrimRight rtrim": asMethod("trimend"),
  "strings.Trim strings.TrimSpace trim": asMethod("trim"),
  "strings.ToLower strtolower": asMethod("lower"),
  "strings.ToUpper strtoupper": asMethod("upper"),
  "strings.ReplaceAll strings.Replace": asMethod("replace"),
  "string.Concat concat": (m, parts) => joinAlternatives(parts.map((part) => textsOf(m, part))),
  "array_merge": (m, parts) => evaluateOperator(m, "concat", parts),
  "append": (m, [list = UNKNOWN, ...more]) =>
    evaluateOperator(m, "concat", [m.force(list).kind === "list" ? list : listValue([]), listValue(more)]),
  "Object.keys array_keys": onEntries((key) => textValue(key)),
  "Object.values array_values": onEntries((_, value) => value),
  "Object.entries": onEntries((key, value) => listValue([textValue(key), value])),
  "getattr": (m, [object = UNKNOWN, name = UNKNOWN, fallback]) => {
    const value = memberOf(m, m.force(object), keyOf(m, name) ?? "?");
    return fallback ? evaluateOperator(m, "either", [value, fallback]) : value;
  },
  "URL Uri URI java.net.URI.create URI.create net/url.Parse urllib.parse.urljoin": (m, [first = UNKNOWN, second]) =>
    m.peek(first).kind === "probe"
      ? first
      : m.language.id === "javascript" && second
      ? joinPaths(m, [second, first], undefined!)
      : evaluateOperator(m, "concat", [first, second ?? textValue("")]),
});

/** These give back what they are given, or put it in a collection. */
const IMMEDIATE = table<Builtin>({
  "Object.freeze Promise.resolve Array.from String str string list tuple set sorted Symbol url.fileURLToPath String.valueOf String.from Objects.requireNonNull java.util.Objects.requireNonNull":
    (_, [value = listValue([])]) => value,
  "functools.partial": (m, [target = UNKNOWN], { args }) => ({
    kind: "native",
    run(call) {
      const bound = args.slice(1).filter(({ key }) => !key || !call.args.some((it) => it.key === key));
      return perform(m, { ...call, receiver: undefined, target, args: [...bound, ...call.args] });
    },
  }),
  "typing.cast": (_, [, value = UNKNOWN]) => value,
  "listOf mutableListOf arrayOf setOf List.of Set.of Arrays.asList Collections.singletonList Collections.singleton Vec.new Array.of":
    (_, items) => listValue(items),
  "Map": (m, [pairs = UNKNOWN]) => ({ ...objectValue(pairsIn(m, pairs)), isMap: true }),
  "dict": (m, _, { args }) => objectValue(args.flatMap(({ key, value }) => key ? [[key, value]] : pairsIn(m, value))),
  "Object.assign": (m, [target = UNKNOWN, ...sources]) => {
    const object = m.peek(target);
    if (object.kind === "object") object.spreads = [...sources.toReversed(), ...object.spreads ?? []];
    return target;
  },
  "Promise.all": (_, [items = UNKNOWN]) => items,
});

function withoutPackage(origin: string): string {
  return origin.replace(/^(java\.(util|lang)|System(?=\.Environment))\./, "");
}

export function isBuiltinName(name: string): boolean {
  return PURE.has(name) || IMMEDIATE.has(name);
}

/** Answers a call of a standard function; undefined for any other. */
export function callFunctionBuiltin(m: Machine, origin: string, call: CallSite): Value | undefined {
  const name = withoutPackage(origin);
  const args = () => call.args.map(({ value }) => value);
  const pure = PURE.get(name);
  return pure
    ? m.defer(() => pure(m, args(), call), () => args().every((it) => m.peek(it).kind !== "deferred"))
    : IMMEDIATE.get(name)?.(m, args(), call);
}

/** A variable of the environment, which some languages show as an object. */
export function builtinMember(origin: string, name: string): Value | undefined {
  return ENVIRONMENT.has(origin) && !/^(get|fetch|setdefault)$/.test(name)
    ? textValue([{ variable: name }])
    : undefined;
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
