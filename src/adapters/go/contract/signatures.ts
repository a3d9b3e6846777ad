// Handlers that take their input as a struct and return their answer, which a framework or a wrapper encodes.
import type { Expression } from "../../../code/adapter/expressions.ts";
import type { Declaration, Type } from "../../../code/adapter/views.ts";
import type { Reply } from "../../../inventory/types.ts";
import { isTelling, joined } from "../../shared/wire/join.ts";
import { jsonReply } from "../../shared/wire/replies.ts";
import type { Wire } from "../../shared/wire/wire.ts";
import { carries } from "./exchange.ts";
import { hasTag } from "./tags.ts";

const INPUT_TAGS = ["json", "form", "query", "path", "header", "v", "p"];

/** A use case of swaggest takes its input, and a pointer to the output that it fills. */
function fillsOutput(handler: Declaration | undefined): boolean {
  const [context, , output, other] = handler?.parameters ?? [];
  const isUseCase = !other && /^out(put)?$/.test(output?.name ?? "") && handler!.resolvedType.name === "error";
  return isUseCase && context!.resolvedType.origin === "context.Context";
}

/** What a handler is handed after its context: the struct of its body, and that of its parameters. */
export function inputsOf(handler: Declaration | undefined): { body?: Type; parameters?: Type } {
  const types = handler?.parameters.slice(1).map(({ resolvedType }) => resolvedType.nonNull) ?? [];
  // oapi-codegen's strict server gathers all in one object.
  const gathered = types.find(({ name }) => name.endsWith("RequestObject"))?.declaration;
  const partOf = (...names: string[]) => names.map((it) => gathered?.member(it)?.resolvedType.nonNull).find(Boolean);
  if (gathered) return { body: partOf("Body", "JSONBody"), parameters: partOf("Params") };
  // Middleware that finds the user hands that on too.
  const tagged = types.filter((it) =>
    hasTag(it.declaration, ...INPUT_TAGS) && !carries(it) && !/(User|Account|Session|Claims|Principal)$/.test(it.name)
  );
  if (fillsOutput(handler)) return { body: types[0] };
  const isGenerated = ({ name }: Type) => name === `${handler?.name}Params`;
  return { body: tagged.findLast((it) => !isGenerated(it)), parameters: tagged.find(isGenerated) };
}

/** oapi-codegen's strict server has a type for each answer, such as `AddPet201JSONResponse`. */
function namedReplies(values: Expression[], wire: Wire): Reply[] {
  return values.flatMap(({ sources }) => sources).flatMap(({ type }) => {
    const [, status, media] = /([1-5]\d\d)(\w{0,40})Response$/.exec(type.name) ?? [];
    if (!status) return [];
    const body = type.declaration?.member("Headers") && type.declaration.member("Body")?.resolvedType;
    return media === "JSON" ? jsonReply(Number(status), wire.ofType(body ?? type.nonNull)) : { status: Number(status) };
  });
}

/** The first of the results `(T, error)`. */
export function outputOf(handler: Declaration | undefined): Type | undefined {
  if (fillsOutput(handler)) return handler!.parameters[2]!.resolvedType.nonNull;
  const { kind, args } = handler?.resolvedType ?? {};
  return kind === "tuple" && args!.length === 2 && args![1]!.name === "error" ? args![0]!.nonNull : undefined;
}

export function returnedBy(handler: Declaration | undefined, wire: Wire, status = 200): Reply[] {
  const type = outputOf(handler);
  if (!type || /^(int|bool)$/.test(type.name)) return [];
  const results = () => handler!.code?.results.flatMap(({ items }) => items?.[0] ?? []) ?? [];
  if (type.name.endsWith("ResponseObject")) return namedReplies(results(), wire);
  const declared = wire.ofType(type);
  const values = () => results().map((it) => wire.ofValue(it));
  const schema = isTelling(wire.contentOf(declared))
    ? declared
    : joined([declared, ...values().filter(({ type }) => type !== "null")], wire);
  return [jsonReply(status, schema)];
}
