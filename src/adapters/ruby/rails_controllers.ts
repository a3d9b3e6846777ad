// https://guides.rubyonrails.org/action_controller_overview.html
import type { Context } from "../../code/adapter/adapter.ts";
import type { Check, Target, Verdict } from "../../code/adapter/contract.ts";
import type { Route } from "../../code/adapter/facts.ts";
import type { Declaration } from "../../code/adapter/views.ts";
import { pascalCase } from "../../formats/inflection.ts";
import { railsContract } from "./contracts/rails.ts";
import { type Filter, filtersOf } from "./rails_filters.ts";
import { FILTER, handlerChecks, rackChecks, verdictByMethodName, verdictOnFilter } from "./security.ts";

/** The handler of `controller#action`, with the filters that run before it. */
export function actionOf(
  controller: string,
  action: string,
  cx: Context,
): Omit<Route, "verbs" | "paths" | "site"> {
  const type = cx.import(`${controller.split("/").map(pascalCase).join(".")}Controller`, cx.file).declaration;
  const method = type?.member(action);
  const handler = method?.kind === "function" ? method : undefined;
  const filters = type ? filtersOf(type, action, cx) : [];
  return {
    ...railsContract({ controller, name: action, type, filters: filters.map(({ name }) => name) }),
    handler: handler ?? `${controller}#${action}`,
    guards: filters.map(({ name, isShown, value }) => ({ name: FILTER, label: isShown ? name : "", value })),
    checks: (cx, target) => type ? checksOf(type, filters, cx, target) : [],
  };
}

const verdictsByMethod = () => new Map<string, Verdict>();

function checkOf({ name, value, isConditional }: Filter, type: Declaration, cx: Context, target: Target): Check {
  const code = value.kind === "function" ? value.declaration : type.member(name);
  const [known, key] = [cx.state(verdictsByMethod), `${type.site.file} ${code?.site.file} ${code?.site.line} ${name}`];
  if (!known.has(key)) {
    const own = code?.kind === "function" ? verdictOnFilter(code, type) : verdictByMethodName(name);
    // The settings may teach that a name authenticates.
    const isTaught = cx.judge({ name, label: name, value: cx.library(FILTER) }, target).verdict === "requires";
    known.set(key, isTaught ? "requires" : own);
  }
  const verdict = known.get(key)!;
  return { verdict: isConditional && verdict === "requires" ? "unknown" : verdict, by: name || "a block" };
}

function checksOf(type: Declaration, filters: Filter[], cx: Context, target: Target): Check[] {
  const isOfRails = type.lineage.some(({ bases }) =>
    bases.some(({ origin }) => origin?.startsWith("ActionController."))
  );
  return [
    ...rackChecks(target.project, cx),
    ...isOfRails ? [] : [{ verdict: "unknown" as const, by: "a base that is not in the scanned code" }],
    ...filters.map((it) => checkOf(it, type, cx, target)),
    // An action without a method only renders its template.
    ...target.handler
      ? handlerChecks(target.handler)
      : [{ verdict: "unrelated" as const, by: type.name, isOfHandler: true }],
  ];
}
