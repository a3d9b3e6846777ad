import type { Adapter, Context, Program } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Annotation, Declaration } from "../../code/adapter/views.ts";
import { HTTP_VERBS, verbsIn } from "../shared/handlers.ts";
import { describe, implementations, textsOf } from "./annotated.ts";
import { reportGeneratedBase, reportGeneratedHeirs } from "./generated.ts";
import { applicationsIn, routersFor, servletMappings } from "./jax_rs_applications.ts";
import { contractOf, inputsOf } from "./jax_rs_inputs.ts";
import { settingsOf } from "./modules.ts";
import { jaxRsSecurity, resourceChecks } from "./security/jax_rs_security.ts";

const GENERATED_BASES = ["*Resource", "*Api", "*ApiService"];
const MAX_DEPTH = 6;

/** A method takes its verb and its path from one declaration: the nearest that has either. */
function mappingOf(method: Declaration): { verb?: Annotation; path?: Annotation } {
  const mappings = method.lineage.map((it) => ({
    verb: it.annotation(...HTTP_VERBS, "HttpMethod"),
    path: it.annotation("Path"),
  }));
  return mappings.find(({ verb, path }) => verb || path) ?? {};
}

function hasRoutes(type: Declaration): boolean {
  return type.methods.map(mappingOf).some(({ verb, path }) => verb || path);
}

/** A sub-resource is the object that is returned, whose class the declared type may not show. */
function locatedBy(method: Declaration): Declaration[] {
  const declared = (method.type.name === "Class" ? method.type.typeArgs[0] : method.type)?.declaration;
  if (declared && hasRoutes(declared) && !declared.has("abstract", "interface")) return [declared];
  const returned = method.value.invoke().items.flatMap(({ declaration }) => declaration ?? []).filter(hasRoutes);
  return returned.length > 0 ? [...new Set(returned)] : declared && hasRoutes(declared) ? [declared] : [];
}

/** A method with a path and no verb locates a sub-resource: the class that it returns. */
function addResource(router: Router, type: Declaration, cx: Context, above: Declaration[] = []): void {
  for (const method of type.methods) {
    const { verb, path } = mappingOf(method);
    for (const { site } of method.lineage.slice(1)) cx.dismiss(site, "another method overrides it");
    if (verb) {
      const inputs = (names: string[]) => inputsOf(method, type, names);
      const verbs = verb.name === "HttpMethod" ? verbsIn(verb.at("value", 0), verb.at("value", 0).words) : [verb.name];
      cx.routes.add(router, {
        ...describe(method, path ?? verb),
        ...contractOf(method),
        checks: resourceChecks,
        verbs,
        paths: textsOf(path),
        inputs,
      });
    } else if (path) {
      const targets = locatedBy(method);
      if (targets.length === 0) cx.gap("computed routes", "The class of this sub-resource is not known", path.site);
      for (const target of targets.filter((it) => !above.includes(it) && above.length < MAX_DEPTH)) {
        addResource(cx.routes.group(router, textsOf(path), { site: path.site }), target, cx, [...above, type]);
      }
    }
  }
}

/** What the interface of a client inherits describes another server, unless a resource implements it too. */
function dismissClients(program: Program, cx: Context): void {
  for (const client of program.classesAnnotated("RegisterRestClient")) {
    for (const { site } of client.methods) cx.dismiss(site, "it is a request that a client sends");
  }
}

function scan(program: Program, cx: Context): void {
  const [settings, applications] = [settingsOf(program, cx), applicationsIn(program, cx)];
  const annotated = program.classesAnnotated("Path").filter((it) =>
    !it.annotation("RegisterRestClient", "FeignClient")
  );
  for (const type of implementations(annotated, program)) {
    const [path] = type.inherited("Path");
    const bases = routersFor(type, applications, annotated, settings, cx);
    for (const base of bases) addResource(cx.routes.group(base, textsOf(path), { site: path!.site }), type, cx);
    if (bases.length === 0) { for (const { site } of type.methods) cx.dismiss(site, "no application lists its class"); }
    reportGeneratedBase(type, hasRoutes(type), cx);
  }
  dismissClients(program, cx);
  reportGeneratedHeirs(program, GENERATED_BASES, cx);
}

export const jaxRs: Adapter = {
  name: "JAX-RS",
  docs: "https://jakarta.ee/specifications/restful-ws/4.0/",
  finds: ["endpoints"],
  covers: ["JAX-RS", "Jersey", "RESTEasy", "Dropwizard"],
  packages: /ws\.rs|jersey|resteasy|dropwizard|quarkus-rest/,
  imports: /^import (javax|jakarta)\.ws\.rs\./,
  triggers:
    /\.setUrlPattern\(|\bServletContainer\b(?!;)|\.addServlet\(|\.createHttpServer\(\w|\bnew JAXRSServerFactoryBean\(/,
  rules: servletMappings,
  security: jaxRsSecurity,
  scan,
};
