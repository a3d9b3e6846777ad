// Operations that are described apart from their routes, for a generator of API documents.
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Check, Input, Target } from "../../../code/adapter/contract.ts";
import type { Route } from "../../../code/adapter/facts.ts";
import type { Operand } from "../../../code/adapter/views.ts";
import { groupBy } from "../../../inventory/group_by.ts";
import type { Body, Reply } from "../../../inventory/types.ts";
import { remembered } from "../../shared/remembered.ts";
import { withDocumented } from "../../shared/wire/documented.ts";
import { type Declared, declaredInputs, repliesIn, requestIn } from "./declared.ts";
import { commentedOperations } from "./swagger_jsdoc.ts";

/** What a document's paths mostly leave to its server's address. */
const USUAL_BASE = /^(\/api)?(\/v\d+)?$/;
const SAID_TO_BE_SECURED: Check = { verdict: "unknown", by: "the security in its API document" };

export interface Operation {
  verb: string;
  path: string;
  file: string;
  isSecured: boolean;
  parameters(): Input[];
  request(): Body | undefined;
  responses(): Reply[];
}

const shapeOf = (path: string) => path.replace(/\{[^{}]{0,200}\}|:\w+/g, "{}").replace(/\/$/, "");
const keyOf = (verb: string, path: string) => `${verb} ${shapeOf(path).split("/").at(-1)}`;

/** https://github.com/asteasolutions/zod-to-openapi#defining-routes--webhooks */
export function declaredByDefinition(definition: Operand): Declared {
  const request = definition.get("request");
  return {
    path: request.get("params"),
    query: request.get("query"),
    header: request.get("headers"),
    cookie: request.get("cookies"),
    body: request.get("body").exists ? request.get("body") : definition.get("requestBody"),
    responses: definition.get("responses"),
  };
}

function registeredOperations(project: string, cx: Context): Operation[] {
  return cx.programIn(project).callsOf("registerPath").map((call) => {
    const [definition, declared] = [call.at(0), () => declaredByDefinition(call.at(0))];
    return {
      verb: definition.get("method").word?.toUpperCase() ?? "",
      path: definition.get("path").word ?? "",
      file: call.site.file,
      isSecured: definition.get("security").items.length > 0,
      parameters: () => declaredInputs(declared(), cx),
      request: () => requestIn(declared().body!, cx),
      responses: () => repliesIn(declared().responses, cx),
    };
  });
}

const indexOf = remembered((project: string, cx) => {
  const has = (name: RegExp) => cx.dependency(project, name) !== undefined;
  const operations = [
    ...has(/swagger-(js)?doc|jsdoc-swagger|swagger-ui-express/) ? commentedOperations(project, cx) : [],
    ...has(/zod-to-openapi$/) ? registeredOperations(project, cx) : [],
  ];
  return groupBy(operations, ({ verb, path }) => keyOf(verb, path));
});

/** The longest path that an endpoint's ends in. Below an unusual base, only one in the same file counts. */
function operationOf(route: Route, { project, method, path, handler }: Target, cx: Context): Operation | undefined {
  const whole = shapeOf(path);
  return indexOf(project, cx).get(keyOf(method, path))?.filter((it) => {
    const own = shapeOf(it.path);
    const isNear = it.file === route.site.file || it.file === handler?.site.file;
    return whole.endsWith(own) && (isNear || USUAL_BASE.test(whole.slice(0, whole.length - own.length)));
  }).sort((a, b) => b.path.length - a.path.length)[0];
}

/** A route with what its operation says. That a document calls it secured proves nothing, but speaks against `none`. */
export function withOperation(route: Route): Route {
  const operationFor = remembered((target: Target, cx) => operationOf(route, target, cx));
  return {
    ...route,
    parameters: (cx, target) => operationFor(target, cx)?.parameters() ?? [],
    request: (cx, target) => operationFor(target, cx)?.request() ?? route.request?.(cx, target),
    responses: (cx, target) =>
      withDocumented(operationFor(target, cx)?.responses() ?? [], route.responses?.(cx, target) ?? []),
    checks: (cx, target) => [
      ...route.checks?.(cx, target) ?? [],
      ...operationFor(target, cx)?.isSecured ? [SAID_TO_BE_SECURED] : [],
    ],
  };
}

/** A route with the `security` that its own definition documents. */
export function withSecurity(route: Route, security: Operand): Route {
  if (security.items.length === 0) return route;
  return { ...route, checks: (cx, target) => [...route.checks?.(cx, target) ?? [], SAID_TO_BE_SECURED] };
}
