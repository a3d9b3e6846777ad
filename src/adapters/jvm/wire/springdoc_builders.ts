// What the function after a handler tells springdoc of a route.
// https://springdoc.org/#spring-webfluxwebmvc-fn-with-functional-endpoints
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Contract, Input, Target } from "../../../code/adapter/contract.ts";
import type { Expression, Invocation } from "../../../code/adapter/expressions.ts";
import type { Declaration } from "../../../code/adapter/views.ts";
import type { Schema } from "../../../inventory/types.ts";
import { TEXT } from "../../shared/wire/classes.ts";
import { listOf } from "../../shared/wire/compose.ts";
import { withDocumented } from "../../shared/wire/documented.ts";
import { JSON_TYPE } from "../../shared/wire/replies.ts";
import type { Wire } from "../../shared/wire/wire.ts";
import { stepsOf } from "../builder_steps.ts";
import { FUNCTIONAL_CONTRACT } from "./context_calls.ts";
import { mediaTypeIn } from "./media_types.ts";
import { wireIn } from "./project_wire.ts";

const MAX_DEPTH = 3;

/** What a builder's methods are given, by their names. */
type Built = Map<string, Expression>;

/** The calls that make a builder, the last first, also inside a helper that returns it. */
function libraryStepsOf(builder: Expression | undefined, depth = 0): Invocation[] {
  const steps = stepsOf(builder);
  const helper = steps.find(({ declaration }) => declaration);
  if (!helper) return steps;
  const inside = depth < MAX_DEPTH ? libraryStepsOf(helper.code?.results[0], depth + 1) : [];
  return [...steps.slice(0, steps.indexOf(helper)), ...inside];
}

function built(builder: Expression | undefined): Built {
  return new Map(libraryStepsOf(builder).toReversed().flatMap((it) => it.at(0) ? [[it.name, it.at(0)!]] : []));
}

function builtFor(name: string, operation: Declaration): Built[] {
  return (operation.code?.calls(name) ?? []).map((it) => built(it.at(0))).filter(({ size }) => size > 0);
}

function schemaOf(builder: Built, wire: Wire, depth = 0): Schema | undefined {
  const [single, item] = [builder.get("implementation"), builder.get("implementationArray")];
  const type = (single ?? item)?.call ? undefined : (single ?? item)?.value.asType;
  if (type) return single ? wire.ofType(type) : listOf(wire.ofType(type));
  const [array, inner] = [builder.get("array"), builder.get("content") ?? builder.get("schema")];
  const held = (array ?? inner) && depth < MAX_DEPTH ? schemaOf(built(array ?? inner), wire, depth + 1) : undefined;
  return held && array ? listOf(held) : held;
}

function mediaTypeOf(builder: Built): string {
  const stated = built(builder.get("content")).get("mediaType");
  return (stated && mediaTypeIn(stated.value)) ?? JSON_TYPE;
}

function parametersIn(operation: Declaration, { project }: Target): Input[] {
  return builtFor("parameter", operation).flatMap((it): Input | [] => {
    const [name, place] = [it.get("name")?.constant, it.get("in")?.name.toLowerCase()];
    if (typeof name !== "string" || (place !== "query" && place !== "header" && place !== "cookie")) return [];
    const toSchema = (cx: Context) => schemaOf(it, wireIn(project, cx)) ?? TEXT;
    return { name, in: place, required: it.get("required")?.constant === true, toSchema };
  });
}

/** What is described comes before what the handler's code shows. */
export function describedContract(operation: Declaration): Contract {
  return {
    parameters: (_, target) => parametersIn(operation, target),
    request(cx, target) {
      const [body] = builtFor("requestBody", operation);
      const schema = body && schemaOf(body, wireIn(target.project, cx));
      if (!schema) return FUNCTIONAL_CONTRACT.request!(cx, target);
      return { mediaType: mediaTypeOf(body), required: body.get("required")?.constant !== false, schema };
    },
    responses(cx, target) {
      const described = builtFor("response", operation).map((it) => {
        const status = Number(it.get("responseCode")?.constant) || 200;
        const schema = schemaOf(it, wireIn(target.project, cx));
        return schema ? { status, mediaType: mediaTypeOf(it), schema } : { status };
      });
      return withDocumented(described, FUNCTIONAL_CONTRACT.responses!(cx, target));
    },
  };
}
