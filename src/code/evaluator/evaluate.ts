// Walks statements forward, once. Values that nothing needs are never worked out.
import { type Arg, type BindNode, type ClassNode, type FunctionNode, lastName, type Node } from "../ir/nodes.ts";
import { textOfLiteral } from "../ir/secret_literals.ts";
import { evaluateCall, holdsHandle, startCall } from "./calls.ts";
import { instantiate, standIn } from "./classes.ts";
import { branch, loop } from "./control_flow.ts";
import { ofDeclaredType } from "./declared_types.ts";
import { findVariable, lookUp } from "./lookup.ts";
import type { Machine } from "./machine.ts";
import { entriesOf, lazyMember, setMember } from "./members.ts";
import { evaluateImport } from "./modules.ts";
import { evaluateOperator, itemsIn, keyOf } from "./operators.ts";
import { withOverloads } from "./overloads.ts";
import { asSetting } from "./settings_objects.ts";
import type { Scope } from "./scope.ts";
import {
  type Argument,
  type ClassValue,
  type FunctionValue,
  listValue,
  MAX_ITEMS,
  NULL,
  type ObjectValue,
  textValue,
  UNKNOWN,
  type Value,
} from "./values.ts";

type NodeOf<K extends Node["kind"]> = Extract<Node, { kind: K }>;

/** Runs statements in a scope, and gives the value of the last. */
export function execute(m: Machine, nodes: Node[], scope: Scope): Value {
  for (const node of nodes) if (node.kind === "bind" && node.hoisted) hoist(m, node, scope);
  let last: Value = NULL;
  for (const node of nodes) {
    last = evaluate(m, node, scope);
    if (!m.flow.exit) continue;
    if (m.activation.isHot) m.watch.passOver(nodes.slice(nodes.indexOf(node) + 1));
    break;
  }
  return last;
}

/** An expression's value, which may be deferred. */
export function evaluate(m: Machine, node: Node, scope: Scope): Value {
  if (!m.enter(scope.file.path, node.line)) return UNKNOWN;
  try {
    return evaluateKind(m, node, scope);
  } finally {
    m.leave();
  }
}

function evaluateKind(m: Machine, node: Node, scope: Scope): Value {
  switch (node.kind) {
    case "literal":
      return typeof node.value === "string"
        ? textValue(textOfLiteral(node.value, node))
        : { kind: "scalar", value: node.value };
    case "name":
      return withTypeArgs(m, lookUp(m, node.name, scope), node, scope);
    case "member": {
      const member = lazyMember(m, evaluate(m, node.of, scope), evaluate(m, node.key, scope), node.isResult);
      return asSetting(m, node, withTypeArgs(m, member, node, scope));
    }
    case "call":
      return asSetting(m, node, evaluateCall(m, node, scope));
    case "op":
      return evaluateOperator(m, node.op, node.operands.map((operand) => evaluate(m, operand, scope)));
    case "cast":
      return ofDeclaredType(m, evaluate(m, node.value, scope), node.type, scope);
    case "type":
      return UNKNOWN;
    case "list":
      return evaluateList(m, node.items, scope);
    case "record":
      return evaluateRecord(m, node, scope);
    case "import":
      return withTypeArgs(m, evaluateImport(m, node, scope), node, scope);
    case "wildcard":
      return addWildcard(m, node, scope);
    case "function":
    case "class":
      return define(m, node, scope);
    case "bind":
      return bind(m, node, scope);
    case "assign":
      prepareForPath(m, node.target, scope);
      return assign(m, node.target, evaluate(m, node.value, scope), scope);
    case "branch":
      return branch(m, node, scope);
    case "loop":
      return loop(m, node, scope);
    case "return":
      if (node.value) m.flow.results.push(evaluate(m, node.value, scope));
      m.flow.exit = node.onlyLoop ? "iteration" : "function";
      return NULL;
    case "opaque":
      if (node.isCut) m.limit("Code that is nested this deep is not read", { file: scope.file.path, line: node.line });
      for (const child of node.children) evaluate(m, child, scope);
      return UNKNOWN;
  }
}

/** An assignment to an object that is not at hand is lost, and with it the prefix in `route.path = prefix + route.path`. */
function prepareForPath(m: Machine, target: Node, scope: Scope): void {
  if (target.kind !== "member" || target.of.kind !== "name" || m.activation.isTracing) return;
  if (/^[pP]ath$/.test(lastName(target))) m.force(evaluate(m, target.of, scope));
}

function withTypeArgs(m: Machine, value: Value, { typeArgs }: { typeArgs?: Node[] }, scope: Scope): Value {
  const known = typeArgs && m.peek(value);
  return known?.kind === "library" ? { ...known, typeArgs: { nodes: typeArgs!, scope } } : value;
}

/** Evaluates arguments. A spread that is not at hand is worked out only in hot code. */
export function evaluateArguments(m: Machine, args: Arg[], scope: Scope): Argument[] {
  const evaluated: Argument[] = [];
  for (const { key, value: node, spread } of args) {
    const value = evaluate(m, node, scope);
    if (spread) evaluated.push(...spreadArguments(m, value) ?? [{ value, node }]);
    else evaluated.push({ value, node, key: key && (nameOfKey(m, key, scope) ?? "?") });
  }
  return evaluated;
}

function spreadArguments(m: Machine, value: Value): Argument[] | undefined {
  const source = m.activation.isHot ? m.force(value) : m.peek(value);
  if (source.kind === "list") return source.items.map((item) => ({ value: item }));
  if (source.kind === "object") return entriesOf(m, source).map(([key, value]) => ({ key, value }));
}

/** The name that a key stands for. Nearly all are literals. */
export function nameOfKey(m: Machine, key: Node, scope: Scope): string | undefined {
  return key.kind === "literal" ? String(key.value) : keyOf(m, evaluate(m, key, scope));
}

function evaluateList(m: Machine, items: Arg[], scope: Scope): Value {
  const values = items.map(({ value }) => evaluate(m, value, scope));
  if (!items.some(({ spread }) => spread)) return listValue(values);

  return m.defer(
    () =>
      listValue(
        values.flatMap((value, index) => items[index]!.spread ? itemsIn(m, value) : [value]).slice(0, MAX_ITEMS),
      ),
    () => values.every((value, index) => !items[index]!.spread || m.peek(value).kind !== "deferred"),
  );
}

function evaluateRecord(m: Machine, { of, entries, line }: NodeOf<"record">, scope: Scope): Value {
  const type = of && evaluate(m, of, scope);
  const parts = entries.map(({ key, value, spread }) => (
    { key: key && evaluate(m, key, scope), value: evaluate(m, value, scope), spread }
  ));
  const build = () => {
    const object: ObjectValue = {
      kind: "object",
      fields: new Map(),
      site: { file: scope.file.path, line },
      written: entries,
    };
    let position = 0;
    for (const { key, value, spread } of parts) {
      if (spread) (object.spreads ??= []).unshift(value);
      else object.fields.set(key ? keyOf(m, key) ?? "?" : String(position++), value);
    }
    return type ? instantiate(m, type, object, of!, scope) : object;
  };
  const needed = [type, ...parts.map(({ key }) => key)];
  const isCheap = () => needed.every((value) => !value || m.peek(value).kind !== "deferred");
  const record = m.defer(build, isCheap);
  return type && parts.some(({ value }) => holdsHandle(m, value)) ? m.force(record) : m.peek(record);
}

function addWildcard(m: Machine, { of, into }: NodeOf<"wildcard">, scope: Scope): Value {
  const source = m.defer(() => evaluate(m, of, scope), () => true);
  const target = into && m.force(evaluate(m, into, scope));
  if (target?.kind === "object") (target.spreads ??= []).push(source);
  else (scope.wildcards ??= []).push(source);
  return NULL;
}

/** Makes a function or a class, and notes it for the sweep. */
export function define(m: Machine, node: FunctionNode | ClassNode, scope: Scope): FunctionValue | ClassValue {
  const value: FunctionValue | ClassValue = node.kind === "function"
    ? { kind: "function", node, scope }
    : { kind: "class", node, scope, statics: new Map() };
  const { activation } = m;
  if (activation.isTracing) return value;
  // A closure in hot code may turn hot later, as a handler does that calls what a fact needs the callers of.
  if (!activation.frame || activation.isHot || scope.file.isHot(node)) {
    scope.file.definitions.push({ value, activation });
  }
  if (m.language.runsDecorators && activation.isHot) decorate(m, value, scope);
  return value;
}

/** Runs decorators for their effects. The name keeps the undecorated value. */
export function decorate(m: Machine, value: FunctionValue | ClassValue, scope: Scope): void {
  for (const annotation of value.node.annotations) {
    const { line } = annotation;
    const callee = annotation.kind === "member"
      ? { receiver: evaluate(m, annotation.of, scope), name: lastName(annotation) }
      : { target: evaluate(m, annotation, scope), name: annotation.kind === "name" ? annotation.name : "" };
    startCall(m, { ...callee, args: [{ value }], scope, line });
  }
}

function hoist(m: Machine, node: BindNode, scope: Scope): void {
  const mayOverload = m.language.overloads && node.value?.kind === "function";
  const earlier = mayOverload ? scope.variables.get(node.name) : undefined;
  const own = () => initialValue(m, node, scope);
  scope.variables.set(node.name, m.defer(() => earlier ? withOverloads(m, own(), earlier) : own(), () => true));
}

function initialValue(m: Machine, { value, type, modifiers }: BindNode, scope: Scope): Value {
  if (!value) return type ? standIn(m, type, scope) : NULL;
  const given = ofDeclaredType(m, evaluate(m, value, scope), type, scope);
  return modifiers.includes("copy") ? copyOf(m, given) : given;
}

/** A value whose fields can be assigned without changing the one that it was made from. */
function copyOf(m: Machine, value: Value): Value {
  const known = m.activation.isTracing ? value : m.force(value);
  const hasFields = known.kind === "library" || (known.kind === "object" && !known.isStandIn);
  return hasFields ? { ...known, fields: new Map(known.fields) } : value;
}

function bind(m: Machine, node: BindNode, scope: Scope): Value {
  if (!node.hoisted) {
    const value = initialValue(m, node, scope);
    m.write(scope.variables, node.name, value);
    return value;
  }
  // Imports wait until they are used. Other declarations may have effects, or be due for a sweep.
  const value = scope.variables.get(node.name) ?? NULL;
  if (value.kind === "deferred" && scope.file.isSeed && node.end !== undefined) m.step(value);
  return value;
}

export function assign(m: Machine, target: Node, value: Value, scope: Scope): Value {
  if (target.kind === "member") {
    const [object, key] = [evaluate(m, target.of, scope), evaluate(m, target.key, scope)];
    setMember(m, object, key, value);
    m.libraries.assignEntry(object, [key, value], { scope, line: target.line });
  } else if (target.kind === "name") {
    // In `all = append(all, one)`, a variable of another file has to be read before it is written.
    const [first] = value.kind === "deferred" ? value.call?.args ?? [] : [];
    const isItself = first?.node?.kind === "name" && first.node.name === target.name;
    if (isItself && first.value.kind === "deferred" && first.value.file) m.force(first.value);
    m.write(findVariable(m, target.name, scope), target.name, value);
  }
  return value;
}
