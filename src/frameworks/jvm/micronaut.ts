import type { Parameter } from "../../inventory/types.ts";
import type { Inputs } from "../../model/facts.ts";
import { capitalized, HTTP_VERBS, typeName } from "../../model/handlers.ts";
import type { Model } from "../../model/model.ts";
import type { Declaration } from "../../model/views.ts";
import { applicationFor, concrete, describe, isSimple, parametersOf, textsOf, toParameter } from "./annotated.ts";

const PLACES: Record<string, Parameter["in"]> = { QueryValue: "query", Header: "header", PathVariable: "path" };
const CONTEXT_PATH = ["micronaut.server.context-path"];

/** A simple argument without an annotation comes from the path, else for GET from the query. */
function inputsOf(method: Declaration, pathNames: string[], isRead: boolean): Inputs {
  const sources = parametersOf(method);
  const body = sources.find((it) => it.annotation("Body"));
  const parameters = sources.flatMap((it) => it.annotation("RequestBean") ? it.type.declaration?.fields ?? [] : it)
    .flatMap((source) => {
      const annotation = source.annotation(...Object.keys(PLACES));
      if (annotation) return toParameter(source, PLACES[annotation.name]!, annotation);
      if (pathNames.includes(source.name)) return toParameter(source, "path");
      return isRead && isSimple(source.type) && !source.annotation("CookieValue") ? toParameter(source, "query") : [];
    });
  return { parameters, body: body && typeName(body.type) };
}

export const micronaut: Model = {
  name: "Micronaut",
  docs: "https://docs.micronaut.io/latest/guide/#routing",
  finds: ["endpoints"],
  packages: /^io\.micronaut/,
  imports: /^import io\.micronaut\.http\./,
  scan(program, cx) {
    for (const type of concrete(program.classesAnnotated("Controller"))) {
      const controller = type.annotation("Controller")!;
      const group = cx.routes.group(applicationFor(type, cx, CONTEXT_PATH), textsOf(controller), {
        site: controller.site,
      });
      for (const method of type.methods) {
        for (const mapping of method.inherited(...HTTP_VERBS.map(capitalized))) {
          const inputs = (names: string[]) => inputsOf(method, names, mapping.name === "Get");
          cx.routes.add(group, {
            ...describe(method, mapping),
            verbs: [mapping.name.toUpperCase()],
            paths: textsOf(mapping, "uri", "uris"),
            inputs,
          });
        }
      }
    }
    for (const type of program.classesAnnotated("ServerWebSocket")) {
      const socket = type.annotation("ServerWebSocket")!;
      cx.routes.add(applicationFor(type, cx, CONTEXT_PATH), {
        verbs: ["WS"],
        paths: textsOf(socket, "uri"),
        site: socket.site,
        handler: type,
      });
    }
  },
};
