// What expressions evaluate to.
import type { Evidence } from "../../inventory/types.ts";
import type { AnyApi } from "../adapter/adapter.ts";
import type { Read } from "../adapter/views.ts";
import type { Arg, BindNode, CallNode, ClassNode, FunctionNode, Node } from "../ir/nodes.ts";
import { HOLE, type Reason, type Text } from "../ir/text.ts";
import type { Activation, Scope } from "./scope.ts";

export const MAX_ALTERNATIVES = 16;
/** The longest list. A loop that doubles one must not fill the memory. */
export const MAX_ITEMS = 10_000;

export interface ObjectValue {
  kind: "object";
  fields: Map<string, Value>;
  type?: ClassValue;
  /** The library object that it extends. */
  base?: Value;
  /** Values whose members it also has. */
  spreads?: Value[];
  /** Where it is written, for a literal. */
  site?: Evidence;
  /** The entries of that literal. */
  written?: Arg[];
  /** Whether a loop over it gives pairs, and its callbacks the value before the key, as a JavaScript `Map` does. */
  isMap?: boolean;
  /** The keys of a map that are no strings, by the names that stand for them in `fields`. */
  keys?: Map<string, Value>;
  /** Whether it is a map that was made to be filled, so that a key which it lacks may have any value. */
  isOpen?: boolean;
  /** Whether nobody constructed it, so that a field without a value may have any. */
  isStandIn?: boolean;
  /** A stand-in's constructor, which runs when a field is first missed. */
  construct?: () => void;
}

export interface FunctionValue {
  kind: "function";
  node: FunctionNode;
  scope: Scope;
  self?: Value;
  /** The earlier functions of its name, where it stands outside any class. */
  overloads?: FunctionValue[];
  /** The object that an extension function extends, where its body calls that `this`. */
  extended?: Value;
  owner?: ClassValue;
  /** What the program assigned to its members. */
  fields?: Map<string, Value>;
}

/** A member and the class that declares it. */
export interface Member {
  node: FunctionNode | BindNode | ClassNode;
  owner: ClassValue;
  /** Differs from the owner's for a part of the class in another file. */
  scope: Scope;
}

export interface ClassValue {
  kind: "class";
  node: ClassNode;
  scope: Scope;
  statics: Map<string, Value>;
  members?: Map<string, Member[]>;
  lineage?: ClassValue[];
  bases?: Value[];
  standIn?: ObjectValue;
  /** The latest object that the program constructed, and where. */
  constructed?: { object: ObjectValue; activation: Activation };
}

/** Something of a library. It remembers the calls that made it, so that an adapter can read them. */
export interface LibraryValue {
  kind: "library";
  origin: string;
  from?: LibraryValue;
  call?: CallSite;
  typeArgs?: { nodes: Node[]; scope: Scope };
  /** The name under which it was read from a settings object. */
  setting?: string;
  /** What the program assigned to its members. */
  fields?: Map<string, Value>;
}

/** A library object whose state an adapter keeps. */
export interface Handle {
  kind: "handle";
  api: AnyApi;
  state: unknown;
  origin: string;
  fields?: Map<string, Value>;
}

/** A value that is worked out when something needs it, under the conditions of the place that made it. */
export interface Deferred {
  kind: "deferred";
  /** Absent once it has started. */
  compute: (() => Value) | undefined;
  result: Value | undefined;
  activation: Activation;
  /** Whether it can be worked out now without parsing a further file or running a call. */
  isCheap: (() => boolean) | undefined;
  call: CallSite | undefined;
  /** The file that an import leads to. */
  file: string | undefined;
}

/** A traced value, which records how it is used. */
export interface Probe {
  kind: "probe";
  path: string[];
  reads: Read[];
}

export type Forced =
  | { kind: "text"; text: Text }
  | { kind: "scalar"; value: number | boolean | null }
  /**
   * `fields` are the members that it has beside its items, as a group has its key. One that `isOpen` was made to be
   * filled, so while it is empty its items are not known.
   */
  | { kind: "list"; items: Value[]; fields?: Map<string, Value>; isOpen?: boolean }
  | ObjectValue
  | FunctionValue
  | ClassValue
  | { kind: "module"; path: string }
  | LibraryValue
  | Handle
  /** A function that the evaluator or an adapter answers. `isBound` marks a method that was taken off an adapted object. */
  | { kind: "native"; run(call: CallSite): Value; isBound?: boolean }
  | { kind: "oneOf"; options: Value[] }
  | Probe
  /** One that stands for a parameter can be adopted by an adapter. One from a settings object has that setting's name. */
  | { kind: "unknown"; isParameter?: boolean; adopted?: Handle; setting?: string; why?: Reason };

export type Value = Forced | Deferred;

/** An evaluated argument. */
export interface Argument {
  value: Value;
  key?: string;
  node?: Node;
}

/** A call with its evaluated parts. It has either a receiver and a name, or a target. */
export interface CallSite {
  name: string;
  receiver?: Value;
  target?: Value;
  args: Argument[];
  node?: CallNode;
  scope: Scope;
  line: number;
}

export const UNKNOWN: Forced = { kind: "unknown" };
export const NULL: Forced = { kind: "scalar", value: null };
/** A missing argument or key. It behaves as null. */
export const ABSENT: Forced = { kind: "scalar", value: null };

export function unknownBecause(what: string, at: Evidence): Forced {
  return { kind: "unknown", why: { what, at } };
}

export function textValue(text: Text | string): Forced {
  return { kind: "text", text: typeof text === "string" ? [text] : text };
}

export function listValue(items: Value[]): Forced {
  return { kind: "list", items };
}

export function objectValue(entries: Iterable<readonly [string, Value]> = []): ObjectValue {
  return { kind: "object", fields: new Map(entries) };
}

/** Whether a collection waits for code that has not been seen to fill it. */
export function isUnfilled(value: Value): boolean {
  if (value.kind === "list") return value.isOpen === true && value.items.length === 0;
  return value.kind === "object" && value.isOpen === true && value.fields.size === 0;
}

export function isNull(value: Value): boolean {
  return value.kind === "scalar" && value.value === null;
}

/** Any one of the values. Null counts only where there is nothing else: it marks the path of an error. */
export function oneOf(values: Value[]): Value {
  if (values.length === 1) return values[0]!;
  const options = [...new Set(values.flatMap((value) => value.kind === "oneOf" ? value.options : [value]))]
    .filter((value, index, all) => !isNull(value) && !isRepeatedUnknown(value, index, all));
  if (options.length > MAX_ALTERNATIVES) {
    return { kind: "oneOf", options: [...options.slice(0, MAX_ALTERNATIVES - 1), textValue(HOLE)] };
  }
  return options.length > 1 ? { kind: "oneOf", options } : options[0] ?? NULL;
}

/** One reason is enough, and more would crowd out the alternatives that are known. */
function isRepeatedUnknown(value: Value, index: number, all: Value[]): boolean {
  const isPlain = (it: Value) => it.kind === "unknown" && !it.isParameter && !it.setting;
  return isPlain(value) && all.findIndex(isPlain) < index;
}

/** The part of an origin after its last separator, without calls. */
export function lastSegment(origin: string): string {
  let start = origin.length;
  while (start > 0 && origin[start - 1] !== "." && origin[start - 1] !== "/") start--;
  const call = origin.indexOf("()", start);
  return origin.slice(start, call < 0 ? undefined : call);
}

/** Whether an origin is the pattern, or ends in it after a separator. */
export function endsInOrigin(origin: string, pattern: string): boolean {
  return origin.endsWith(pattern) && "./".includes(origin[origin.length - pattern.length - 1] ?? ".");
}
