// https://learn.microsoft.com/aspnet/core/mvc/controllers/routing#conventional-routing
import { type Api, type Context, rule } from "../../code/adapter/adapter.ts";
import type { Call, Declaration } from "../../code/adapter/views.ts";
import { HOLE, mapText, type Text, wordOf } from "../../code/ir/text.ts";
import { kebabCase, snakeCase } from "../../formats/inflection.ts";
import { type HostOption, optionsFor } from "./hosts.ts";

const DEFAULT_PATTERN = "{controller=Home}/{action=Index}/{id?}";
/** In MVC 5, the routes that an area registers lead only to its own controllers. */
const AREA_FOLDER = /^(?:[^/]{1,200}\/){0,20}Areas\/[^/]{1,200}\//;
const TOKEN = /(?<!\[)\[(\w+)\]|\{(controller|action|area)(?::(\w+))?(?:=\w+)?\??\}/gi;

/** The names that select an action. */
export interface RouteValues {
  area?: string;
  controller: string;
  action: string;
}

/** A pattern such as `{controller=Home}/{action=Index}/{id?}`. */
interface Convention extends HostOption {
  pattern: Text;
  /** The values that the route gives where its pattern has no parameter for them. */
  fixed: Partial<RouteValues>;
  /** The parameters that may be left out because they have a default. */
  defaulted: string[];
  isWebApi: boolean;
}

const convention: Api<Convention> = {
  create: () => ({ pattern: [], fixed: {}, defaulted: [], isWebApi: false, file: "" }),
  methods: {},
};

function addConvention(call: Call, cx: Context): void {
  const position = call.name === "MapAreaControllerRoute" ? 2 : 1;
  const given = call.at("pattern", "template", "routeTemplate", "url", position);
  const defaults = call.at("defaults", position + 1);
  const [area, controller, action] = ["area", "controller", "action"].map((key) => defaults.get(key).word);
  cx.handle(convention, {
    pattern: given.exists ? given.texts[0] ?? HOLE : [DEFAULT_PATTERN],
    fixed: { area: position === 2 ? call.at("areaName", 1).word : area, controller, action },
    defaulted: defaults.entries.map(([key]) => key),
    isWebApi: call.name === "MapHttpRoute",
    file: cx.file,
  });
}

export const conventionalRoute = rule(
  /./,
  "MapControllerRoute MapAreaControllerRoute MapDefaultControllerRoute MapRoute MapHttpRoute UseMvcWithDefaultRoute",
  addConvention,
);

function hasParameter({ pattern }: Convention, key: string): boolean {
  return pattern.some((part) => typeof part === "string" && part.includes(`{${key}`));
}

/** Web API picks an action by the verb, so its patterns need not name one. */
function leadsTo(route: Convention, values: RouteValues): boolean {
  return (["area", "controller", "action"] as const).every((key) => {
    if (hasParameter(route, key)) return values[key] !== undefined;
    if (key === "action" && route.isWebApi && !route.fixed.action) return true;
    return (route.fixed[key] || undefined)?.toLowerCase() === values[key]?.toLowerCase();
  });
}

/** The patterns of an action without a route of its own: those dedicated to it, and the general ones. */
export function conventionalPaths(method: Declaration, values: RouteValues, isWebApi: boolean, cx: Context): Text[] {
  const all = cx.statesOf(convention).filter((it) => it.isWebApi === isWebApi);
  const usable = optionsFor(method.owner!.site.file, all, cx).filter((it) =>
    leadsTo(it, values) && method.owner!.site.file.startsWith(AREA_FOLDER.exec(it.file)?.[0] ?? "")
  );
  const general = usable.filter((it) => hasParameter(it, "controller"));
  const dedicated = usable.filter((it) => !general.includes(it));
  const takes = (name: string) => method.parameters.some((it) => it.name.toLowerCase() === name.toLowerCase());
  const forAction = ({ pattern, defaulted }: Convention) =>
    mapText(pattern, (piece) =>
      piece.replace(/\/\{(\w+)(\??)\}/g, (part, name, mark) => {
        if (Object.hasOwn(values, name) || !(mark || defaulted.includes(name))) return part;
        return !takes(name) ? "" : isWebApi ? part : `/{${name}?}`;
      }));
  const known = general.filter(({ pattern }) => wordOf(pattern));
  const chosen = known.length > 0 ? known : general.slice(0, 1);
  return [...dedicated.map(({ pattern }) => pattern), ...chosen.map(forAction)];
}

/** The parameters at the end of a template may be left out where they have a default. */
export function withDefaultsOptional(template: Text): Text {
  const last = template.at(-1);
  if (typeof last !== "string" || !last.includes("=")) return template;
  const segments = last.split("/");
  const firstOptional = segments.findLastIndex((it) => !/^\{[\w:()]+(=[^{}]*|\?)\}$/.test(it)) + 1;
  const marked = segments.map((it, index) => index < firstOptional ? it : it.replace(/=.*/, "?}"));
  return [...template.slice(0, -1), marked.join("/")];
}

const transformer: Api<HostOption & { name: string }> = { create: () => ({ name: "", file: "" }), methods: {} };

/** A transformer's code is a regular expression, so its name has to say what it does. */
function spellingOf(name: string): ((word: string) => string) | undefined {
  if (/slug|kebab|hyphen|dash|spinal/i.test(name)) return kebabCase;
  return /snake/i.test(name) ? snakeCase : /lower/i.test(name) ? (word) => word.toLowerCase() : undefined;
}

export const tokenTransformer = rule(/./, "RouteTokenTransformerConvention", (call, cx) => {
  const { name } = call.at(0);
  if (!spellingOf(name)) cx.gap("prefix", "How this transformer spells the names in paths is not known", call.site);
  return cx.handle(transformer, { name, file: cx.file });
});

/** Fills `[controller]`, `[action]` and `[area]`, and the parameters of those names. */
export function withValues(template: Text, values: RouteValues, file: string, cx: Context): Text {
  const ofTokens = optionsFor(file, cx.statesOf(transformer), cx)[0]?.name ?? "";
  const fill = (whole: string, token?: string, parameter?: string, ofParameter = "") => {
    const value = new Map(Object.entries(values)).get((token ?? parameter!).toLowerCase());
    return value ? spellingOf(token ? ofTokens : ofParameter)?.(value) ?? value : whole;
  };
  return mapText(template, (piece) => piece.replace(TOKEN, fill).replace(/\[\[|\]\]/g, (it) => it[0]!));
}
