// What a view of Django or of its REST framework takes and returns.
// https://www.django-rest-framework.org/api-guide/generic-views/ and https://drf-spectacular.readthedocs.io/en/latest/drf_spectacular.html
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Contract, Input, Target } from "../../../code/adapter/contract.ts";
import type { Expression } from "../../../code/adapter/expressions.ts";
import type { Operand } from "../../../code/adapter/views.ts";
import { isUnknown, unknownSchema } from "../../../inventory/schemas.ts";
import type { Body, Reply, Schema } from "../../../inventory/types.ts";
import { anyOf, listOf, objectOf, propertiesOf, withDefault } from "../../shared/wire/compose.ts";
import { FORM_TYPE, JSON_TYPE, jsonReply, MULTIPART_TYPE } from "../../shared/wire/replies.ts";
import type { Wire } from "../../shared/wire/wire.ts";
import { djangoSetting } from "../django_settings.ts";
import { djangoChecks } from "../security/django.ts";
import { modelIn } from "../wire/django_fields.ts";
import { choicesIn, text } from "../wire/plain.ts";
import { repliesOf } from "../wire/replies.ts";
import { isRestSerializer, ofRestValue } from "../wire/rest_serializers.ts";
import { pythonWire } from "../wire/values.ts";
import { fieldsAsParameters } from "./decorated.ts";
import { isBody, requestRead } from "./read_bodies.ts";
import { filterParameters } from "./rest_filters.ts";
import { parsed, rendered } from "./rest_formats.ts";
import { paged, pageParameters } from "./rest_pages.ts";
import { RestView } from "./rest_view.ts";
import { repliesByStatus } from "./typed_bodies.ts";

const STATUSES = new Map(
  Object.entries({ list: 200, retrieve: 200, create: 201, update: 200, partial_update: 200, destroy: 204 }),
);

/** The keys that the libraries' views for tokens take and give. `login` stands for the field that users log in by. */
const TOKEN_VIEWS: [names: RegExp, takes: string[], gives: string[]][] = [
  [/^TokenObtainPairView$/, ["login", "password"], ["access", "refresh"]],
  [/^TokenRefreshView$/, ["refresh"], ["access"]],
  [/^TokenVerifyView$/, ["token"], []],
  [/^TokenBlacklistView$/, ["refresh"], []],
  [/^(ObtainAuthToken|obtain_auth_token)$/, ["username", "password"], ["token"]],
];

/** The bodies of such a view, where the project changes neither its serializer nor its handler. */
function tokenBodies(view: RestView): { takes: Schema; gives: Schema } | undefined {
  const row = TOKEN_VIEWS.find(([names]) => view.is(names));
  if (!row || view.handler || view.option("serializer_class")) return undefined;
  const user = modelIn(djangoSetting("AUTH_USER_MODEL", view.cx, view.file), view.cx);
  const login = user?.value.get("USERNAME_FIELD").word ?? "username";
  const keys = (names: string[]) =>
    objectOf(names.map((it) => ({ name: it === "login" ? login : it, schema: text(), required: true })));
  return { takes: keys(row[1]), gives: keys(row[2]) };
}

/** The view's own serializer for the action. */
function serializerOf(view: RestView, wire: Wire): Schema | undefined {
  const method = view.type?.member("get_serializer_class");
  const chosen = method ? view.run(method).answer.items.filter((it) => isRestSerializer(it.declaration)) : [];
  const own = view.option("serializer_class");
  const given = chosen.length > 0 ? chosen : own && own.kind !== "absent" ? [own] : [];
  // Where the choice depends on more than the action, the class's own serializer is the usual one.
  const usual = given.find((it) => it.declaration === own?.declaration);
  return given.length > 0 ? anyOf((usual ? [usual] : given).map((it) => ofRestValue(it, wire))) : undefined;
}

function withoutRequired(schema: Schema, wire: Wire): Schema {
  const content = wire.contentOf(schema);
  return content.required
    ? objectOf(propertiesOf(content).map((it) => ({ ...it, required: false })), content["x-unknown"])
    : schema;
}

function mediaTypeOf(view: RestView): string {
  const [first] = view.option("parser_classes")?.items ?? [];
  return /MultiPart/.test(first?.name ?? "") ? MULTIPART_TYPE : /^Form/.test(first?.name ?? "") ? FORM_TYPE : JSON_TYPE;
}

function requestOf(view: RestView, wire: Wire): Body | undefined {
  const { handler, verb } = view;
  const body = (schema: Schema, mediaType = mediaTypeOf(view)) => ({
    mediaType,
    required: verb !== "PATCH",
    schema: verb === "PATCH" ? withoutRequired(schema, wire) : schema,
  });
  const noted = view.noted("request", "request_body");
  if (noted) {
    const [mediaType, given] = noted.entries.find(([key]) => key.includes("/")) ?? [undefined, noted];
    return noted.kind === "absent" || noted.name === "no_body" ? undefined : body(ofRestValue(given, wire), mediaType);
  }
  const ofTokens = tokenBodies(view);
  if (ofTokens) return body(ofTokens.takes);
  const usesOwn = handler?.code?.calls("get_serializer serializer_class").some((it) => isBody(it.at("data")));
  const isStandard = STATUSES.has(view.action) && verb !== "DELETE";
  const read = usesOwn ? undefined : requestRead(handler, [0], wire);
  if (read && !isUnknown(read.schema)) return body(read.schema, read.mediaType);
  const own = view.isRest && (usesOwn || isStandard || read) ? serializerOf(view, wire) : undefined;
  if (own) return body(own);
  return read ?? (isStandard && view.isGeneric ? body(unknownSchema("its serializer is not known")) : undefined);
}

function notedReplies(view: RestView, wire: Wire): Reply[] {
  const noted = view.noted("responses");
  if (!noted) return [];
  const schemaOf = (given: Operand) => {
    const inner = /Response$/.test(given.call?.name ?? "")
      ? given.call!.at("response", "schema", given.call!.name === "Response" ? 1 : 0)
      : given;
    if (inner.kind === "absent" || inner.kind === "text" || inner.name === "NONE") return undefined;
    const schema = ofRestValue(inner, wire);
    const isList = isRestSerializer(inner.declaration) && view.action === "list";
    return isList ? paged(schema.items ?? schema, view, wire) : schema;
  };
  const listed = noted.declaration ? [] : repliesByStatus(noted, schemaOf);
  if (listed.length > 0) return listed;
  const status = STATUSES.get(view.action) ?? 200;
  const schema = schemaOf(noted);
  return [schema && status !== 204 ? jsonReply(status, schema) : { status }];
}

/** What `self.get_serializer(…).data` holds, and the page around it. */
function ofOwnSerializer(value: Expression, view: RestView, wire: Wire): Schema | undefined {
  if (value.call?.name === "get_paginated_response") {
    const given = value.call.at(0);
    const list = given && (ofOwnSerializer(given, view, wire) ?? wire.ofValue(given));
    return paged(list?.items ?? unknownSchema("its items are not known"), view, wire);
  }
  const holders = value.sources.flatMap(({ name, holder }) => name === "data" ? holder?.sources ?? [] : []);
  const made = holders.find(({ call }) => /^(get_serializer|serializer_class)$/.test(call?.name ?? ""))?.call;
  const own = made && serializerOf(view, wire);
  return own && made.at("many")?.constant === true ? listOf(own) : own;
}

function standardReply(view: RestView, wire: Wire): Reply | undefined {
  const status = view.isRest ? STATUSES.get(view.action) : undefined;
  if (!status || status === 204) return status ? { status } : undefined;
  const own = serializerOf(view, wire) ?? (view.isGeneric ? unknownSchema("its serializer is not known") : undefined);
  return own && jsonReply(status, view.action === "list" ? paged(own, view, wire) : own);
}

function responsesOf(view: RestView, wire: Wire): Reply[] {
  const ofTokens = tokenBodies(view);
  if (ofTokens) return [jsonReply(200, ofTokens.gives)];
  const noted = notedReplies(view, wire);
  const all = repliesOf(view.handler, { wire, status: 0, ofValue: (it) => ofOwnSerializer(it, view, wire) });
  // What is no response comes from code that was not followed, such as the base's own action.
  const sent = all.filter(({ status }) => status > 0);
  const failures = sent.filter(({ status }) => status >= 300 && !noted.some((it) => it.status === status));
  if (noted.some(({ status }) => status < 300)) return [...noted, ...failures];
  const standard = standardReply(view, wire);
  const successes = sent.filter(({ status }) => status < 300);
  const isTold = successes.some(({ schema }) => !schema || !isUnknown(schema) || schema.properties);
  const isOwnList = view.action === "list" && view.handler?.uses("get_paginated_response") &&
    view.handler.uses("get_serializer");
  if (standard && (!isTold || isOwnList)) {
    return [...noted, { ...standard, status: successes[0]?.status ?? standard.status }, ...failures];
  }
  const pages = successes.filter(({ schema }) => schema?.properties?.results);
  return [...noted, ...pages.length > 0 ? pages : successes, ...failures];
}

function notedParameter(given: Operand): Input[] {
  if (isRestSerializer(given.declaration)) {
    return fieldsAsParameters(given, "query", (wire) => ofRestValue(given, wire));
  }
  const { call } = given;
  const name = call?.at("name", 0).word;
  if (!call || !name || call.at("exclude").flag || call.at("response").exists) return [];
  const isYasg = call.name === "Parameter";
  const location = isYasg ? call.at("in_", 1) : call.at("location", 2);
  const place = /header|cookie|path|form|body/.exec((location.word ?? location.name).toLowerCase())?.[0] ?? "query";
  if (place === "form" || place === "body") return [];
  const type = isYasg ? call.at("type") : call.at("type", 1);
  return [{
    name,
    in: place as Input["in"],
    required: (isYasg ? call.at("required") : call.at("required", 3)).flag === true,
    toSchema(cx) {
      const one = choicesIn(call.at("enum")) ?? (type.exists ? ofRestValue(type, pythonWire(cx)) : text());
      return withDefault(call.at("many").flag ? listOf(one) : one, call.at("default"));
    },
  }];
}

/** The parameters beyond those that the handler itself reads. */
function restParameters(view: RestView): Input[] {
  const { handler } = view;
  const noted = view.notes.flatMap((
    it,
  ) => [...it.at("parameters", "manual_parameters").items, ...it.at("query_serializer").items]);
  const validated =
    handler?.code?.ownCalls("*Serializer").filter((it) => /^(query_params|GET)$/.test(it.at("data")?.name ?? "")) ?? [];
  const isList = view.action === "list" && view.verb === "GET";
  const isSchemaView = view.is(/^SpectacularAPIView$/);
  return [
    ...isSchemaView
      ? ["format", "lang"].map((name): Input => ({ name, in: "query", type: "str", required: false }))
      : [],
    ...noted.flatMap(notedParameter),
    ...validated.flatMap(({ callee }) => notedParameter(callee.value)),
    ...isList || handler?.uses("filter_queryset") || view.noted("filters")?.flag ? filterParameters(view) : [],
    ...isList || handler?.uses("paginate_queryset") ? pageParameters(view) : [],
  ];
}

/** The contract of a class's method, or of a function, which has no `holder`. */
export function djangoContract(holder: Operand | undefined, name: string): Contract {
  const viewOf = (cx: Context, { method, handler }: Target) => new RestView(holder, name, method, handler, cx);
  return {
    parameters: (cx, target) => restParameters(viewOf(cx, target)),
    request(cx, target) {
      const [view, wire] = [viewOf(cx, target), pythonWire(cx)];
      return parsed(requestOf(view, wire), view, wire);
    },
    responses(cx, target) {
      const [view, wire] = [viewOf(cx, target), pythonWire(cx)];
      return rendered(responsesOf(view, wire), view, wire);
    },
    checks: (cx, target) => djangoChecks(viewOf(cx, target), target),
  };
}
