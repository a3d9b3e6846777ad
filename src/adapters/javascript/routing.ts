// What JavaScript's routers have in common, since most of them took their design from Express.
import type { Context } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Call, Declaration, Operand } from "../../code/adapter/views.ts";
import { HOLE, type Text } from "../../code/ir/text.ts";
import { handlerIn, isPath, type RequestShape, verbsIn } from "../shared/handlers.ts";
import { bodiesBy } from "./contracts/bodies.ts";
import { isVariable } from "./operands.ts";

export const NODE_REQUEST: RequestShape = {
  traced: [0],
  query: /^query$/,
  header: /^(headers|get|header)$/,
  method: /^method$/,
  contract: bodiesBy({ responder: 1 }),
};

/** The web's `Request`, or an object that holds one. */
export const WEB_REQUEST: RequestShape = {
  traced: [0],
  query: /^(?:(?:request|req)\.)?(?:url|nextUrl)\.searchParams$/,
  header: /^(?:(?:request|req)\.)?headers$/,
  method: /^(?:(?:request|req)\.)?method$/,
  contract: bodiesBy({}),
};

/** For the frameworks that send what a handler returns. */
export const RETURNS_DATA = bodiesBy({ returnsData: true });
export const NODE_REQUEST_RETURNING_DATA: RequestShape = { ...NODE_REQUEST, contract: RETURNS_DATA };

/** A call that declares a route in the style of Express, whatever its receiver is called. */
export const ROUTE_CALL =
  /\.(?:use|route|all|get|post|put|patch|delete)(?:<[^()]{0,200}>)?\(\s*\[?["'`]\/|\b(?:app|server|fastify|\w*[rR]outer)(?:\.(?:use|route|all|get|post|put|patch|delete)|\[[\w.()]{1,40}\])\(/;

const MIDDLEWARE_LIBRARY =
  /^(cors|helmet|passport|body-parser|express-(jwt|rate-limit)|hono\/(cors|csrf|jwt|\w+-auth))\b/;
const OF_A_PATH =
  /(prefix|path|base|url|uri|root|version|endpoint|mount(_?point)?|namespace|slug|^join|^route)(for|of)?$/i;
const RESPONDS = "send* json end render redirect text html pipe";

/** The texts of an option that gives a prefix, or one empty text where it is left out. */
export function prefixesIn(option: Operand): Text[] {
  return option.exists ? option.texts : [[""]];
}

/**
 * Whether the first of several arguments is a path rather than middleware. An unknown name more likely is. The result
 * of a call that is not followed is where its name, or the setting that it reads, says so.
 */
export function isPathArgument(first: Operand): boolean {
  const { kind, call } = first;
  if (isPath(first) || (kind === "unknown" && !call)) return true;
  if (!call || (kind !== "unknown" && kind !== "library")) return false;
  const key = /^(get|getOrThrow|getString)$/.test(call.name) ? call.at(0).word ?? "" : "";
  if (OF_A_PATH.test(key || call.name)) return true;
  const isPlainGetter = kind === "unknown" && call.positional.length === 0;
  return isPlainGetter && /^get(?!\w*(Middleware|Auth|Handler|Router))/.test(call.name);
}

/** The verbs in an argument of a router that takes any, such as `PURGE`. */
export function anyVerbsIn(operand: Operand): string[] {
  return operand.items.flatMap((item) => verbsIn(item, item.words.map((word) => word.toUpperCase())));
}

/**
 * Whether a handler for every verb only prepares the request for the routes after it. `next` is the position of that parameter.
 * Below a wildcard, an answer beside a call of `next` is taken for a refusal.
 */
export function passesOn(last: Operand, paths: Text[], next: number): boolean {
  if (MIDDLEWARE_LIBRARY.test(last.origin ?? "")) return true;
  const { handler } = handlerIn(last);
  if (typeof handler !== "object" || handler.parameters.length <= next) return false;
  const callsNext = handler.reads(next).some(({ path, args }) => path.length === 0 && args?.positional.length === 0);
  return callsNext && (paths.some((path) => path.join("").includes("*")) || !responds(handler));
}

/** Koa's handlers answer by assigning a body. */
function responds(handler: Declaration): boolean {
  return handler.calls(RESPONDS).some(({ path }) => path.length > 1) || handler.assigns("body");
}

/** Static files are not endpoints. */
export function servesFiles(handler: Operand): boolean {
  return handler.is("express.static", "serve-static", "serveStatic", "serveStaticFiles", "koa-static");
}

/** Reports a router or a plugin that is only a name, as one from a generated file that is not there. */
export function reportIfUnknown(mounted: Operand, call: Call, cx: Context): void {
  if (mounted.kind !== "unknown" || !isVariable(mounted)) return;
  // What a function is handed is mostly middleware. A router that is handed in shows as not attached.
  if (call.caller?.parameters.length) return;
  cx.gap("computed routes", `What ${mounted.label} holds is not known, so its routes may be missing`, call.site);
}

/** Reports middleware that assigns one of some names, and so may take a prefix off the path of a request. */
export function reportRewriting({ declaration }: Operand, names: string, cx: Context): void {
  if (declaration?.kind !== "function" || !declaration.assigns(names)) return;
  const message = "This middleware rewrites the paths of requests, and routes are listed as they are after it";
  cx.gap("prefix", message, declaration.site);
}

/** Answers `router[verb](path, handler)` where the verb is not known, with a gap unless a caller tells it. */
export function addUnknownRoute(router: Router, call: Call, cx: Context): void {
  if (call.positional.length > 1) cx.routes.add(router, { verbs: [], paths: [HOLE], site: call.site });
}
