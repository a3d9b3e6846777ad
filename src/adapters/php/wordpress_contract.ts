// https://developer.wordpress.org/rest-api/extending-the-rest-api/adding-custom-endpoints/#arguments
import type { Check, Contract, Input, Target } from "../../code/adapter/contract.ts";
import type { Declaration, Operand } from "../../code/adapter/views.ts";
import type { Schema } from "../../inventory/types.ts";
import { ANY_OBJECT, ANY_VALUE } from "../shared/wire/classes.ts";
import { listOf, objectOf, scalarIn } from "../shared/wire/compose.ts";
import { withKeywords } from "../shared/wire/keywords.ts";
import { jsonBody } from "../shared/wire/replies.ts";
import { scalarNamed } from "../shared/wire/scalars.ts";
import { contractWith } from "./contract/mod.ts";
import { hasBody } from "./contract/reads.ts";

const ASKS_FOR_USER = /^(current_user_can|is_user_logged_in|is_super_admin)$/;

function schemaOf(argument: Operand, isItem = false): Schema {
  const type = argument.get("type").word ?? "";
  const list = type === "array" && listOf(isItem ? ANY_VALUE : schemaOf(argument.get("items"), true));
  const plain = list || (type === "object" ? ANY_OBJECT : scalarNamed(type) ?? ANY_VALUE);
  return withKeywords(
    plain,
    argument.entries.map(([key, it]) => [key, key === "enum" ? it.words.join() : String(scalarIn(it) ?? "")]),
  );
}

/** A callback settles the matter where each of its answers is `true`, or each asks for a user. */
function checksOf(permission: Declaration | string | undefined): Check[] {
  if (typeof permission !== "object") {
    return ASKS_FOR_USER.test(permission ?? "") ? [{ verdict: "requires", by: permission! }] : [];
  }
  const results = permission.code?.results ?? [];
  if (results.length > 0 && results.every(({ constant }) => constant === true)) return [];
  const asks = results.some(({ call }) => ASKS_FOR_USER.test(call?.name ?? ""));
  const mayPass = results.some(({ constant, call }) =>
    constant !== false && !ASKS_FOR_USER.test(call?.name ?? "") && call?.name !== "WP_Error"
  );
  return [{ verdict: asks && !mayPass ? "requires" : "unknown", by: permission.name || "permission_callback" }];
}

/** `shared` has the arguments that all endpoints of a route take. */
export function endpointContract(
  endpoint: Operand,
  shared: Operand,
  permission: Declaration | string | undefined,
): Contract {
  const inputsOf = ({ path }: Target): Input[] =>
    [...new Map([...shared.entries, ...endpoint.get("args").entries])].map(([name, it]) => ({
      name,
      in: path.includes(`{${name}}`) ? "path" : "query",
      required: it.get("required").flag === true,
      toSchema: () => schemaOf(it),
    }));
  return contractWith({
    parameters: (_, target) => inputsOf(target).filter((it) => it.in === "path" || !hasBody(target)),
    request(cx, target) {
      const fields = inputsOf(target).filter((it) => it.in !== "path" && hasBody(target));
      const properties = fields.map(({ name, required, toSchema }) => ({ name, required, schema: toSchema!(cx) }));
      return fields.length > 0 ? jsonBody(objectOf(properties)) : undefined;
    },
    checks: () => checksOf(permission),
  });
}
