// The project's own filters and interceptors, which stand before many endpoints.
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Check, Target } from "../../../code/adapter/contract.ts";
import type { Expression, Invocation } from "../../../code/adapter/expressions.ts";
import type { Declaration } from "../../../code/adapter/views.ts";
import { checkOfFilter } from "../../shared/global_filters.ts";
import { once, remembered } from "../../shared/remembered.ts";
import { chainFrom } from "../wire/handler_bodies.ts";
import { anyOfMatches, fitsAnt, type Match } from "./patterns.ts";
import { runningWith, runsWithPackage } from "./reach.ts";

const SERVLET_FILTERS = ["OncePerRequestFilter", "GenericFilterBean", "HttpFilter", "Filter", "WebFilter"];
const OTHER_FILTERS = ["ContainerRequestFilter", "DynamicFeature", "HttpServerFilter"];
const ENTRIES = ["doFilter", "doFilterInternal", "filter", "configure"];
/** Code that uses one of these treats some endpoints differently. */
const CHOOSES =
  "*Annotation isAnnotationPresent getRequestURI requestURI getServletPath servletPath getPath* path getUriInfo uriInfo getURI shouldNotFilter getResourceMethod";
const LIBRARIES =
  /spring-\S{0,60}(security|oauth2)|dropwizard-auth|quarkus-(oidc|smallrye-jwt|\S{0,60}security)|micronaut-security/;

const filtersOf = remembered((project, cx) => runningWith(project, allFilters(cx), cx));
const allFilters = once((cx) =>
  cx.programIn(".").classesExtending(...SERVLET_FILTERS, ...OTHER_FILTERS)
    .filter((it) => !it.has("abstract", "interface") && ENTRIES.some((name) => it.member(name)))
);

/** A static helper has no settings, so the paths that stand in it are all that it can give. */
function patternsMadeBy(helper: Declaration | undefined): (string | undefined)[] {
  const paths = helper?.has("static") ? helper.constants.filter((it) => it.startsWith("/")) : [];
  return paths.length > 0 ? paths : [undefined];
}

/** The patterns in some arguments. One that is not known is undefined. */
export function patternsIn(given: Expression[]): (string | undefined)[] {
  return given.flatMap(({ sources }) => sources).flatMap((source) => {
    const isConverted = /^(toArray|toTypedArray)$/.test(source.call?.name ?? "");
    const { items } = (isConverted ? source.call!.receiver ?? source : source).value;
    const isWhole = items.length > 0 && items.every((it) => it.kind === "text" && it.words.length === it.texts.length);
    return isWhole ? items.flatMap(({ words }) => words) : patternsMadeBy(source.call?.declaration);
  });
}

export function matchOfPatterns(patterns: (string | undefined)[], path: string): Match {
  return anyOfMatches(patterns.map((it) => it === undefined ? "maybe" : fitsAnt(it, path) ? "yes" : "no"));
}

const hasLibrary = remembered((project, cx) => runsWithPackage(project, LIBRARIES, cx));

function choosesRequests(type: Declaration): boolean {
  return type.lineage.some((it) => it.uses(CHOOSES));
}

/** The verdict on a filter that was put before some endpoints by name. It is certain only where it treats all alike. */
function judged(type: Declaration, target: Target, cx: Context): Check {
  const check = cx.judge(type, target);
  if (check.verdict === "accepts") return { ...check, verdict: "unrelated" };
  return check.verdict === "requires" && choosesRequests(type) ? { ...check, verdict: "unknown" } : check;
}

/** The annotations that bind a filter of JAX-RS to some resources. */
function bindingsOf(filter: Declaration): string[] {
  return filter.annotations.filter(({ value }) => value.declaration?.annotation("NameBinding")).map(({ name }) => name);
}

function checkOfGlobal(filter: Declaration, isReached: boolean, path: string, target: Target, cx: Context): Check {
  const placement = { isCertain: isReached && !choosesRequests(filter), isSecondary: hasLibrary(target.project, cx) };
  return checkOfFilter(filter, placement, path, target, cx);
}

function checkOfOwn(filter: Declaration, path: string, target: Target, cx: Context): Check | [] {
  const bindings = bindingsOf(filter);
  const holders = [target.handler, target.handler?.owner];
  if (!bindings.every((name) => holders.some((it) => it?.inherited(name)[0]))) return [];
  if (bindings.length > 0) return judged(filter, target, cx);
  const isRegistered = filter.annotation("Provider", "Component") !== undefined && !filter.base("DynamicFeature");
  return checkOfGlobal(filter, isRegistered, path, target, cx);
}

/** `path` is that of the target, below the application's root. */
export function filterChecks(target: Target, path: string, cx: Context): Check[] {
  return filtersOf(target.project, cx).flatMap((it) => checkOfOwn(it, path, target, cx));
}

/** https://docs.spring.io/spring-framework/reference/web/webmvc/mvc-config/interceptors.html */
interface Interceptor {
  site: Invocation["site"];
  name: string;
  type: Declaration | undefined;
  included: (string | undefined)[];
  excluded: (string | undefined)[];
}

function interceptorOf(call: Invocation): Interceptor {
  const given = (name: string) =>
    patternsIn(chainFrom(call).filter((it) => it.name === name).flatMap((it) => it.positional));
  const { name = "", declaration } = call.at(0)?.type ?? {};
  const included = given("addPathPatterns");
  // A registration that a variable holds may be given its patterns later.
  const excluded = call.next ? given("excludePathPatterns") : call.result.declaredAs ? [undefined] : [];
  return { site: call.site, name, type: declaration, included: included.length > 0 ? included : ["/**"], excluded };
}

const allInterceptors = once((cx) =>
  cx.programIn(".").functionsUsing("InterceptorRegistry").flatMap(({ code }) => code?.ownCalls("addInterceptor") ?? [])
    .map(interceptorOf)
);

export function interceptorChecks(target: Target, path: string, cx: Context): Check[] {
  return runningWith(target.project, allInterceptors(cx), cx).flatMap(({ name, type, included, excluded }) => {
    const [isIn, isOut] = [matchOfPatterns(included, path), matchOfPatterns(excluded, path)];
    if (isIn === "no" || isOut === "yes") return [];
    if (type) return checkOfGlobal(type, isIn === "yes" && isOut === "no", path, target, cx);
    return /^Sa[A-Z]|auth|login|secur|token/i.test(name) ? { verdict: "unknown" as const, by: name } : [];
  });
}
