import type { Router } from "../../model/facts.ts";
import { capitalized, HTTP_VERBS, inputsRead } from "../../model/handlers.ts";
import type { Context, Model } from "../../model/model.ts";
import type { Declaration } from "../../model/views.ts";
import { textsOf } from "./annotated.ts";
import { applicationFor, settingsOf } from "./modules.ts";

/** The settings that give the path of a whole web application. */
export const ROOT_PATHS = ["quarkus.http.root-path", "server.applicationContextPath", "server.servlet.context-path"];
export const SERVLET_REQUEST = { traced: [0], query: /^getParameter(Values)?$/, header: /^getHeader$/ };

/** A servlet answers the verbs whose methods it has, such as `doGet`. One without any may answer all. */
function addServlet(app: Router, type: Declaration, cx: Context): void {
  const mapping = type.annotation("WebServlet")!;
  const route = { paths: textsOf(mapping, "urlPatterns"), site: mapping.site };
  const verbs = HTTP_VERBS.filter((verb) => type.member(`do${capitalized(verb)}`));
  if (verbs.length === 0) cx.routes.add(app, { ...route, verbs: ["ANY"], handler: type });
  for (const verb of verbs) {
    const handler = type.member(`do${capitalized(verb)}`);
    // With other verbs, a parameter may as well be a field of a form.
    const inputs = () => verb === "GET" ? inputsRead(handler, SERVLET_REQUEST) : {};
    cx.routes.add(app, { ...route, verbs: [verb], handler, inputs });
  }
}

export const servlets: Model = {
  name: "Annotated servlets and WebSockets",
  docs: "https://jakarta.ee/specifications/servlet/6.1/",
  finds: ["endpoints"],
  covers: [],
  imports: /^import (?:(?:javax|jakarta)\.(?:servlet\.annotation|websocket)|io\.quarkus\.websockets)\./,
  scan(program, cx) {
    const settings = settingsOf(program, cx);
    for (const type of program.classesAnnotated("WebServlet", "ServerEndpoint", "WebSocket")) {
      const mapping = type.annotation("WebServlet", "ServerEndpoint", "WebSocket")!;
      if (!mapping.at("value", "urlPatterns", "path", 0).exists) continue;
      const app = applicationFor(type, settings, [ROOT_PATHS], cx);
      if (mapping.name === "WebServlet") addServlet(app, type, cx);
      else cx.routes.add(app, { verbs: ["WS"], paths: textsOf(mapping, "path"), site: mapping.site, handler: type });
    }
  },
};
