// https://javalin.io/documentation#context, https://javalin.io/plugins/openapi
import type { Context } from "../../code/adapter/adapter.ts";
import type { Contract, Input, Target } from "../../code/adapter/contract.ts";
import type { Annotation, Args, Declaration } from "../../code/adapter/views.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { verbsIn } from "../shared/handlers.ts";
import { remembered } from "../shared/remembered.ts";
import { TEXT } from "../shared/wire/classes.ts";
import { withDocumented } from "../shared/wire/documented.ts";
import { bodyIn, callsIn, repliesIn as documentedIn } from "./wire/api_annotations.ts";
import { formIn, type Methods, repliesIn, requestIn } from "./wire/context_calls.ts";
import { wireIn } from "./wire/project_wire.ts";

const METHODS: Methods = {
  decode: "bodyAsClass bodyValidator bodyStreamAsClass fromJson readValue",
  field: "formParam formParams formParamAsClass",
  file: "uploadedFile uploadedFiles",
  send: "json jsonStream result html",
};
const PLACES: Record<string, Input["in"]> = {
  queryParams: "query",
  headers: "header",
  cookies: "cookie",
  pathParams: "path",
};

/** A function with its annotation. */
interface Described {
  method: Declaration;
  mark: Annotation;
}

const keyOf = (verb: string, path: string) =>
  `${verb} ${path.replace(/[{<][^/]{0,200}[}>]/g, "{}").replace(/^\/|\/$/g, "")}`;

const describedByRoute = remembered((project, cx) => {
  const all = cx.programIn(project).functionsAnnotated("OpenApi").flatMap((method) => {
    const mark = method.annotation("OpenApi")!;
    return verbsIn(mark.at("methods", "method"), ["GET"]).map((verb) => ({
      method,
      mark,
      key: keyOf(verb, mark.at("path").word ?? ""),
    }));
  });
  return groupBy(all, ({ key }) => key);
});

/** The annotation stands on the handler, or on any function, since it names its own verb and path. */
function describedAs({ handler, method, path, project }: Target, cx: Context): Described | undefined {
  const mark = handler?.annotation("OpenApi");
  return mark ? { method: handler!, mark } : describedByRoute(project, cx).get(keyOf(method, path))?.[0];
}

function parameterOf(given: Args, place: Input["in"], project: string): Input {
  const type = given.at("type", 1);
  return {
    name: given.at("name", 0).word ?? "",
    in: place,
    required: given.at("required").flag ?? false,
    toSchema: (cx) => type.exists ? wireIn(project, cx).ofType(type.asType) : TEXT,
  };
}

export const CONTRACT: Contract = {
  parameters(cx, target) {
    const mark = describedAs(target, cx)?.mark;
    return Object.entries(mark ? PLACES : {}).flatMap(([key, place]) =>
      callsIn(mark!.at(key)).map((it) => parameterOf(it, place, target.project))
    );
  },
  request(cx, target) {
    const [wire, described] = [wireIn(target.project, cx), describedAs(target, cx)];
    const fields = described ? callsIn(described.mark.at("formParams")).map((it) => it.at("name", 0).word) : [];
    const code = (described?.method ?? target.handler)?.code;
    return bodyIn(described?.mark.at("requestBody").call, wire) ?? formIn(fields, []) ??
      (code && requestIn(code, METHODS, wire));
  },
  responses(cx, target) {
    const [wire, described] = [wireIn(target.project, cx), describedAs(target, cx)];
    const documented = described ? documentedIn(callsIn(described.mark.at("responses")), wire) : [];
    return withDocumented(documented, target.handler?.code ? repliesIn(target.handler.code, METHODS, wire) : []);
  },
};
