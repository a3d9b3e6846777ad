// What the adapters of routers share: verbs, handlers behind wrappers, and what a handler reads of its request.
import type { Api } from "../../code/adapter/adapter.ts";
import type { Contract, Guard, Input, Inputs } from "../../code/adapter/contract.ts";
import type { Route } from "../../code/adapter/facts.ts";
import type { Annotation, Args, Declaration, Operand, Read } from "../../code/adapter/views.ts";
import { mapText, type Text } from "../../code/ir/text.ts";
import type { Parameter } from "../../inventory/types.ts";
import { regexToPath } from "./path_syntax.ts";

export const HTTP_VERBS = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"];

const MAX_WRAPPERS = 6;
/** Wrappers that only adapt a handler's type or catch its errors. */
const ADAPTER = /^(HandlerFunc|Wrap\w*|bind|catchAsync|async\w*|\w*(Async|Event)Handler|eventHandler|partial)$/;

/** One handler for each HTTP verb, under the name that `spell` gives it. */
export function perVerb<T>(
  handler: (verb: string) => T,
  spell = (verb: string) => verb.toLowerCase(),
): Record<string, T> {
  return Object.fromEntries(HTTP_VERBS.map((verb) => [spell(verb), handler(verb)]));
}

/** `GET` gives `Get`. */
export function capitalized(verb: string): string {
  return verb[0] + verb.slice(1).toLowerCase();
}

/** The verbs in strings or in a library's constants, such as `http.MethodGet` and `RequestMethod.GET`. */
export function verbsIn(operand: Operand, fallback: string[] = []): string[] {
  const verbs = operand.items.flatMap((item) => (item.word ?? item.origin ?? "").split(/[|,]/).flatMap(verbNamed));
  return verbs.length > 0 ? [...new Set(verbs)] : fallback;
}

function verbNamed(name: string): string[] {
  const constant = name.trim().replace(/\.(Method|ToString\(\)|name(\(\))?)$/, "").split(".").at(-1)!;
  const word = constant.replace(/^Method_?/i, "").toUpperCase();
  if (/^(\*|ALL|ANY)$/.test(word)) return ["ANY"];
  return HTTP_VERBS.includes(word) || /^(TRACE|CONNECT|PROPFIND|REPORT|MKCOL)$/.test(word) ? [word] : [];
}

/** The paths in an argument, where one may be a regular expression. */
export function pathsIn(operand: Operand): Text[] {
  return operand.items.flatMap((item) =>
    item.is("RegExp") ? item.call!.at(0).texts.map((it) => mapText(it, regexToPath)) : item.texts
  );
}

/** Whether an argument is a path rather than a handler or a middleware. */
export function isPath(operand: Operand): boolean {
  const [first] = operand.items;
  return first !== undefined && (first.kind === "text" || first.is("RegExp"));
}

/** Whether a fact has anything to show for a value. */
function isNamed(operand: Operand): boolean {
  return !operand.isAnonymous && (operand.path.length > 0 || operand.name !== "" || operand.elements.length > 1);
}

/** A handler that is not in the scanned code goes by what makes it. */
function nameOfHandler(operand: Operand): string {
  return operand.call ? operand.path.filter((name) => name !== "this").join(".") : operand.label;
}

/** The middleware among some arguments. */
export function guardsIn(operands: Operand[]): Operand[] {
  return operands.flatMap((operand) => operand.isListLiteral ? operand.elements : operand)
    .filter((it) => isNamed(it) || it.isAnonymous);
}

/** The function behind an argument, and the wrappers around it, which count as guards. */
export function handlerIn(operand: Operand): { handler?: Declaration | string; guards: Guard[] } {
  const guards: Guard[] = [];
  let current = operand;
  let variable: string | undefined;
  for (let depth = 0; depth < MAX_WRAPPERS; depth++) {
    if (depth > 0 && current.isName) variable = current.name;
    const { call } = current;
    const inner = call?.positional.findLast((it) =>
      it.kind === "function" || it.call?.positional.some(({ kind }) => kind === "function")
    );
    if (!call || !inner) break;
    if (call.name && !ADAPTER.test(call.name)) guards.push({ name: call.name, label: call.name, value: current });
    current = inner;
  }
  const found = current.declaration;
  const declared = found?.kind === "class" ? found.member("ServeHTTP") ?? found : found?.implementation ?? found;
  const name = current.call?.name || variable || operand.name;
  if (declared) return { handler: declared.name || !name ? declared : renamed(declared, name), guards };
  return { handler: (isNamed(current) && nameOfHandler(current)) || undefined, guards };
}

/** An anonymous function under the name by which the route knows it. */
export function renamed(declaration: Declaration, name: string): Declaration {
  return new Proxy(declaration, {
    get(target, key) {
      const value = key === "name" || key === "qualifiedName" ? name : Reflect.get(target, key);
      return typeof value === "function" ? value.bind(target) : value;
    },
  });
}

/** Where a framework's request keeps its inputs. Each pattern is tested against a path of members, joined by `.`. */
export interface RequestShape {
  /** The handler's parameters, by position, and the names that hold the request. */
  traced: (number | string)[];
  query: RegExp;
  header?: RegExp;
  cookie?: RegExp;
  method?: RegExp;
  /** Calls that decode the body into their last argument. */
  bindsBody?: RegExp;
  /** Further parameters that the reads show. */
  more?(reads: Read[]): Input[];
  /** What a handler's body takes and sends. */
  contract?: Contract;
}

/** No client sends these. */
const SET_BY_PROXIES = /^(x-forwarded-|x-real-ip$|forwarded$|cf-connecting-ip$)/i;
const GETTER = /^(get|getlist|getall|has|fetch)$/i;

/** A route from the handler and the middleware before it. */
export function routeOf(call: Args, verbs: string[], paths: Text[], handlers: Operand[], shape?: RequestShape): Route {
  const all = handlers.flatMap((it) => it.isListLiteral ? it.elements : it);
  const { handler, guards } = all.length > 0 ? handlerIn(all.at(-1)!) : { guards: [], handler: undefined };
  return {
    ...shape?.contract,
    verbs: verbs[0] === "ANY" ? verbsAccepted(handler, shape) : verbs,
    paths,
    site: call.site,
    handler,
    guards: [...guardsIn(all.slice(0, -1)), ...guards],
    inputs: () => inputsRead(handler, shape),
  };
}

/** The query and header parameters that a handler's body reads, and the type that it decodes the body into. */
export function inputsRead(handler: Declaration | string | undefined, shape: RequestShape | undefined): Inputs {
  if (typeof handler !== "object" || !shape) return {};
  const reads = handler.reads(...shape.traced);
  const called = new Set(reads.filter(({ args }) => args).map(({ path }) => path.join(".")));
  const parameters = reads.flatMap((read): Parameter | [] => {
    const place = (["query", "header", "cookie"] as const).find((it) => isReadOf(shape[it], read));
    const name = place && nameRead(read, called);
    return name && !(place === "header" && SET_BY_PROXIES.test(name)) ? { name, in: place, required: false } : [];
  });
  const decoded = reads.find(({ path, args }) => args && shape.bindsBody?.test(path.join(".")))?.args?.at(-1);
  return { parameters: [...parameters, ...shape.more?.(reads) ?? []], body: decoded?.declaration?.name || undefined };
}

/** Whether a read takes one value from a holder, as `query.page`, `query.get("page")` and `query("page")` do. */
function isReadOf(holder: RegExp | undefined, { path, args }: Read): boolean {
  if (args && holder?.test(path.join("."))) return true;
  return (!args || GETTER.test(path.at(-1) ?? "")) && holder?.test(path.slice(0, -1).join(".")) === true;
}

/** `called` has the paths that are methods, and so name no parameter. */
function nameRead({ path, args, comparedWith }: Read, called: Set<string>): string | undefined {
  if (args) return args.at(0).word;
  const last = path.at(-1) ?? "";
  return called.has(path.join(".")) || comparedWith || /^(\d+|\(\))$/.test(last) ? undefined : last;
}

/** Whether a handler does nothing, or refuses, for the verbs that it does not test for. */
function refusesOthers(handler: Declaration): boolean {
  const { isNegated, leavesOthers } = handler.testsOf("method");
  return isNegated || leavesOthers || handler.uses("*NotAllowed* *not_allowed* *NOT_ALLOWED* *notAllowed*") ||
    handler.constants.some((it) => /^(405|Allow)$|not.?allowed/i.test(it));
}

/** The verbs that a handler tests for. One that refuses no others also answers GET. `ANY` where it tests none. */
export function verbsAccepted(
  handler: Declaration | string | undefined,
  shape: Pick<RequestShape, "traced" | "method"> | undefined,
): string[] {
  if (typeof handler !== "object" || !shape?.method || !handler.uses("*method* *Method* *METHOD*")) return ["ANY"];
  const tested = handler.reads(...shape.traced).filter(({ path }) => shape.method!.test(path.join(".")))
    .flatMap(({ comparedWith = [] }) => comparedWith.flatMap(verbNamed));
  // A test for a rare verb alone only picks out a special case.
  if (!tested.some((verb) => /^(GET|POST|PUT|PATCH|DELETE)$/.test(verb))) return ["ANY"];
  return [...new Set(refusesOthers(handler) ? tested : ["GET", ...tested])];
}

/** The states of a modelled type in an argument, also inside the library calls that wrap it. */
export function statesWithin<S>(operand: Operand, api: Api<S>, depth = 0): S[] {
  return operand.items.flatMap((item) => {
    const states = item.states(api);
    const isWrapper = states.length === 0 && item.kind === "library" && depth < MAX_WRAPPERS;
    return isWrapper
      ? item.chain.flatMap(({ positional }) => positional).flatMap((it) => statesWithin(it, api, depth + 1))
      : states;
  });
}

/** Text in which `${key}` and `${key:default}` are settings. */
export function withPlaceholders(text: Text): Text {
  return text.flatMap((part): Text => {
    if (typeof part !== "string") return [part];
    return part.split(/\$\{((?:[^{}]|\{[^{}]*\})*)\}/).map((piece, index) => {
      const [variable, ...fallback] = piece.split(":");
      return index % 2 === 0
        ? piece
        : { variable, fallback: fallback.length > 0 ? withPlaceholders([fallback.join(":")]) : undefined };
    }).filter((piece, index) => piece !== "" || index === 0 && part === "");
  });
}

/** A declared type as a reader would write it, or undefined. */
export function typeName(type: Operand): string | undefined {
  return type.exists && isNamed(type) ? type.label : undefined;
}

/** The annotations whose names say that they restrict access. */
export function accessAnnotations(...declarations: Declaration[]): Annotation[] {
  const restricts =
    /auth|secur|role|permi|guard|grant|anonymous|^deny|login|admin|scope|policy|^public$|jwt|require[sd]/i;
  return declarations.flatMap(({ annotations }) => annotations)
    .filter(({ name }) =>
      restricts.test(name) &&
      !/^(Api|UseGuards|SecurityRequirement|RequiredArgs|require_(GET|POST|http|safe))/.test(name)
    );
}
