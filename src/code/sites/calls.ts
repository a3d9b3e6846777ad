// The shapes of calls: a verb with a path and a handler, a mount, a publish or a subscription.
import { type CallNode, lastName, namePath, type Node } from "../ir/nodes.ts";
import type { Spot } from "../symbols/spots.ts";
import type { Argument, RouteShape, Shape } from "./site.ts";

const VERB_CALL = /^(?:map|add_)?(get|post|put|patch|delete|del)$/i;
const ROUTE_CALL = /^(all|any|at|route|match|(handle|method)(func)?|mapmethods|add_?(url_rule|(api_)?route|view))$/i;
/** Django and Starlette list calls of these. */
const TABLE_ROW = /^(re_path|path|url)$/;
/** No map and no client has a method of such a name. */
const TELLING_CALL = /^(Map[A-Z]|add_|Handle|Route$|re_path$|route$)|^(GET|POST|PUT|PATCH|DELETE)$/;
const TELLING_RECEIVER = /^(_?app|server|mux|group|engine|[reg]|\w*rout(er?|es))$|[a-z]Group$/i;
const REGISTERS = /^(add|register|on|map|define|bind|new)?_?(route|endpoint|handler)?$/i;
const RESOURCE_CALL = /^(api)?resources?$/i;
const MOUNT_CALL = /^(use|mount|nest|route|include_router|register_blueprint)$/i;
const MESSAGE_CALL = /^(publish|subscribe|basic_publish|sendToQueue|produce)$/i;
const HANDLER_KEYS = ["to", "handler", "view_func", "endpoint", "view"];
const HANDLER_NAME = /handle|controller|ctrl|endpoint/i;
const VERB = /^(?:Method)?(GET|POST|PUT|PATCH|DELETE)$/i;
/** What follows a client's call, to take its answer. */
const TAKES_ANSWER = /^(then|catch|finally|pipe|subscribe|json|data|body|text|send|expect|done|unwrap)$/;

/** The verb that a name stands for. */
export function verbNamed(name: string): string | undefined {
  const verb = VERB_CALL.exec(name)?.[1]?.toUpperCase();
  return verb === "DEL" ? "DELETE" : verb;
}

export function positionalOf({ args }: CallNode): Node[] {
  return args.filter(({ key }) => !key).map(({ value }) => value);
}

/** The text that an expression starts with, where that is written out. */
export function leadingText(node: Node | undefined): string | undefined {
  if (node?.kind === "literal") return typeof node.value === "string" ? node.value : undefined;
  if (node?.kind !== "op" || node.op !== "concat") return undefined;
  return leadingText(node.operands.find((it) => leadingText(it) !== ""));
}

/** Whether it is written as `/users`, or with its verb as `GET /users`. */
export function isWrittenPath(node: Node | undefined): boolean {
  return /^([A-Z]{3,7} )?\/(?!\/)\S*$/.test(leadingText(node) ?? "");
}

function isData(node: Node): boolean {
  return node.kind === "literal" || (node.kind === "record" && !node.of) || node.kind === "op";
}

export function shapeOfCall(spot: Spot<CallNode>): Shape | undefined {
  const name = lastName(spot.node);
  const [first, second] = positionalOf(spot.node);
  if (MESSAGE_CALL.test(name)) return second && leadingText(first) ? { form: "message" } : undefined;
  if (isConvention(spot.node, name)) return { form: "convention", what: "REST resources" };
  if (/^(query|mutation)$/.test(name) && namePath(spot.node).some((it) => /procedure$/i.test(it))) {
    return { form: "convention", what: "procedures" };
  }
  if (/^(serve|defineEventHandler|WebSocketServer)$/.test(name) && isServer(spot.node)) {
    return { form: "convention", what: "request handlers" };
  }
  return routeShape(spot, name) ?? verbAndPathShape(spot, name) ?? mountShape(spot.node, name);
}

function isConvention(call: CallNode, name: string): boolean {
  const receiver = namePath(call).at(-2) ?? "";
  if (name === "add_resource") return isWrittenPath(positionalOf(call)[1]);
  if (leadingText(positionalOf(call)[0]) === undefined) return false;
  if (name === "register") return /router$/i.test(receiver);
  const [first] = positionalOf(call);
  return RESOURCE_CALL.test(name) && (receiver === "Route" || (first!.kind === "literal" && first!.isSymbol === true));
}

function isServer(call: CallNode): boolean {
  const [first] = positionalOf(call);
  const hasPath = first?.kind === "record" && first.entries.some(({ key }) => /^(path|routes)$/.test(lastName(key)));
  return hasPath || positionalOf(call).some(({ kind }) => kind === "function");
}

function mountShape(call: CallNode, name: string): Shape | undefined {
  if (!MOUNT_CALL.test(name) || call.callee.kind !== "member") return undefined;
  const given = positionalOf(call);
  if (name.includes("_")) {
    const prefixAt = call.args.map(({ key }) => lastName(key)).find((key) => key.endsWith("prefix"));
    return given[0] && { form: "mount", prefixAt, childAt: 0 };
  }
  const isMount = given.length > 1 && isWrittenPath(given[0]) && !isData(given.at(-1)!);
  return isMount ? { form: "mount", prefixAt: 0, childAt: given.length - 1 } : undefined;
}

function routeShape(spot: Spot<CallNode>, name: string): Shape | undefined {
  const verb = verbNamed(name);
  if (!verb && !ROUTE_CALL.test(name) && !TABLE_ROW.test(name)) return undefined;
  const call = spot.node;
  const given = positionalOf(call);
  const startsWithVerb = !verb && given.length > 2 && namesVerb(given[0]!);
  const isPathless = verb !== undefined && call.callee.kind === "name" && given.length === 1 &&
    isHandlerAlone(given[0]!);
  const pathAt = isPathless ? undefined : Number(startsWithVerb);
  const path = pathAt === undefined ? undefined : given[pathAt];
  const handlerAt = handlerOf(call, pathAt);
  const isTelling = TELLING_CALL.test(name) || TELLING_RECEIVER.test(namePath(call).at(-2) ?? "") ||
    isBare(call, name) ||
    ((isWrittenPath(path) || isNamedLikePath(path)) && isNamedLikeHandler(call, handlerAt));
  if (!isPathless && !mayBePath(path, isTelling, handlerAt !== undefined && hasFunction(call))) return undefined;
  const verbsAt = startsWithVerb
    ? 0
    : call.args.map(({ key }) => lastName(key)).find((it) => /^(methods?|via)$/.test(it));
  const route: RouteShape = { verbs: verb ? [verb] : [], verbsAt, pathAt, handlerAt, isTelling };
  return { form: "route call", route, dismissal: dismissalOf(spot, route) };
}

/** A call of any name that is given a verb, a path and a handler, as a router of the project's own is. */
function verbAndPathShape(spot: Spot<CallNode>, name: string): Shape | undefined {
  const [first, second, third] = positionalOf(spot.node);
  if (!third) return undefined;
  const [verbsAt, pathAt] = namesVerb(first!) ? [0, 1] : [1, 0];
  const [verbs, path] = verbsAt === 0 ? [first!, second!] : [second!, first!];
  const isTelling = name !== "" && REGISTERS.test(name);
  if (!namesVerb(verbs) || !(isWrittenPath(path) || (isTelling && isNamedLikePath(path)))) return undefined;
  const route: RouteShape = { verbs: [], verbsAt, pathAt, handlerAt: mayBeHandler(third) ? 2 : undefined, isTelling };
  return { form: "route call", route, dismissal: dismissalOf(spot, route) };
}

/** A language for routes calls verbs without a receiver. So does Django its `path`, with a view. */
function isBare({ callee, args }: CallNode, name: string): boolean {
  const isOwn = callee.kind === "name" || callee.kind === "import";
  return isOwn && (verbNamed(name) !== undefined || args.length > 1);
}

function isNamedLikeHandler(call: CallNode, handlerAt: Argument | undefined): boolean {
  if (typeof handlerAt !== "number") return handlerAt !== undefined;
  const handler = positionalOf(call)[handlerAt];
  return [...namePath(handler), lastName(handler)].some((it) => HANDLER_NAME.test(it));
}

function isHandlerAlone(node: Node): boolean {
  return node.kind === "function" || (node.kind === "member" && /^([A-Z]|this$)/.test(lastName(node.of)));
}

function hasFunction(call: CallNode): boolean {
  return call.args.some(({ value }) => value.kind === "function");
}

export function namesVerb(node: Node): boolean {
  return node.kind === "list" ? node.items.some(({ value }) => namesVerb(value)) : VERB.test(lastName(node));
}

function mayBePath(node: Node | undefined, isTelling: boolean, hasFunction: boolean): boolean {
  const text = leadingText(node);
  if (text !== undefined) return isWrittenPath(node) || (isTelling && !/\s|:\/\//.test(text));
  const isNamed = node !== undefined && /^(name|member|import|op)$/.test(node.kind);
  return isNamed && (isTelling || hasFunction || isNamedLikePath(node));
}

function isNamedLikePath(node: Node | undefined): boolean {
  return node?.kind !== "literal" && /^[A-Z_]+$|[pP]ath|[rR]oute/.test(lastName(node));
}

/** The last argument after the path that could be a handler, or a keyword that names one. */
function handlerOf(call: CallNode, pathAt = -1): Argument | undefined {
  const key = call.args.map(({ key }) => lastName(key)).find((it) => HANDLER_KEYS.includes(it));
  const position = positionalOf(call).findLastIndex(mayBeHandler);
  return key ?? (position > pathAt ? position : undefined);
}

export function mayBeHandler(node: Node): boolean {
  return !isData(node) || namesAction(node);
}

/** `"users#show"`, `"Users@show"`, or the name of a handler. */
function namesAction(node: Node): boolean {
  return node.kind === "literal" && (/^[\w\\/]+[#@:]\w+$/.test(lastName(node)) || HANDLER_NAME.test(lastName(node)));
}

function dismissalOf(
  { node, parent }: Spot<CallNode>,
  { handlerAt, isTelling, pathAt }: RouteShape,
): string | undefined {
  const next = parent?.node.kind === "member" ? lastName(parent.node) : undefined;
  if (node.isAwaited || TAKES_ANSWER.test(next ?? "")) return "its answer is waited for, as that of a client's call is";
  if (handlerAt !== undefined) return undefined;
  // The handler may follow in a chain, or be the code around the call.
  const hasPath = typeof pathAt === "number" && leadingText(positionalOf(node)[pathAt]) !== undefined;
  const isStatement = !parent || /^(function|branch|loop)$/.test(parent.node.kind);
  const isChained = /^(handler|to|coHandler|blockingHandler)$/.test(next ?? "") || verbNamed(next ?? "") !== undefined;
  const standsAlone = isStatement && node.callee.kind === "name" && isTelling;
  return hasPath && (isChained || standsAlone)
    ? undefined
    : "it is given no handler, so it reads a value or sends a request";
}
