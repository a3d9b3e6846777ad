// https://docs.spring.io/spring-security/reference/servlet/architecture.html#servlet-securityfilterchain
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Check, Security, Target } from "../../../code/adapter/contract.ts";
import type { Annotation, Declaration } from "../../../code/adapter/views.ts";
import { credentialsTakenBy } from "../../shared/global_filters.ts";
import { once, remembered } from "../../shared/remembered.ts";
import { CONTEXT_PATHS } from "../spring_prefixes.ts";
import { checkOf, judgeAnnotation, markInForce, signsOfOthers } from "./annotations.ts";
import { filterChecks, interceptorChecks, matchOfPatterns } from "./filters.ts";
import {
  agreed,
  anyOfMatches,
  below,
  bothOfMatches,
  firstMatching,
  type Match,
  matchOfVerbs,
  requestPath,
  withFallback,
} from "./patterns.ts";
import { peersOf, runningWith, runsWithPackage } from "./reach.ts";
import { type Chain, chainOf, ignoredBy, type Matcher } from "./spring_chains.ts";

const STARTERS =
  /:spring-boot-starter-(security|oauth2-(client|resource-server))|:spring-cloud-starter-(security|oauth2)|:spring-security-config$/;
const ENABLERS = ["EnableMethodSecurity", "EnableGlobalMethodSecurity", "EnableReactiveMethodSecurity"];
const FOR_DEVELOPERS =
  /^(dev|local|mock|no[-_]?(auth|sec))\w*$|^\w{0,40}test\w{0,40}$|^(e2e|demo|insecure|unsecured?)$/i;
/** The option that turns each annotation on. */
const SWITCHES: Record<string, string> = {
  PreAuthorize: "prePostEnabled",
  Secured: "securedEnabled",
  RolesAllowed: "jsr250Enabled",
  DenyAll: "jsr250Enabled",
};
const UNMATCHED: Check = { verdict: "unrelated", by: "no filter chain" };

const configurations = once((cx) => cx.programIn(".").functionsUsing("HttpSecurity ServerHttpSecurity ignoring"));
const enablers = once((cx) => cx.programIn(".").classesAnnotated(...ENABLERS));

function markOn(method: Declaration, ...names: string[]): Annotation | undefined {
  return method.annotation(...names) ?? method.owner?.annotation(...names);
}

function valueOf(key: string, project: string, cx: Context): string | undefined {
  return withFallback([...peersOf(project, cx)].map((it) => cx.setting(it, key)).find((it) => it !== undefined));
}

/** Whether the bean of a chain exists, as the project's own settings have it. */
function isActive({ method }: Chain, project: string, cx: Context): Match {
  const [profile, property] = [markOn(method, "Profile"), markOn(method, "ConditionalOnProperty")];
  if (profile) {
    const names = [...profile.positional, profile.at("value")].flatMap(({ words }) => words);
    if (names.length > 0 && names.every((it) => FOR_DEVELOPERS.test(it))) return "no";
    return names.some((it) => it.startsWith("!") && FOR_DEVELOPERS.test(it.slice(1))) ? "yes" : "maybe";
  }
  if (!property) return markOn(method, "Conditional", "ConditionalOnExpression", "ConditionalOnBean") ? "maybe" : "yes";
  const key = [property.at("prefix").word, property.at("name", "value", 0).words[0]].filter(Boolean).join(".");
  const [value, wanted] = [valueOf(key, project, cx), property.at("havingValue").word];
  if (value === undefined || value.startsWith("${")) return property.at("matchIfMissing").flag ? "yes" : "maybe";
  return (wanted ? value.toLowerCase() === wanted.toLowerCase() : value !== "false") ? "yes" : "no";
}

/** A chain without an order comes last, and one for all requests can only be the last. */
function orderOf({ method, scope }: Chain): number {
  const given = markOn(method, "Order")?.at("value", 0);
  const stated = given?.number ?? (given?.name === "HIGHEST_PRECEDENCE" ? -Infinity : undefined);
  return scope.length === 0 ? Number.MAX_SAFE_INTEGER : stated ?? Number.MAX_SAFE_INTEGER - 1;
}

const setupOf = remembered((project, cx) => {
  const own = runningWith(project, configurations(cx), cx);
  const chains = own.flatMap(chainOf).sort((a, b) => orderOf(a) - orderOf(b)).map((chain) => ({
    chain,
    exists: isActive(chain, project, cx),
  }));
  return { chains, ignored: own.filter((it) => it.uses("ignoring")).flatMap(ignoredBy) };
});

function matchOf(matchers: Matcher[], method: string, path: string): Match {
  return anyOfMatches(
    matchers.map(({ verbs, patterns }) => bothOfMatches(matchOfVerbs(verbs, method), matchOfPatterns(patterns, path))),
  );
}

function checkOfChain({ alternatives, method: builder }: Chain, method: string, path: string): Check {
  // Only `authorizeRequests` lets pass what no rule matches.
  const isStrict = builder.uses("authorizeHttpRequests authorizeExchange");
  const otherwise: Check = isStrict ? { verdict: "unknown", by: "no rule of Spring Security" } : UNMATCHED;
  return agreed(
    alternatives.map((rules) =>
      firstMatching(rules.map(({ matchers, check }) => ({ match: matchOf(matchers, method, path), check })), otherwise)
    ),
  );
}

/** Without a chain of the project's own, Spring Boot protects all. */
function defaultCheck(project: string, cx: Context): Check {
  if (!runsWithPackage(project, STARTERS, cx)) return UNMATCHED;
  const isExcluded = cx.settings(project, /^spring\.autoconfigure\.exclude/).length > 0 ||
    cx.programIn(project).filesUsing("SecurityAutoConfiguration").length > 0;
  const isPlain = !isExcluded && configurations(cx).length === 0 &&
    cx.dependency(project, /:spring-boot-starter-(security|oauth2)/) !== undefined;
  return { verdict: isPlain ? "requires" : "unknown", by: "the default of Spring Security" };
}

const defaultOf = remembered(defaultCheck);

function checkOfChains({ project, method }: Target, path: string, cx: Context): Check {
  const { chains, ignored } = setupOf(project, cx);
  const live = chains.filter(({ exists }) => exists !== "no");
  const rules = live.map(({ chain, exists }) => ({
    match: bothOfMatches(exists, chain.scope.length > 0 ? matchOf(chain.scope, method, path) : "yes"),
    check: checkOfChain(chain, method, path),
  }));
  // Of chains that each depend on a condition, one is taken to exist.
  const otherwise = live.length === 0
    ? defaultOf(project, cx)
    : live.every(({ exists }) => exists === "maybe")
    ? rules.find(({ match }) => match !== "no")?.check
    : undefined;
  const ignoring = { match: matchOf(ignored, method, path), check: { verdict: "waives", by: "web.ignoring" } as Check };
  return firstMatching([ignoring, ...rules], otherwise ?? UNMATCHED);
}

/** An annotation of Spring's or Jakarta's does nothing until a class turns it on. */
function methodCheck({ handler, project }: Target, cx: Context): Check[] {
  const mark = markInForce(handler);
  const check = mark && checkOf(mark);
  if (!check || check.verdict === "waives" || handler!.owner?.inherited("Path")[0]) return [];
  const option = SWITCHES[mark.name];
  const enables = (it: Annotation) =>
    it.at(option!).flag ?? (option === "prePostEnabled" && it.name !== "EnableGlobalMethodSecurity");
  const isOn = !option ||
    runningWith(project, enablers(cx), cx).some((it) => it.annotated(...ENABLERS).some(enables));
  return [isOn ? check : { ...check, verdict: "unknown" }];
}

export const springSecurity: Security = {
  seesAll: true,
  judge: judgeAnnotation,
  before(cx, target) {
    const root = CONTEXT_PATHS[0]!.map((key) => valueOf(key, target.project, cx)).find(Boolean);
    const path = below(root, requestPath(target));
    return [
      ...signsOfOthers(target, cx),
      checkOfChains(target, path, cx),
      ...credentialsTakenBy(target),
      ...filterChecks(target, path, cx),
      ...interceptorChecks(target, path, cx),
      ...methodCheck(target, cx),
    ];
  },
};
