// https://learn.microsoft.com/aspnet/core/mvc/controllers/routing
import type { Context, Program } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Annotation, Declaration, Operand } from "../../code/adapter/views.ts";
import { mapText, type Text, wordOf } from "../../code/ir/text.ts";
import { accessAnnotations, capitalized, HTTP_VERBS, verbsIn } from "../shared/handlers.ts";
import { BRACES } from "../shared/path_syntax.ts";
import { conventionalPaths, type RouteValues, withValues } from "./conventions.ts";
import { inputsOf } from "./inputs.ts";

const ROUTES = ["Route", "RoutePrefix", "IRouteTemplateProvider"];
const VERBS = [...HTTP_VERBS.map((verb) => `Http${capitalized(verb)}`), "AcceptVerbs"];
const BASES = ["Controller", "ControllerBase", "ApiController"];
const FILTER_METHOD = /^(OnAction|OnResult|Dispose)/;

/** One way to reach an action. */
interface Selector {
  verbs: string[];
  template?: Text;
  at?: Annotation;
}

function templateOf(attribute: Annotation): Text | undefined {
  const own = attribute.name === "IRouteTemplateProvider"
    ? attribute.value.get("Template")
    : attribute.at("template", attribute.name === "AcceptVerbs" ? "Route" : 0);
  return own.texts[0];
}

function verbsOf(attribute: Annotation, cx: Context): string[] {
  return attribute.name === "AcceptVerbs"
    ? verbsIn(cx.value(attribute.positional))
    : [attribute.name.slice("Http".length).toUpperCase()];
}

/** In Web API, an action without a verb has the one that its name starts with, or else POST. */
function verbByName({ name }: Declaration): string {
  return HTTP_VERBS.find((verb) => name.toUpperCase().startsWith(verb)) ?? "POST";
}

/** An attribute with a template is a route of its own. Those without one give their verbs to each `[Route]`. */
function selectorsOf(method: Declaration, defaultVerb: string, cx: Context): Selector[] {
  const verbs = method.inherited(...VERBS).map((at) => ({ verbs: verbsOf(at, cx), template: templateOf(at), at }));
  const bare = verbs.filter(({ template }) => !template);
  const shared = bare.length > 0 ? bare.flatMap((it) => it.verbs) : [defaultVerb];
  const routes = method.inherited(...ROUTES).map((at) => ({
    verbs: at.name === "Route" ? shared : verbsIn(at.value.get("HttpMethods"), shared),
    template: templateOf(at),
    at,
  }));
  const own = verbs.filter(({ template }) => template);
  return [
    ...own,
    ...routes,
    ...routes.length === 0 && (bare.length > 0 || own.length === 0) ? [{ verbs: shared, at: bare[0]?.at }] : [],
  ];
}

function isAction(method: Declaration): boolean {
  return method.has("public") && !method.has("static", "abstract") && !FILTER_METHOD.test(method.name) &&
    method.inherited("NonAction").length === 0;
}

function versionsIn(attributes: Annotation[]): string[] {
  return attributes.flatMap((it) => it.at(0).word?.replace(/\.0$/, "") ?? []);
}

/** The template for each version of the API that an action serves. */
function withVersions(template: Text, type: Declaration, method: Declaration): Text[] {
  const mapped = versionsIn(method.annotated("MapToApiVersion"));
  const versions = mapped.length > 0
    ? mapped
    : versionsIn([...type.inherited("ApiVersion"), ...method.annotated("ApiVersion")]);
  if (versions.length === 0) return [template];
  return versions.map((version) => mapText(template, (piece) => piece.replace(/\{\w+:apiVersion\}/, version)));
}

/** Only ASP.NET Core drops `Async` from the name of an action. */
function valuesOf(type: Declaration, method: Declaration, isWebApi: boolean): RouteValues {
  return {
    area: type.inherited("Area", "RouteArea")[0]?.at(0).word,
    controller: type.name.replace(/Controller$/, ""),
    action: method.annotation("ActionName")?.at(0).word ?? (isWebApi ? method.name : method.name.replace(/Async$/, "")),
  };
}

function addController(type: Declaration, app: Router, cx: Context): void {
  const prefixes = type.inherited(...ROUTES);
  const templates = prefixes.map((it) => templateOf(it) ?? []);
  const isWebApi = type.lineage.some(({ bases }) => bases.some((it) => it.name === "ApiController" && !it.declaration));
  const isApi = isWebApi || type.inherited("ApiController").length > 0;
  const guards = accessAnnotations(...type.lineage);
  for (const method of type.methods.filter(isAction)) {
    const values = valuesOf(type, method, isWebApi);
    const fill = (texts: Text[]) =>
      texts.flatMap((text) => withVersions(withValues(text, values, type.site.file, cx), type, method));
    for (const { verbs, template, at } of selectorsOf(method, isWebApi ? verbByName(method) : "ANY", cx)) {
      // Unlike `Route`, `RoutePrefix` alone makes no action reachable.
      const isConventional = !template && at?.name !== "Route" && prefixes.every(({ name }) => name === "RoutePrefix");
      // A template that starts with `/` or `~/` discards the controller's.
      const isAbsolute = isConventional || /^~?\//.test(wordOf(template?.slice(0, 1) ?? []) ?? "");
      const paths = isConventional
        ? conventionalPaths(method, values, isWebApi, cx)
        : [mapText(template ?? [""], (it) => it.replace(/^~/, ""))];
      const router = isAbsolute || !prefixes[0]
        ? app
        : cx.routes.group(app, fill(templates), { site: prefixes[0].site });
      cx.routes.add(router, {
        verbs,
        paths: fill(paths),
        site: at?.site ?? method.site,
        handler: method,
        guards: [...guards, ...accessAnnotations(method)],
        description: method.annotation("EndpointSummary", "SwaggerOperation")?.at("Summary", 0).word,
        inputs: (names) => inputsOf(method, names, !isApi && (verbs.includes("GET") || verbs.includes("DELETE"))),
      });
    }
  }
}

/** The bases of Ardalis.ApiEndpoints are controllers with one action. */
function isEndpointBase({ path }: Operand): boolean {
  return path.some((name) => name.startsWith("EndpointBase"));
}

/** A controller is a public class that is named, marked or derived as one. */
export function scanControllers(program: Program, cx: Context): void {
  const controllers = new Set([
    ...program.classesNamed("*Controller"),
    ...program.classesAnnotated("ApiController"),
    ...program.classesUsing("EndpointBaseAsync EndpointBaseSync").filter(({ bases }) => bases.some(isEndpointBase)),
    ...program.classesExtending(...BASES),
  ]);
  for (const type of controllers) {
    const isRouted = type.base(...BASES) || type.inherited(...ROUTES).length > 0 ||
      type.methods.some((it) => it.annotation(...VERBS, ...ROUTES));
    if (type.has("abstract", "static", "interface") || !isRouted || type.annotation("NonController")) continue;
    addController(type, cx.routes.router(BRACES, { isApp: true, site: type.site }), cx);
  }
}
