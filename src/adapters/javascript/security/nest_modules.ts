// What Nest's modules put before a handler. https://docs.nestjs.com/middleware, https://docs.nestjs.com/guards#binding-guards
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Check, Target } from "../../../code/adapter/contract.ts";
import type { Call, Declaration, Operand } from "../../../code/adapter/views.ts";
import { excludes, exclusionOf } from "../nest_exclusions.ts";
import { optOutOf } from "./nest_guards.ts";

export const BINDS_GLOBALLY = "APP_GUARD forRoutes";

/** What stands before the handlers of one application. */
export interface Gate {
  guards: Operand[];
  /** Each call of `forRoutes`. */
  bindings: Call[];
  /** What the application is given with `use`, and the path that it is limited to. */
  used: { middleware: Operand; under: string }[];
  /** Whether a global guard stands where it was not read. */
  hasUnread: boolean;
}

/** What a module provides under one of Nest's tokens, such as `APP_GUARD`. */
export function providedAs(token: string, module: Declaration): Operand[] {
  const dynamic = module.methods.filter((it) => it.has("static") && it.uses(token)).map((it) => it.value.invoke());
  const providers = [module.annotation("Module")?.at(0), ...dynamic].flatMap((it) => it?.get("providers").items ?? []);
  return providers.filter((it) => it.get("provide").is(token)).map((it) =>
    it.get("useFactory").exists
      ? it.get("useFactory").invoke()
      : it.get(it.get("useClass").exists ? "useClass" : "useExisting")
  );
}

export function gateOf(modules: Declaration[], used: Gate["used"]): Gate {
  const found = modules.filter((it) => it.uses("APP_GUARD")).map((it) => providedAs("APP_GUARD", it));
  return {
    guards: found.flat(),
    bindings: modules.flatMap((it) => it.calls("forRoutes")).filter(({ path }) => path.includes("apply")),
    used,
    hasUnread: found.some(({ length }) => length === 0),
  };
}

/** A path without a verb also takes all that is below it. */
function takes(route: Operand, { method, handler }: Target, path: string): boolean {
  if (route.kind === "class") return route.declaration === handler?.owner;
  const rule = exclusionOf(route);
  return excludes(rule.verbs.includes("ANY") ? { further: 0, ...rule } : rule, method, path);
}

function middlewareFor(binding: Call, target: Target, path: string): Operand[] {
  const given = (name: string) =>
    binding.receiver.chain.filter((it) => it.name === name).flatMap((it) => it.positional).flatMap((it) => it.items);
  const isTaken = binding.positional.flatMap((it) => it.items).some((it) => takes(it, target, path));
  return isTaken && !given("exclude").some((it) => excludes(exclusionOf(it), target.method, path))
    ? given("apply")
    : [];
}

/** The checks of an application on a handler. `path` lacks the global prefix. */
export function checksAt(gate: Gate, path: string, cx: Context, target: Target): Check[] {
  const middleware = [
    ...gate.used.filter(({ under }) => target.path.startsWith(under)).map((it) => it.middleware),
    ...gate.bindings.flatMap((it) => middlewareFor(it, target, path)),
  ];
  const optOut = optOutOf(target);
  // A global guard that is not seen to heed an opt-out may still do so.
  const doubted = (check: Check): Check =>
    optOut && check.verdict === "requires" ? { ...check, verdict: "unknown" } : check;
  const checks = [
    ...middleware.map((it) => cx.judge(it, target)),
    ...gate.guards.map((it) => doubted(cx.judge(it, target))),
  ];
  // This package adds a global guard of its own.
  const hasBetterAuth = cx.dependency(target.project, /nestjs-better-auth$/) !== undefined;
  if (gate.hasUnread || (hasBetterAuth && !optOut)) checks.push({ verdict: "unknown", by: "a global guard" });
  const isOpen = optOut && target.guards.every((it) => cx.judge(it, target).verdict !== "requires");
  return isOpen ? [{ verdict: "waives", by: optOut.name }, ...checks] : checks;
}
