// https://learn.microsoft.com/aspnet/core/mvc/controllers/routing
import { mapText, type Text, wordOf } from "../../ir/text.ts";
import type { Router } from "../../model/facts.ts";
import { accessAnnotations, capitalized, HTTP_VERBS, verbsIn } from "../../model/handlers.ts";
import type { Api, Context, Program } from "../../model/model.ts";
import { BRACES } from "../../model/path_syntax.ts";
import type { Annotation, Declaration } from "../../model/views.ts";
import { inputsOf } from "./inputs.ts";

const ROUTES = ["Route", "RoutePrefix", "IRouteTemplateProvider"];
const VERBS = [...HTTP_VERBS.map((verb) => `Http${capitalized(verb)}`), "AcceptVerbs"];
const BASES = ["Controller", "ControllerBase", "ApiController"];
const FILTER_METHOD = /^(OnAction|OnResult|Dispose)/;

/** A pattern of conventional routing, such as `{controller=Home}/{action=Index}/{id?}`. */
export const conventionalRoute: Api<{ pattern: string; area?: string; project: string }> = {
  create: () => ({ pattern: "", project: "." }),
  methods: {},
};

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

/** An attribute with a template is a route of its own. Those without one give their verbs to each `[Route]`. */
function selectorsOf(method: Declaration, cx: Context): { verbs: string[]; template?: Text; at?: Annotation }[] {
  const verbs = method.inherited(...VERBS).map((at) => ({ verbs: verbsOf(at, cx), template: templateOf(at), at }));
  const bare = verbs.filter(({ template }) => !template);
  const shared = bare.length > 0 ? bare.flatMap((it) => it.verbs) : ["ANY"];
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

/** Fills `[controller]`, `[action]`, `[area]` and the API version. */
function withTokens(template: Text, tokens: Record<string, string | undefined>, versions: string[]): Text[] {
  const fill = (piece: string, version?: string) =>
    piece.replace(
      /(?<!\[)\[(\w+)\]|\{(controller|action)(?:=\w+)?\}/gi,
      (token, a, b) => tokens[(a ?? b).toLowerCase()] ?? token,
    )
      .replace(/\{\w+:apiVersion\}/, (token) => version ?? token).replace(/\[\[|\]\]/g, (it) => it[0]!);
  return (versions.length > 0 ? versions : [undefined]).map((version) =>
    mapText(template, (piece) => fill(piece, version))
  );
}

function conventionalPaths(type: Declaration, method: Declaration, area: string | undefined, cx: Context): Text[] {
  const all = cx.statesOf(conventionalRoute);
  const own = all.filter(({ project }) => project === cx.projectOf(type.site.file));
  const usable = (own.length > 0 ? own : all).filter((it) =>
    /\{controller\b/.test(it.pattern) &&
    (area ? it.area === area || /\{area/.test(it.pattern) : !it.area && !/\{area/.test(it.pattern))
  );
  const takes = (name: string) => method.parameters.some((it) => it.name.toLowerCase() === name.toLowerCase());
  return usable.slice(0, 1).map((
    { pattern },
  ) => [
    pattern.replace(/\{area[^{}]*\}/, area ?? "").replace(/\/\{(\w+)\?\}/g, (part, name) => takes(name) ? part : ""),
  ]);
}

function addController(type: Declaration, app: Router, cx: Context): void {
  const prefixes = type.inherited(...ROUTES);
  const area = type.inherited("Area")[0]?.at(0).word;
  const isApi = type.inherited("ApiController").length > 0;
  const versionsOf = (attributes: Annotation[]) => attributes.flatMap((it) => it.at(0).word?.replace(/\.0$/, "") ?? []);
  const versions = versionsOf(type.inherited("ApiVersion"));
  const templates = prefixes.map((it) => templateOf(it) ?? []);
  const guards = accessAnnotations(...type.lineage);
  for (const method of type.methods.filter(isAction)) {
    const tokens = {
      area,
      controller: type.name.replace(/Controller$/, ""),
      action: method.annotation("ActionName")?.at(0).word ?? method.name.replace(/Async$/, ""),
    };
    const mapped = versionsOf(method.annotated("MapToApiVersion"));
    const fill = (texts: Text[]) =>
      texts.flatMap((text) => withTokens(text, tokens, mapped.length > 0 ? mapped : versions));
    for (const { verbs, template, at } of selectorsOf(method, cx)) {
      // A template that starts with `/` or `~/` discards the controller's.
      const isAbsolute = template !== undefined && /^~?\//.test(wordOf(template.slice(0, 1)) ?? "");
      const paths = template
        ? [mapText(template, (it) => it.replace(/^~/, ""))]
        : prefixes.length > 0
        ? [[""]]
        : conventionalPaths(type, method, area, cx);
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

/** A controller is a public class that is named, marked or derived as one. */
export function scanControllers(program: Program, cx: Context): void {
  const named = program.classesMentioning(/\bclass \w+Controller\b|\[ApiController\b/).filter((type) =>
    /Controller$/.test(type.name) || type.annotation("ApiController")
  );
  for (const type of new Set([...named, ...program.classesExtending(...BASES)])) {
    const isRouted = type.base(...BASES) || type.inherited(...ROUTES).length > 0 ||
      type.methods.some((it) => it.annotation(...VERBS, ...ROUTES));
    if (type.has("abstract", "static", "interface") || !isRouted || type.annotation("NonController")) continue;
    addController(type, cx.routes.router(BRACES, { isApp: true, site: type.site }), cx);
  }
}
