// https://pkg.go.dev/github.com/go-fuego/fuego/option
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Contract, Input, Target } from "../../../code/adapter/contract.ts";
import type { Route } from "../../../code/adapter/facts.ts";
import type { Args, Declaration, Operand, Type } from "../../../code/adapter/views.ts";
import type { Reply, Schema } from "../../../inventory/types.ts";
import { listOf, withDefault } from "../../shared/wire/compose.ts";
import { jsonBody, jsonReply } from "../../shared/wire/replies.ts";
import { statusIn } from "../../shared/wire/statuses.ts";
import { Wire } from "../../shared/wire/wire.ts";
import { encodingJson } from "./encoding_json.ts";
import { HANDLER_CONTRACT } from "./mod.ts";
import { boundTo, parametersAmong } from "./parameters.ts";

const MAX_GROUPS = 6;
const PARAMETER = /^(Query|Header|Cookie)(Int|Bool|Array)?$/;
const TYPES: Record<string, Schema> = { Int: { type: "integer" }, Bool: { type: "boolean" }, Array: listOf({}) };

/** `fuego.OptionQuery` and `option.Query` are one. */
const nameOf = ({ name }: Args) => name.replace(/^(Option|Param(?=.))/, "");
const named = (options: Args[], name: string) => options.filter((it) => nameOf(it) === name);

/** The options among some arguments, with those inside groups. */
export function optionsIn(given: Operand[], depth = 0): Args[] {
  return given.flatMap(({ items }) => items).flatMap(({ chain: [call] }) => {
    if (!call || depth > MAX_GROUPS) return [];
    return /^(Group(Options)?|WithRouteOptions)$/.test(call.name) ? optionsIn(call.positional, depth + 1) : call;
  });
}

export function middlewareIn(options: Args[]): Operand[] {
  return [...named(options, "WithGlobalMiddlewares"), ...named(options, "Middleware")].flatMap((it) => it.positional);
}

export function parametersIn(options: Args[]): Input[] {
  return options.flatMap((option) => {
    const [, place, kind = ""] = PARAMETER.exec(nameOf(option)) ?? [];
    const name = place && option.at(0).word;
    if (!name) return [];
    const details = optionsIn(option.positional.slice(2));
    const schema: Schema = TYPES[kind] ?? { type: "string" };
    const fallback = named(details, "Default")[0]?.at(0);
    const toSchema = () => fallback ? withDefault(schema, fallback) : schema;
    return { name, in: place.toLowerCase() as Input["in"], required: named(details, "Required").length > 0, toSchema };
  });
}

/** The context of a handler says the types of its body and of its parameters. */
function typesOf(handler: Declaration | undefined): { body?: Type; parameters?: Type } {
  const { name, args = [] } = handler?.parameters[0]?.resolvedType ?? {};
  const [first, second] = args.map((it) => it.name === "any" ? undefined : it.nonNull);
  return name === "ContextWithParams" ? { parameters: first } : { body: first, parameters: second };
}

function responsesOf(options: Args[], cx: Context, target: Target): Reply[] {
  const usual = named(options, "DefaultStatusCode").map((it) => statusIn(it.at(0)))[0] ?? 200;
  const own = HANDLER_CONTRACT.responses(cx, target).map((it) => it.status === 200 ? { ...it, status: usual } : it);
  const added = named(options, "AddResponse").flatMap((option) => {
    const [status, type] = [statusIn(option.at(0)), option.at(2).get("Type").staticType];
    const isNew = status && !own.some((it) => it.status === status);
    return isNew ? jsonReply(status, new Wire(encodingJson, cx).ofType(type)) : [];
  });
  return [...own, ...added];
}

export function fuegoContract(route: Route, options: Args[]): Contract & Pick<Route, "inputs"> {
  const handler = typeof route.handler === "object" ? route.handler : undefined;
  const bound = () =>
    boundTo(typesOf(handler).parameters, { tags: { query: "query", header: "header", cookie: "cookie" } });
  return {
    inputs: () => ({ body: typesOf(handler).body?.name || undefined }),
    parameters: (
      cx,
      target,
    ) => [...parametersIn(options), ...parametersAmong(bound(), true), ...HANDLER_CONTRACT.parameters(cx, target)],
    request(cx, target) {
      const { body } = typesOf(handler);
      return body ? jsonBody(new Wire(encodingJson, cx).ofType(body)) : HANDLER_CONTRACT.request(cx, target);
    },
    responses: (cx, target) => responsesOf(options, cx, target),
    checks: () => named(options, "Security").map(({ name }) => ({ verdict: "unknown", by: name })),
  };
}
