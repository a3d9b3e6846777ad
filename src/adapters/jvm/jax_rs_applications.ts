// Which application serves a resource of JAX-RS, and under which prefix.
import { type Api, type Context, type Program, rule } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Call, Declaration, Operand } from "../../code/adapter/views.ts";
import { mapText, type Text } from "../../code/ir/text.ts";
import { folderOf } from "../../folder/paths.ts";
import type { Evidence } from "../../inventory/types.ts";
import { textsOf } from "./annotated.ts";
import { applicationFor, dependsOn, type Settings } from "./modules.ts";
import { ROOT_PATHS } from "./servlets.ts";
import { servletsInDescriptors } from "./web_xml.ts";

/** The standard's own, and those of OSGi. */
const APPLICATION_ANNOTATIONS = ["ApplicationPath", "JaxrsApplicationBase", "JakartarsApplicationBase"];
/** Unlike the others, this setting outranks an annotation. */
const OVERRIDING_PATH = "spring.jersey.application-path";
const APPLICATION_PATHS = [
  "quarkus.rest.path",
  "quarkus.resteasy.path",
  "quarkus.resteasy-reactive.path",
  "server.rootPath",
  OVERRIDING_PATH,
  "cxf.path",
  "servlet.jax-rs.url-pattern",
];

const ORIGIN = /^https?:\/\/[^/]{0,300}/;

/** An application that code maps to a path. `file` is where its resources are chosen. */
interface Application {
  patterns: Text[];
  file: string;
  site?: Evidence;
  declaration?: Declaration;
}

const mapping: Api<Application> = { create: () => ({ patterns: [], file: "" }), methods: {} };

function mapTo(pattern: Operand, file: string, cx: Context, declaration?: Declaration, base = ""): Operand {
  if (pattern.word === undefined) cx.gap("prefix", "The path that Jersey is mapped to is not known", pattern.site);
  return cx.handle(mapping, {
    patterns: [[`${base}/${pattern.word?.replace(ORIGIN, "") ?? ""}`]],
    file: declaration?.site.file ?? file,
    declaration,
  });
}

/** Jersey's servlet or its class, alone or in Jetty's holder. */
function jerseyIn(servlet: Operand): Operand | undefined {
  return [servlet, ...servlet.chain[0]?.positional ?? []].find((it) => /\bServletContainer\b/.test(it.origin ?? ""));
}

function servletPathOfCxf(cx: Context): string {
  const project = cx.projectOf(cx.file);
  return cx.setting(project, "cxf.path") ??
    (cx.dependency(project, /:cxf-spring-boot/) === undefined ? "" : "/services");
}

// https://eclipse-ee4j.github.io/jersey.github.io/documentation/latest/deployment.html
export const servletMappings = [
  rule(/jersey\(\)/, "setUrlPattern", (call, cx) => mapTo(call.at(0), cx.file, cx)),
  rule(/./, "addServlet ServletRegistrationBean", (call, cx) => {
    const servlet = call.at(1).exists ? jerseyIn(call.at(0)) : undefined;
    const made = servlet?.chain[0];
    const context = servlet && call.caller?.calls("setContextPath")[0]?.at(0).word;
    return servlet && mapTo(call.at(1), made?.site.file ?? cx.file, cx, made?.at(0).declaration, context);
  }),
  rule(/(Grizzly|Jdk)HttpServerFactory\./, "createHttpServer", (call, cx) => {
    const hasPath = /[^/]/.test(call.at(0).word?.replace(ORIGIN, "") ?? "");
    return hasPath ? mapTo(call.at(0), cx.file, cx, call.at(1).declaration) : undefined;
  }),
  // https://cxf.apache.org/docs/springboot.html
  rule(
    /JAXRSServerFactoryBean\(\)/,
    "setAddress",
    (call, cx) => mapTo(call.at(0), cx.file, cx, call.caller?.owner, servletPathOfCxf(cx)),
  ),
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

/** The calls with which an application builds a list that is all written out. */
const LISTING = /^(add|addAll|of|asList|singleton|unmodifiableSet|\w*[sS]etOf|(Linked)?HashSet|super)$/;

/** Whether an application serves only the classes that it names. One that names none serves all. */
function listsItsResources({ declaration }: Application, resources: Declaration[]): boolean {
  if (!declaration?.member("getClasses") || !resources.some(({ name }) => declaration.uses(name))) return false;
  const isListing = ({ name }: Call) => LISTING.test(name) || declaration.member(name) || /^[A-Z]/.test(name);
  return declaration.calls("*").every(isListing) && !declaration.uses("*Feature");
}

/** Of several in its project: those that name the class, else the one in the nearest package above it. */
function serving(type: Declaration, near: Application[], resources: Declaration[]): Application[] {
  // A class may be both annotated and mapped, and the first of these counts.
  const distinct = near.filter((it, index) =>
    !it.declaration || near.findIndex(({ declaration }) => declaration === it.declaration) === index
  );
  const naming = distinct.filter(({ declaration }) => type.lineage.some(({ name }) => declaration?.uses(name)));
  if (naming.length > 0) return naming;
  const open = distinct.filter((it) => !listsItsResources(it, resources));
  const above = open.filter(({ file }) => type.site.file.startsWith(`${folderOf(file)}/`))
    .sort((a, b) => folderOf(b.file).length - folderOf(a.file).length);
  return [...above, ...open].slice(0, 1);
}

/** The routers of the applications that serve one of the resources. */
export function routersFor(
  type: Declaration,
  all: Application[],
  resources: Declaration[],
  settings: Settings,
  cx: Context,
): Router[] {
  const project = cx.projectOf(type.site.file);
  const isNear = ({ file, declaration }: Application) => cx.projectOf(file) === project || declaration?.uses(type.name);
  const including = () => all.filter(({ file }) => dependsOn(cx.projectOf(file), project, cx));
  const near = all.length === 1 ? all : all.some(isNear) ? all.filter(isNear) : including();
  if (near.length === 0 && all.length > 0) {
    cx.gap("prefix", "It is not known which application serves this resource, so a prefix may be missing", type.site);
  }
  if (near.length === 0 || settings(project, [OVERRIDING_PATH])) {
    return [applicationFor(type, settings, [ROOT_PATHS, APPLICATION_PATHS], cx)];
  }
  return serving(type, near, resources).map(({ patterns, site = type.site }) => {
    const prefixes = patterns.map((text) => mapText(text, (it) => it.replace(/\*$/, "")));
    return cx.routes.group(applicationFor(type, settings, [ROOT_PATHS], cx), prefixes, { site });
  });
}
