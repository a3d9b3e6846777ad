// The contract of a Go handler, whatever its router: what its code does, and where that says nothing, its comment.
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Check, Contract, Input, Target } from "../../../code/adapter/contract.ts";
import type { Route } from "../../../code/adapter/facts.ts";
import type { Body, Reply, Schema } from "../../../inventory/types.ts";
import { isUnknown } from "../../../inventory/schemas.ts";
import { securedByDocument } from "../../shared/documented_security.ts";
import { remembered } from "../../shared/remembered.ts";
import { joinedReplies } from "../../shared/wire/join.ts";
import { Wire } from "../../shared/wire/wire.ts";
import { bodyOf, decodedIn, formOf } from "./bodies.ts";
import { commentaryOf, commentOn, type Documented } from "./comments.ts";
import { encodingJson } from "./encoding_json.ts";
import { exchangeOf } from "./exchange.ts";
import { type Binding, boundTo, parametersAmong, PLACE_TAGS, type Read, readsIn } from "./parameters.ts";
import { repliesIn } from "./replies.ts";
import { inputsOf, returnedBy } from "./signatures.ts";
import { byGoSwagger } from "./swagger_comments.ts";
import { bySwaggo } from "./swaggo.ts";

/** Without a body, all of an input comes from the query. */
const QUERY_TAGS: Binding = { tags: { ...PLACE_TAGS.tags, form: "query", p: "query", json: "query" } };

/** oapi-codegen gives no tag for forms to a header. */
const GENERATED_TAGS: Binding = {
  tags: { form: "query", json: "header" },
  requires: (it) => !it.resolvedType.isNullable,
};

const hasBody = ({ method }: Target) => !/^(GET|HEAD|DELETE|WS)$/.test(method);

const commentFor = remembered((target: Target, cx) => commentOn(target, commentaryOf(target.project, cx)));

function documented(target: Target, cx: Context): Documented | undefined {
  const [comment, all] = [commentFor(target, cx), commentaryOf(target.project, cx)];
  return comment && (comment.lines.some((it) => it.includes("swagger:")) ? byGoSwagger : bySwaggo)(comment, all, cx);
}

function readsOf(target: Target, cx: Context): Read[] {
  const { body, parameters } = inputsOf(target.handler);
  return [
    ...boundTo(parameters, GENERATED_TAGS),
    ...boundTo(body, hasBody(target) ? PLACE_TAGS : QUERY_TAGS),
    ...readsIn(exchangeOf(target.handler, cx), hasBody(target)),
  ];
}

/** A struct's tags say the most, then a comment, and a call that only reads a text the least. */
function parameters(cx: Context, target: Target): Input[] {
  const read = parametersAmong(readsOf(target, cx), hasBody(target) && target.method !== "ANY");
  return [...read.filter(({ type }) => type), ...documented(target, cx)?.parameters ?? [], ...read];
}

/** How much is left open of a body: all of it, or some of its properties. */
function openness(schema: Schema | undefined, wire: Wire): number {
  const whole = schema && wire.contentOf(schema);
  const content = whole?.items ? wire.contentOf(whole.items) : whole;
  if (!content || content.anyOf || (!content.properties && isUnknown(content.additionalProperties ?? content))) {
    return Infinity;
  }
  const isOpen = (property: Schema) => (property.anyOf ?? [property]).every(isUnknown);
  return Object.values(content.properties ?? {}).filter(isOpen).length + Number(isUnknown(content));
}

function request(cx: Context, target: Target): Body | undefined {
  const input = hasBody(target) ? inputsOf(target.handler).body : undefined;
  const decoded = decodedIn(exchangeOf(target.handler, cx)) ?? (input && { type: input });
  const reads = readsOf(target, cx).filter((it) => it.in !== "either" || hasBody(target));
  const comment = documented(target, cx);
  const isInQuery = (read: Read) => comment?.parameters.some(({ name }) => name === read.name);
  const found = (decoded && bodyOf(decoded, cx)) ?? formOf(reads.filter((it) => !isInQuery(it)), cx);
  const [stated, wire] = [comment?.request(), new Wire(encodingJson, cx)];
  const saysMore = stated && (!found || openness(stated.schema, wire) < openness(found.schema, wire));
  return saysMore ? stated : found;
}

function responses(cx: Context, target: Target): Reply[] {
  const wire = new Wire(encodingJson, cx);
  const sent = repliesIn(exchangeOf(target.handler, cx), wire);
  const isSuccess = ({ status }: Reply) => status < 300;
  const stated = joinedReplies(documented(target, cx)?.responses() ?? [], wire);
  const [usual = 200] = stated.filter(isSuccess).map(({ status }) => status);
  const found = joinedReplies(
    sent.some(isSuccess) ? sent : [...sent, ...returnedBy(target.handler, wire, usual)],
    wire,
  );
  const saysMore = (reply: Reply) => {
    const same = found.filter((it) => it.status === reply.status || (isSuccess(it) && isSuccess(reply)));
    return same.every((it) => it.mediaType && openness(reply.schema, wire) < openness(it.schema, wire));
  };
  const taken = stated.filter(saysMore);
  return [...found.filter(({ status }) => !taken.some((it) => it.status === status)), ...taken];
}

function checks(cx: Context, target: Target): Check[] {
  return documented(target, cx)?.isSecured ? [securedByDocument(target, cx)] : [];
}

export const HANDLER_CONTRACT: Required<Contract> = { parameters, request, responses, checks };

/** The same with the name of the body's type. A route's handler may be set later. */
export function contractOf(route: Route, cx: Context): Contract & Pick<Route, "inputs"> {
  const decoded = ({ handler }: Route) => typeof handler === "object" ? decodedIn(exchangeOf(handler, cx)) : undefined;
  return { ...HANDLER_CONTRACT, inputs: () => ({ body: decoded(route)?.type.declaration?.name || undefined }) };
}
