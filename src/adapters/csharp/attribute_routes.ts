// Frameworks in which one attribute holds a whole route.
import type { Adapter } from "../../code/adapter/adapter.ts";
import type { Annotation, Declaration } from "../../code/adapter/views.ts";
import { accessAnnotations, capitalized, HTTP_VERBS, verbsIn } from "../shared/handlers.ts";
import { BRACES } from "../shared/path_syntax.ts";
import { contractOf, inputsOf } from "./inputs.ts";

const WOLVERINE_VERBS = HTTP_VERBS.map((verb) => `Wolverine${capitalized(verb)}`);

export const wolverineHttp: Adapter = {
  name: "Wolverine HTTP",
  docs: "https://wolverinefx.net/guide/http/endpoints.html",
  finds: ["endpoints"],
  packages: /^WolverineFx\.Http/,
  imports: /\busing Wolverine\.Http\b/,
  scan(program, cx) {
    for (const handler of program.functionsUsing(WOLVERINE_VERBS.join(" "))) {
      for (const marked of handler.annotated(...WOLVERINE_VERBS)) {
        cx.routes.add(cx.routes.router(BRACES, { isApp: true, site: marked.site }), {
          verbs: [marked.name.slice("Wolverine".length).toUpperCase()],
          paths: marked.at("template", 0).texts,
          site: marked.site,
          handler,
          guards: accessAnnotations(...handler.owner?.lineage ?? [], handler),
          ...contractOf(handler, "endpoints"),
          inputs: (names) => inputsOf(handler, names, false, "endpoints"),
        });
      }
    }
  },
};

/** The verbs that a route names, else those of the methods that take its request, which are named for verbs. */
function verbsOfRequest(route: Annotation, handlers: Declaration[]): string[] {
  const named = route.at("Verbs", "verbs", 1).word?.toUpperCase().split(/[ ,]+/).filter(Boolean);
  return named ?? (handlers.length > 0 ? handlers.map(verbOfMethod) : ["ANY"]);
}

function verbOfMethod({ name }: Declaration): string {
  return name.replace(/Async$/, "").toUpperCase();
}

export const serviceStack: Adapter = {
  name: "ServiceStack",
  docs: "https://docs.servicestack.net/routing",
  finds: ["endpoints"],
  packages: /^ServiceStack(\.Interfaces|\.Core)?$/,
  scan(program, cx) {
    const methods = cx.programIn(".").classesExtending("Service", "IService").flatMap((it) => it.methods)
      .filter((it) => it.has("public") && [...HTTP_VERBS, "ANY"].includes(verbOfMethod(it)));
    const isRequest = (it: Declaration) => !it.name.endsWith("Controller") && !it.base("Controller", "ControllerBase");
    for (const request of program.classesAnnotated("Route").filter(isRequest)) {
      const handlers = methods.filter(({ parameters }) => parameters[0]?.type.name === request.name);
      for (const route of request.annotated("Route")) {
        for (const verb of verbsIn(cx.value(verbsOfRequest(route, handlers).join(",")))) {
          const handler = [verb, "ANY"].map((it) => handlers.find((method) => verbOfMethod(method) === it)).find(
            Boolean,
          );
          cx.routes.add(cx.routes.router(BRACES, { isApp: true, site: (handler ?? request).site }), {
            verbs: [verb],
            paths: route.at("path", 0).texts,
            site: route.site,
            handler: handler ?? request,
            guards: accessAnnotations(request, ...handler?.owner ? [handler.owner, handler] : []),
          });
        }
      }
    }
  },
};
