// Why a call with a verb, a path and something more is no route.
import type { Call, Operand } from "../../code/adapter/views.ts";
import type { RouteShape } from "../../code/sites/site.ts";

const SENDS_REQUESTS =
  /^(\$|jQuery|jquery|axios|ky|got|superagent|needle|request|node-fetch|ofetch|https?|node:https?|@angular\/common\/http|@inertiajs|requests|httpx|aiohttp\.ClientSession|Faraday|HTTParty|RestClient|GuzzleHttp|Illuminate\.Support\.Facades\.Http)\b|client|resttemplate|resty|\bHttpRequest\b/i;
const STANDS_IN_FOR_A_SERVER =
  /^(msw|nock|miragejs|pretender|supertest|fetch-mock|cy|responses|respx|com\.github\.tomakehurst)\b|mock/i;
const HOLDS_VALUES =
  /^(Map|lodash|_|os\.path|Path|java\.(nio|util)|urllib)\b|cache|redis|etcd|storage|config|cookie|header/i;
/** What the callback of a client calls its first parameter. A handler's is the request. */
const OUTCOME = /^(e|err|error|data|body|json|result|res|resp|response)$/;

/** Undefined for a call that may well declare a route. */
export function whyNoRoute(
  call: Call,
  { handlerAt, pathAt, isTelling }: RouteShape,
  callee: string,
): string | undefined {
  if (STANDS_IN_FOR_A_SERVER.test(callee)) return "it sets up a stand-in for a server";
  if (SENDS_REQUESTS.test(callee)) return "it is a client's call";
  if (HOLDS_VALUES.test(callee) || isCollection(call.receiver)) return "it reads or stores a value under a key";
  const handler = handlerAt === undefined ? undefined : call.at(handlerAt);
  const isFunction = handler?.kind === "function" || handler?.kind === "class";
  if (isFunction && OUTCOME.test(handler.declaration?.parameters[0]?.name ?? "") && !isTelling) {
    return "its function takes an answer, as the callback of a client does";
  }
  if (handler && !isFunction && !(isTelling && mayBeHandler(handler))) {
    return "what it is given is data, and no handler";
  }
  const path = pathAt === undefined ? undefined : call.at(pathAt);
  const isHandler = isFunction || handler?.kind === "text";
  const start = path?.texts[0]?.[0];
  const isPath = typeof start === "string" ? isTelling || /^([A-Z]+ )?\//.test(start) : isTelling && isHandler;
  return !path || isPath ? undefined : "what it is given is no path";
}

function isCollection({ kind, declaration, entries }: Operand): boolean {
  return kind === "list" || (kind === "object" && !declaration && entries.every(([, it]) => it.kind !== "function"));
}

/** A pair of a class and a method's name, a text that names an action, or something that is not known. */
function mayBeHandler(handler: Operand): boolean {
  if (handler.kind === "list") return handler.elements.some(({ kind }) => kind !== "text" && kind !== "scalar");
  return handler.kind === "object"
    ? handler.declaration !== undefined
    : handler.kind !== "scalar" && handler.kind !== "absent";
}
