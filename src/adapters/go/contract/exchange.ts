// What a handler does with its request and its writer, also in the helpers that it hands them to.
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Code, Expression, Invocation } from "../../../code/adapter/expressions.ts";
import type { Declaration, Type } from "../../../code/adapter/views.ts";

const MAX_CODES = 60;

/** The types that stand for a request or its answer. */
const CARRIERS = [
  /^net\/http\.(?:Request|ResponseWriter)|^net\/url\.Values|fasthttp\.RequestCtx|hertz\/pkg\/app\.RequestContext/,
  /(?:gin|echo|iris|iris\/context|buffalo|macaron|flamego|transport\/http|(?:beego|web)\/context)\.Context/,
  /fiber\.Ctx|fuego\.Context\w*|(?:beego|server\/web)\.Controller|core\.RequestEvent/,
  /(?:go-restful|ghttp|bunrouter)\.(?:Request|Response)/,
];
const CARRIER = new RegExp(`(?:${CARRIERS.map(({ source }) => source).join("|")})(?=\\.|$)`);
/** The members that lead from one of those to another part of the exchange. */
const PARTS = /^(?:\.(?:Request|Req|Writer|Response|Resp|Body|URL|Query|QueryParams|Header|Form|Ctx|Input|Output))*$/;

/** A call of a library's function. */
export interface Step {
  call: Invocation;
  origin: string;
  /** For a method of the request or the writer, the members that lead to it, such as `.URL.Query.Get`. */
  member: string | undefined;
}

export interface Exchange {
  steps: Step[];
  /** The handler's and those of its helpers. */
  codes: Code[];
}

/** What follows the type of a request or a writer in an origin. */
export function memberIn(origin = ""): string | undefined {
  const found = CARRIER.exec(origin);
  return found ? origin.slice(found.index + found[0].length) : undefined;
}

const isPart = ({ origin }: Type) => PARTS.test(memberIn(origin) ?? "-");

/** Whether a type is a part of the exchange, or a struct of the project's that holds one. */
export function carries(type: Type): boolean {
  if (type.origin || !type.declaration) return isPart(type);
  const holds = ({ type, resolvedType }: Declaration) =>
    /^(Re\w+|Context|Ctx)$/.test(type.name) && isPart(resolvedType);
  return type.supertypes.some(isPart) || type.declaration.fields.some(holds);
}

/** A call's result is not asked for its type, which would open the file of each function that is called. */
export function isCarrier(value: Expression): boolean {
  return value.path.length > 0 && !value.entries && (!value.call || value.path.length > 1) && carries(value.type);
}

/** A service that takes the request as a `context.Context` cannot read it. */
function isHelper(call: Invocation): boolean {
  const { receiver, positional } = call;
  const parameters = () => call.declaration?.parameters ?? [];
  if (receiver && isCarrier(receiver)) return true;
  return positional.some((it, at) => isCarrier(it) && parameters()[at]?.resolvedType.origin !== "context.Context");
}

function exchangeIn(root: Code): Exchange {
  const exchange: Exchange = { steps: [], codes: [] };
  function read(code: Code): void {
    exchange.codes.push(code);
    for (const call of code.ownCalls("*")) {
      const inner = exchange.codes.length < MAX_CODES && isHelper(call) ? call.code : undefined;
      const origin = inner ? undefined : call.callee.type.origin;
      if (inner) read(inner);
      else if (origin) exchange.steps.push({ call, origin, member: memberIn(origin) });
    }
  }
  read(root);
  return exchange;
}

const exchanges = () => new Map<string, Exchange>();

export function exchangeOf(handler: Declaration | undefined, cx: Context): Exchange {
  if (!handler?.code) return { steps: [], codes: [] };
  const [known, key] = [cx.state(exchanges), `${handler.site.file} ${handler.site.line} ${handler.name}`];
  if (!known.has(key)) known.set(key, exchangeIn(handler.code));
  return known.get(key)!;
}

/** The calls that a value is the result of, or one of the results. */
export function callsBehind(value: Expression | undefined): Invocation[] {
  return (value?.sources ?? []).flatMap((it) => it.call ?? (it.name === "" ? callsBehind(it.holder) : []));
}
