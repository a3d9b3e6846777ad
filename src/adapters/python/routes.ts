// What the smaller frameworks share: a handler is a function, or an object with a method for each verb.
import type { Context } from "../../code/adapter/adapter.ts";
import type { Route, Router } from "../../code/adapter/facts.ts";
import type { Call, Declaration, Operand } from "../../code/adapter/views.ts";
import { accessAnnotations, handlerIn, type RequestShape } from "../shared/handlers.ts";
import { decoratedContract } from "./contracts/decorated.ts";
import { verbsAnswered } from "./libraries.ts";
import { unreadChecks } from "./security/libraries.ts";

export type Place = Pick<Route, "verbs" | "paths" | "site" | "checks">;

export function routeTo(handler: Declaration | string | undefined, place: Place, shape?: RequestShape): Route {
  const guards = typeof handler === "object" ? accessAnnotations(handler) : [];
  return { ...decoratedContract(shape), checks: unreadChecks, ...place, handler, guards };
}

/** Adds a function with the place's verbs, or a class with those that it has methods for. */
export function addView(router: Router, view: Operand, place: Place, shape: RequestShape, cx: Context): void {
  const made = view.call as Call | undefined;
  const type = (made?.name === "as_view" ? made.receiver : view).declaration;
  const verbs = verbsAnswered(type);
  if (verbs.length === 0) cx.routes.add(router, routeTo(handlerIn(view).handler, place, shape));
  for (const verb of verbs) {
    cx.routes.add(router, routeTo(type!.member(verb.toLowerCase()), { ...place, verbs: [verb] }, shape));
  }
}
