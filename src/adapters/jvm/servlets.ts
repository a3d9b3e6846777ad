import type { Adapter, Context } from "../../code/adapter/adapter.ts";
import type { Route, Router } from "../../code/adapter/facts.ts";
import type { Declaration } from "../../code/adapter/views.ts";
import { capitalized, HTTP_VERBS, inputsRead } from "../shared/handlers.ts";
import { textsOf } from "./annotated.ts";
import { applicationFor, settingsOf } from "./modules.ts";
import { servletsInDescriptors } from "./web_xml.ts";

/** The settings that give the path of a whole web application. */
export const ROOT_PATHS = ["quarkus.http.root-path", "server.applicationContextPath", "server.servlet.context-path"];
export const SERVLET_REQUEST = { traced: [0], query: /^getParameter(Values)?$/, header: /^getHeader$/ };
const MAPPINGS = ["WebServlet", "ServerEndpoint", "WebSocket"];

/** The verbs whose methods a servlet has, such as `doGet`. */
function verbsOf(type: Declaration): string[] {
  return HTTP_VERBS.filter((verb) => type.member(`do${capitalized(verb)}`));
}

/** One that extends a library's own servlet hands its requests on, as Spring's and Jersey's do. */
function isOwnServlet(type: Declaration): boolean {
  return type.base("HttpServlet", "GenericServlet") !== undefined || verbsOf(type).length > 0;
}

/** A servlet without the method of any verb may answer all. */
function addServlet(app: Router, type: Declaration, route: Pick<Route, "paths" | "site">, cx: Context): void {
  const verbs = verbsOf(type);
  if (verbs.length === 0) cx.routes.add(app, { ...route, verbs: ["ANY"], handler: type });
  for (const verb of verbs) {
    const handler = type.member(`do${capitalized(verb)}`);
    // With other verbs, a parameter may as well be a field of a form.
    const inputs = () => verb === "GET" ? inputsRead(handler, SERVLET_REQUEST) : {};
    cx.routes.add(app, { ...route, verbs: [verb], handler, inputs });
  }
}

export const servlets: Adapter = {
  name: "Annotated servlets and WebSockets",
  docs: "https://jakarta.ee/specifications/servlet/6.1/",
  finds: ["endpoints"],
  covers: [],
  imports: /^import (?:(?:javax|jakarta)\.(?:servlet\.annotation|websocket)|io\.quarkus\.websockets)\./,
  scan(program, cx) {
    const settings = settingsOf(program, cx);
    for (const type of program.classesAnnotated(...MAPPINGS)) {
      const mapping = type.annotation(...MAPPINGS)!;
      if (!mapping.at("value", "urlPatterns", "path", 0).exists) continue;
      const app = applicationFor(type, settings, [ROOT_PATHS], cx);
      const route = { paths: textsOf(mapping, "urlPatterns", "path"), site: mapping.site };
      if (mapping.name === "WebServlet") addServlet(app, type, route, cx);
      else cx.routes.add(app, { ...route, verbs: ["WS"], handler: type });
    }
  },
};

export const mappedServlets: Adapter = {
  name: "Servlets in web.xml and in registration beans",
  docs: "https://jakarta.ee/specifications/servlet/6.1/",
  finds: ["endpoints"],
  covers: [],
  packages: /servlet-api$/,
  imports: /^import (?:javax|jakarta)\.servlet\.http\.(?:HttpServlet\b|\*)/,
  scan(program, cx) {
    const settings = settingsOf(program, cx);
    for (const { positional: [servlet, ...patterns], site } of program.callsOf("ServletRegistrationBean")) {
      const type = servlet?.declaration;
      const paths = patterns.filter(({ kind }) => kind !== "scalar").flatMap(({ texts }) => texts);
      if (type && paths.length > 0 && isOwnServlet(type)) {
        addServlet(applicationFor(type, settings, [ROOT_PATHS], cx), type, { paths, site }, cx);
      }
    }
    for (const { type, patterns, site } of servletsInDescriptors(cx)) {
      if (!type || !isOwnServlet(type)) continue;
      const paths = patterns.map((pattern) => [pattern]);
      addServlet(applicationFor(type, settings, [ROOT_PATHS], cx), type, { paths, site }, cx);
    }
  },
};
