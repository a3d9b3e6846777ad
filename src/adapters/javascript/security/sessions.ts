// A handler that looks up the session at its top, and refuses a request without one.
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Check, Target } from "../../../code/adapter/contract.ts";
import type { Expression, Invocation } from "../../../code/adapter/expressions.ts";
import type { Declaration } from "../../../code/adapter/views.ts";

const LOOKS_UP =
  /^(auth|getAuth|currentUser|getToken|(get|validate|verify)(Server|User|Auth|Current|ServerAuth|Iron)?Session|get(Current|Auth|Authenticated|Session)User|validateRequest|serverSupabaseUser)$/;
/** Libraries' functions that refuse by themselves. */
const DEMANDS = /^(requireUserSession|jwtVerify|protect)$/;
const LOGS_IN = /log-?in|sign-?(in|up)|register|callback|token|password/i;
const MAX_CALLS = 12;

export function refuses(handler: Declaration): boolean {
  return handler.uses("*Unauthorized* *unauthorized* UNAUTHORIZED") ||
    handler.constants.some((it) => /^401$|^unauthori[sz]ed/i.test(it));
}

function looksUp({ name, receiver }: Invocation): boolean {
  return LOOKS_UP.test(name) || (name === "getUser" && receiver?.name === "auth");
}

/** Whether an argument is the handler's first parameter, or the request that it holds. */
function isRequest({ name, sources }: Expression): boolean {
  const isHeld = /^(req|request|locals|ctx)$/.test(name);
  return sources.some(({ parameter, holder }) => (parameter ?? (isHeld ? holder?.parameter : undefined)) === 0);
}

/** A helper can refuse for the handler where it is given the request, or finds it by itself. */
function mayRefuse({ positional, name }: Invocation): boolean {
  return positional.length === 0 ? /user|(?<!un)auth|session|context|admin/i.test(name) : positional.some(isRequest);
}

export function checksInHandler(cx: Context, target: Target): Check[] {
  const { handler, path, guards } = target;
  if (guards.some((it) => cx.judge(it, target).verdict === "requires")) return [];
  const first = handler?.code?.ownCalls("*").filter(({ callee }) => callee.path[0] !== "z").slice(0, MAX_CALLS) ?? [];
  const demand = first.find((it) => DEMANDS.test(it.name) && it.positional.length < 2 && !it.declaration);
  if (demand) return [{ verdict: "requires", by: demand.name }];
  const lookup = first.find(looksUp)?.name ?? (handler?.uses("locals.user locals.session") ? "locals" : undefined);
  if (lookup && !LOGS_IN.test(path) && refuses(handler!)) return [{ verdict: "requires", by: lookup }];
  const helpers = first.filter(mayRefuse).flatMap((call) =>
    call.declaration ? { call, ...cx.judge(call.declaration, target) } : []
  );
  const refusing = helpers.find(({ verdict }) => verdict === "requires")?.call;
  const isFirm = refusing && !LOGS_IN.test(path) && !hasOptions(refusing);
  if (isFirm && refusing.positional.length > 0 && !handsOver(refusing, handler!)) {
    return [{ verdict: "requires", by: refusing.name }];
  }
  const doubt = refusing?.name ?? helpers.find(({ verdict }) => verdict === "unknown")?.call.name ?? lookup;
  return doubt ? [{ verdict: "unknown", by: doubt }] : [];
}

/** An option may turn a helper's check off. */
function hasOptions({ positional }: Invocation): boolean {
  return positional.some(({ entries, constant }) => entries !== undefined || typeof constant === "boolean");
}

/** Whether a call does the handler's whole work, so that its refusal may be of any kind. */
function handsOver({ name, positional }: Invocation, handler: Declaration): boolean {
  const takesResponse = positional.some(({ parameter }) => parameter === 1);
  if (takesResponse && !/auth|user|session/i.test(name)) return true;
  return handler.code!.results.some(({ call }) => call?.name === name);
}
