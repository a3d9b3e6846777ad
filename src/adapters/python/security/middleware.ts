// Middleware that stands before all routes of an application, and that no fact shows as a guard.
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Check, Target } from "../../../code/adapter/contract.ts";
import type { Operand } from "../../../code/adapter/views.ts";
import { reportRewriting } from "../stripped_prefixes.ts";
import { doubted } from "./libraries.ts";

const middleware = () => new Map<string, Operand[]>();

/** Notes middleware of an application. Which application a route is under is not kept, so it counts for the project. */
export function noteMiddleware(given: Operand, cx: Context): void {
  const [known, project] = [cx.state(middleware), cx.projectOf(cx.file)];
  const own = given.is("Middleware", "DefineMiddleware") ? given.call!.at(0) : given;
  reportRewriting(own.declaration, cx);
  known.set(project, [...known.get(project) ?? [], own]);
}

export function middlewareChecks(cx: Context, target: Target): Check[] {
  return (cx.state(middleware).get(target.project) ?? []).map((it) => doubted(cx.judge(it, target)));
}
