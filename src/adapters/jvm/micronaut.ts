import type { Adapter, Context } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Declaration } from "../../code/adapter/views.ts";
import { mapText, type Text } from "../../code/ir/text.ts";
import { capitalized, HTTP_VERBS } from "../shared/handlers.ts";
import { describe, implementations, textsOf } from "./annotated.ts";
import { reportGeneratedBase, reportGeneratedHeirs } from "./generated.ts";
import { contractOf, inputsOf } from "./micronaut_inputs.ts";
import { applicationFor, settingsOf } from "./modules.ts";
import { micronautSecurity } from "./security/micronaut_security.ts";

const MAPPINGS = [...HTTP_VERBS.map(capitalized), "Trace", "CustomHttpMethod"];
const CONTEXT_PATH = [["micronaut.server.context-path"]];

/** `{.ext}` matches a dot and an extension, or nothing. */
function withOptionalExtension(path: Text): Text[] {
  if (!path.join("").includes("{.")) return [path];
  return ["", ".{$1}"].map((form) => mapText(path, (it) => it.replace(/\{\.(\w+)\}/, form)));
}

function addController(app: Router, type: Declaration, cx: Context): void {
  // The members of an annotation are merged with those that it has on the supertypes.
  const marks = type.lineage.flatMap((it) => it.annotated("Controller"));
  const controller = marks.find((it) => it.at("value", 0).exists) ?? marks[0];
  const group = cx.routes.group(app, textsOf(controller), { site: controller!.site });
  const mapped = type.methods.flatMap((method) =>
    method.inherited(...MAPPINGS).map((mapping) => ({ method, mapping }))
  );
  for (const { method, mapping } of mapped) {
    const verb = (mapping.at("method").word ?? mapping.name).toUpperCase();
    const paths = textsOf(mapping, "uri", "uris").flatMap(withOptionalExtension);
    const inTemplate = /\{\?([\w,*]*)/.exec(paths.flat().join(""))?.[1]?.replaceAll("*", "").split(",") ?? [];
    const inputs = (names: string[]) => inputsOf(method, names, inTemplate, verb === "GET");
    cx.routes.add(group, {
      ...describe(method, mapping),
      ...contractOf(method, mapping, inTemplate),
      verbs: [verb],
      paths,
      inputs,
    });
  }
  reportGeneratedBase(type, mapped.length > 0, cx);
}

export const micronaut: Adapter = {
  name: "Micronaut",
  docs: "https://docs.micronaut.io/latest/guide/#routing",
  finds: ["endpoints"],
  packages: /^io\.micronaut/,
  imports: /^import io\.micronaut\.http\./,
  security: micronautSecurity,
  scan(program, cx) {
    const settings = settingsOf(program, cx);
    for (const type of implementations(program.classesAnnotated("Controller"), program)) {
      addController(applicationFor(type, settings, CONTEXT_PATH, cx), type, cx);
    }
    reportGeneratedHeirs(program, ["*Api"], cx);
    for (const type of program.classesAnnotated("ServerWebSocket")) {
      const socket = type.annotation("ServerWebSocket")!;
      cx.routes.add(applicationFor(type, settings, CONTEXT_PATH, cx), {
        verbs: ["WS"],
        paths: textsOf(socket, "uri"),
        site: socket.site,
        handler: type,
      });
    }
  },
};
