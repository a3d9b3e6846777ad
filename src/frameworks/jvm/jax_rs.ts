import type { Parameter } from "../../inventory/types.ts";
import type { Router } from "../../model/facts.ts";
import { HTTP_VERBS, typeName } from "../../model/handlers.ts";
import { type Api, type Context, type Model, type Program, rule } from "../../model/model.ts";
import type { Declaration } from "../../model/views.ts";
import { applicationFor, concrete, describe, parametersOf, textsOf, toParameter } from "./annotated.ts";

const PLACES: Record<string, Parameter["in"]> = {
  QueryParam: "query",
  RestQuery: "query",
  HeaderParam: "header",
  RestHeader: "header",
  PathParam: "path",
  RestPath: "path",
};
const ROOT_PATHS = ["quarkus.http.root-path", "server.applicationContextPath", "server.servlet.context-path"];
const APPLICATION_PATHS = [
  "quarkus.rest.path",
  "quarkus.resteasy.path",
  "quarkus.resteasy-reactive.path",
  "server.rootPath",
  "spring.jersey.application-path",
  "servlet.jax-rs.url-pattern",
];
const MAX_DEPTH = 6;

/** What Dropwizard's `jersey().setUrlPattern` was given, and where. */
const urlPattern: Api<{ pattern: string; file: string }> = { create: () => ({ pattern: "", file: "" }), methods: {} };

function parametersIn(sources: Declaration[], depth = 0): Parameter[] {
  return sources.flatMap((source) => {
    if (source.annotation("BeanParam") && depth < MAX_DEPTH) {
      return parametersIn(source.type.declaration?.fields ?? [], depth + 1);
    }
    const annotation = source.annotation(...Object.keys(PLACES));
    const required = source.annotation("NotNull", "NotBlank", "NotEmpty") !== undefined;
    return annotation ? toParameter(source, PLACES[annotation.name]!, annotation, required) : [];
  });
}

/** A method with a path and no verb locates a sub-resource: the class that it returns. */
function addResource(router: Router, type: Declaration, cx: Context, above: Declaration[] = []): void {
  for (const method of type.methods) {
    const [[verb], [path]] = [method.inherited(...HTTP_VERBS), method.inherited("Path")];
    if (verb) {
      const parameters = parametersOf(method);
      const body = parameters.find(({ annotations }) =>
        annotations.every(({ name }) => /^(Valid|NotNull|RequestBody|Parameter|ApiParam)$/.test(name))
      );
      const inputs = () => ({
        parameters: parametersIn([...parameters, ...type.fields]),
        body: body && typeName(body.type),
      });
      cx.routes.add(router, { ...describe(method, path ?? verb), verbs: [verb.name], paths: textsOf(path), inputs });
    } else if (path) {
      const target = (method.type.name === "Class" ? method.type.typeArgs[0] : method.type)?.declaration ??
        method.value.invoke().declaration;
      if (!target) cx.gap("The class of this sub-resource is not known", path.site);
      else if (!above.includes(target) && above.length < MAX_DEPTH) {
        addResource(cx.routes.group(router, textsOf(path), { site: path.site }), target, cx, [...above, type]);
      }
    }
  }
}

function scan(program: Program, cx: Context): void {
  const annotated = program.classesAnnotated("Path").filter((type) =>
    !type.annotation("RegisterRestClient", "FeignClient")
  );
  const abstract = annotated.filter((type) => type.has("interface", "abstract"));
  const heirs = abstract.length > 0 ? program.classesExtending(...abstract.map(({ name }) => name)) : [];
  const applications = program.classesAnnotated("ApplicationPath");
  const patterns = cx.statesOf(urlPattern);
  for (const type of concrete([...annotated, ...heirs])) {
    const [path] = type.inherited("Path");
    const isNear = (file: string, all: unknown[]) =>
      all.length === 1 || cx.projectOf(file) === cx.projectOf(type.site.file);
    const declared = applications.find(({ site }) => isNear(site.file, applications))?.annotation("ApplicationPath");
    const pattern = patterns.find(({ file }) => isNear(file, patterns))?.pattern;
    const app = applicationFor(type, cx, ROOT_PATHS, declared || pattern ? [] : APPLICATION_PATHS);
    const prefixes = pattern
      ? [[pattern]]
      : textsOf(declared).map((text) => text.map((it) => typeof it === "string" ? it.replace(/\*$/, "") : it));
    const base = cx.routes.group(app, prefixes, { site: declared?.site ?? path?.site });
    if (path) addResource(cx.routes.group(base, textsOf(path), { site: path.site }), type, cx);
  }
  for (const type of program.classesAnnotated("ServerEndpoint", "WebSocket")) {
    const endpoint = type.annotation("ServerEndpoint", "WebSocket")!;
    const paths = textsOf(endpoint, "path");
    if (endpoint.at("value", "path", 0).exists) {
      cx.routes.add(applicationFor(type, cx, ROOT_PATHS), { verbs: ["WS"], paths, site: endpoint.site, handler: type });
    }
  }
}

export const jaxRs: Model = {
  name: "JAX-RS",
  docs: "https://jakarta.ee/specifications/restful-ws/4.0/",
  finds: ["endpoints"],
  covers: ["JAX-RS", "Jersey", "RESTEasy", "Dropwizard"],
  packages: /ws\.rs|jersey|resteasy|dropwizard|quarkus-rest/,
  imports: /^import (javax|jakarta)\.(ws\.rs|websocket)\./,
  triggers: /\.setUrlPattern\(/,
  rules: [
    rule(
      /jersey\(\)/,
      "setUrlPattern",
      (call, cx) => cx.handle(urlPattern, { pattern: call.at(0).word?.replace(/\*$/, "") ?? "", file: cx.file }),
    ),
  ],
  scan,
};
