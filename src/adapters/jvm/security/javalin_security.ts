// https://javalin.io/documentation#access-management
import type { Context } from "../../../code/adapter/adapter.ts";
import { type Check, type Guard, nameOfGuard, type Target } from "../../../code/adapter/contract.ts";
import { fitsAnt } from "./patterns.ts";
import { remembered } from "../remembered.ts";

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

/** Roles mean only what the project's own manager makes of them, which lets a role for anyone pass. */
export function checksOf(roles: Guard[], cx: Context, target: Target): Check[] {
  const { hooks, readsRoles } = setupOf(target.project, cx);
  const by = roles.map(nameOfGuard).join(", ");
  const ofRoles: Check[] = roles.length === 0
    ? []
    : [{ verdict: !readsRoles ? "unknown" : roles.some(isOpenRole) ? "waives" : "requires", by }];
  const ofHooks = hooks.filter((it) =>
    it.positional.length < 2 || it.at(0).word === undefined ||
    fitsAnt(it.at(0).word!.replace(/\/?\*$/, "/**"), target.path)
  )
    .map((it): Check => {
      const check = cx.judge(it.at(-1), target);
      const isWhole = it.at(-1).declaration?.uses("routeRoles path matchedPath method") === false &&
        it.name === "before" && it.path.length > 1;
      return check.verdict === "requires" && !isWhole ? { ...check, verdict: "unknown" } : check;
    });
  const isCertain = ({ verdict }: Check) => verdict === "requires";
  return [...ofHooks.filter((it) => !isCertain(it)), ...ofRoles, ...ofHooks.filter(isCertain)];
}
