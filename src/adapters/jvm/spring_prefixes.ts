// https://docs.spring.io/spring-framework/reference/web/webmvc/mvc-config/path-matching.html
import { type Api, type Context, type Program, rule } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Args, Declaration, Operand } from "../../code/adapter/views.ts";
import { mapText, type Text } from "../../code/ir/text.ts";
import { folderOf } from "../../folder/paths.ts";
import type { Evidence } from "../../inventory/types.ts";
import { withPlaceholders } from "../shared/handlers.ts";
import { classIn } from "./annotated.ts";
import { dependsOn } from "./modules.ts";
import { verdictOfFunction } from "./spring_predicates.ts";
import { servletsInDescriptors } from "./web_xml.ts";

/** The settings that give a prefix. Of each group, the first that is set counts. */
export const CONTEXT_PATHS = [
  ["server.servlet.context-path", "server.context-path", "spring.webflux.base-path"],
  ["spring.mvc.servlet.path"],
];

const prefix: Api<Args | undefined> = { create: () => undefined, methods: {} };

export const prefixRules = [
  rule(/./, "addPathPrefix", (call, cx) => cx.handle(prefix, call)),
  rule(
    /./,
    "setPathPrefixes",
    (call, cx) => cx.gap("prefix", "These prefixes are not known, so paths may lack them", call.site),
  ),
];

const packageOf = ({ site }: Declaration) => `.${site.file.replaceAll("/", ".")}`;

/** A predicate names these packages only to leave their controllers out. */
const FRAMEWORK_PACKAGE = /^(org\.springdoc|org\.springframework|springfox)/;

function passesPackageTest(name: string | undefined, type: Declaration): boolean | undefined {
  return name === undefined ? undefined : FRAMEWORK_PACKAGE.test(name) || packageOf(type).includes(`.${name}`);
}

/** Whether a test of `HandlerTypePredicate` or of `Class` holds; undefined for any other. */
function holds({ name, positional }: Args, type: Declaration, cx: Context): boolean | undefined {
  if (/[aA]nnotation/.test(name)) return type.inherited(...positional.map(classIn)).length > 0;
  if (/[aA]ssignableType$/.test(name)) return positional.map(classIn).some((it) => it === type.name || type.base(it));
  if (/[bB]asePackage$/.test(name)) return positional.some(({ word }) => packageOf(type).includes(`.${word}`));
  if (name === "startsWith") return passesPackageTest(positional[0]?.word, type);
  if (/[bB]asePackageClass$/.test(name)) {
    const markers = cx.programIn(".").classesNamed(...positional.map(classIn));
    return markers.some(({ site }) => type.site.file.startsWith(`${folderOf(site.file)}/`));
  }
}

/** The verdict after one more call of a predicate's chain. */
function withStep(verdict: boolean | undefined, step: Args, type: Declaration, cx: Context): boolean | undefined {
  if (verdict === undefined) return undefined;
  if (step.name === "negate") return !verdict;
  if (step.positional.length === 0) return verdict;
  const own = step.name === "and" || step.name === "or" ? applies(step.at(0), type, cx) : holds(step, type, cx);
  return own === undefined ? undefined : step.name === "or" ? verdict || own : verdict && own;
}

function applies(predicate: Operand, type: Declaration, cx: Context): boolean | undefined {
  const decided = predicate.kind === "function" ? verdictOfFunction(predicate, type, cx) : undefined;
  if (decided !== undefined) return decided;
  const steps = predicate.kind === "function"
    ? predicate.declaration!.reads(0).flatMap(({ args }) => args ?? [])
    : predicate.chain;
  return steps.reduce<boolean | undefined>((verdict, step) => withStep(verdict, step, type, cx), true);
}

function runTogether(a: string, b: string, cx: Context): boolean {
  return a === b || dependsOn(a, b, cx) || dependsOn(b, a, cx);
}

/** The paths to which code or a descriptor maps the dispatcher, or the whole application. */
interface Mapping {
  patterns: Text[];
  site: Evidence;
}

export function dispatcherMappings(program: Program, cx: Context): Mapping[] {
  const described = servletsInDescriptors(cx).filter(({ className }) => className.endsWith(".DispatcherServlet"))
    .map(({ patterns, site }) => ({ patterns: patterns.map((it): Text => [it]), site }));
  const initialized = program.classesExtending("*DispatcherServletInitializer").flatMap((type) => {
    const method = type.member("getServletMappings");
    return method ? { patterns: method.value.invoke().texts, site: method.site } : [];
  });
  // A context path that is only known at run time is where the application is deployed.
  const customized = program.classesUsing("*ServletWebServerFactory").flatMap((it) => it.calls("setContextPath"))
    .filter((call) => call.at(0).word !== undefined).map((call) => ({ patterns: call.at(0).texts, site: call.site }));
  const registered = program.callsOf("DispatcherServletRegistrationBean").filter((call) =>
    call.at(1).word !== undefined
  )
    .map((call) => ({ patterns: call.at(1).texts, site: call.site }));
  return [...described, ...initialized, ...customized, ...registered];
}

/** A pattern such as `*.do` gives no prefix. Which of several dispatchers has a controller is a matter of their beans. */
export function underDispatcher(app: Router, type: Declaration, all: Mapping[], cx: Context): Router {
  const own = all.filter(({ site }) => runTogether(cx.projectOf(site.file), cx.projectOf(type.site.file), cx));
  const prefixOf = (pattern: Text) => mapText(pattern, (it) => it.replace(/\/\*$|^\*\..*|^\/$/, ""));
  const prefixes = new Map(own.flatMap(({ patterns }) => patterns).map(prefixOf).map((it) => [it.join(""), it]));
  if (prefixes.size > 1) {
    cx.gap("prefix", "It is not known which of Spring's servlet paths leads to a route", own[0]!.site);
  }
  return prefixes.size === 1 && !prefixes.has("")
    ? cx.routes.group(app, [...prefixes.values()], { site: own[0]!.site })
    : app;
}

/** A subclass of the mapping may register each method under any path. */
export function reportOwnMappings(program: Program, cx: Context): void {
  for (const type of program.classesExtending("RequestMappingHandlerMapping")) {
    if (!type.uses("RequestMappingInfo.paths PatternsRequestCondition PathPatternsRequestCondition mutate")) continue;
    cx.gap("prefix", `How ${type.name} changes the paths of controllers is not known`, type.site);
  }
}

/** The router for a controller: below the first prefix whose predicate it meets. */
export function underPathPrefix(app: Router, type: Declaration, cx: Context): Router {
  for (const call of cx.statesOf(prefix)) {
    if (!call || !runTogether(cx.projectOf(call.site.file), cx.projectOf(type.site.file), cx)) continue;
    const verdict = applies(call.at(1), type, cx);
    if (verdict === undefined) cx.gap("prefix", "It is not known which controllers this prefix applies to", call.site);
    if (verdict !== false) return cx.routes.group(app, call.at(0).texts.map(withPlaceholders), { site: call.site });
  }
  return app;
}
