// Reads the filter chains of Spring Security, in Java's builders and in Kotlin's blocks.
// https://docs.spring.io/spring-security/reference/servlet/authorization/authorize-http-requests.html
import type { Check, Verdict } from "../../../code/adapter/contract.ts";
import type { Code, Expression, Invocation } from "../../../code/adapter/expressions.ts";
import type { Declaration } from "../../../code/adapter/views.ts";
import { HTTP_VERBS } from "../../shared/handlers.ts";
import { verdictOfExpression } from "./annotations.ts";
import { patternsIn } from "./filters.ts";

const AUTHORIZERS = "authorizeHttpRequests authorizeRequests authorizeExchange";
const OPENING = ["permitAll", "anonymous"];
const DEMANDING =
  "authenticated fullyAuthenticated rememberMe denyAll hasRole hasAnyRole hasAuthority hasAnyAuthority hasAllRoles hasAllAuthorities"
    .split(" ");
const DECISIONS = [...OPENING, ...DEMANDING, "access", "hasIpAddress"].join(" ");
const MATCHERS = /^((request|ant|mvc|path|regex|dispatcherType)Matchers|matchers|any(Request|Exchange))$/;
/** These are about what no controller serves. */
const ELSEWHERE =
  /^(EndpointRequest|PathRequest|CorsUtils|DispatcherType|toH2Console|toStaticResources|toAnyEndpoint)$/;
const MAKES_MATCHER =
  /^(antMatcher|(AntPath|Mvc|Or)RequestMatcher|pattern|matcher|pathPattern|pathMatchers|PathPatternParserServerWebExchangeMatcher)$/;

/** A pattern that is not known is undefined. */
export interface Matcher {
  verbs: string[];
  patterns: (string | undefined)[];
}

export interface Rule {
  matchers: Matcher[];
  check: Check;
  /** Whether it is `anyRequest`, after which no rule can follow. */
  isLast: boolean;
}

export interface Chain {
  site: Declaration["site"];
  method: Declaration;
  /** Empty for one that takes all requests. */
  scope: Matcher[];
  /** Several lists where branches of the code each give their own. */
  alternatives: Rule[][];
}

const EVERYTHING: Matcher = { verbs: [], patterns: ["/**"] };
const UNKNOWN: Matcher = { verbs: [], patterns: [undefined] };

function verbIn({ name, constant, call }: Expression): string | undefined {
  const word = /^(name|toString)$/.test(name) ? call?.receiver?.name : String(constant ?? name);
  return HTTP_VERBS.find((it) => it === word);
}

function matchersIn(given: Expression[]): Matcher[] {
  const verbs = given.flatMap((it) => verbIn(it) ?? []);
  const others = given.filter((it) => !verbIn(it)).flatMap(({ sources }) => sources);
  if (others.length === 0) return [{ ...EVERYTHING, verbs }];
  return others.flatMap((it): Matcher[] => {
    if (it.path.some((name) => ELSEWHERE.test(name)) || /^(ERROR|FORWARD|ASYNC|INCLUDE)$/.test(it.name)) return [];
    if (/^any(Request|Exchange)$/.test(it.name)) return [EVERYTHING];
    return it.call && MAKES_MATCHER.test(it.call.name)
      ? matchersIn(it.call.positional)
      : [{ verbs, patterns: patternsIn([it]) }];
  });
}

function matchersOf({ name, positional }: Invocation): Matcher[] {
  return name.startsWith("regex") ? [UNKNOWN] : matchersIn(positional);
}

function verdictOf(name: string, argument: Expression | undefined): Verdict {
  if (OPENING.includes(name)) return "waives";
  if (DEMANDING.includes(name)) return "requires";
  if (argument?.call && /^(has[A-Z]\w*|authenticated)$/.test(argument.name) && argument.name !== "hasIpAddress") {
    return "requires";
  }
  const expression = argument?.call?.name === "WebExpressionAuthorizationManager" ? argument.call.at(0) : argument;
  return name === "access" && typeof expression?.constant === "string"
    ? verdictOfExpression(expression.constant)
    : "unknown";
}

function ruleOf(decision: Invocation): Rule | [] {
  const matcher = decision.receiver?.sources[0]?.call;
  if (!matcher || !MATCHERS.test(matcher.name)) return [];
  const check = { verdict: verdictOf(decision.name, decision.at(0)), by: `${matcher.name}(…).${decision.name}` };
  return { matchers: matchersOf(matcher), check, isLast: matcher.name.startsWith("any") };
}

/** `authorize("/docs/**", permitAll)`. */
function ruleOfBlock({ positional }: Invocation): Rule | [] {
  const decision = positional.at(-1);
  if (!decision || positional.length < 2) return [];
  const check = { verdict: verdictOf(decision.name, undefined), by: `authorize(…, ${decision.name})` };
  return { matchers: matchersIn(positional.slice(0, -1)), check, isLast: /^any/.test(positional[0]!.name) };
}

/** A search gives the last call of a chain first. */
function inWrittenOrder(calls: Invocation[]): Invocation[] {
  const runs: Invocation[][] = [];
  for (const call of calls) {
    const outer = runs.at(-1)?.[0]?.callee.path;
    const { path } = call.callee;
    const isInner = call.next && outer && path.length < outer.length &&
      path.every((name, index) => name === outer[index]);
    if (isInner) runs.at(-1)!.unshift(call);
    else runs.push([call]);
  }
  return runs.flat();
}

function rulesIn(code: Code): Rule[] {
  return inWrittenOrder(code.calls(`${DECISIONS} authorize`)).flatMap((it) =>
    it.name === "authorize" ? ruleOfBlock(it) : ruleOf(it)
  );
}

function alternativesIn(code: Code): Rule[][] {
  const authorizers = code.calls(AUTHORIZERS);
  const given = authorizers.map((it) => it.at(0)).filter((it) => it?.name).flatMap((it) =>
    it!.code ?? it!.call?.code ?? []
  );
  const rules = [code, ...given].flatMap(rulesIn);
  const isUnread = rules.length === 0 &&
    (authorizers.length > 0 || code.ownCalls("apply with configure applyDefaultSecurity").length > 0);
  if (isUnread) {
    return [[{ matchers: [UNKNOWN], check: { verdict: "unknown", by: "rules that are not read" }, isLast: true }]];
  }
  const alternatives: Rule[][] = [[]];
  for (const rule of rules) {
    if (alternatives.at(-1)!.at(-1)?.isLast) alternatives.push([]);
    alternatives.at(-1)!.push(rule);
  }
  return alternatives;
}

function scopeIn(code: Code): Matcher[] {
  const isOfHttp = ({ receiver }: Invocation) => !receiver || /http/i.test(receiver.path[0] ?? "");
  const direct = code.calls("securityMatcher antMatcher mvcMatcher requestMatcher regexMatcher")
    .filter((it) => it.name === "securityMatcher" || (it.receiver && isOfHttp(it)));
  const grouped = code.calls("securityMatchers requestMatchers").filter((it) =>
    it.name === "securityMatchers" || it.positional.length === 0
  )
    .flatMap((it) => it.at(0)?.code?.ownCalls("requestMatchers") ?? it.next ?? []);
  const isServer = code.ownCalls("applyDefaultSecurity").length > 0;
  const all = [...direct, ...grouped];
  const matchers = all.flatMap((it) => it.at(0)?.name.endsWith("ndpointsMatcher") ? [] : matchersOf(it));
  return (all.length > 0 || isServer) && matchers.length === 0 ? [{ verbs: [], patterns: [] }] : matchers;
}

const ADAPTERS = [
  "WebSecurityConfigurerAdapter",
  "ResourceServerConfigurerAdapter",
  "KeycloakWebSecurityConfigurerAdapter",
];

/** The chain that a function builds, if it is a bean or the method of an adapter that does. */
export function chainOf(method: Declaration): Chain | [] {
  const isChain = method.annotation("Bean") || (method.name === "configure" && method.owner?.base(...ADAPTERS));
  const { code, site, parameters } = method;
  if (!isChain || !code || !parameters.some(({ type }) => type.name.endsWith("HttpSecurity"))) return [];
  return { site, method, scope: scopeIn(code), alternatives: alternativesIn(code) };
}

/** The requests that `web.ignoring()` keeps out of all chains. */
export function ignoredBy({ code }: Declaration): Matcher[] {
  const isIgnoring = ({ callee }: Invocation) => callee.path.includes("ignoring");
  return code?.ownCalls("requestMatchers antMatchers mvcMatchers regexMatchers").filter(isIgnoring).flatMap(
    matchersOf,
  ) ?? [];
}
