// What the directives of a GraphQL field, and of its type, say of authentication.
import type { ConstDirectiveNode, ConstValueNode } from "npm:graphql@16.11.0/language/ast.js";
import type { Verdict } from "../../code/adapter/contract.ts";
import type { Lessons } from "../../folder/settings/lessons.ts";
import type { Authentication } from "../../inventory/types.ts";
import { verdictByName } from "../authentication/signs.ts";

const GUARD = /auth|role|permi|guard|scope|can|^(public|aws_)/i;
/** Those of Lighthouse, Apollo Federation and AWS AppSync. */
const DEMANDING = /^(guard|authenticated|requiresScopes|aws_(auth|iam|oidc|cognito_user_pools|api_key))$/;
const WAIVING = /^((is)?public|(skip|no)_?auth\w{0,20}|(allow)?anonymous|unauthenticated)$/i;
/** An argument such as `requires: GUEST` may let anyone in. */
const LETS_ANYONE_IN = /^(false|public|anonymous|guest|none|unknown|optional|any(one)?|everyone)$/i;

const labelOf = ({ name }: ConstDirectiveNode) => `@${name.value}`;

export function guardsAmong(directives: ConstDirectiveNode[], lessons: Lessons): string[] {
  return directives.filter(({ name }) => GUARD.test(name.value) || lessons.authenticates(name.value)).map(labelOf);
}

/** A directive of the field comes after those of its type, and its resolver last. */
export function authenticationOfField(
  directives: ConstDirectiveNode[],
  ofResolver: Authentication | undefined,
  lessons: Lessons,
): Authentication | undefined {
  const verdicts = directives.map((it) => verdictOn(it, lessons));
  const waiver = verdicts.lastIndexOf("waives");
  const demands = directives.filter((_, index) => index > waiver && verdicts[index] === "requires").map(labelOf);
  const inCode = ofResolver?.state === "required" ? ofResolver.by : [];
  if (demands.length > 0) return { state: "required", by: [...new Set([...demands, ...inCode])] };
  if (ofResolver?.state === "required") return ofResolver;
  const doubts = directives.filter((_, index) => index > waiver && verdicts[index] === "unknown").map(labelOf);
  if (doubts.length > 0) return { state: "unknown", by: doubts };
  return waiver >= 0 ? { state: "none", by: [labelOf(directives[waiver]!)] } : ofResolver;
}

function verdictOn({ name: { value: name }, arguments: given = [] }: ConstDirectiveNode, lessons: Lessons): Verdict {
  if (lessons.authenticates(name)) return "requires";
  if (WAIVING.test(name)) return "waives";
  if (!GUARD.test(name)) return "unrelated";
  const isDemand = DEMANDING.test(name) || verdictByName(name) === "requires";
  return isDemand && !given.some(({ name, value }) => /^optional$/i.test(name.value) || mayOpen(value))
    ? "requires"
    : "unknown";
}

function mayOpen(value: ConstValueNode): boolean {
  if (value.kind === "ListValue") return value.values.some(mayOpen);
  if (value.kind === "ObjectValue") return value.fields.some((it) => mayOpen(it.value));
  return "value" in value && LETS_ANYONE_IN.test(String(value.value));
}
