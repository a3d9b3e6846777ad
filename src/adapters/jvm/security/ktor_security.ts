// https://ktor.io/docs/server-auth.html#authenticate-route
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Check, Target } from "../../../code/adapter/contract.ts";
import type { Call } from "../../../code/adapter/views.ts";
import { remembered } from "../../shared/remembered.ts";

const OF_ACCESS = /auth|role|permi|secur|access|token|login|apikey|admin|session/i;
const REFUSALS = "Unauthorized* Forbidden*";

/** A block of routes, with the calls that open it or install something in it. */
export interface Layer {
  outer?: Layer;
  calls: Call[];
}

function checkOf(call: Call, cx: Context, target: Target): Check | [] {
  const { name, ownLabel: by } = call;
  if (name === "authenticate") {
    const optional = call.at("optional");
    if (optional.flag || call.at("strategy").name === "Optional") return { verdict: "accepts", by };
    const mayBeOptional = optional.exists && optional.flag === undefined;
    return { verdict: mayBeOptional ? "unknown" : "requires", by };
  }
  if (name === "intercept") {
    return cx.judge(call.at(-1), target).verdict === "unrelated" ? [] : { verdict: "unknown", by: name };
  }
  return OF_ACCESS.test(name === "install" || name === "createChild" ? call.at(0).name : name)
    ? { verdict: "unknown", by }
    : [];
}

/** The plugins and interceptors of the whole application that can refuse a request. */
const refusersOf = remembered((project, cx): Check[] =>
  cx.programIn(project).callsOf("createApplicationPlugin intercept")
    .filter((it) => it.at(-1).declaration?.uses(REFUSALS) && !/^\w*Route\./.test(it.caller?.qualifiedName ?? ""))
    .map(({ name }) => ({ verdict: "unknown", by: name }))
);

export function checksOf(layer: Layer | undefined, cx: Context, target: Target): Check[] {
  if (!layer) return refusersOf(target.project, cx);
  return [...checksOf(layer.outer, cx, target), ...layer.calls.flatMap((it) => checkOf(it, cx, target))];
}
