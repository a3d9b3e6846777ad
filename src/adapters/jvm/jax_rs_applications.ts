// Which application serves a resource of JAX-RS, and under which prefix.
import { type Api, type Context, type Program, rule } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Declaration, Operand } from "../../code/adapter/views.ts";
import { mapText, type Text } from "../../code/ir/text.ts";
import { folderOf } from "../../folder/paths.ts";
import type { Evidence } from "../../inventory/types.ts";
import { textsOf } from "./annotated.ts";
import { applicationFor, type Settings } from "./modules.ts";
import { ROOT_PATHS } from "./servlets.ts";
import { servletsInDescriptors } from "./web_xml.ts";

/** The standard's own, and those of OSGi. */
const APPLICATION_ANNOTATIONS = ["ApplicationPath", "JaxrsApplicationBase", "JakartarsApplicationBase"];
const APPLICATION_PATHS = [
  "quarkus.rest.path",
  "quarkus.resteasy.path",
  "quarkus.resteasy-reactive.path",
  "server.rootPath",
  "spring.jersey.application-path",
  "cxf.path",
  "servlet.jax-rs.url-pattern",
];

/** An application that code maps to a path. `file` is where its resources are chosen. */
interface Application {
  patterns: Text[];
  file: string;
  site?: Evidence;
  declaration?: Declaration;
}

const mapping: Api<Application> = { create: () => ({ patterns: [], file: "" }), methods: {} };

function mapTo(pattern: Operand, file: string, cx: Context, declaration?: Declaration): Operand {
  if (pattern.word === undefined) cx.gap("prefix", "The path that Jersey is mapped to is not known", pattern.site);
  return cx.handle(mapping, { patterns: [[pattern.word ?? ""]], file: declaration?.site.file ?? file, declaration });
}

/** Jersey's servlet or its class, alone or in Jetty's holder. */
function jerseyIn(servlet: Operand): Operand | undefined {
  return [servlet, ...servlet.chain[0]?.positional ?? []].find((it) => /\bServletContainer\b/.test(it.origin ?? ""));
}

// https://eclipse-ee4j.github.io/jersey.github.io/documentation/latest/deployment.html
export const servletMappings = [
  rule(/jersey\(\)/, "setUrlPattern", (call, cx) => mapTo(call.at(0), cx.file, cx)),
  rule(/./, "addServlet", (call, cx) => {
    const servlet = jerseyIn(call.at(0));
    const made = servlet?.chain[0];
    return servlet && mapTo(call.at(1), made?.site.file ?? cx.file, cx, made?.at(0).declaration);
  }),
];

/** The servlets of Jersey, RESTEasy and CXF, and the name under which the standard maps an application. */
const JAX_RS_SERVLET = /\.(ServletContainer|HttpServlet(30)?Dispatcher|CXFNonSpringJaxrsServlet|core\.Application)$/;

function applicationsInDescriptors(cx: Context): Application[] {
  return servletsInDescriptors(cx).flatMap(({ className, type, application, patterns, site }) => {
    const isApplication = type?.base("Application", "ResourceConfig");
    if (!isApplication && !JAX_RS_SERVLET.test(className)) return [];
    const declaration = isApplication ? type : application;
    return { patterns: patterns.map((it) => [it]), file: declaration?.site.file ?? site.file, site, declaration };
  });
}

/** The mapping of a servlet overrides an annotation, so those come first. */
export function applicationsIn(program: Program, cx: Context): Application[] {
  const annotated = program.classesAnnotated(...APPLICATION_ANNOTATIONS).map((declaration) => {
    const path = declaration.annotation(...APPLICATION_ANNOTATIONS)!;
    return { patterns: textsOf(path), file: declaration.site.file, site: path.site, declaration };
  });
  return [...cx.statesOf(mapping), ...applicationsInDescriptors(cx), ...annotated];
}

/** Of several in its project: the one that names the class, else the one in the nearest package above it. */
function serving(type: Declaration, all: Application[], cx: Context): Application | undefined {
  const near = all.length === 1 ? all : all.filter(({ file }) => cx.projectOf(file) === cx.projectOf(type.site.file));
  if (near.length < 2) return near[0];
  const above = near.filter(({ file }) => type.site.file.startsWith(`${folderOf(file)}/`))
    .sort((a, b) => folderOf(b.file).length - folderOf(a.file).length);
  return [...above, ...near].find(({ declaration }) => declaration?.uses(type.name)) ?? above[0] ?? near[0];
}

export function routerFor(type: Declaration, all: Application[], settings: Settings, cx: Context): Router {
  const application = serving(type, all, cx);
  if (!application) {
    if (all.length > 0) {
      cx.gap("prefix", "It is not known which application serves this resource, so a prefix may be missing", type.site);
    }
    return applicationFor(type, settings, [ROOT_PATHS, APPLICATION_PATHS], cx);
  }
  const prefixes = application.patterns.map((text) => mapText(text, (it) => it.replace(/\*$/, "")));
  return cx.routes.group(applicationFor(type, settings, [ROOT_PATHS], cx), prefixes, {
    site: application.site ?? type.site,
  });
}
