// https://symfony.com/doc/current/controller.html#automatic-mapping-of-the-request
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Check, Contract, Input, Target } from "../../../code/adapter/contract.ts";
import type { Declaration } from "../../../code/adapter/views.ts";
import type { Body } from "../../../inventory/types.ts";
import { typeName } from "../../shared/handlers.ts";
import { BINARY } from "../../shared/wire/classes.ts";
import { listOf, objectOf, withDefault } from "../../shared/wire/compose.ts";
import { jsonBody, jsonReply } from "../../shared/wire/replies.ts";
import { Wire } from "../../shared/wire/wire.ts";
import { contractWith } from "../contract/mod.ts";
import { jsonEncode, schemaOfMember } from "../contract/objects.ts";
import { bodyOf } from "../contract/reads.ts";
import type { Answering } from "../contract/replies.ts";
import { formBody } from "./forms.ts";
import { verdictOnAttribute } from "./security.ts";
import { attributesOf, groupsIn, isRequired, nameOnWire, schemaOfAttribute, symfonySerializer } from "./serializer.ts";

const INPUT = { isInput: true };

const mayLack = ({ value, type }: Declaration) => value.exists || type.isNullable;

function mapped(source: Declaration, handler: Declaration, path: string, cx: Context): Input[] {
  const type = source.annotation("MapQueryString") && source.type.declaration;
  if (type) {
    return attributesOf(type, INPUT).map((it) => ({
      name: nameOnWire(it, type, cx),
      in: "query",
      type: it.field && typeName(it.field.type),
      required: isRequired(it, INPUT) && !mayLack(source),
      toSchema: () => schemaOfAttribute(it, INPUT, new Wire(symfonySerializer(INPUT), cx)),
    }));
  }
  const mark = source.annotation("MapQueryParameter");
  const isInPath = path.includes(`{${source.name}}`) && /^(int|float|string|bool)$/.test(source.type.name);
  if (!mark && !isInPath) return [];
  const toSchema = () => withDefault(schemaOfMember(source, new Wire(jsonEncode, cx), handler), source.value);
  const name = mark?.at("name", 0).word ?? source.name;
  return [{
    name,
    in: mark ? "query" : "path",
    type: mark && typeName(source.type),
    required: !mayLack(source),
    toSchema,
  }];
}

function parameters(cx: Context, { handler, path }: Target): Input[] {
  // FOSRestBundle lists the parameters of the query on the method.
  const listed = handler?.annotated("QueryParam").map((it): Input => ({
    name: it.at("name", 0).word ?? "",
    in: "query",
    required: false,
  }));
  return [...handler?.parameters.flatMap((it) => mapped(it, handler, path, cx)) ?? [], ...listed ?? []];
}

function request(cx: Context, target: Target): Body | undefined {
  const { handler } = target;
  const source = handler?.parameters.find((it) => it.annotation("MapRequestPayload"));
  const wireFor = (groups: string[] | undefined) => new Wire(symfonySerializer({ groups, isInput: true }), cx);
  if (source) {
    const mark = source.annotation("MapRequestPayload")!;
    const [wire, item] = [wireFor(groupsIn(mark.at("serializationContext"))), mark.at("type").declaration];
    return jsonBody(
      item ? listOf(wire.ofType(item.asType)) : wire.ofType(source.resolvedType.nonNull),
      !mayLack(source),
    );
  }
  const files = handler?.parameters.filter((it) => it.annotation("MapUploadedFile")) ?? [];
  if (files.length > 0) {
    return bodyOf(objectOf(files.map((it) => ({ name: it.name, schema: BINARY, required: !mayLack(it) }))));
  }
  const [call] = handler?.code?.calls("deserialize") ?? [];
  if (!call?.at(1)?.type.declaration) return formBody(target);
  return jsonBody(wireFor(groupsIn(call.at(3)?.value)).ofType(call.at(1)!.type));
}

/** `json()` and `serialize()` go through the serializer, and a `JsonResponse` does not. */
function answering(cx: Context, { handler }: Target): Answering {
  const wireFor = (groups: string[] | undefined) => new Wire(symfonySerializer({ groups }), cx);
  const view = handler?.annotation("View", "Serialize");
  const viewGroups = view && (groupsIn(view.at("context")) ?? view.at("serializerGroups").words);
  return {
    wire: new Wire(jsonEncode, cx),
    sent(value, call) {
      if (/^(JsonResponse|json_encode)$/.test(call.name)) return undefined;
      return wireFor(groupsIn(call.at("context", call.name === "json" ? 3 : 2)?.value) ?? viewGroups).ofValue(value);
    },
    ofResult: (value) =>
      view && [jsonReply(view.at("statusCode", "code").number ?? 200, wireFor(viewGroups).ofValue(value))],
  };
}

function checks(_: Context, { handler }: Target): Check[] {
  const user = handler?.parameters.find((it) => it.annotation("CurrentUser"));
  const demands = handler?.uses("denyAccessUnlessGranted") ? handler.calls("denyAccessUnlessGranted") : [];
  return [
    ...user ? [{ verdict: mayLack(user) ? "accepts" as const : "requires" as const, by: "CurrentUser" }] : [],
    ...demands.map((it) => ({ verdict: verdictOnAttribute(it.at(0).word), by: it.name })),
    ...handler?.uses("isGranted createAccessDeniedException")
      ? [{ verdict: "unknown" as const, by: "the handler's own code" }]
      : [],
  ];
}

export const SYMFONY_CONTRACT: Contract = contractWith({ parameters, request, checks }, answering);
