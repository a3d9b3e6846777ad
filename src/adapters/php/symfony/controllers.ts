// https://symfony.com/doc/current/routing.html#creating-routes-as-attributes
import type { Context, Program } from "../../../code/adapter/adapter.ts";
import type { Inputs } from "../../../code/adapter/contract.ts";
import type { Router } from "../../../code/adapter/facts.ts";
import type { Annotation, Declaration, Operand } from "../../../code/adapter/views.ts";
import type { Text } from "../../../code/ir/text.ts";
import { accessAnnotations, capitalized, HTTP_VERBS, typeName, verbsIn } from "../../shared/handlers.ts";
import { concatenating, STRICT_BRACES } from "../../shared/path_syntax.ts";
import { SYMFONY_CONTRACT } from "./contract.ts";
import { withParameters } from "./parameters.ts";

/** A class's path and a method's are put together as they are. */
const SYNTAX = concatenating(STRICT_BRACES);
/** FOSRestBundle adds an attribute for each verb. */
const MAPPINGS = ["Route", ...HTTP_VERBS.map(capitalized)];

/** The classes that use `Route`, a class of the project's that extends it, or one of FOSRestBundle's. */
export function controllersIn(program: Program): Declaration[] {
  const own = program.classesExtending("Route").map(({ name }) => name);
  const verbs = HTTP_VERBS.map((verb) => `Annotations::${capitalized(verb)}`);
  return program.classesUsing(["Route", ...own, ...verbs].join(" "));
}

/** swagger-php and API Platform have attributes that are named after verbs too. */
function isMapping({ name, path }: Annotation): boolean {
  return name === "Route" || !/^(OpenApi|Swagger|ApiPlatform)$/.test(path[0] ?? "");
}

/** A path may be given for each locale. */
export function localized(path: Operand): Text[] {
  if (path.kind === "absent") return [[""]];
  return path.kind === "object" ? path.entries.flatMap(([, it]) => it.texts) : path.texts;
}

export function inputsOf(method: Declaration | undefined): Inputs {
  const body = method?.parameters.find((it) => it.annotation("MapRequestPayload"));
  return { body: body && typeName(body.type) };
}

function servesProduction(mapping: Annotation | undefined): boolean {
  const environments = mapping?.at("env").words ?? [];
  return environments.length === 0 || environments.includes("prod");
}

/** A method accepts the verbs of its class as well as its own. */
function verbsOf(mapping: Annotation, shared: Annotation | undefined): string[] {
  const own = mapping.name === "Route" ? verbsIn(mapping.at("methods")) : [mapping.name.toUpperCase()];
  const verbs = new Set([...shared ? verbsIn(shared.at("methods")) : [], ...own]);
  return verbs.size > 0 ? [...verbs] : ["ANY"];
}

/** With the routing component alone, a project loads its controllers itself, under any prefix. */
function hasOwnLoader({ site }: Declaration, cx: Context): boolean {
  const has = (name: RegExp) => cx.dependency(cx.projectOf(site.file), name) !== undefined;
  return has(/^symfony\/routing$/) && !has(/^symfony\/(symfony|[\w-]+-bundle)$/);
}

/** Adds a class's routes below the import that names it, if any does. */
export function addController(type: Declaration, imported: Router | undefined, cx: Context): void {
  const pathsOf = (mapping: Annotation) => withParameters(localized(mapping.at("path", 0)), type.site.file, cx);
  const mappings = type.methods.flatMap((method) =>
    method.annotated(...MAPPINGS).filter(isMapping).map((mapping) => ({ method, mapping }))
  );
  // On a class with only `__invoke`, the class's routes are that method's.
  const invoked = mappings.length === 0 ? type.member("__invoke") : undefined;
  const shared = invoked ? undefined : type.annotation("Route");
  const site = shared?.site ?? type.site;
  const router = cx.routes.router(SYNTAX, {
    isApp: !imported && !hasOwnLoader(type, cx),
    site,
    prefixes: shared ? pathsOf(shared) : [[""]],
  });
  if (imported) cx.routes.mount(imported, [[""]], router, { site });
  const all = invoked ? type.annotated("Route").map((mapping) => ({ method: invoked, mapping })) : mappings;
  for (const { method, mapping } of all) {
    if (![mapping, shared].every(servesProduction)) {
      cx.dismiss(mapping.site, "it is not served in production");
      continue;
    }
    cx.routes.add(router, {
      ...SYMFONY_CONTRACT,
      verbs: verbsOf(mapping, shared),
      paths: pathsOf(mapping),
      site: mapping.site,
      handler: method,
      guards: accessAnnotations(type, method),
      inputs: () => inputsOf(method),
    });
  }
}
