// https://docs.spring.io/spring-framework/reference/web/webmvc/mvc-config/path-matching.html
import { type Api, type Context, rule } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Args, Declaration, Operand } from "../../code/adapter/views.ts";
import { withPlaceholders } from "../shared/handlers.ts";
import { dependsOn } from "./modules.ts";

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
/** The class in `Name.class` or `Name::class.java`. */
const classIn = ({ path }: Operand) => path.findLast((word) => /^[A-Z]/.test(word)) ?? "";

/** Whether a test of `HandlerTypePredicate` or of `Class` holds; undefined for any other. */
function holds({ name, positional }: Args, type: Declaration): boolean | undefined {
  if (/[aA]nnotation/.test(name)) return type.inherited(...positional.map(classIn)).length > 0;
  if (/[aA]ssignableType$/.test(name)) return positional.map(classIn).some((it) => it === type.name || type.base(it));
  if (/[bB]asePackage$|^startsWith$/.test(name)) {
    return positional.some(({ word }) => packageOf(type).includes(`.${word}`));
  }
}

function applies(predicate: Operand, type: Declaration): boolean | undefined {
  const steps = predicate.kind === "function"
    ? predicate.declaration!.reads(0).flatMap(({ args }) => args?.positional.length ? args : [])
    : predicate.chain.filter(({ positional }) => positional.length > 0);
  const verdicts = steps.map((step) => holds(step, type));
  return verdicts.includes(undefined) ? undefined : !verdicts.includes(false);
}

function runTogether(a: string, b: string, cx: Context): boolean {
  return a === b || dependsOn(a, b, cx) || dependsOn(b, a, cx);
}

/** The router for a controller: below the first prefix whose predicate it meets. */
export function underPathPrefix(app: Router, type: Declaration, cx: Context): Router {
  for (const call of cx.statesOf(prefix)) {
    if (!call || !runTogether(cx.projectOf(call.site.file), cx.projectOf(type.site.file), cx)) continue;
    const verdict = applies(call.at(1), type);
    if (verdict === undefined) cx.gap("prefix", "It is not known which controllers this prefix applies to", call.site);
    if (verdict !== false) return cx.routes.group(app, call.at(0).texts.map(withPlaceholders), { site: call.site });
  }
  return app;
}
