// https://learn.microsoft.com/aspnet/core/mvc/controllers/routing
import type { Context, Program } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Annotation, Declaration, Operand } from "../../code/adapter/views.ts";
import { joinText, mapText, type Text, wordOf } from "../../code/ir/text.ts";
import { accessAnnotations, capitalized, HTTP_VERBS, verbsIn } from "../shared/handlers.ts";
import { once } from "../shared/remembered.ts";
import { conventionalPaths, type RouteValues, withDefaultsOptional, withValues } from "./conventions.ts";
import { mountOnGroups, optionsFor } from "./hosts.ts";
import { contractOf, inputsOf } from "./inputs.ts";
import { controllerGroup, settingsNamed, type SharedPrefix, sharedPrefixes } from "./mvc_options.ts";
import { TEMPLATES } from "./templates.ts";
import { forVersions, hasVersion, versionIn } from "./versions.ts";

const ROUTES = ["Route", "RoutePrefix", "IRouteTemplateProvider"];
export const VERB_ATTRIBUTES = HTTP_VERBS.map((verb) => `Http${capitalized(verb)}`);
const VERBS = [...VERB_ATTRIBUTES, "AcceptVerbs"];
const BASES = [
  "Controller",
  "ControllerBase",
  "ApiController",
  "AbpController",
  "AbpControllerBase",
  "ODataController",
];
const FILTER_METHOD = /^(OnAction|OnResult|Dispose)/;
/** A namespace is taken to be named like its folder. */
const NAMESPACE_VERSION = /(?:^|\/)[vV](\d{1,3}(?:_\d{1,3})?)\//;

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

/** `[HttpGet]` gives `GET`. */
export function verbOfAttribute({ name }: Annotation): string {
  return name.slice("Http".length).toUpperCase();
}

function verbsOf(attribute: Annotation, cx: Context): string[] {
  return attribute.name === "AcceptVerbs" ? verbsIn(cx.value(attribute.positional)) : [verbOfAttribute(attribute)];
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
  const hasPlainRoute = routes.length === 0 && (bare.length > 0 || own.length === 0);
  return [...own, ...routes, ...hasPlainRoute ? [{ verbs: shared, at: bare[0]?.at }] : []];
}

function isAction(method: Declaration): boolean {
  return method.has("public") && !method.has("static", "abstract") && !FILTER_METHOD.test(method.name) &&
    method.inherited("NonAction").length === 0;
}

function optionOf(name: string, { site }: Declaration, cx: Context): Operand | undefined {
  return optionsFor(site.file, settingsNamed(name, cx), cx)[0]?.value;
}

/** The version of a controller that names none, where the application's own documents spell versions out. */
function defaultVersions(type: Declaration, cx: Context): string[] {
  if (!optionOf("SubstituteApiVersionInUrl", type, cx)?.flag || type.inherited("ApiVersionNeutral").length > 0) {
    return [];
  }
  const made = optionOf("DefaultApiVersion", type, cx)?.chain[0];
  return made ? versionIn(made) : ["1"];
}

/** The version that a convention reads from a namespace such as `Shop.V1_1`. */
function versionsByNamespace({ site }: Declaration, cx: Context): string[] {
  const named = isByNamespace(cx) ? NAMESPACE_VERSION.exec(site.file)?.[1] : undefined;
  return named ? [named.replace("_", ".").replace(/\.0$/, "")] : [];
}

const isByNamespace = once((cx) => cx.programIn(".").filesUsing("VersionByNamespaceConvention").length > 0);

/** The template for each version of the API that an action serves. */
function withVersions(template: Text, type: Declaration, method: Declaration, cx: Context): Text[] {
  const mapped = method.annotated("MapToApiVersion");
  const marks = mapped.length > 0 ? mapped : [...type.inherited("ApiVersion"), ...method.annotated("ApiVersion")];
  if (!hasVersion(template)) return [template];
  const named = marks.length > 0 ? marks.flatMap(versionIn) : versionsByNamespace(type, cx);
  return forVersions(template, marks.length + named.length > 0 ? named : defaultVersions(type, cx));
}

/** Only ASP.NET Core drops `Async` from the name of an action, unless it is told not to. */
function valuesOf(type: Declaration, method: Declaration, isWebApi: boolean, cx: Context): RouteValues {
  const keepsAsync = isWebApi || optionOf("SuppressAsyncSuffixInActionNames", type, cx)?.flag === false;
  return {
    area: type.inherited("Area", "RouteArea")[0]?.at(0).word,
    controller: type.name.replace(/Controller$/, ""),
    action: method.annotation("ActionName")?.at(0).word ??
      (keepsAsync ? method.name : method.name.replace(/Async$/, "")),
  };
}

/** A template that starts with `/` or `~/` discards those before it. */
function isRooted(template: Text | undefined): boolean {
  return /^~?\//.test(wordOf(template?.slice(0, 1) ?? []) ?? "");
}

function withoutTilde(template: Text): Text {
  return mapText(template, (it) => it.replace(/^~/, ""));
}

/** A controller's templates, below the prefix of a convention. */
function templatesOf(attributes: Annotation[], shared: SharedPrefix | undefined): Text[] {
  const own = attributes.map((it) => templateOf(it) ?? []);
  if (!shared) return own.map(withoutTilde);
  return (own.length > 0 ? own : [[]]).map((it) =>
    isRooted(it) ? withoutTilde(it) : joinText(shared.template, "/", it)
  );
}

function addController(type: Declaration, app: Router, shared: SharedPrefix | undefined, cx: Context): void {
  const prefixes = type.inherited(...ROUTES);
  const templates = templatesOf(prefixes, shared);
  const isWebApi = type.lineage.some(({ bases }) => bases.some((it) => it.name === "ApiController" && !it.declaration));
  const isApi = isWebApi || type.inherited("ApiController").length > 0;
  const guards = accessAnnotations(...type.lineage);
  if (prefixes.length === 0 && type.base("ODataController")) {
    cx.gap("routes in a library", "The routes that OData's conventions give this controller are not listed", type.site);
  }
  const others = type.methods.filter((it) => !it.has("public") || it.has("static"));
  for (const { site } of others) cx.dismiss(site, "only a public method of an object is an action");
  const actions = type.methods.filter(isAction);
  let isReached = actions.length === 0 || /Base/.test(type.name) || !!type.base("ODataController");
  for (const method of actions) {
    const values = valuesOf(type, method, isWebApi, cx);
    const fill = (texts: Text[]) =>
      texts.flatMap((text) => withVersions(withValues(text, values, type.site.file, cx), type, method, cx));
    for (const { verbs, template, at } of selectorsOf(method, isWebApi ? verbByName(method) : "ANY", cx)) {
      // Unlike `Route`, `RoutePrefix` alone makes no action reachable.
      const isConventional = !template && at?.name !== "Route" && prefixes.every(({ name }) => name === "RoutePrefix");
      const paths = isConventional ? conventionalPaths(method, values, isWebApi, cx) : [withoutTilde(template ?? [""])];
      const router = isConventional || isRooted(template) || templates.length === 0
        ? app
        : cx.routes.group(app, fill(templates), { site: (prefixes[0] ?? shared)!.site });
      const bindsObjects = !isApi && (verbs.includes("GET") || verbs.includes("DELETE"));
      isReached ||= paths.length > 0;
      cx.routes.add(router, {
        verbs,
        paths: fill(paths).map(withDefaultsOptional),
        site: at?.site ?? method.site,
        handler: method,
        guards: [...guards, ...accessAnnotations(method)],
        description: method.annotation("EndpointSummary", "SwaggerOperation")?.at("Summary", 0).word,
        ...contractOf(method, "controllers", !isApi),
        inputs: (names) => inputsOf(method, names, bindsObjects, "controllers", cx),
      });
    }
  }
  if (!isReached) cx.gap("unread routes", "No route was found that leads to this controller's actions", type.site);
}

/** The bases of Ardalis.ApiEndpoints are controllers with one action. */
function isEndpointBase({ path }: Operand): boolean {
  return path.some((name) => name.startsWith("EndpointBase"));
}

/** Whether a class is more than named like a controller. */
function servesRequests(type: Declaration): boolean {
  const isMarked = type.base(...BASES) || type.inherited(...ROUTES, "Controller").length > 0;
  return !!isMarked ||
    type.methods.some((it) => it.annotation(...VERBS, ...ROUTES) || (it.has("public") && it.uses("IActionResult")));
}

/** Why the framework passes over a class. Another part of a partial one may make it public. */
function whyNoController(type: Declaration, hasOwnDiscovery: () => boolean): string | undefined {
  if (type.annotation("NonController")) return "its class is marked as no controller";
  if (type.typeParameters.length > 0) return "a generic class is no controller";
  if (!type.has("public", "partial") && !hasOwnDiscovery()) return "only a public class is a controller";
}

/** The application, or the groups on which it maps its controllers. */
function routerFor({ site }: Declaration, cx: Context): Router {
  const router = cx.routes.router(TEMPLATES, { isApp: true, site });
  mountOnGroups(router, site, controllerGroup, cx);
  return router;
}

/** A controller is a public class that is named, marked or derived as one. */
export function scanControllers(program: Program, cx: Context): void {
  const controllers = new Set([
    ...program.classesNamed("*Controller"),
    ...program.classesAnnotated("ApiController", "Controller"),
    ...program.classesUsing("EndpointBaseAsync EndpointBaseSync").filter(({ bases }) => bases.some(isEndpointBase)),
    ...program.classesExtending(...BASES),
  ]);
  const prefixes = controllers.size > 0 ? sharedPrefixes(cx) : [];
  const hasOwnDiscovery = () =>
    cx.programIn(".").filesUsing("ControllerFeatureProvider ControllerFeature FeatureProviders").length > 0;
  for (const type of controllers) {
    if (type.has("abstract", "static", "interface") || !servesRequests(type)) continue;
    if (type.typeParameters.length > 0 && hasOwnDiscovery()) {
      const message = `The controllers that are made from ${type.name} at run time are not listed`;
      cx.gap("computed routes", message, type.site);
    }
    const reason = whyNoController(type, hasOwnDiscovery);
    if (!reason) addController(type, routerFor(type, cx), optionsFor(type.site.file, prefixes, cx)[0], cx);
    else for (const { site } of [type, ...type.methods]) cx.dismiss(site, reason);
  }
}
