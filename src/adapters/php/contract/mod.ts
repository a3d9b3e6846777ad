// The contract of a PHP handler: what swagger-php's marks say, then what its framework declares, then what its code does.
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Contract, Input, Target } from "../../../code/adapter/contract.ts";
import { securedByDocument } from "../../shared/documented_security.ts";
import { withDocumented } from "../../shared/wire/documented.ts";
import { isTelling } from "../../shared/wire/join.ts";
import { jsonReply } from "../../shared/wire/replies.ts";
import { Wire } from "../../shared/wire/wire.ts";
import { jsonEncode } from "./objects.ts";
import { bodyAmong, parametersAmong, readsIn } from "./reads.ts";
import { type Answering, repliesOf } from "./replies.ts";
import { operationOf } from "./swagger/index.ts";
import { namesScheme, parametersOf, requestOf, responsesOf } from "./swagger/operations.ts";

/** Frameworks that know nothing more of a value send an array as JSON. */
function plainly(cx: Context): Answering {
  const wire = new Wire(jsonEncode, cx);
  return { wire, ofResult: (value) => value.entries && [jsonReply(200, wire.ofValue(value))] };
}

/** `own` is what the framework declares, and `answering` how it turns values into answers. */
export function contractWith(
  own: Contract = {},
  answering: (cx: Context, target: Target) => Answering = plainly,
): Contract {
  return {
    parameters(cx, target) {
      const operation = operationOf(target, cx);
      const declared = [...own.parameters?.(cx, target) ?? [], ...operation ? parametersOf(operation, cx) : []];
      const isWhole = ({ name }: Input) => declared.some((it) => it.name.startsWith(`${name}[`));
      return [...declared, ...parametersAmong(readsIn(target.handler), target).filter((it) => !isWhole(it))];
    },
    request(cx, target) {
      const operation = operationOf(target, cx);
      const stated = operation && requestOf(operation, cx);
      if (stated && isTelling(stated.schema.additionalProperties ?? stated.schema)) return stated;
      return own.request?.(cx, target) ?? bodyAmong(readsIn(target.handler), target) ?? stated;
    },
    responses(cx, target) {
      const operation = operationOf(target, cx);
      const found = withDocumented(own.responses?.(cx, target) ?? [], repliesOf(target.handler, answering(cx, target)));
      return withDocumented(operation ? responsesOf(operation, cx) : [], found);
    },
    checks(cx, target) {
      const operation = operationOf(target, cx);
      return [
        ...own.checks?.(cx, target) ?? [],
        ...operation && namesScheme(operation) ? [securedByDocument(target, cx)] : [],
      ];
    },
  };
}

/** For a framework whose ways to protect a route are not all read. */
export const PHP_CONTRACT: Contract = contractWith({
  checks: () => [{ verdict: "unknown", by: "the framework's own filters" }],
});
