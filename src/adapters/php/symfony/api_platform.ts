// https://api-platform.com/docs/core/operations/
import type { Context, Program } from "../../../code/adapter/adapter.ts";
import type { Router } from "../../../code/adapter/facts.ts";
import type { Args, Declaration, Operand } from "../../../code/adapter/views.ts";
import { joinText, mapText, type Text } from "../../../code/ir/text.ts";
import { joinPath } from "../../../folder/paths.ts";
import { kebabCase, plural, snakeCase } from "../../../formats/inflection.ts";

const OPERATIONS = ["Get", "GetCollection", "Post", "Put", "Patch", "Delete", "HttpOperation"];
const DEFAULT_OPERATIONS = ["Get", "GetCollection", "Post", "Patch", "Delete"];

/** An operation that is left to the defaults has no arguments. */
interface Operation {
  name: string;
  args?: Args;
}

/** Other libraries have attributes that are named after verbs too. */
export function resourcesIn(program: Program): Declaration[] {
  const isOwn = ({ name, path }: Args) => name === "ApiResource" || path[0] === "ApiPlatform";
  const names = ["ApiResource", ...OPERATIONS];
  return program.classesAnnotated(...names).filter((type) => type.annotated(...names).some(isOwn));
}

function operationsOf(type: Declaration, resource: Args | undefined): Operation[] {
  const listed = resource?.at("operations");
  const given = [
    ...listed?.items.map(({ name, call }) => ({ name, args: call })) ?? [],
    ...type.annotated(...OPERATIONS).map((args) => ({ name: args.name, args })),
  ];
  const defaults = type.has("enum") ? ["Get", "GetCollection"] : DEFAULT_OPERATIONS;
  return listed?.exists || given.length > 0 ? given : defaults.map((name) => ({ name }));
}

function identifierOf({ fields }: Declaration): string {
  const marked = fields.find((it) => it.annotation("ApiProperty")?.at("identifier").flag);
  return (marked ?? fields.find((it) => it.annotation("Id")))?.name ?? "id";
}

/** Adds the operations of a class, each under its `uriTemplate` or under the plural of the class's name. */
export function addResource(type: Declaration, router: Router, cx: Context): void {
  const settings = cx.data(joinPath(cx.projectOf(type.site.file), "config/packages/api_platform.yaml")).get(
    "api_platform",
  );
  const spell = settings.get("path_segment_name_generator").text?.endsWith("dash") ? kebabCase : snakeCase;
  const resources = type.annotated("ApiResource");
  if (resources.some((it) => it.at("collectionOperations", "itemOperations").exists)) {
    return cx.gap("unread routes", "Operations in the notation of API Platform 2 have no adapter", type.site);
  }
  for (const resource of resources.length > 0 ? resources : [undefined]) {
    for (const { name, args } of operationsOf(type, resource)) {
      const option = (key: string, position?: number): Operand | undefined =>
        [args, resource].map((it) => it?.at(key, position ?? key)).find((it) => it?.exists);
      const isCollection = name === "GetCollection" || name === "Post";
      const segment = plural(spell(option("shortName")?.word ?? type.name));
      const conventional: Text = [isCollection ? segment : `${segment}/{${identifierOf(type)}}`];
      const template = option("uriTemplate", name === "HttpOperation" ? 1 : 0)?.texts[0] ?? conventional;
      const prefix = option("routePrefix")?.texts[0] ?? settings.get("defaults", "route_prefix").text ?? "";
      const verb = option("method")?.word ?? /Post|Put|Patch|Delete/.exec(name)?.[0] ?? "GET";
      // A named route is declared elsewhere.
      if (option("routeName")) continue;
      cx.routes.add(router, {
        verbs: [verb.toUpperCase()],
        paths: [mapText(joinText(prefix, "/", template), (piece) => piece.replace(/\{\._format\}|\.\{_format\}/, ""))],
        site: args?.site ?? resource!.site,
        handler: (option("controller") ?? option(/^get/i.test(verb) ? "provider" : "processor"))?.declaration ??
          type.name,
        guards: option("security") ? ["security"] : [],
        inputs: () => ({ body: /^P/i.test(verb) ? option("input")?.name || type.name : undefined }),
      });
    }
  }
}
