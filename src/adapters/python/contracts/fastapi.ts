// https://fastapi.tiangolo.com/advanced/additional-responses/
import type { Contract, Target } from "../../../code/adapter/contract.ts";
import type { Args, Declaration, Operand } from "../../../code/adapter/views.ts";
import { pathParameters } from "../../../inventory/path_template.ts";
import { statusIn } from "../../shared/wire/statuses.ts";
import { entryOf } from "../libraries.ts";
import { fastApiChecks } from "../security/fastapi.ts";
import { typedInputs } from "../typed_inputs.ts";
import { pythonWire } from "../wire/values.ts";
import { requestRead } from "./read_bodies.ts";
import { declaredResult, repliesByStatus, typedReplies, typedRequest, withKeptKeys } from "./typed_bodies.ts";

const MEDIA_TYPES = new Map([["HTMLResponse", "text/html"], ["PlainTextResponse", "text/plain"], [
  "FileResponse",
  "application/octet-stream",
]]);

/** The type of a route's answer, as it is written. */
export function resultOf(route: Args, handler: Declaration | undefined): Operand | undefined {
  return route.at("response_model").exists ? route.at("response_model") : handler?.type;
}

export function fastApiContract(route: Args): Contract {
  return {
    request(cx, { handler, path }: Target) {
      const wire = pythonWire(cx);
      const position = handler?.parameters.findIndex(({ type }) => type.name === "Request") ?? -1;
      return typedRequest(typedInputs(handler, pathParameters(path)).parts, wire) ??
        (position < 0 ? undefined : requestRead(handler, [position], wire));
    },
    responses(cx, { handler, method }) {
      if (method === "WS") return [];
      const wire = pythonWire(cx);
      const status = statusIn(route.at("status_code")) ?? 200;
      const model = route.at("response_model");
      const type = model.exists ? model.asType : handler?.resolvedType;
      const declared = type && resultOf(route, handler)!.kind !== "absent" ? declaredResult(type, wire) : undefined;
      const noted = repliesByStatus(
        route.at("responses"),
        (it) => entryOf(it, "model") ? wire.ofType(it.get("model").asType) : undefined,
      );
      const mediaType = MEDIA_TYPES.get(route.at("response_class").name);
      const sent = typedReplies(handler, status, declared && withKeptKeys(declared, route, wire), wire);
      const isNoted = (other: number) => noted.some((it) => it.status === other && it.schema);
      return [
        ...noted,
        ...sent.filter((it) => !isNoted(it.status)).map((it) =>
          mediaType && it.status === status ? { status, mediaType } : it
        ),
      ];
    },
    checks: fastApiChecks,
  };
}
