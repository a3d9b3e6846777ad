// Decides which calls run now, and finds what each of them calls.
import { type CallNode, canTake, childrenOf, type FunctionNode, lastName, type Node } from "../ir/nodes.ts";
import { wordOf } from "../ir/text.ts";
import { callMethodBuiltin, hasEffects } from "./builtins/methods.ts";
import { TEXT_METHODS } from "./builtins/text.ts";
import {
  callBaseConstructor,
  construct,
  findMembers,
  libraryBase,
  lineageOf,
  methodValue,
  standInOf,
} from "./classes.ts";
import { lookedUp } from "./containers.ts";
import { ofDeclaredType } from "./declared_types.ts";
import { evaluate, evaluateArguments, nameOfKey } from "./evaluate.ts";
import { invoke, pickOverload } from "./invoke.ts";
import { resolveName } from "./lookup.ts";
import type { Machine } from "./machine.ts";
import { admitting, chooseOverload } from "./overloads.ts";
import { memberOf, probeMember } from "./members.ts";
import { valueOfTarget } from "./modules.ts";
import { escapedInto } from "./provenance.ts";
import { perhaps, type Scope, timesEntered } from "./scope.ts";
import { invokeTraced, isTracedCall, isTracedExtension, isTracedReceiver } from "./trace.ts";
import { unsettleArguments } from "./unsettled.ts";
import {
  ABSENT,
  type CallSite,
  type ClassValue,
  type Deferred,
  type Forced,
  type FunctionValue,
  type Handle,
  isNull,
  oneOf,
  UNKNOWN,
  unknownBecause,
  type Value,
} from "./values.ts";
import { viewOfCall } from "./views/args.ts";

const ALWAYS_RUN = new Set(["library", "handle", "native", "probe"]);
const TEXT_TESTS = new Set(["startswith", "endswith", "starts_with", "ends_with", "split"]);
const MAX_IMPLEMENTATIONS = 8;
const MAX_ITEMS_SEARCHED = 32;

export function evaluateCall(m: Machine, node: CallNode, scope: Scope): Value {
  const { callee, line } = node;
  if (callee.kind === "name" && callee.name === "super") return callBaseConstructor(m, node, scope);
  const { name, receiver, target } = calleeOf(m, callee, scope);
  return startCall(m, { name, receiver, target, args: evaluateArguments(m, node.args, scope), node, scope, line });
}

function calleeOf(
  m: Machine,
  callee: CallNode["callee"],
  scope: Scope,
): Pick<CallSite, "name" | "receiver" | "target"> {
  if (callee.kind === "name") {
    const found = resolveName(m, callee.name, scope, true);
    return "value" in found ? { name: lastName(callee), target: found.value } : { name: callee.name, ...found };
  }
  if (callee.kind !== "member") return { name: "", target: evaluate(m, callee, scope) };
  const name = nameOfKey(m, callee.key, scope) ?? "";
  if (callee.of.kind === "name" && callee.of.name === "super") return superMethod(m, name, scope);
  return { name, receiver: evaluate(m, callee.of, scope) };
}

function superMethod(m: Machine, name: string, scope: Scope): Pick<CallSite, "name" | "receiver" | "target"> {
  const { owner, self = UNKNOWN } = scope.nearest(({ owner }) => owner) ?? {};
  const object = m.force(self);
  const type = object.kind === "object" ? object.type : object.kind === "class" ? object : undefined;
  const [member] = type ? findMembers(m, type, name, owner) : [];
  if (member?.node.kind === "function") return { name, target: methodValue(member, object) };
  return { name, receiver: (object.kind === "object" ? object.base : type && libraryBase(m, type)) ?? UNKNOWN };
}

/** Runs a call if it could declare something, and otherwise defers it. */
export function startCall(m: Machine, call: CallSite): Value {
  const result = m.defer(
    () => perform(m, call),
    TEXT_METHODS.has(call.name.toLowerCase()) ? () => isOnKnownText(m, call) : undefined,
    call,
  );
  const { isHot, isTracing, frame } = m.activation;
  const runs = shouldRun(m, call);
  if (runs) {
    result.compute = undefined;
    result.result = perform(m, call);
  } else if ((isHot || !frame) && !isTracing) postpone(m, call, result);
  if (!isTracing) unsettleArguments(m, call, runs);
  return result;
}

/** A method of a string that is wholly known costs little, and its result may decide a branch. */
function isOnKnownText(m: Machine, { receiver, args }: CallSite): boolean {
  const subject = receiver && m.peek(receiver);
  return subject?.kind === "text" && wordOf(subject.text) !== undefined &&
    args.every(({ value }) => !/^(deferred|function)$/.test(m.peek(value).kind));
}

/** A later round may learn that the callee matters. */
function postpone(m: Machine, call: CallSite, result: Deferred): void {
  const isDue = () => m.under({ ...result.activation, isHot: true }, () => shouldRun(m, call));
  m.postpone(call.name, () => isDue() && m.step(result));
}

function shouldRun(m: Machine, call: CallSite): boolean {
  const subject = m.peek(call.receiver ?? call.target!);
  if (m.activation.isTracing) return ALWAYS_RUN.has(subject.kind) || mattersToTrace(m, subject, call);
  return m.watch.visit(call, m.activation) || ALWAYS_RUN.has(subject.kind) || decidesBranch(subject, call) ||
    (call.receiver !== undefined && hasEffects(m, subject, call)) || isHandedHandle(m, subject, call) ||
    leadsToHotCode(m, subject, call) || usesCapturedHandle(m, subject, call);
}

/** Whether hot code calls a helper of its file that works on an adapted object which it takes from around it. */
function usesCapturedHandle(m: Machine, helper: Value, { receiver, scope, args }: CallSite): boolean {
  if (receiver || args.length === 0 || !m.activation.isHot) return false;
  if (helper.kind !== "function" || helper.scope.file !== scope.file) return false;
  const isHandle = (name: string) => {
    const variable = helper.scope.nearest(({ variables }) => variables.has(name))?.variables.get(name);
    return variable !== undefined && m.peek(variable).kind === "handle";
  };
  const callsOne = (node: Node): boolean => {
    const visitor = node.kind === "call" && lastName(node.callee) === "forEach" ? node.args[0]?.value : undefined;
    if (visitor?.kind === "function" && visitor.body?.().some(callsOne)) return true;
    const holder = node.kind === "call" && node.callee.kind === "member" ? node.callee.of : undefined;
    return (holder?.kind === "name" && isHandle(holder.name)) || childrenOf(node).some(callsOne);
  };
  return helper.node.body?.().some(callsOne) ?? false;
}

function mattersToTrace(m: Machine, subject: Value, call: CallSite): boolean {
  return isTracedCall(m, call) || isTracedExtension(m, call) || (subject.kind === "list" && call.name === "includes");
}

/** A test has to be at hand to decide a branch. */
function decidesBranch(subject: Value, { name }: CallSite): boolean {
  return subject.kind === "text" && TEXT_TESTS.has(name);
}

function isHandedHandle(m: Machine, subject: Value, { args, receiver }: CallSite): boolean {
  return args.some(({ value }) => holdsHandle(m, value)) || (receiver !== undefined && holdsHandle(m, subject));
}

function leadsToHotCode(m: Machine, subject: Value, { name, receiver, node }: CallSite): boolean {
  const isKnown = m.knownNames.has(name) || (node !== undefined && m.wanted.has(node));
  // Working out the subject may parse a file, which only a known name in hot code is worth.
  if (subject.kind === "deferred" && !(isKnown && m.activation.isHot)) return false;
  if (!receiver) return m.alternatives(subject).some((target) => isWorthCalling(m, target));
  const holdsFunctions = subject.kind === "module" || subject.kind === "object";
  return (isKnown || holdsFunctions) && m.alternatives(subject).some((it) => hasHotMember(m, it, name, isKnown));
}

function hasHotMember(m: Machine, receiver: Forced, name: string, isKnown: boolean): boolean {
  if (receiver.kind !== "object" && receiver.kind !== "class" && receiver.kind !== "module") return isKnown;
  if (receiver.kind === "object" && receiver.type && !isKnown) return false;
  const member = memberOf(m, receiver, name);
  return isWorthCalling(m, isKnown ? m.force(member) : m.peek(member));
}

function isWorthCalling(m: Machine, target: Value): boolean {
  if (target.kind === "function") {
    const isHot = [target, ...target.overloads ?? []].some(({ node, scope }) => scope.file.isHot(node));
    return !target.node.body || isHot || holdsHandle(m, target.self ?? UNKNOWN);
  }
  if (target.kind === "class") return target.scope.file.isHot(target.node);
  return target.kind === "library" || target.kind === "native";
}

/** Whether a value is an adapted object or its method, or has one within two fields or items. */
export function holdsHandle(m: Machine, value: Value, depth = 2): boolean {
  const known = m.peek(value);
  if (known.kind === "handle" || (known.kind === "native" && known.isBound)) return true;
  if (known.kind === "oneOf") return depth > -2 && known.options.some((option) => holdsHandle(m, option, depth - 1));
  if (depth <= 0) return false;
  if (known.kind === "object" && known.base && m.peek(known.base).kind === "handle") return true;
  let searched = 0;
  for (const item of known.kind === "list" ? known.items : known.kind === "object" ? known.fields.values() : []) {
    if (++searched > MAX_ITEMS_SEARCHED) break;
    if (holdsHandle(m, item, depth - 1)) return true;
  }
  return false;
}

/** Runs a call, whatever it calls. */
export function perform(m: Machine, call: CallSite): Value {
  const run = call.receiver ? callMethod : callValue;
  const subject = m.force(call.receiver ?? call.target!);
  // A field that starts as null is filled by code that has not been seen.
  if (isNull(subject)) return call.receiver && call.node && subject !== ABSENT ? dispatch(m, call) : UNKNOWN;
  if (subject.kind !== "oneOf") return run(m, subject, call);
  const options = m.alternatives(subject).filter((option) => !isNull(option));
  return options.length === 0 ? UNKNOWN : oneOf(options.map((option) => run(m, option, call)));
}

function callValue(m: Machine, target: Forced, call: CallSite): Value {
  switch (target.kind) {
    case "function":
      if (!target.node.body) return ofDeclaredType(m, dispatch(m, call, target.owner), target.node.type, target.scope);
      return (m.activation.isTracing ? invokeTraced : invoke)(m, withReceiver(m, target, call), call.args, call);
    case "class":
      return construct(m, target, call);
    case "library":
      return m.libraries.call(target, call);
    case "native":
      return target.run(call);
    case "handle":
      return m.libraries.callMethod(target, { ...call, name: "()" });
    case "probe":
      target.reads.push({ path: target.path, args: viewOfCall(m, call) });
      return { ...target, path: [...target.path, "()"] };
    default:
      if (!m.activation.isTracing) m.libraries.callUnknownFunction(call);
      return dispatch(m, call);
  }
}

/** An extension function that is called by its bare name takes the object at hand. */
function withReceiver(m: Machine, named: FunctionValue, call: CallSite): FunctionValue {
  if (named.node.receiver?.name !== "this" && !named.overloads) return named;
  const extended = call.scope.nearest(({ self }) => self && m.force(self) !== named.self)?.self;
  const target = chooseOverload(m, named, extended, call.args);
  return target.node.receiver?.name === "this" ? { ...target, extended } : target;
}

function callMethod(m: Machine, receiver: Forced, call: CallSite): Value {
  const { name } = call;
  if (receiver.kind === "probe") {
    return callExtension(m, receiver, call) ?? callValue(m, m.force(probeMember(receiver, name)), call);
  }
  const isForeign = receiver.kind === "library" || receiver.kind === "unknown";
  const escaped = isForeign && usedAsEscaped(m, call);
  if (escaped) return m.libraries.callMethod(escaped, call);
  const injected = isForeign && !m.activation.isTracing && lookedUp(m, call);
  if (injected) return injected;
  const type = receiver.kind === "object" ? receiver.type : receiver.kind === "class" ? receiver : undefined;
  const { overloads, callsGetters } = m.language;
  const declared = type && (overloads || callsGetters) ? findMembers(m, type, name) : [];
  const overload = declared.length > 1 || callsGetters
    ? pickOverload(admitting(m, declared, call.args), call.args)
    : undefined;
  if (overload) return callValue(m, methodValue(overload, receiver), call);
  if (declared.length > 0) return callMember(m, receiver, name, call);
  if (!isAdaptedCall(m, receiver, call)) {
    const result = callExtension(m, receiver, call) ?? callMethodBuiltin(m, receiver, call) ??
      callExtensionOfBlock(m, receiver, call);
    if (result) return result;
  }
  if (receiver.kind === "handle" && !receiver.fields?.has(name)) {
    return callMemberExtensions(m, receiver, call) ?? m.libraries.callMethod(receiver, call);
  }
  if (receiver.kind === "unknown") return m.libraries.adopt(receiver, call) ?? dispatch(m, call);
  return callMember(m, receiver, fieldBehind(m, type, name), call);
}

/** In `with(unknown) { register() }`, the name may mean that extension of the adapted object in any class. */
function callMemberExtensions(m: Machine, extended: Handle, call: CallSite): Value | undefined {
  if (!m.language.scopeFunctions || Object.hasOwn(extended.api.methods, call.name)) return undefined;
  const methods = m.hotMethods.get(call.name)?.filter(({ node }) => node.receiver) ?? [];
  for (const method of methods) {
    const callee = { ...method, self: standInOf(m, method.owner!), extended };
    m.under(perhaps(m.activation), () => invoke(m, callee, call.args, call));
  }
  return methods.length > 0 ? extended : undefined;
}

/** The adapted object that unknown code made a receiver from, if the call is one of that object's with a path. */
function usedAsEscaped(m: Machine, call: CallSite): Handle | undefined {
  const first = call.args[0] && m.peek(call.args[0].value);
  const hasPath = first?.kind === "text"
    ? call.args.length > 1 || String(first.text[0]).startsWith("/")
    : first?.kind === "object" && first.fields.has("handler");
  const handle = (hasPath || m.watch.has(call.node)) && call.receiver ? escapedInto(m, call.receiver) : undefined;
  return handle && Object.hasOwn(handle.api.methods, call.name) ? handle : undefined;
}

/** The project may overload an adapted method with an extension that starts with a handler or an object. */
function isAdaptedCall(m: Machine, receiver: Forced, { name, args: [first] }: CallSite): boolean {
  if (receiver.kind === "library") return !receiver.call && m.libraries.hasRuleFor(`${receiver.origin}.${name}`);
  // What a class inherits comes before any extension.
  const base = receiver.kind === "object" && receiver.base && m.language.overloads ? m.peek(receiver.base) : undefined;
  if (base?.kind === "handle") return Object.hasOwn(base.api.methods, name);
  if (receiver.kind !== "handle" || !Object.hasOwn(receiver.api.methods, name)) return false;
  if (!first) return true;
  if (m.language.extensionsOverload) return !["function", "object"].includes(m.peek(first.value).kind);
  // The builders of a block may themselves start with a function.
  const isBlockBuilder = m.language.scopeFunctions && Object.hasOwn(receiver.api.methods, "*");
  return !isBlockBuilder || m.force(first.value).kind !== "object";
}

/** A block's own object may extend other values, as in Kotlin's `"/a".nest { }`. */
function callExtensionOfBlock(m: Machine, receiver: Forced, call: CallSite): Value | undefined {
  if (!m.language.scopeFunctions || (receiver.kind !== "text" && receiver.kind !== "library")) return undefined;
  const block = call.scope.nearest(({ self }) => self?.kind === "handle")?.self;
  const name = `Any.${call.name}`;
  if (block?.kind !== "handle" || !Object.hasOwn(block.api.methods, name)) return undefined;
  return m.libraries.callMethod(block, { ...call, name, args: [{ value: receiver }, ...call.args] });
}

function callMember(m: Machine, receiver: Forced, name: string, call: CallSite): Value {
  const targets = m.alternatives(memberOf(m, receiver, name));
  if (receiver.kind === "class" && name === "new" && targets[0]?.kind !== "function") {
    return construct(m, receiver, call);
  }
  return oneOf(targets.map((target) => {
    if (target.kind === "function" && !target.self && receiver.kind === "object") {
      return callValue(m, { ...target, self: receiver }, call);
    }
    // A property may be written with parentheses, as the components of a Java record are.
    const isProperty = call.args.length === 0 && (target.kind === "text" || target.kind === "list");
    return isProperty ? target : callValue(m, target, call);
  }));
}

/** A getter that a generator such as Lombok writes reads the field of its name. */
function fieldBehind(m: Machine, type: ClassValue | undefined, name: string): string {
  const field = type && m.language.generatedGetters && /^get[A-Z]/.test(name) && name[3]!.toLowerCase() + name.slice(4);
  return field && findMembers(m, type, field).length > 0 ? field : name;
}

function callExtension(m: Machine, receiver: Forced, call: CallSite): Value | undefined {
  if (receiver.kind === "class" || receiver.kind === "module") return undefined;
  if (m.activation.isTracing && !isTracedReceiver(m, receiver)) return undefined;
  const isWorthParsing = receiver.kind === "handle" || receiver.kind === "probe" || m.knownNames.has(call.name);
  const targets = isWorthParsing ? m.symbols.names.extensions?.(call.name, call.scope.file.path) ?? [] : [];
  const candidates = targets.flatMap((target) => {
    const found = m.force(valueOfTarget(m, target));
    if (found.kind === "function") {
      const { node, owner, scope } = chooseOverload(m, found, receiver, call.args);
      return { node, owner: owner!, scope };
    }
    return found.kind === "class" ? findMembers(m, found, call.name) : [];
  });
  // An overload of a library's extension leaves the calls that it cannot take, and its own, to the library.
  const mayBeMeant = (node: FunctionNode) =>
    !m.language.extensionsOverload ||
    (canTake(node.params, call.args.length) && timesEntered(m.activation.frame, node) === 0);
  const fitting = candidates.filter(({ node }) => node.kind === "function" && node.receiver && mayBeMeant(node));
  const member = pickOverload(fitting, call.args);
  return member && invoke(m, { ...methodValue(member, receiver), extended: receiver }, call.args, call);
}

/** A call whose receiver has no known class. Only the hot methods of that name are worth trying. */
function dispatch(m: Machine, call: CallSite, declared?: ClassValue): Value {
  if (m.activation.isTracing) return UNKNOWN;
  if (!declared && call.receiver) m.libraries.callUnresolved(call);
  if (call.args.some(({ value }) => holdsHandle(m, value, 1))) m.waiting.push({ call, activation: m.activation });
  else if (declared) return callImplementations(m, call, declared, new Set());
  return UNKNOWN;
}

/** Runs the hot methods that implement an abstract one. A later round may find more of them. */
function callImplementations(m: Machine, call: CallSite, declared: ClassValue, tried: Set<FunctionValue>): Value {
  const { activation } = m;
  const methods = (m.hotMethods.get(call.name) ?? []).filter((it) =>
    !tried.has(it) && mayImplement(m, it, declared, call)
  );
  if (methods.length > MAX_IMPLEMENTATIONS) {
    const at = { file: call.scope.file.path, line: call.line };
    return unknownBecause(`the result of ${call.name}, which has over ${MAX_IMPLEMENTATIONS} implementations`, at);
  }
  for (const method of methods) tried.add(method);
  m.postpone(call.name, () => m.under(activation, () => callImplementations(m, call, declared, tried)));
  const results = methods.map((method) => invoke(m, { ...method, self: standInOf(m, method.owner!) }, call.args, call));
  return results.length > 0 ? oneOf(results) : UNKNOWN;
}

/** Where types do not name their interfaces, a method of the same project with as many parameters may be meant. */
function mayImplement(
  m: Machine,
  { owner, node, scope }: FunctionValue,
  declared: ClassValue,
  call: CallSite,
): boolean {
  if (!m.language.detachedMethods) return lineageOf(m, owner!).includes(declared);
  const projectOf = ({ file }: Scope) => m.sources.projectOf(file.path);
  return node.params.length === call.args.length && projectOf(scope) === projectOf(call.scope);
}
