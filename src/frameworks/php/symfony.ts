import type { Data } from "../../formats/data.ts";
import { folderOf, isInside, joinPath } from "../../fs/paths.ts";
import type { Evidence, Parameter } from "../../inventory/types.ts";
import type { Text } from "../../ir/text.ts";
import type { Inputs, Router } from "../../model/facts.ts";
import { accessAnnotations, capitalized, HTTP_VERBS, inputsRead, typeName, verbsIn } from "../../model/handlers.ts";
import type { Context, Model, Program } from "../../model/model.ts";
import { BRACES, concatenating } from "../../model/path_syntax.ts";
import type { Annotation, Declaration } from "../../model/views.ts";

const SYNTAX = concatenating(BRACES);
/** FOSRestBundle adds an attribute for each verb. */
const MAPPINGS = ["Route", ...HTTP_VERBS.map(capitalized)];
const MAX_IMPORT_DEPTH = 6;

/** A folder or a file of controllers that a routing file imports. */
interface Import {
  resource: string;
  router: Router;
}

function pathsOf(mapping: Annotation | undefined): Text[] {
  const given = mapping?.at("path", 0);
  // A path may be given for each locale.
  return given?.kind === "object"
    ? given.entries.flatMap(([, it]) => it.texts)
    : mapping?.prefixes("path", 0) ?? [[""]];
}

function inputsOf(method: Declaration | undefined): Inputs {
  const sources = method?.parameters ?? [];
  const toParameter = (source: Declaration, name = source.name): Parameter => (
    { name, in: "query", type: typeName(source.type), required: !source.value.exists && !source.type.isNullable }
  );
  const parameters = sources.flatMap((source, position) => {
    if (source.annotation("MapQueryString")) return source.type.declaration?.fields.map((it) => toParameter(it)) ?? [];
    const mapped = source.annotation("MapQueryParameter");
    if (mapped) return toParameter(source, mapped.at("name", 0).word);
    const shape = {
      traced: [position],
      query: /^query(\.get(Int|Boolean|String|Alpha|Alnum|Digits|Enum))?$/,
      header: /^headers$/,
    };
    return source.type.name === "Request" ? inputsRead(method, shape).parameters ?? [] : [];
  });
  const body = sources.find((it) => it.annotation("MapRequestPayload"));
  return { parameters, body: body && typeName(body.type) };
}

function addController(type: Declaration, parent: Router, cx: Context): void {
  const shared = type.annotation("Route");
  const group = cx.routes.group(parent, pathsOf(shared), { site: shared?.site ?? type.site });
  const mappings = type.methods.flatMap((method) =>
    method.annotated(...MAPPINGS).map((mapping) => ({ method, mapping, router: group }))
  );
  const invoked = type.member("__invoke");
  // On a class with only `__invoke`, the class's routes are that method's.
  const all = mappings.length === 0 && invoked
    ? type.annotated("Route").map((mapping) => ({ method: invoked, mapping, router: parent }))
    : mappings;
  for (const { method, mapping, router } of all) {
    const verbs = mapping.name === "Route"
      ? verbsIn(mapping.at("methods"), shared ? verbsIn(shared.at("methods"), ["ANY"]) : ["ANY"])
      : [mapping.name.toUpperCase()];
    cx.routes.add(router, {
      verbs,
      paths: pathsOf(mapping),
      site: mapping.site,
      handler: method,
      guards: accessAnnotations(type, method),
      inputs: () => inputsOf(method),
    });
  }
}

/** Adds the routes of a YAML file, and gives its imports of controllers. */
function readRouting(file: string, parent: Router, cx: Context, depth = 0): Import[] {
  const textsOf = (data: Data): Text[] =>
    data.exists ? [...data.texts, ...data.entries.flatMap(([, it]) => it.texts)].map((it) => [it]) : [[""]];
  return cx.data(file).entries.filter(([name]) => !name.startsWith("when@")).flatMap(([, entry]) => {
    const site: Evidence = { file, line: entry.line };
    if (entry.get("path").exists) {
      const [name = "", action = "__invoke"] =
        (entry.get("controller").text ?? entry.get("defaults", "_controller").text)?.split("::") ?? [];
      const handler = cx.import(name, file).declaration?.member(action);
      const verbs = verbsIn(cx.value(entry.get("methods").texts.join("|")), ["ANY"]);
      cx.routes.add(parent, {
        verbs,
        paths: textsOf(entry.get("path")),
        site,
        handler: handler ?? (name.split("\\").at(-1) || undefined),
        inputs: () => inputsOf(handler),
      });
    }
    const written = entry.get("resource").text ?? entry.get("resource", "path").text;
    if (!written || written.startsWith("@") || depth > MAX_IMPORT_DEPTH) return [];
    const resource = written === "routing.controllers"
      ? cx.projectOf(file)
      : joinPath(folderOf(file), written.replace(/\/[^/]*\*.*/, ""));
    const router = cx.routes.group(parent, textsOf(entry.get("prefix")), { site });
    return /\.ya?ml$/.test(resource) ? readRouting(resource, router, cx, depth + 1) : { resource, router };
  });
}

function scan(program: Program, cx: Context): void {
  const imports = program.projects.flatMap((project) =>
    cx.files(project, "{config/routes,config/routes/*,app/config/routing}.{yaml,yml}")
      .flatMap((file) => readRouting(file, cx.routes.router(SYNTAX, { isApp: true, site: { file, line: 1 } }), cx))
  ).sort((a, b) => b.resource.length - a.resource.length);
  for (const type of program.classesMentioning(/(#\[|@)(\w+\\)*(Route|Get|Post|Put|Patch|Delete)\(/)) {
    if (type.has("abstract") || type.annotation("ApiResource", "Entity")) continue;
    // Of several imports of one controller, the most specific has the last word.
    const imported = imports.find(({ resource }) => isInside(type.site.file, resource));
    addController(type, imported?.router ?? cx.routes.router(SYNTAX, { isApp: true, site: type.site }), cx);
  }
}

export const symfony: Model = {
  name: "Symfony",
  docs: "https://symfony.com/doc/current/routing.html",
  finds: ["endpoints"],
  packages: /^symfony\/(framework-bundle|symfony)$/,
  imports: /Symfony\\Component\\Routing\\(Attribute|Annotation)/,
  scan,
};
