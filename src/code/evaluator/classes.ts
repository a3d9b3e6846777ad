// Classes and their objects: inheritance, construction, and stand-ins for declared types.
import { type BindNode, CASE_NAME, type ClassNode, lastName, type Node, type Param } from "../ir/nodes.ts";
import { holdsHandle } from "./calls.ts";
import { ofDeclaredType, saysNothing } from "./declared_types.ts";
import { evaluate, evaluateArguments } from "./evaluate.ts";
import { invoke, pickOverload } from "./invoke.ts";
import { fromSurroundings } from "./lookup.ts";
import type { Machine } from "./machine.ts";
import { memberOf, memberOfAny } from "./members.ts";
import { runFile } from "./modules.ts";
import { Root, Scope, startAt } from "./scope.ts";
import {
  type CallSite,
  type ClassValue,
  type FunctionValue,
  lastSegment,
  listValue,
  type Member,
  NULL,
  type ObjectValue,
  objectValue,
  textValue,
  UNKNOWN,
  type Value,
} from "./values.ts";

const CONSTRUCTOR = "constructor";

/** The scope of a class's body, in which its members are names. */
export function bodyScope(type: ClassValue, outer = type.scope, self?: Value): Scope {
  return new Scope(outer.file, outer, self, type, true);
}

/** Runs code as part of the top level that declares it, whoever asks. */
export function asDeclared<T>(m: Machine, scope: Scope, run: () => T): T {
  return m.under(startAt(new Root(scope.file.path), scope.file.isSeed), run);
}

/** The members that a class declares, in all its parts. */
export function ownMembers(m: Machine, type: ClassValue): Map<string, Member[]> {
  if (type.members) return type.members;
  const members = type.members = new Map<string, Member[]>();
  for (const { node: part, scope } of partsOf(m, type)) {
    for (const node of part.members()) {
      if (node.kind !== "function" && node.kind !== "bind" && node.kind !== "class") continue;
      members.set(node.name, [...members.get(node.name) ?? [], { node, owner: type, scope }]);
    }
  }
  return members;
}

/** The declarations that make up a class. */
export function partsOf(m: Machine, type: ClassValue): { node: ClassNode; scope: Scope }[] {
  const files = type.node.modifiers.includes("partial")
    ? m.symbols.names.parts?.(type.node.name, type.scope.file.path)
    : [];
  const name = type.node.boundAs ?? type.node.name;
  const others = (files ?? []).map((file) => m.force(runFile(m, file).variables.get(name) ?? UNKNOWN));
  return [type, ...others.filter((other) => other.kind === "class" && other !== type) as ClassValue[]];
}

/** A base as a type: a call there only gives the arguments of its constructor. */
function baseType(m: Machine, base: Node): Node {
  return base.kind === "call" && m.language.overloads ? base.callee : base;
}

/** The values of a class's direct bases. */
export function basesOf(m: Machine, type: ClassValue): Value[] {
  if (!type.bases) {
    type.bases = [];
    type.bases = partsOf(m, type).flatMap(({ node, scope }) =>
      node.bases.map((base) => asDeclared(m, scope, () => evaluate(m, baseType(m, base), scope)))
    );
  }
  return type.bases;
}

/** The class, then the project's own classes above it. One that several share comes after all of them. */
export function lineageOf(m: Machine, type: ClassValue): ClassValue[] {
  if (!type.lineage) {
    type.lineage = [type];
    const above = basesOf(m, type).map((base) => m.force(base)).flatMap((base) =>
      base.kind === "class" ? lineageOf(m, base) : []
    );
    type.lineage = [...new Set([type, ...[...new Set(above.toReversed())].reverse()])];
  }
  return type.lineage;
}

/** The members of a name in the nearest class that has any. `after` skips the classes up to that one. */
export function findMembers(m: Machine, type: ClassValue, name: string, after?: ClassValue): Member[] {
  const own = !after && ownMembers(m, type).get(name);
  if (own) return own;
  const lineage = lineageOf(m, type);
  for (const holder of lineage.slice(after ? lineage.indexOf(after) + 1 : 0)) {
    const members = ownMembers(m, holder).get(name) ?? detachedMethod(m, holder, name);
    if (members) return members;
  }
  return [];
}

/** A type's own methods that stand apart from it, by name. */
export function detachedMethods(m: Machine, type: ClassValue): [string, Member[]][] {
  const names = m.symbols.names.methods?.(type.node.name, type.scope.file.path) ?? [];
  return names.map((name) => [name, detachedMethod(m, type, name) ?? []]);
}

function detachedMethod(m: Machine, type: ClassValue, name: string): Member[] | undefined {
  if (!m.language.detachedMethods) return undefined;
  const key = `${type.node.name}.${name}`;
  const found = type.scope.variables.get(key) ?? fromSurroundings(m, key, type.scope);
  const method = found && m.force(found);
  return method?.kind === "function" ? [{ node: method.node, owner: type, scope: method.scope }] : undefined;
}

/** A method, bound to an object or to its class. */
export function methodValue({ node, owner, scope }: Member, self: Value): FunctionValue {
  return { kind: "function", node: node as FunctionValue["node"], scope, self, owner };
}

/** A member's value, as seen through an object or a class. */
export function valueOfMember(m: Machine, member: Member, self: ObjectValue | ClassValue): Value {
  const { node, owner, scope } = member;
  if (node.kind === "function") {
    const method = methodValue(member, self);
    return node.modifiers.includes("getter") ? m.defer(() => invoke(m, method, [])) : method;
  }
  if (node.modifiers.includes("case")) return { ...objectValue([[CASE_NAME, textValue(node.name)]]), type: owner };
  const isShared = self.kind === "class" || node.kind === "class" || node.modifiers.includes("static");
  const cache = isShared ? owner.statics : self.fields;
  if (!cache.has(node.name)) {
    const inner = bodyScope(owner, scope, isShared ? undefined : self);
    const compute = () => node.kind === "class" ? evaluate(m, node, inner) : declaredValue(m, node, inner);
    cache.set(
      node.name,
      isShared ? asDeclared(m, scope, () => m.defer(compute, () => true)) : m.defer(compute, () => true),
    );
  }
  return cache.get(node.name)!;
}

/** What a field or a parameter holds when no code gives it a value. */
export function declaredValue(m: Machine, node: BindNode | Param, scope: Scope): Value {
  const isMarked = node.annotations.length > 0 || (scope.owner?.node.annotations.length ?? 0) > 0;
  const injected = isMarked ? m.libraries.inject(node, scope) : undefined;
  if (injected) return injected;
  const isNull = node.value?.kind === "literal" && node.value.value === null;
  if (node.value && !(isNull && node.type)) return ofDeclaredType(m, evaluate(m, node.value, scope), node.type, scope);
  const what = "kind" in node
    ? `the field ${node.name}, which nothing was seen to set`
    : `the parameter ${node.name}, for which no caller was seen`;
  const why = { what, at: { file: scope.file.path, line: node.line }, lacksCaller: !("kind" in node) };
  return node.type && !saysNothing(node.type)
    ? standIn(m, node.type, scope)
    : { kind: "unknown", isParameter: true, why };
}

export function classMember(m: Machine, type: ClassValue, name: string, { ownOnly = false } = {}): Value | undefined {
  const own = type.statics.get(name);
  if (own) return own;
  const [member] = findMembers(m, type, name);
  if (member) return valueOfMember(m, member, type);
  const base = !ownOnly && name !== "default" && libraryBase(m, type);
  return base && !reflected(type, name) ? memberOf(m, m.force(base), name) : undefined;
}

/** What code has assigned to a class, beyond the members that it declares. */
export function assignedStatics(m: Machine, type: ClassValue): [string, Value][] {
  return [...type.statics].filter(([name]) => !ownMembers(m, type).has(name));
}

/** The members through which code asks for a class or a function itself, or for its name. */
export function reflected(definition: ClassValue | FunctionValue, name: string): Value | undefined {
  if (/^(default|class|java)$/.test(name)) return definition;
  return /^(name|__name__|Name|simpleName)$/.test(name) ? textValue(definition.node.name) : undefined;
}

export function objectMember(m: Machine, object: ObjectValue, name: string): Value | undefined {
  const own = object.fields.get(name);
  if (own) return own;
  const [member] = object.type ? findMembers(m, object.type, name) : [];
  if (object.construct && member?.node.kind !== "function" && !(member?.node as BindNode | undefined)?.value) {
    object.construct();
    if (object.fields.has(name)) return object.fields.get(name);
  }
  if (member) return valueOfMember(m, member, embeddedHolder(m, object, member.owner));
  const spread = object.spreads && memberOfAny(m, object.spreads, name);
  return spread ?? (object.base && name !== "default" ? memberOf(m, m.force(object.base), name) : undefined);
}

/** An embedded struct keeps its own fields, under its type's name. */
function embeddedHolder(m: Machine, object: ObjectValue, owner: ClassValue): ObjectValue {
  const embedded = m.language.detachedMethods && owner !== object.type && object.fields.get(owner.node.name);
  const holder = embedded ? m.force(embedded) : object;
  return holder.kind === "object" ? holder : object;
}

/** The object that keeps a field: itself, or the struct that it embeds. */
export function fieldHolder(m: Machine, object: ObjectValue, name: string): ObjectValue {
  const [member] = m.language.detachedMethods && object.type ? findMembers(m, object.type, name) : [];
  return member ? embeddedHolder(m, object, member.owner) : object;
}

/** The library's class that a class extends, the adapted one first. */
export function libraryBase(m: Machine, type: ClassValue): Value | undefined {
  const bases = lineageOf(m, type).flatMap((it) => basesOf(m, it)).map((base) => m.force(base))
    .filter((base) => base.kind === "library");
  return bases.find(({ origin }) => m.libraries.apiOfType(origin)) ?? bases[0];
}

function newObject(m: Machine, type: ClassValue, fields: Map<string, Value> = new Map()): ObjectValue {
  const object: ObjectValue = { kind: "object", fields, type };
  const base = type.node.bases.length > 0 ? libraryBase(m, type) : undefined;
  if (base?.kind !== "library") return object;
  const embedded = fields.get(lastSegment(base.origin));
  object.base = embedded ??
    m.defer(() => m.libraries.instanceOf(base, { scope: type.scope, line: type.node.line }), () => true);
  return object;
}

/** Calls a class. */
export function construct(m: Machine, type: ClassValue, call: CallSite): Value {
  // Calling a named type only converts a value.
  if (type.node.modifiers.includes("named") && call.args[0]) return call.args[0].value;
  const object = newObject(m, type);
  if (!m.activation.isTracing) type.constructed = { object, activation: m.activation };
  initialize(m, object, undefined, call);
  for (const members of type.scope.file.isHot(type.node) ? ownMembers(m, type).values() : []) {
    const { node, scope } = members[0]!;
    if (node.kind === "bind" && scope.file.isHot(node)) m.peek(valueOfMember(m, members[0]!, object));
  }
  return object;
}

/** Runs the nearest constructor, or the one above `after`. Where the project declares none, the library's runs. */
export function initialize(m: Machine, object: ObjectValue, after: ClassValue | undefined, call: CallSite): void {
  const type = object.type!;
  const constructor = pickOverload(findMembers(m, type, CONSTRUCTOR, after), call.args);
  if (constructor) return void invoke(m, methodValue(constructor, object), call.args, call);
  const base = libraryBase(m, type);
  if (base?.kind === "library") object.base = m.libraries.call(base, { ...call, name: lastSegment(base.origin) });
  if (after) return;
  const fields = [...ownMembers(m, type).values()].flat().filter(({ node }) => node.kind === "bind");
  call.args.forEach(({ key, value }, index) => {
    const name = key ?? (base ? undefined : fields[index]?.node.name);
    if (name) object.fields.set(name, value);
  });
}

/** A literal of a named type, or the result of a construction with some fields set. */
export function instantiate(m: Machine, of: Value, literal: ObjectValue, node: Node, scope: Scope): Value {
  const type = m.force(of);
  if (type.kind === "class") {
    if (type.node.modifiers.includes("list")) return listOfType(m, type, literal, node, scope);
    // A literal without keys has its values by position.
    const fields = [...ownMembers(m, type).keys()];
    const named = [...literal.fields].map(([key, value]): [string, Value] => [fields[Number(key)] ?? key, value]);
    const object = { ...newObject(m, type, withZeros(m, type, new Map(named))), spreads: literal.spreads };
    if (!m.activation.isTracing) type.constructed = { object, activation: m.activation };
    return object;
  }
  if (type.kind === "object" || type.kind === "handle") {
    for (const [key, value] of literal.fields) (type.fields ??= new Map()).set(key, value);
    return type;
  }
  if (type.kind !== "library") return literal;
  const args = [
    ...type.call?.args ?? [],
    ...[...literal.fields].map(([key, value]) => ({ key: /^\d+$/.test(key) ? undefined : key, value })),
  ];
  const constructor = node.kind === "call" ? type.from ?? type : type;
  const made = m.libraries.call(constructor, { name: lastName(node), args, scope, line: node.line });
  if (made.kind === "library" || made.kind === "handle") made.fields = literal.fields;
  return made;
}

/**
 * A field that a literal leaves out may start empty or null. That holds while no code assigns it,
 * or where the object holds an adapted one, since all code that is handed such an object runs.
 */
function withZeros(m: Machine, type: ClassValue, fields: Map<string, Value>): Map<string, Value> {
  const isFollowed = [...fields.values()].some((value) => holdsHandle(m, value));
  for (const [name, [member]] of ownMembers(m, type)) {
    const { modifiers } = member!.node;
    if (fields.has(name) || (modifiers.includes("assigned") && !isFollowed)) continue;
    if (modifiers.includes("starts-empty")) fields.set(name, textValue(""));
    else if (modifiers.includes("starts-null")) fields.set(name, NULL);
  }
  return fields;
}

/** A literal of a named list type, whose base is the type of its items. */
function listOfType(m: Machine, type: ClassValue, literal: ObjectValue, node: Node, scope: Scope): Value {
  return listValue([...literal.fields.values()].map((value) => {
    const item = m.force(value);
    return item.kind === "object" && !item.type
      ? instantiate(m, basesOf(m, type)[0] ?? UNKNOWN, item, node, scope)
      : item;
  }));
}

/** A value of a declared type, for a parameter or a field that nothing was seen to fill. */
export function standIn(m: Machine, typeNode: Node, scope: Scope): Value {
  const declared = evaluate(m, typeNode, scope);
  const compute = () => {
    const [type] = m.alternatives(declared);
    if (type?.kind === "class") return type.node.modifiers.includes("enum") ? UNKNOWN : standInOf(m, type);
    return type?.kind === "library"
      ? m.libraries.instanceOf(type, { scope, line: typeNode.line })
      : { kind: "unknown" as const, isParameter: true };
  };
  return m.defer(compute, () => m.peek(declared).kind !== "deferred");
}

/** The one object that stands for every unknown object of a class. */
export function standInOf(m: Machine, type: ClassValue): ObjectValue {
  if (type.standIn) return type.standIn;
  const object = type.standIn = Object.assign(objectValue(), { type, isStandIn: true });
  const root = new Root(type.scope.file.path);
  const activation = startAt(root, type.scope.file.isHot(type.node));
  m.under(activation, () => object.base = newObject(m, type).base);
  object.construct = () => {
    object.construct = undefined;
    const [member] = findMembers(m, type, CONSTRUCTOR).toSorted((a, b) => arity(b) - arity(a));
    if (member?.node.kind !== "function") return;
    const constructor = methodValue(member, object);
    const sweep = new Root(type.scope.file.path, constructor);
    if (m.hasEntered(member.node) && member.owner === type) sweep.drop();
    else m.sweeps.set(member.node, [...m.sweeps.get(member.node) ?? [], sweep]);
    m.under({ ...activation, root: sweep }, () => invoke(m, constructor, [], undefined, { standIns: true }));
  };
  return object;
}

function arity({ node }: Member): number {
  return node.kind === "function" ? node.params.length : 0;
}

/** Runs the constructor of the base, for `super(…)` or a base that is written as a call. */
export function callBaseConstructor(m: Machine, args: Extract<Node, { kind: "call" }>, scope: Scope): Value {
  const method = scope.nearest(({ owner }) => owner);
  const self = m.force(method?.self ?? UNKNOWN);
  const call = { name: "", args: evaluateArguments(m, args.args, scope), scope, line: args.line };
  if (self.kind === "object" && self.type) initialize(m, self, method!.owner, call);
  return self;
}
