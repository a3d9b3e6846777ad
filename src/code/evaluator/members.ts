// Reading and writing the members of values.
import { wordOf } from "../ir/text.ts";
import { classMember, fieldHolder, objectMember, reflected } from "./classes.ts";
import type { Machine } from "./machine.ts";
import { moduleMember } from "./modules.ts";
import { itemsIn, keyOf } from "./operators.ts";
import {
  ABSENT,
  type Forced,
  isNull,
  type LibraryValue,
  MAX_ALTERNATIVES,
  type ObjectValue,
  oneOf,
  type Probe,
  UNKNOWN,
  type Value,
} from "./values.ts";

const MAX_PROBE_PATH = 6;
const MAX_ORIGIN_LENGTH = 400;
const RE_EXPORTS = /export \*|import \*|::\*|\.\.\.require/;

/** A member, now if its object is at hand. */
export function lazyMember(m: Machine, object: Value, key: Value, isResult = false): Value {
  if (object.kind !== "deferred" && object.kind !== "oneOf" && key.kind === "text" && !isResult) {
    const name = keyOf(m, key);
    return name === undefined ? UNKNOWN : memberOf(m, m.force(object), name);
  }
  const read = (): Value => {
    const name = keyOf(m, key);
    return oneOf(
      m.alternatives(object).map((option) => {
        if (isResult && option.kind !== "list") return name === "0" ? option : UNKNOWN;
        const isOpen = name === undefined ||
          (name.endsWith("()") && option.kind === "object" && !option.fields.has(name));
        return isOpen ? anyEntry(m, option) : memberOf(m, option, name);
      }),
    );
  };
  // A read of a traced value counts even if nothing uses its result.
  const isCheap = () => isAtHand(m, object) && (m.peek(key).kind !== "deferred" || m.peek(object).kind === "probe");
  return isCheap() ? read() : m.defer(read, isCheap);
}

/** What a key that is not known may pick from a table of functions. */
function anyEntry(m: Machine, table: Forced): Value {
  const values = table.kind === "object" && !table.type ? [...table.fields.values()] : [];
  const isFunction = (value: Value) => m.force(value).kind === "function";
  const holdsFunction = (value: Value) => itemsIn(m, value).slice(0, 1).some(isFunction);
  return values.length > 0 && values.length <= MAX_ALTERNATIVES && values.every(holdsFunction)
    ? oneOf(values)
    : UNKNOWN;
}

function isAtHand(m: Machine, value: Value): boolean {
  const known = m.peek(value);
  return known.kind === "oneOf"
    ? known.options.every((it) => m.peek(it).kind !== "deferred")
    : known.kind !== "deferred";
}

export function memberOf(m: Machine, object: Forced, name: string): Value {
  switch (object.kind) {
    case "object":
      return objectMember(m, object, name) ??
        (name === "default" ? object : object.type ? UNKNOWN : missingKey(m, object));
    case "class":
      return classMember(m, object, name) ?? reflected(object, name) ?? UNKNOWN;
    case "module":
      return moduleMember(m, object.path, name) ?? UNKNOWN;
    case "library":
      return libraryMember(m, object, name);
    case "handle":
      return name === "default" ? object : object.fields?.get(name) ?? m.libraries.handleMember(object, name);
    case "list":
      if (/^-?\d+$/.test(name)) return object.items.at(Number(name)) ?? ABSENT;
      return name === "default" ? object : object.fields?.get(name) ?? UNKNOWN;
    case "probe":
      return probeMember(object, name);
    case "oneOf":
      return oneOf(m.alternatives(object).map((option) => memberOf(m, option, name)));
    case "text":
      if (name === "length" && wordOf(object.text)) return { kind: "scalar", value: wordOf(object.text)!.length };
      // A member of an enum is its value, and a file's URL its path.
      return /^(value|default|href|to_s|to_sym|freeze)$/.test(name) ? object : UNKNOWN;
    case "function":
      return object.fields?.get(name) ?? reflected(object, name) ?? UNKNOWN;
    case "unknown":
      return object.isParameter || object.why
        ? { kind: "unknown", isParameter: object.isParameter, why: object.why }
        : UNKNOWN;
    default:
      return isNull(object) ? ABSENT : UNKNOWN;
  }
}

/** A key that a literal lacks is absent, unless an unknown value was spread into the literal. */
function missingKey(m: Machine, { spreads = [], base, isOpen }: ObjectValue): Value {
  return base || isOpen || spreads.some((it) => m.peek(it).kind !== "object" && !isNull(m.peek(it))) ? UNKNOWN : ABSENT;
}

function libraryMember(m: Machine, library: LibraryValue, name: string): Value {
  // A module is its own default export. What a call gives may have a method of that name.
  if (name === "default" && !library.call) return library;
  if (library.origin.length > MAX_ORIGIN_LENGTH) return UNKNOWN;
  return library.fields?.get(name) ?? m.libraries.member(library, name) ??
    { kind: "library", origin: `${library.origin}.${name}`, from: library };
}

export function probeMember({ path, reads }: Probe, name: string): Value {
  if (path.length >= MAX_PROBE_PATH) return UNKNOWN;
  reads.push({ path: [...path, name] });
  return { kind: "probe", path: [...path, name], reads };
}

/** The first member of a name among spread values. A file that cannot have it is not parsed. */
export function memberOfAny(m: Machine, sources: Value[], name: string): Value | undefined {
  if (m.searching.has(sources)) return undefined;
  m.searching.add(sources);
  try {
    for (const source of sources) {
      const pending = m.peek(source);
      const text = pending.kind === "deferred" && pending.file ? m.file(pending.file).text : undefined;
      if (text !== undefined && !text.includes(name) && !RE_EXPORTS.test(text)) continue;
      for (const option of m.alternatives(pending)) {
        const value = ownMember(m, option, name);
        if (value) return value;
      }
    }
  } finally {
    m.searching.delete(sources);
  }
}

function ownMember(m: Machine, holder: Forced, name: string): Value | undefined {
  if (holder.kind === "object") return objectMember(m, holder, name);
  if (holder.kind === "class") return holder.statics.get(name) ?? classMember(m, holder, name, { ownOnly: true });
  return holder.kind === "module" ? moduleMember(m, holder.path, name) : undefined;
}

/** An object's keys and values, with those that are spread into it. */
export function entriesOf(m: Machine, object: ObjectValue, depth = 0): [string, Value][] {
  const spread = depth > 4 ? [] : (object.spreads ?? []).toReversed().flatMap((source) => m.alternatives(source))
    .flatMap((source) => source.kind === "object" ? entriesOf(m, source, depth + 1) : []);
  return [...new Map([...spread, ...object.fields])];
}

/** An assignment to a member. It is lost where the object would have to be worked out first, unless it stores a path. */
export function setMember(m: Machine, object: Value, key: Value, value: Value): void {
  const stored = m.peek(value);
  const isPath = !m.activation.isTracing && stored.kind === "text" && String(stored.text[0]).startsWith("/");
  const [holder, known] = [isPath ? m.force(object) : m.peek(object), m.peek(key)];
  const name = known.kind === "text" ? wordOf(known.text) : undefined;
  if (holder.kind === "list" && known.kind === "scalar" && known.value === holder.items.length) {
    holder.items.push(value);
  }
  // After a key that is not known, any key may be there.
  if (name === undefined && holder.kind === "object" && !holder.spreads) holder.spreads = [UNKNOWN];
  if (name === undefined) return;
  if (holder.kind === "unknown") m.libraries.assign({ kind: "library", origin: "?" }, name, value);
  if (holder.kind === "object") m.write(fieldHolder(m, holder, name).fields, name, value);
  else if (holder.kind === "class") m.write(holder.statics, name, value);
  else if (holder.kind === "function") m.write(holder.fields ??= new Map(), name, value);
  else if (holder.kind === "handle" || holder.kind === "library") {
    // A method that the program replaces is taken to be wrapped, and to declare what it did before.
    const isPatch = holder.kind === "handle" && Object.hasOwn(holder.api.methods, name) &&
      (stored.kind === "function" || (stored.kind === "deferred" && stored.call !== undefined));
    if (!isPatch) (holder.fields ??= new Map()).set(name, value);
    m.libraries.assign(holder, name, value);
  } else if (holder.kind === "module") {
    const target = m.symbols.names.member?.(holder.path, name);
    const scope = m.file(target && "file" in target ? target.file : holder.path).scope;
    if (scope) m.write(scope.variables, name, value);
  }
}
