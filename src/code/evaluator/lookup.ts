// Finds what a bare name stands for.
import { findMembers, lineageOf } from "./classes.ts";
import { isUnderway, type Machine } from "./machine.ts";
import { memberOf, memberOfAny } from "./members.ts";
import { runFile, valueOfTarget } from "./modules.ts";
import type { Scope } from "./scope.ts";
import { UNKNOWN, type Value } from "./values.ts";

/** A name's value. One that the tree does not declare belongs to a library. */
export function lookUp(m: Machine, name: string, scope: Scope): Value {
  if (name === "this") {
    return scope.nearest(({ self }) => self)?.self ?? scope.nearest(({ owner }) => owner)?.owner ?? UNKNOWN;
  }
  const found = resolveName(m, name, scope, false);
  return "value" in found ? found.value : memberOf(m, m.force(found.receiver), name);
}

/** A name's value, or the object at hand that has it as a member. */
export function resolveName(
  m: Machine,
  name: string,
  scope: Scope,
  isCalled: boolean,
): { value: Value } | { receiver: Value } {
  for (let current: Scope | undefined = scope; current; current = current.parent) {
    const value = current.variables.get(name);
    if (value && !isUnderway(value)) return (isCalled && extendedBlock(m, name, value, scope)) || { value };
    const receiver = implicitReceiver(m, name, current, isCalled);
    if (receiver) return { receiver };
  }
  const value = fromWildcards(m, name, scope) ?? fromSurroundings(m, name, scope);
  if (value) return { value };
  // In an extension of a traced value, a name that nothing declares is a member of that.
  const isMemberName = m.language.scopeFunctions && m.activation.isTracing && /^[a-z]/.test(name) &&
    !m.libraries.isBuiltin(name);
  const traced = isMemberName ? scope.nearest(({ self }) => self?.kind === "probe")?.self : undefined;
  if (traced) return { receiver: traced };
  const heir = isCalled ? heirOfLibrary(m, name, scope) : undefined;
  return heir ? { receiver: heir } : { value: { kind: "library", origin: name } };
}

/** What is called in a class that extends a library's is taken to be inherited from it. */
function heirOfLibrary(m: Machine, name: string, scope: Scope): Value | undefined {
  const isNamedLikeMethod = /^[a-z]/.test(name) === !m.language.capitalizedMethods;
  if (!m.language.implicitThis || !isNamedLikeMethod || m.libraries.isBuiltin(name)) return undefined;
  return scope.nearest(({ self }) => self && answersAnything(m, self))?.self;
}

/** A library's function that is imported by name may extend the adapted object of the block around its call. */
function extendedBlock(m: Machine, name: string, value: Value, scope: Scope): { receiver: Value } | undefined {
  if (!m.language.scopeFunctions || !/^[a-z]/.test(name)) return undefined;
  const self = scope.nearest(({ self }) => self)?.self;
  const takesAnyMethod = self?.kind === "handle" && Object.hasOwn(self.api.methods, "*");
  return takesAnyMethod && m.force(value).kind === "library" ? { receiver: self } : undefined;
}

function implicitReceiver(m: Machine, name: string, scope: Scope, isCalled: boolean): Value | undefined {
  if (!(m.language.implicitThis || scope.isClassBody) || !(scope.self ?? scope.owner)) return undefined;
  const self = m.force(scope.self ?? scope.owner!);
  const handle = self.kind === "object" && self.base ? m.force(self.base) : self;
  const type = self.kind === "object" ? self.type : self.kind === "class" ? self : undefined;
  if (self.kind === "object" && self.fields.has(name)) return isUnderway(self.fields.get(name)) ? undefined : self;
  if (type && !isUnderway(type.statics.get(name)) && name !== type.node.name) {
    const members = findMembers(m, type, name);
    if (members.some(({ node }) => !isCalled || node.kind !== "bind" || !m.language.overloads)) return self;
  }
  if (handle.kind !== "handle") return undefined;
  return Object.hasOwn(isCalled ? handle.api.methods : handle.api.fields ?? {}, name) ? self : undefined;
}

function answersAnything(m: Machine, self: Value): boolean {
  const known = m.force(self);
  if (known.kind === "class") {
    return lineageOf(m, known).some(({ bases }) => bases?.some((it) => m.force(it).kind === "library"));
  }
  return known.kind === "handle" || known.kind === "library" || (known.kind === "object" && known.base !== undefined);
}

function fromWildcards(m: Machine, name: string, scope: Scope): Value | undefined {
  for (let current: Scope | undefined = scope; current; current = current.parent) {
    const value = current.wildcards && memberOfAny(m, current.wildcards, name);
    if (value) return value;
  }
  // Which names a library has is not known, except for those that an adapter names.
  const libraries = scope.nearest(({ wildcards }) => wildcards)?.wildcards?.map((it) => m.peek(it)) ?? [];
  const origin = libraries.flatMap((it) => it.kind === "library" ? `${it.origin}.${name}` : []).find((it) =>
    m.libraries.apiOfType(it)
  );
  return origin ? { kind: "library", origin } : undefined;
}

/** A name from the file's package or namespace. */
export function fromSurroundings(m: Machine, name: string, scope: Scope): Value | undefined {
  const target = m.symbols.names.name?.(name, scope.file.path);
  // The file's own names were looked at already, but an attribute's class has a longer one.
  const isOwn = target && "file" in target && target.file === scope.file.path && target.path[0] !== `${name}Attribute`;
  return target && !isOwn ? valueOfTarget(m, target) : undefined;
}

/** The variables or fields that an assignment to a name changes. */
export function findVariable(m: Machine, name: string, scope: Scope): Map<string, Value> {
  for (let current: Scope | undefined = scope; current; current = current.parent) {
    if (current.variables.has(name)) return current.variables;
    const self = m.language.implicitThis && current.self ? m.force(current.self) : undefined;
    if (self?.kind === "object" && self.type && findMembers(m, self.type, name).length > 0) return self.fields;
    if (self?.kind === "class" && findMembers(m, self, name).length > 0) return self.statics;
  }
  const target = m.language.detachedMethods ? m.symbols.names.name?.(name, scope.file.path) : undefined;
  return target && "file" in target ? runFile(m, target.file).variables : scope.variables;
}
