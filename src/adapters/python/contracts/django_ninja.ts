// https://django-ninja.dev/guides/response/ and https://django-ninja.dev/guides/authentication/
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Check, Contract, Guard, Input, NamedGuard, Target } from "../../../code/adapter/contract.ts";
import type { Args, Declaration, Operand } from "../../../code/adapter/views.ts";
import { pathParameters } from "../../../inventory/path_template.ts";
import type { Reply } from "../../../inventory/types.ts";
import { guardsIn } from "../../shared/handlers.ts";
import { djangoMiddlewareChecks } from "../security/django.ts";
import { decoratorChecks, onlyShown } from "../security/libraries.ts";
import { countParameter, typedInputs } from "../typed_inputs.ts";
import { pageOf } from "../wire/hinted_classes.ts";
import { kindsOf } from "../wire/plain.ts";
import { failuresOf } from "../wire/replies.ts";
import { pythonWire } from "../wire/values.ts";
import { declaredResult, repliesByStatus, typedReplies, typedRequest } from "./typed_bodies.ts";

/** One of the authenticators that an API, a router or an operation lists, with all of that list. */
interface Authenticator extends NamedGuard {
  among: Operand[];
}

/** The nearest `auth` replaces the others, so `auth=None` is a guard too, which no fact shows. */
export function authOf(call: Args): Guard[] {
  const given = call.at("auth");
  if (!given.exists || given.name === "NOT_SET") return [];
  const among = guardsIn(given.items);
  const shown = among.length > 0 ? among.map(onlyShown) : [{ ...onlyShown(given), label: "" }];
  return shown.map((it): Authenticator => ({ ...it, among }));
}

function checksOf(cx: Context, target: Target): Check[] {
  const nearest = target.guards.findLast((it): it is Authenticator => typeof it !== "string" && "among" in it);
  // Any callable is an authenticator, and a request that none of them accepts is refused.
  const own = nearest?.among.map((it): Check => {
    const letsAllPass = it.declaration?.uses("AnonymousUser") || it.isAnonymous || /anon|optional/i.test(it.label);
    return { verdict: letsAllPass ? "accepts" : "requires", by: it.label };
  }) ?? [];
  const lenient = own.filter(({ verdict }) => verdict === "accepts");
  const middleware = djangoMiddlewareChecks(target.handler?.site.file ?? ".", false, cx, target);
  return [...middleware, ...lenient.length > 0 ? lenient : own, ...decoratorChecks(cx, target)];
}

function pageParameters(handler: Declaration | undefined): Input[] {
  const mark = handler?.annotation("paginate");
  if (!mark) return [];
  const own = mark.at(0).declaration?.member("Input");
  if (own) return typedInputs(own, [], { hasBody: false }).parameters;
  return kindsOf(mark.at(0)).some((it) => it.startsWith("PageNumber"))
    ? [countParameter("page", 1), countParameter("page_size")]
    : [countParameter("limit", 100), countParameter("offset", 0)];
}

function responsesOf(route: Args, handler: Declaration | undefined, cx: Context): Reply[] {
  const wire = pythonWire(cx);
  const schemaOf = (given: Operand) => {
    const schema = declaredResult(given.asType, wire);
    return schema?.items && handler?.annotation("paginate") ? pageOf(schema.items, "count") : schema;
  };
  const given = route.at("response");
  const listed = given.declaration ? [] : repliesByStatus(given, schemaOf);
  if (listed.length > 0) return [...listed, ...failuresOf(handler)];
  return typedReplies(handler, 200, given.exists ? schemaOf(given) : undefined, wire);
}

export function ninjaContract(route: Args): Contract {
  return {
    parameters: (_cx, { handler }) => pageParameters(handler),
    request: (cx, { handler, path }) => typedRequest(typedInputs(handler, pathParameters(path)).parts, pythonWire(cx)),
    responses: (cx, { handler }) => responsesOf(route, handler, cx),
    checks: checksOf,
  };
}
