import type { Parameter } from "../../inventory/types.ts";
import type { Router } from "../../model/facts.ts";
import { HTTP_VERBS, typeName } from "../../model/handlers.ts";
import { type Api, type Context, type Model, type Program, rule } from "../../model/model.ts";
import type { Declaration, Operand } from "../../model/views.ts";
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

/** The pattern that code maps Jersey's servlet to, and where. */
const urlPattern: Api<{ pattern: string; file: string }> = { create: () => ({ pattern: "", file: "" }), methods: {} };

function mapTo(pattern: Operand, file: string, cx: Context): Operand {
  if (pattern.word === undefined) cx.gap("The path that Jersey is mapped to is not known", pattern.site);
  return cx.handle(urlPattern, { pattern: pattern.word?.replace(/\*$/, "") ?? "", file });
}

/** Jersey's servlet or its class, alone or in Jetty's holder. */
function jerseyIn(servlet: Operand): Operand | undefined {
  return [servlet, ...servlet.chain[0]?.positional ?? []].find((it) => /\bServletContainer\b/.test(it.origin ?? ""));
}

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

/** A build may generate the annotated interfaces from an OpenAPI document, into the project's own packages. */
function reportGenerated(program: Program, cx: Context): void {
  for (const type of program.classesMentioning(/\bimplements \w{1,80}(Resource|Api)\b/)) {
    const isOwn = (origin = "") => type.site.file.includes(origin.split(".").slice(0, 3).join("/"));
    const base = type.bases.find(({ name, kind, origin }) =>
      /(Resource|Api)$/.test(name) && kind === "library" && isOwn(origin)
    );
    if (base) cx.gap(`${type.name} takes its routes from ${base.name}, which is not in the scanned code`, type.site);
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
    if (!declared && pattern === undefined && applications.length + patterns.length > 0) {
      cx.gap("It is not known which application serves this resource, so a prefix may be missing", type.site);
    }
    const app = applicationFor(type, cx, ROOT_PATHS, declared || pattern ? [] : APPLICATION_PATHS);
    const prefixes = pattern
      ? [[pattern]]
      : textsOf(declared).map((text) => text.map((it) => typeof it === "string" ? it.replace(/\*$/, "") : it));
    const base = cx.routes.group(app, prefixes, { site: declared?.site ?? path?.site });
    if (path) addResource(cx.routes.group(base, textsOf(path), { site: path.site }), type, cx);
  }
  reportGenerated(program, cx);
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
  triggers: /\.setUrlPattern\(|\bServletContainer\b(?!;)|\.addServlet\(/,
  rules: [
    rule(/jersey\(\)/, "setUrlPattern", (call, cx) => mapTo(call.at(0), cx.file, cx)),
    // https://eclipse-ee4j.github.io/jersey.github.io/documentation/latest/deployment.html
    rule(/./, "addServlet", (call, cx) => {
      const servlet = jerseyIn(call.at(0));
      return servlet && mapTo(call.at(1), servlet.chain[0]?.site.file ?? cx.file, cx);
    }),
  ],
  scan,
};
