// https://javalin.io/documentation#access-management
import type { Context } from "../../../code/adapter/adapter.ts";
import { type Check, type Guard, nameOfGuard, type Target } from "../../../code/adapter/contract.ts";
import type { Call } from "../../../code/adapter/views.ts";
import { remembered } from "../../shared/remembered.ts";
import { fitsOpenEnded } from "./patterns.ts";

const OPEN_ROLE = /^(anyone|any|all|anonymous|public|guest|open|everyone|unauthenticated|none)$/i;
const HOOKS = "before beforeMatched wsBefore wsBeforeUpgrade accessManager";

const setupOf = remembered((project, cx) => {
  const program = cx.programIn(project);
  const hooks = program.callsOf(HOOKS).filter((it) =>
    /^(function|object|unknown)$/.test(it.at(-1).kind) && it.at(-1).exists
  );
  return { hooks, readsRoles: program.filesUsing("routeRoles AccessManager accessManager").length > 0 };
});

function isOpenRole(role: Guard): boolean {
  return OPEN_ROLE.test(nameOfGuard(role).split(".").at(-1)!.replace(/^ROLE_/, ""));
}

function mayRunFor(hook: Call, { path }: Target): boolean {
  const pattern = hook.positional.length < 2 ? undefined : hook.at(0).word;
  return pattern === undefined || fitsOpenEnded(pattern, path);
}

/** Only a hook that treats all requests alike is certain. */
function checkOfHook(hook: Call, target: Target, cx: Context): Check {
  const check = cx.judge(hook.at(-1), target);
  const treatsAllAlike = hook.at(-1).declaration?.uses("routeRoles path matchedPath method") === false;
  const isWhole = treatsAllAlike && hook.name === "before" && hook.path.length > 1;
  return check.verdict === "requires" && !isWhole ? { ...check, verdict: "unknown" } : check;
}

/** Roles mean only what the project's own manager makes of them, which lets a role for anyone pass. */
export function checksOf(roles: Guard[], cx: Context, target: Target): Check[] {
  const { hooks, readsRoles } = setupOf(target.project, cx);
  const by = roles.map(nameOfGuard).join(", ");
  const ofRoles: Check[] = roles.length === 0
    ? []
    : [{ verdict: !readsRoles ? "unknown" : roles.some(isOpenRole) ? "waives" : "requires", by }];
  const ofHooks = hooks.filter((it) => mayRunFor(it, target)).map((it) => checkOfHook(it, target, cx));
  const isCertain = ({ verdict }: Check) => verdict === "requires";
  return [...ofHooks.filter((it) => !isCertain(it)), ...ofRoles, ...ofHooks.filter(isCertain)];
}
