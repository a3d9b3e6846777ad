import type { Adapter, Context } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Declaration } from "../../code/adapter/views.ts";
import { kebabCase } from "../../formats/inflection.ts";
import { accessAnnotations } from "../shared/handlers.ts";
import { applicationsIn, routersFor } from "./jax_rs_applications.ts";
import { settingsOf } from "./modules.ts";

const BASES = ["", "Mongo"].flatMap((store) => [`Panache${store}EntityResource`, `Panache${store}RepositoryResource`]);
const ROUTES: [method: string, verb: string, path: string][] = [
  ["list", "GET", ""],
  ["count", "GET", "count"],
  ["get", "GET", "{id}"],
  ["add", "POST", ""],
  ["update", "PUT", "{id}"],
  ["delete", "DELETE", "{id}"],
];

function addResource(app: Router, type: Declaration, cx: Context): void {
  const { name, site } = type;
  const shared = type.annotation("ResourceProperties");
  const root = shared?.at("path").word || kebabCase(name.replace(/(Resource|Controller)$/, ""));
  const group = cx.routes.group(app, [[root]], { site, guards: accessAnnotations(type) });
  for (const [method, verb, path] of ROUTES) {
    const declared = type.member(method);
    const own = declared?.annotation("MethodProperties");
    const isExposed = own ? own.at("exposed").flag !== false : shared?.at("exposed").flag !== false;
    if (!isExposed) continue;
    cx.routes.add(group, {
      verbs: [verb],
      paths: [[`${own?.at("path").word ?? ""}/${path}`]],
      site: declared?.site ?? site,
      handler: declared ?? `${name}.${method}`,
      guards: declared && accessAnnotations(declared),
    });
  }
}

export const panacheRest: Adapter = {
  name: "REST Data with Panache",
  docs: "https://quarkus.io/guides/rest-data-panache",
  finds: ["endpoints"],
  covers: [],
  packages: /^io\.quarkus:.*rest-data-panache$/,
  scan(program, cx) {
    const [settings, applications] = [settingsOf(program, cx), applicationsIn(program, cx)];
    for (const type of program.classesExtending(...BASES)) {
      for (const app of routersFor(type, applications, [], settings, cx)) addResource(app, type, cx);
    }
  },
};
