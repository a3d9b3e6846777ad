import type { Adapter, Context } from "../../code/adapter/adapter.ts";
import type { Inputs } from "../../code/adapter/contract.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Declaration } from "../../code/adapter/views.ts";
import { mapText, type Text } from "../../code/ir/text.ts";
import { kebabCase } from "../../formats/inflection.ts";
import type { Parameter } from "../../inventory/types.ts";
import { capitalized, HTTP_VERBS, typeName } from "../shared/handlers.ts";
import { describe, implementations, isSimple, parametersOf, textsOf, toParameter } from "./annotated.ts";
import { reportGeneratedBase, reportGeneratedHeirs } from "./generated.ts";
import { applicationFor, settingsOf } from "./modules.ts";

const MAPPINGS = [...HTTP_VERBS.map(capitalized), "Trace", "CustomHttpMethod"];
const PLACES: Record<string, Parameter["in"]> = { QueryValue: "query", Header: "header", PathVariable: "path" };
const CONTEXT_PATH = [["micronaut.server.context-path"]];

/** A simple argument without an annotation comes from the path, else from the query where `isQuery` says so. */
function parameterFrom(source: Declaration, pathNames: string[], isQuery: (name: string) => boolean): Parameter | [] {
  const annotation = source.annotation(...Object.keys(PLACES));
  if (annotation) {
    const required = annotation.at("defaultValue").exists ? false : undefined;
    const parameter = toParameter(source, PLACES[annotation.name]!, annotation, required);
    const isNamedByVariable = annotation.name === "Header" && !annotation.at("name", "value", 0).exists;
    return isNamedByVariable ? { ...parameter, name: kebabCase(source.name) } : parameter;
  }
  if (pathNames.includes(source.name)) return toParameter(source, "path");
  const isBoundElsewhere = source.annotation("CookieValue", "RequestAttribute", "Body", "Part");
  return isQuery(source.name) && isSimple(source.type) && !isBoundElsewhere ? toParameter(source, "query") : [];
}

function inputsOf(method: Declaration, pathNames: string[], isQuery: (name: string) => boolean): Inputs {
  const sources = parametersOf(method);
  const body = sources.find((it) => it.annotation("Body"));
  const parameters = sources.flatMap((it) => it.annotation("RequestBean") ? it.type.declaration?.fields ?? [] : it)
    .flatMap((source) => parameterFrom(source, pathNames, isQuery));
  return { parameters, body: body && typeName(body.type) };
}

/** `{.ext}` matches a dot and an extension, or nothing. */
function withOptionalExtension(path: Text): Text[] {
  if (!path.join("").includes("{.")) return [path];
  return ["", ".{$1}"].map((form) => mapText(path, (it) => it.replace(/\{\.(\w+)\}/, form)));
}

function addController(app: Router, type: Declaration, cx: Context): void {
  const [controller] = type.inherited("Controller");
  const group = cx.routes.group(app, textsOf(controller), { site: controller!.site });
  const mapped = type.methods.flatMap((method) =>
    method.inherited(...MAPPINGS).map((mapping) => ({ method, mapping }))
  );
  for (const { method, mapping } of mapped) {
    const verb = (mapping.at("method").word ?? mapping.name).toUpperCase();
    const paths = textsOf(mapping, "uri", "uris").flatMap(withOptionalExtension);
    const inTemplate = /\{\?([\w,]*)/.exec(paths.flat().join(""))?.[1]?.split(",") ?? [];
    const inputs = (names: string[]) => inputsOf(method, names, (name) => verb === "GET" || inTemplate.includes(name));
    cx.routes.add(group, { ...describe(method, mapping), verbs: [verb], paths, inputs });
  }
  reportGeneratedBase(type, mapped.length > 0, cx);
}

export const micronaut: Adapter = {
  name: "Micronaut",
  docs: "https://docs.micronaut.io/latest/guide/#routing",
  finds: ["endpoints"],
  packages: /^io\.micronaut/,
  imports: /^import io\.micronaut\.http\./,
  scan(program, cx) {
    const settings = settingsOf(program, cx);
    for (const type of implementations(program.classesAnnotated("Controller"), program)) {
      addController(applicationFor(type, settings, CONTEXT_PATH, cx), type, cx);
    }
    reportGeneratedHeirs(program, ["*Api"], cx);
    for (const type of program.classesAnnotated("ServerWebSocket")) {
      const socket = type.annotation("ServerWebSocket")!;
      cx.routes.add(applicationFor(type, settings, CONTEXT_PATH, cx), {
        verbs: ["WS"],
        paths: textsOf(socket, "uri"),
        site: socket.site,
        handler: type,
      });
    }
  },
};
