// https://quarkus.io/guides/security-authorize-web-endpoints-reference, https://www.dropwizard.io/en/stable/manual/auth.html
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Check, Security, Target, Verdict } from "../../../code/adapter/contract.ts";
import { credentialsTakenBy } from "../../shared/global_filters.ts";
import { remembered } from "../../shared/remembered.ts";
import { listedIn } from "../modules.ts";
import { parametersOf } from "../parameters.ts";
import { checkOf, judgeAnnotation, markInForce, signsOfOthers } from "./annotations.ts";
import { filterChecks } from "./filters.ts";
import { agreed, below, fitsOpenEnded, matchOfVerbs, requestPath } from "./patterns.ts";
import { peersOf } from "./reach.ts";

const PERMISSION = /^quarkus\.http\.auth\.permission\.(.+?)\.paths(?:\.\d+|\[\d+\])?$/;

interface Permission {
  pattern: string;
  verbs: string[];
  isShared: boolean;
  check: Check;
}

function verdictOfPolicy(policy: string | undefined, project: string, cx: Context): Verdict {
  if (policy === "permit") return "unrelated";
  const hasRoles = listedIn(project, `quarkus.http.auth.policy.${policy}.roles-allowed`, cx).length > 0;
  return policy === "authenticated" || policy === "deny" || hasRoles ? "requires" : "unknown";
}

function permissionsIn(project: string, cx: Context): Permission[] {
  const names = new Set(cx.settings(project, PERMISSION).map(({ key }) => PERMISSION.exec(key)![1]!));
  return [...names].flatMap((name) => {
    const by = `quarkus.http.auth.permission.${name}`;
    const [policy, enabled, shared] = ["policy", "enabled", "shared"].map((it) => cx.setting(project, `${by}.${it}`));
    const verdict = verdictOfPolicy(policy, project, cx);
    const check: Check = { verdict: enabled?.startsWith("$") && verdict === "requires" ? "unknown" : verdict, by };
    const verbs = listedIn(project, `${by}.methods`, cx);
    const root = cx.setting(project, "quarkus.http.root-path") ?? "";
    return (enabled === "false" ? [] : listedIn(project, `${by}.paths`, cx))
      .map((path) => ({
        pattern: path.startsWith("/") ? path : `/${root}/${path}`,
        verbs,
        isShared: shared === "true",
        check,
      }));
  });
}

const permissionsOf = remembered((project, cx) => [...peersOf(project, cx)].flatMap((it) => permissionsIn(it, cx)));

/** The longest path wins, and of its permissions those that name the verb. All that are left apply. */
function permissionChecks(target: Target, cx: Context): Check[] {
  const [{ project, method }, path] = [target, requestPath(target)];
  const matching = permissionsOf(project, cx).filter(({ pattern }) => fitsOpenEnded(pattern, path));
  const weightOf = ({ pattern }: Permission) =>
    pattern.replace(/\/?\*$/, "").length + (pattern.endsWith("*") ? 0 : 0.5);
  const own = matching.filter(({ isShared }) => !isShared);
  const heaviest = Math.max(...own.map(weightOf));
  const longest = own.filter((it) => weightOf(it) === heaviest);
  const named = longest.filter(({ verbs }) => verbs.length > 0 && matchOfVerbs(verbs, method) === "yes");
  const winners = named.length > 0 ? named : longest.filter(({ verbs }) => verbs.length === 0);
  const refusal: Check[] = longest.length > 0 && winners.length === 0
    ? [{ ...longest[0]!.check, verdict: "unknown" }]
    : [];
  return [...[...winners, ...matching.filter(({ isShared }) => isShared)].map(({ check }) => check), ...refusal];
}

/** What Quarkus does with a method that has no annotation. */
const defaultChecks = remembered((project, cx): Check[] => {
  const keys = ["quarkus.security.jaxrs.deny-unannotated-endpoints", "quarkus.security.jaxrs.default-roles-allowed"];
  const isSet = (key: string) =>
    [...peersOf(project, cx)].some((it) => !/^(false|)$/.test(listedIn(it, key, cx).join()));
  return keys.filter(isSet).map((by) => ({ verdict: "requires", by }));
});

/** What protects requests in a way that is not read: a container's constraints, and policies in code. */
const unreadIn = remembered((project, cx): Check[] => {
  const hasConstraint = cx.files(project, "**/WEB-INF/web.xml").some((it) =>
    cx.xml(it).descendants("auth-constraint").length > 0
  );
  const program = cx.programIn(project);
  const policies = program.classesExtending("HttpSecurityPolicy");
  const hooks = program.functionsAnnotated("ServerRequestFilter", "RouteFilter").filter((it) =>
    it.uses("UNAUTHORIZED *Unauthorized* NotAuthorized* FORBIDDEN") || it.constants.includes("401")
  );
  const observers = cx.dependency(project, /^io\.quarkus/) === undefined ? [] : program.functionsUsing("HttpSecurity");
  const names = [
    ...hasConstraint ? ["web.xml"] : [],
    ...[...policies, ...hooks, ...observers].map((it) => it.qualifiedName),
  ];
  return names.map((by) => ({ verdict: "unknown", by }));
});

function isDropwizard({ project }: Target, cx: Context): boolean {
  return cx.dependency(project, /dropwizard/) !== undefined;
}

/** What the annotations of a resource say. For Dropwizard, `@PermitAll` stands for all who have logged in. */
function annotationChecks(target: Target, cx: Context): Check[] {
  const mark = markInForce(target.handler);
  const user = target.handler && parametersOf(target.handler).find((it) => it.annotation("Auth"));
  if (user) return [{ verdict: user.type.name === "Optional" && !mark ? "accepts" : "requires", by: "Auth" }];
  if (mark?.name === "PermitAll" && isDropwizard(target, cx)) {
    return [agreed([checkOf(mark), { verdict: "requires", by: mark.label }])];
  }
  return mark ? [checkOf(mark)] : defaultChecks(target.project, cx);
}

/** These follow the guards, so that no rule of Spring Security lifts them. */
export function resourceChecks(cx: Context, target: Target): Check[] {
  const path = below(cx.setting(target.project, "quarkus.http.root-path"), target.path);
  return [
    ...annotationChecks(target, cx).filter(({ verdict }) => verdict !== "waives"),
    ...filterChecks(target, path, cx),
  ];
}

export const jaxRsSecurity: Security = {
  seesAll: true,
  judge: judgeAnnotation,
  before: (cx, target) => [
    ...signsOfOthers(target, cx),
    ...annotationChecks(target, cx).filter(({ verdict }) => verdict === "waives"),
    ...credentialsTakenBy(target),
    ...permissionChecks(target, cx),
    ...unreadIn(target.project, cx),
  ],
};
