// The contract of a plain handler: by the decorators that validate or document it, else by its code.
// Flask-Smorest, APIFlask, webargs, flask-apispec, aiohttp-apispec, Flask-RESTX, Flask-Pydantic and Sanic's extensions.
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Contract, Input, Target } from "../../../code/adapter/contract.ts";
import type { Annotation, Args, Declaration, Operand } from "../../../code/adapter/views.ts";
import { pathParameters } from "../../../inventory/path_template.ts";
import type { Body, Reply, Schema } from "../../../inventory/types.ts";
import { inputsRead, type RequestShape } from "../../shared/handlers.ts";
import { listOf, merged, objectOf } from "../../shared/wire/compose.ts";
import { FORM_TYPE, JSON_TYPE, jsonReply, MULTIPART_TYPE } from "../../shared/wire/replies.ts";
import { statusIn } from "../../shared/wire/statuses.ts";
import type { Wire } from "../../shared/wire/wire.ts";
import { countParameter, modelOf, typedInputs } from "../typed_inputs.ts";
import { isMarshmallow } from "../wire/marshmallow.ts";
import { text } from "../wire/plain.ts";
import { repliesOf } from "../wire/replies.ts";
import { ofGiven, pythonWire } from "../wire/values.ts";
import { requestRead } from "./read_bodies.ts";
import { argumentSchema, argumentsOf, isParser, placeOfArgument } from "./request_parsers.ts";
import { declaredResult } from "./typed_bodies.ts";

/** The decorators that take a schema, each with the place that it reads unless it is told another. */
const TAKERS = new Map(Object.entries({
  arguments: "json",
  input: "json",
  use_args: "json",
  use_kwargs: "json",
  request_schema: "json",
  json_schema: "json",
  form_schema: "form",
  querystring_schema: "query",
  headers_schema: "headers",
  cookies_schema: "cookies",
  expect: "json",
  validate_request: "json",
  validate_querystring: "query",
}));
const GIVERS = [
  "response",
  "alt_response",
  "output",
  "marshal_with",
  "marshal_list_with",
  "response_schema",
  "validate_response",
];
const PLACES = new Map<string, Input["in"]>(
  Object.entries(
    {
      query: "query",
      querystring: "query",
      args: "query",
      values: "query",
      headers: "header",
      header: "header",
      cookies: "cookie",
      cookie: "cookie",
    } as const,
  ),
);
const MEDIA_TYPES = new Map(
  Object.entries({
    json: JSON_TYPE,
    body: JSON_TYPE,
    json_or_form: JSON_TYPE,
    form: FORM_TYPE,
    files: MULTIPART_TYPE,
    form_and_files: MULTIPART_TYPE,
  }),
);

/** A schema, and the part of the request that it is for. */
interface Taken {
  place: string;
  given: Operand;
}

function marksOf(handler: Declaration, ...names: string[]): Annotation[] {
  return [...handler.annotated(...names), ...handler.owner?.annotated(...names) ?? []];
}

function takenBy(handler: Declaration): Taken[] {
  const marked = marksOf(handler, ...TAKERS.keys()).flatMap((mark) => {
    const place = mark.at("location", "locations").words[0] ?? TAKERS.get(mark.name)!;
    const schemas = mark.name === "expect" ? mark.positional : [mark.at("schema", 0)];
    return schemas.filter((it) => !isParser(it)).map((given) => ({ place, given }));
  });
  const named = handler.annotated("validate").flatMap((mark) => mark.named.map(([place, given]) => ({ place, given })));
  // Flask-Pydantic and flask-openapi3 go by the names of the parameters.
  const hinted = handler.parameters.filter(({ name, type }) =>
    /^(query|body|form|header|cookie)$/.test(name) && modelOf(type)
  );
  return [...marked, ...named, ...hinted.map(({ name, type }) => ({ place: name, given: type }))];
}

/** Those of the parsers that a handler uses or names. */
function parserArguments(handler: Declaration, cx: Context): Args[] {
  const named = marksOf(handler, "expect", "doc").flatMap((it) => it.name === "doc" ? it.at("parser") : it.positional);
  const used = handler.calls("parse_args").map(({ receiver }) => receiver);
  const ofObject = used.some(({ holder }) => holder?.name === "self")
    ? handler.owner?.member("constructor")
    : undefined;
  return [
    ...[...named, ...used].filter(isParser).flatMap((it) => argumentsOf(it, cx)),
    ...ofObject?.calls("add_argument") ?? [],
  ];
}

/** The fields of a schema as parameters. Their names are read without it, since a quick scan has them too. */
export function fieldsAsParameters(given: Operand, place: Input["in"], schemaOf: (wire: Wire) => Schema): Input[] {
  const type = given.declaration;
  const fields = type ? type.fields.map((it): [string, Operand] => [it.name, it.value]) : given.entries;
  return fields.flatMap(([key, { call }]): Input | [] => {
    if (!call || call.at("dump_only", "read_only").flag) return [];
    const name = call.at("data_key").word ?? key;
    const isRequired = type?.base("Serializer", "ModelSerializer") !== undefined && !call.at("default").exists;
    return {
      name,
      in: place,
      required: call.at("required").flag ?? isRequired,
      toSchema(cx) {
        const wire = pythonWire(cx);
        return wire.contentOf(schemaOf(wire)).properties?.[name] ?? text();
      },
    };
  });
}

function parametersOf({ place, given }: Taken): Input[] {
  const where = PLACES.get(place);
  if (!where) return [];
  const model = isMarshmallow(given.declaration) ? undefined : modelOf(given);
  return model
    ? typedInputs(model, [], { hasBody: false }).parameters.map((it) => ({ ...it, in: where }))
    : fieldsAsParameters(given, where, (wire) => ofGiven(given, wire));
}

/** Those that `param` and `doc` of RESTX name. */
function documentedParameters(handler: Declaration, pathNames: string[]): Input[] {
  const noted = marksOf(handler, "param", "doc").flatMap((mark): [string | undefined, Operand][] =>
    mark.name === "param"
      ? [[mark.at("name", 0).word, mark.at("_in", 2)]]
      : mark.at("params").entries.map(([name, it]) => [name, it.get("in")])
  );
  return noted.flatMap(([name, given]) => {
    const place = PLACES.get(given.word ?? "query");
    return name && place && !pathNames.includes(name) ? { name, in: place, required: false } : [];
  });
}

function parametersOfView({ handler, method, path }: Target, shape: RequestShape | undefined, cx: Context): Input[] {
  if (!handler) return [];
  const hasBody = !/^(GET|HEAD|DELETE)$/.test(method);
  const parsed = parserArguments(handler, cx).flatMap((call): Input | [] => {
    const [name, place] = [call.at("name", 0).word, PLACES.get(placeOfArgument(call, hasBody))];
    return name && place
      ? { name, in: place, required: call.at("required").flag === true, toSchema: () => argumentSchema(call) }
      : [];
  });
  return [
    ...takenBy(handler).flatMap(parametersOf),
    ...parsed,
    ...handler.annotation("paginate") ? [countParameter("page", 1), countParameter("page_size", 10)] : [],
    ...inputsRead(handler, shape).parameters ?? [],
    ...documentedParameters(handler, pathParameters(path)),
  ];
}

function declaredRequest(handler: Declaration, wire: Wire): Body | undefined {
  const documented = marksOf(handler, "doc").map((it) => ({ place: "json", given: it.at("body") }))
    .filter(({ given }) => given.exists);
  const parts = [...takenBy(handler), ...documented].filter(({ place }) => MEDIA_TYPES.has(place))
    .map(({ place, given }) => ({ place, schema: ofGiven(given, wire) }));
  for (const call of parserArguments(handler, wire.cx)) {
    const [name, place] = [call.at("name", 0).word, placeOfArgument(call, true)];
    const required = call.at("required").flag === true;
    if (name && MEDIA_TYPES.has(place)) {
      parts.push({ place, schema: objectOf([{ name, schema: argumentSchema(call), required }]) });
    }
  }
  if (parts.length === 0) return undefined;
  const mediaTypes = parts.map(({ place }) => MEDIA_TYPES.get(place)!);
  const schema = parts.length === 1 ? parts[0]!.schema : merged(parts.map((it) => wire.contentOf(it.schema)));
  return { mediaType: mediaTypes.includes(MULTIPART_TYPE) ? MULTIPART_TYPE : mediaTypes[0]!, required: true, schema };
}

/** `response` has its status first, and the others have their schema first. */
function declaredReply(mark: Annotation, wire: Wire): Reply {
  const startsWithStatus = mark.name.endsWith("response") && mark.name !== "validate_response" &&
    mark.at(0).kind !== "class" && !mark.at(0).call;
  const status = statusIn(startsWithStatus ? mark.at("status_code", "code", 0) : mark.at("status_code", "code", 1)) ??
    200;
  const candidates = startsWithStatus
    ? [mark.at("schema", "model"), ...mark.positional.slice(1)]
    : [mark.at("schema", "fields", 0)];
  const given = candidates.find(({ kind }) => kind !== "absent" && kind !== "text");
  if (!given || status === 204) return { status };
  const one = ofGiven(given, wire);
  const schema = mark.name === "marshal_list_with" || mark.at("as_list").flag ? listOf(one) : one;
  const envelope = mark.at("envelope").word;
  return jsonReply(status, envelope ? objectOf([{ name: envelope, schema, required: true }]) : schema);
}

function repliesOfView(handler: Declaration, wire: Wire): Reply[] {
  const declared = marksOf(handler, ...GIVERS).map((it) => declaredReply(it, wire));
  const main = declared.find(({ status, schema }) => status < 300 && (schema || status === 204));
  const hinted = handler.type.exists && modelOf(handler.type) ? declaredResult(handler.resolvedType, wire) : undefined;
  const sent = repliesOf(handler, { wire, status: main?.status ?? 200, declared: main?.schema ?? hinted });
  return [...declared, ...sent.filter(({ status }) => !declared.some((it) => it.status === status && it.schema))];
}

export function decoratedContract(shape: RequestShape | undefined): Contract {
  return {
    parameters: (cx, target) => parametersOfView(target, shape, cx),
    request: (cx, { handler }) =>
      handler &&
      (declaredRequest(handler, pythonWire(cx)) ?? requestRead(handler, shape?.traced ?? [], pythonWire(cx))),
    responses: (cx, { handler, method }) => handler && method !== "WS" ? repliesOfView(handler, pythonWire(cx)) : [],
  };
}
