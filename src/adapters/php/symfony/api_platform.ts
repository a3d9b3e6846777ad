// https://api-platform.com/docs/core/operations/
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Router } from "../../../code/adapter/facts.ts";
import type { Declaration, Operand } from "../../../code/adapter/views.ts";
import { joinText, mapText, type Text } from "../../../code/ir/text.ts";
import { joinPath } from "../../../folder/paths.ts";
import { kebabCase, plural, snakeCase } from "../../../formats/inflection.ts";
import { operationContract } from "./api_contract.ts";
import type { ApiResource, Operation } from "./api_resources.ts";

const PACKAGES = /^api-platform\/(core|symfony|laravel|api-pack)$/;

/** Version 4 took `Put` out of the defaults. */
function defaultOperations({ type, site }: ApiResource, cx: Context): Operation[] {
  const isOld = /^\D{0,3}[23]\b/.test(cx.dependency(cx.projectOf(site.file), PACKAGES) ?? "");
  const writing = type?.has("enum") ? [] : ["Post", "Patch", "Delete", ...isOld ? ["Put"] : []];
  return ["Get", "GetCollection", ...writing].map((name) => ({ name, options: cx.value(new Map()), site }));
}

function identifierOf(type: Declaration | undefined): string {
  const marked = type?.fields.find((it) => it.annotation("ApiProperty")?.at("identifier").flag);
  return (marked ?? type?.fields.find((it) => it.annotation("Id")))?.name ?? "id";
}

/** Adds the operations of a resource, each under its `uriTemplate` or under the plural of the class's name. */
export function addResource(resource: ApiResource, router: Router, cx: Context): void {
  const { type, name: className } = resource;
  const settings = cx.data(joinPath(cx.projectOf(resource.site.file), "config/packages/api_platform.yaml"))
    .get("api_platform");
  const spell = settings.get("path_segment_name_generator").text?.endsWith("dash") ? kebabCase : snakeCase;
  for (const { name, options, site } of resource.operations ?? defaultOperations(resource, cx)) {
    const option = (...keys: string[]): Operand | undefined =>
      [options, resource.options].flatMap((it) => keys.map((key) => it.get(key))).find(({ exists }) => exists);
    // A named route is declared elsewhere.
    if (name === "NotExposed" || option("routeName", "route_name")) continue;
    const isCollection = name === "GetCollection" || name === "Post";
    const segment = plural(spell(option("shortName")?.word ?? className));
    const conventional: Text = [isCollection ? segment : `${segment}/{${identifierOf(type)}}`];
    const template = option("uriTemplate", "path")?.texts[0] ?? conventional;
    const prefix = option("routePrefix")?.texts[0] ?? settings.get("defaults", "route_prefix").text ?? "";
    const verb = option("method")?.word ?? /Post|Put|Patch|Delete/.exec(name)?.[0] ?? "GET";
    const isListing = name === "GetCollection" && verb.toUpperCase() === "GET";
    cx.routes.add(router, {
      ...operationContract({ type, verb: verb.toUpperCase(), isCollection: isListing, option, settings }),
      verbs: [verb.toUpperCase()],
      paths: [mapText(joinText(prefix, "/", template), (piece) => piece.replace(/\{\._format\}|\.\{_format\}/, ""))],
      site,
      handler: (option("controller") ?? option(/^get/i.test(verb) ? "provider" : "processor"))?.declaration ??
        className,
      guards: option("security") ? ["security"] : [],
      inputs: () => ({ body: /^P/i.test(verb) ? option("input")?.name || className : undefined }),
    });
  }
}
