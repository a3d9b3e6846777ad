// Middleware that validates a request: celebrate, express-validator, Hono's validators, and an application's own.
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Route } from "../../../code/adapter/facts.ts";
import type { Args, Operand } from "../../../code/adapter/views.ts";
import { FORM_TYPE } from "../../shared/wire/replies.ts";
import { valueOfGuard } from "../security/middleware.ts";
import { isBuilt, isSchema } from "../wire/builders.ts";
import { entryOf, tableOf } from "../wire/objects.ts";
import { type Declared, type Place, withDeclared } from "./declared.ts";
import { withChains } from "./express_validator.ts";
import { type Access, parametersIn } from "./handler_requests.ts";
import { withOperation } from "./operations.ts";

const VALIDATES = /valid|celebrate|schema|zod|joi|yup|pars|check|body|query|param|process/i;
const PARTS = tableOf<Place | "body">({
  "body json form payload": "body",
  "query queries querystring": "query",
  "param params": "path",
  "header headers": "header",
  "cookie cookies signedcookies": "cookie",
});

const partNamed = (name = "") => entryOf(PARTS, name.split(".").at(-1)!.toLowerCase());

/** The schemas under the names of a request's parts, in an object or in an object's schema. */
export function partsIn(given: Operand): Declared | undefined {
  const keys = isBuilt(given) && given.chain.length === 1 ? given.chain[0]!.at(0) : given;
  const parts = keys.kind === "object" ? keys.entries.filter(([key]) => partNamed(key)) : [];
  const isObject = (it: Operand) =>
    it.kind === "object" || it.kind === "class" || !/^(string|number|boolean)$/i.test(it.chain[0]?.name ?? "string");
  const isOfWhole = parts.length > 0 && parts.every(([, it]) => isObject(it)) &&
    (keys === given || parts.length === keys.entries.length);
  return isOfWhole ? Object.fromEntries(parts.map(([key, it]) => [partNamed(key), it])) : undefined;
}

function declaredBy(call: Args, verb: string): Declared | [] {
  if (call.name === "describeRoute") return { responses: call.at("responses"), body: call.at("requestBody") };
  if (!VALIDATES.test(call.name)) return [];
  const given = call.positional.filter(({ kind }) => kind === "object" || kind === "library" || kind === "class");
  const word = call.positional.map((it) => it.word).find((it) => partNamed(it));
  const named = partNamed(word ?? /body|query|params?|headers?/i.exec(call.name)?.[0]);
  const parts = named ? undefined : given.map(partsIn).find(Boolean);
  const schema = given.find((it) => it.kind === "class" || isSchema(it));
  if (parts || !schema) return parts ?? [];
  return { [named ?? (verb === "GET" ? "query" : "body")]: schema, mediaType: word === "form" ? FORM_TYPE : undefined };
}

/** A route with what its own middleware validates, what its handler's types and parsers declare, and its operation. */
export function withValidation(route: Route, cx: Context, access?: Access): Route {
  const [verb = "", middleware] = [route.verbs[0], (route.guards ?? []).flatMap((it) => valueOfGuard(it) ?? [])];
  const typed: Route = {
    ...route,
    inputs(names) {
      const read = route.inputs?.(names);
      return { ...read, parameters: [...parametersIn(route.handler, verb, cx, access), ...read?.parameters ?? []] };
    },
  };
  if (middleware.length === 0) return withOperation(typed);
  const declare = () => middleware.flatMap(({ call }) => call ? declaredBy(call, verb) : []);
  return withOperation(withDeclared(withChains(typed, middleware, cx), declare, cx));
}
