// What the libraries share that turn decorated classes into routes.
import type { Context } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Annotation, Declaration, Type } from "../../code/adapter/views.ts";
import type { Reply } from "../../inventory/types.ts";
import { capitalized, guardsIn, pathsIn, perVerb, routeOf } from "../shared/handlers.ts";
import { listOf } from "../shared/wire/compose.ts";
import { withDocumented } from "../shared/wire/documented.ts";
import { JSON_TYPE } from "../shared/wire/replies.ts";
import { statusIn } from "../shared/wire/statuses.ts";
import { type Bindings, boundInputs, boundRequest } from "./contracts/decorated.ts";
import { repliesOf, replyOf } from "./contracts/handler_replies.ts";
import { NODE_REQUEST } from "./routing.ts";
import { ofSchemaOrClass, wireOf } from "./wire/typescript.ts";

/** The usual names of the decorators that map a request, with their verbs. */
export const MAPPINGS = { ...perVerb((verb) => verb, capitalized), All: "ANY" };

/** A library's names for its decorators. */
export interface Decorators extends Bindings {
  mappings: Record<string, string>;
  /** The status of a method that returns nothing. */
  emptyStatus?: number;
  /** Whether a method is a handler of Express, with the request and the response as its parameters. */
  takesRequest?: boolean;
  /** Those whose arguments are middleware, with spaces between them. */
  middleware?: string;
  /** Those that restrict access or lift that, with spaces between them. */
  access?: string;
  /** Whether the arguments after the path of a mapping or a controller are middleware. */
  takesMiddleware?: boolean;
}

/** tsoa's `@Response<T>(404)`, and the parameters through which its methods answer. */
function declaredReplies(type: Declaration, method: Declaration, cx: Context): Reply[] {
  const wire = wireOf(cx);
  const replyWith = (status: number | undefined, body: Type | undefined) =>
    status ? replyOf(status, body && wire.ofType(body), true) : [];
  const marked = [method, type].flatMap((it) => it.annotated("Response")).flatMap((it) =>
    replyWith(statusIn(it.at(0)), it.writtenTypes[0])
  );
  const responders = method.parameters.filter((it) => it.type.name === "TsoaResponse").map((it) =>
    it.resolvedType.args
  );
  return [
    ...marked,
    ...responders.flatMap(([status, body]) =>
      [status!, ...status?.args ?? []].flatMap((it) => replyWith(Number(it?.value), body))
    ),
  ];
}

function responsesOf(type: Declaration, method: Declaration, { emptyStatus }: Decorators, cx: Context): Reply[] {
  const mark = method.annotation("SuccessResponse", "HttpCode", "Status", "OnUndefined");
  const stated = mark && statusIn(mark.at(0));
  const returns = method.annotated("Returns", "ResponseSchema").flatMap((it) => {
    const model = it.positional.find(({ kind }) => kind === "class");
    const schema = model && ofSchemaOrClass(model, cx);
    return schema
      ? replyOf(it.at(0).number ?? stated ?? 200, it.at("isArray").flag ? listOf(schema) : schema, true)
      : [];
  });
  const position = method.parameters.findIndex((it) =>
    it.annotation("Res", "response") && it.type.name !== "TsoaResponse"
  );
  const own = repliesOf(
    method,
    { status: stated, returnsData: true, responder: position < 0 ? undefined : position },
    cx,
  );
  const isEmpty = ({ status, schema }: Reply) => status === 200 && !schema && !stated && position < 0;
  const isText = ({ mediaType }: Reply) => mediaType === "text/plain" && position < 0;
  const sent = own.map((it) =>
    isEmpty(it) ? { status: emptyStatus ?? 200 } : isText(it) ? { ...it, mediaType: JSON_TYPE } : it
  );
  return [...withDocumented(returns, sent), ...declaredReplies(type, method, cx)];
}

/** Adds the routes of a class below the path in its mark, and gives the router that holds them. */
export function addController(
  app: Router,
  type: Declaration,
  mark: Annotation | undefined,
  decorators: Decorators,
  cx: Context,
): Router {
  const { mappings, middleware, access, takesMiddleware, takesRequest } = decorators;
  const group = mark ? cx.routes.group(app, mark.prefixes("path", 0), { site: mark.site }) : app;
  const guardsAfterPath = (it?: Annotation) => takesMiddleware && it ? guardsIn(it.positional.slice(1)) : [];
  const guardsOf = (it: Declaration) => [
    ...middleware ? it.annotated(...middleware.split(" ")).flatMap(({ positional }) => guardsIn(positional)) : [],
    ...access ? it.annotated(...access.split(" ")) : [],
  ];
  for (const method of type.methods) {
    for (const mapping of method.annotated(...Object.keys(mappings))) {
      const verbs = [mappings[mapping.name]!];
      const paths = mapping.at(0).is("RegExp") ? pathsIn(mapping.at(0)) : mapping.prefixes(0);
      cx.routes.add(group, {
        ...takesRequest ? routeOf(mapping, verbs, paths, [method.value], NODE_REQUEST) : {
          inputs: () => boundInputs(method, decorators, cx),
          request: () => boundRequest(method, decorators, cx),
          responses: () => responsesOf(type, method, decorators, cx),
        },
        verbs,
        paths,
        site: mapping.site,
        handler: method,
        guards: [...guardsAfterPath(mark), ...[type, method].flatMap(guardsOf), ...guardsAfterPath(mapping)],
      });
    }
  }
  return group;
}
