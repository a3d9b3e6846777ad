// Enters a function: binds its parameters, runs its body, and merges its results.
import { joinPath } from "../../folder/paths.ts";
import { canTake, type FunctionNode, type Param } from "../ir/nodes.ts";
import { wordOf } from "../ir/text.ts";
import { holdsHandle } from "./calls.ts";
import { declaredValue, standIn } from "./classes.ts";
import { ofDeclaredType } from "./declared_types.ts";
import { evaluate, execute } from "./evaluate.ts";
import { LIMITS, type Machine } from "./machine.ts";
import { type Frame, type Root, Scope, timesEntered } from "./scope.ts";
import {
  ABSENT,
  type Argument,
  type CallSite,
  type FunctionValue,
  listValue,
  type Member,
  NULL,
  objectValue,
  oneOf,
  UNKNOWN,
  unknownBecause,
  type Value,
} from "./values.ts";

/** A function that is handed a router may call itself for a nested table of routes. */
const MAX_RECURSION = 4;
const MAX_FOLDER_DEPTH = 10;

export interface InvokeOptions {
  /** Whether a parameter without an argument gets a stand-in of its type. */
  standIns?: boolean;
  /** Names that get these values inside the function. */
  names?: Map<string, Value>;
}

export function invoke(
  m: Machine,
  callee: FunctionValue,
  args: Argument[],
  call?: CallSite,
  options: InvokeOptions = {},
): Value {
  const { node } = callee;
  const { activation, journal } = m;
  const depth = (activation.frame?.depth ?? 0) + 1;
  const isHanded = [callee.self ?? NULL, callee.extended ?? NULL, ...args.map(({ value }) => value)].some((value) =>
    holdsHandle(m, value)
  );
  const isHot = isHanded || callee.scope.file.isHot(node);
  if (!node.body) return UNKNOWN;
  const isTooDeep = depth > LIMITS.callDepth;
  if (isTooDeep || (isRunaway(activation.frame, node, isHanded) && !walksFolders(m, callee, args))) {
    const at = { file: callee.scope.file.path, line: node.line };
    const what = isTooDeep ? `calls that are nested over ${LIMITS.callDepth} deep` : "a function that calls itself";
    // Without an adapted object, only the value is lost, and its reason shows where that matters.
    if (isHanded && (isTooDeep || hasKnownArguments(m, args))) m.limit(`Evaluation does not follow ${what}`, at);
    return unknownBecause(`the result of ${what}`, at);
  }
  noteEntry(m, node);
  const frame = { callee, call, caller: activation.frame, depth };
  return m.under({ ...activation, frame, isHot }, () => {
    m.journal = journal;
    const scope = bindParameters(m, callee, args, options);
    if (isHanded && call) bindTypeArguments(m, node, call, scope);
    const last = execute(m, node.body!(), scope);
    const results = node.yieldsLast && !m.flow.exit ? [...m.flow.results, last] : m.flow.results;
    return ofDeclaredType(m, results.length > 0 ? oneOf(results) : NULL, node.type, scope);
  });
}

/** A recursion over what is not known would never end, and declares nothing that its first rounds did not. */
function hasKnownArguments(m: Machine, args: Argument[]): boolean {
  const kinds = args.map(({ value }) => m.peek(value).kind);
  return kinds.some((kind) => kind === "list" || kind === "text") && !kinds.includes("unknown");
}

/** Whether a function has called itself enough. */
function isRunaway(frame: Frame | undefined, node: FunctionNode, isHanded: boolean): boolean {
  const times = timesEntered(frame, node);
  return isHanded ? times >= MAX_RECURSION && !hasMovedOn(frame!, node) : times > 0;
}

/** A function that is given a folder of the tree may call itself for each folder in that. */
function walksFolders(m: Machine, { node, scope }: FunctionValue, [first]: Argument[]): boolean {
  const { frame } = m.activation;
  if (!first || timesEntered(frame, node) >= MAX_FOLDER_DEPTH || !scope.file.text.includes("readdir")) return false;
  // Each round enters its callback once more.
  if (!node.name && timesEntered(frame, frame!.callee.node) > timesEntered(frame, node)) return true;
  const given = m.force(first.value);
  const path = given.kind === "text" ? wordOf(given.text) : undefined;
  return path !== undefined && m.sources.namesIn(joinPath(path)).length > 0;
}

/** Whether new code was entered since a function last was, as when nested blocks each call one wrapper. */
function hasMovedOn({ callee, caller }: Frame, node: FunctionNode): boolean {
  return callee.node !== node && (timesEntered(caller, callee.node) === 0 || hasMovedOn(caller!, node));
}

/** A real call replaces the sweeps of a function, unless it comes from one of them. */
function noteEntry(m: Machine, node: FunctionNode): void {
  const { root, frame, isTracing } = m.activation;
  if (isTracing || root.isDropped || (!frame && root.swept?.node === node)) return;
  m.entries.set(node, (m.entries.get(node) ?? new Set<Root>()).add(root));
  for (const sweep of m.sweeps.get(node) ?? []) if (!root.descendsFrom(sweep)) sweep.drop();
}

function bindParameters(m: Machine, callee: FunctionValue, args: Argument[], options: InvokeOptions): Scope {
  const { node } = callee;
  const positional = args.filter(({ key }) => key === undefined).map(({ value }) => value);
  const named = new Map(args.flatMap(({ key, value }) => key === undefined ? [] : [[key, value] as const]));
  const scope = scopeOfCall(m, callee, positional, options);
  for (const param of node.params) {
    const byName = named.get(param.name);
    named.delete(param.name);
    const value = param.rest === "positional"
      ? listValue(positional.splice(0))
      : param.rest === "named"
      ? objectValue(named)
      : byName ?? positional.shift();
    scope.variables.set(param.name, typed(m, value, param, scope) ?? missingArgument(m, param, scope, options));
  }
  for (const [name, value] of options.names ?? []) scope.variables.set(name, value);
  return scope;
}

/** A type parameter is the project's class that the call names, so that `T.Map(app)` and `new T()` reach its code. */
function bindTypeArguments(m: Machine, { typeParams = [] }: FunctionNode, call: CallSite, scope: Scope): void {
  const callee = call.node?.callee;
  const given = callee && "typeArgs" in callee ? callee.typeArgs ?? [] : [];
  typeParams.slice(0, given.length).forEach(({ name }, index) => {
    const type = m.force(evaluate(m, given[index]!, call.scope));
    if (type.kind === "class") scope.variables.set(name, type);
  });
}

/** The scope of a call, with its object. A method that is called through its class takes that from the arguments. */
function scopeOfCall(m: Machine, callee: FunctionValue, positional: Value[], options: InvokeOptions): Scope {
  const { node: { receiver, modifiers }, owner, scope: outer } = callee;
  const given = options.names?.get("this") ?? callee.self;
  if (!receiver) return new Scope(outer.file, outer, given, owner);
  const unknownSelf = () => receiver.type ? standIn(m, receiver.type, outer) : UNKNOWN;
  if (receiver.name === "this") {
    return new Scope(outer.file, new Scope(outer.file, outer, given, owner), callee.extended ?? unknownSelf());
  }
  const lacksObject = !given || (given.kind === "class" && !modifiers.includes("classmethod"));
  const self = lacksObject ? (options.standIns ? undefined : positional.shift()) ?? unknownSelf() : given;
  const scope = new Scope(outer.file, outer, callee.extended || m.language.implicitThis ? undefined : self, owner);
  scope.variables.set(receiver.name, self);
  return scope;
}

/** An argument that turns out to be unknown is still of the parameter's type. */
function typed(
  m: Machine,
  value: Value | undefined,
  { type, value: fallback }: Param,
  scope: Scope,
): Value | undefined {
  return !value || (value === ABSENT && fallback) ? undefined : ofDeclaredType(m, value, type, scope);
}

function missingArgument(m: Machine, param: Param, scope: Scope, { standIns }: InvokeOptions): Value {
  // Callers that are not seen may set a switch either way.
  if (standIns && param.value?.kind === "literal" && typeof param.value.value === "boolean") return UNKNOWN;
  if (standIns) return declaredValue(m, param, scope);
  return param.value ? evaluate(m, param.value, scope) : ABSENT;
}

/** The method that takes this many arguments, else the first. */
export function pickOverload<T extends Pick<Member, "node">>(members: T[], args: Argument[]): T | undefined {
  const methods = members.filter(({ node }) => node.kind === "function");
  const paramsOf = ({ node }: T) => (node as FunctionNode).params;
  return methods.find((it) => paramsOf(it).length === args.length) ??
    methods.find((it) => canTake(paramsOf(it), args.length)) ??
    methods[0];
}
