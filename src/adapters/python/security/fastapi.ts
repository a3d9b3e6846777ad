// https://fastapi.tiangolo.com/tutorial/security/ and https://www.starlette.io/middleware/
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Check, Target } from "../../../code/adapter/contract.ts";
import type { Operand } from "../../../code/adapter/views.ts";
import { callableOf, dependenciesOf } from "../typed_inputs.ts";
import { decoratorChecks, methodChecks } from "./libraries.ts";
import { middlewareChecks } from "./middleware.ts";

const MAX_DEPENDENCIES = 64;

/** The checks of all that a dependency depends on. */
function innerChecks(dependency: Operand, cx: Context, target: Target, seen: Set<string>): Check[] {
  const callable = callableOf(dependency);
  const place = `${callable?.site.file} ${callable?.site.line}`;
  if (!callable || seen.has(place) || seen.size > MAX_DEPENDENCIES) return [];
  seen.add(place);
  return dependenciesOf(callable).flatMap((it) => [cx.judge(it, target), ...innerChecks(it, cx, target, seen)]);
}

export function fastApiChecks(cx: Context, target: Target): Check[] {
  const seen = new Set<string>();
  const dependencies = target.guards.filter((it): it is Operand => typeof it !== "string" && "kind" in it);
  return [
    ...dependencies.flatMap((it) => innerChecks(it, cx, target, seen)),
    ...decoratorChecks(cx, target),
    ...methodChecks(target.handler?.owner, ["dispatch"], cx, target),
    ...middlewareChecks(cx, target),
  ];
}
