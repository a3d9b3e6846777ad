// https://fast-endpoints.com/docs/model-binding, https://fast-endpoints.com/docs/misc-conveniences#send-methods
import type { Context } from "../../code/adapter/adapter.ts";
import type { Contract, Input } from "../../code/adapter/contract.ts";
import type { Invocation } from "../../code/adapter/expressions.ts";
import type { Args, Declaration, Type } from "../../code/adapter/views.ts";
import { pathParameters } from "../../inventory/path_template.ts";
import type { Body, Reply } from "../../inventory/types.ts";
import { isSuccess, withDocumented } from "../shared/wire/documented.ts";
import { jsonBody } from "../shared/wire/replies.ts";
import { statusesOf, statusNamed } from "../shared/wire/statuses.ts";
import type { Wire } from "../shared/wire/wire.ts";
import { boundProperties, formFields, formOf, isFile, isSimple, jsonBodyOf, nameIn, toParameter } from "./inputs.ts";
import { isMarkedRequired } from "./wire/annotations.ts";
import { optionsAt, wireAt } from "./wire/host_options.ts";
import { documentedBy, madeIn, replyOf, typedResults } from "./wire/replies.ts";
import { camelCased, ofMembers } from "./wire/serializer.ts";

const NOT_SENT = ["FromClaim", "HasPermission", "HideFromDocs", "DontBind"];
const IN_URL_OR_HEAD = ["FromHeader", "FromCookie", "QueryParam", "RouteParam", "FromQuery", "FromQueryParams"];
const SENDERS = "Send.* Send*Async";

/** The types of an endpoint's request and response. */
interface Types {
  request?: Type;
  response?: Type;
}

/** A handler's last parameter is always the token that cancels it. */
export function requestParameter(handler: Declaration | undefined): Declaration | undefined {
  return handler && handler.parameters.length > 1 ? handler.parameters[0] : undefined;
}

/** `Endpoint<A, B>`, `EndpointWithoutRequest<B>` and `Ep.Req<A>.Res<B>` state them, and a handler takes the first. */
function typesOf(endpoint: Declaration, handler: Declaration | undefined): Types {
  const request = requestParameter(handler)?.resolvedType;
  const response = endpoint.supertype("Endpoint", "EndpointWithMapping")?.args[1] ??
    endpoint.supertype("EndpointWithoutRequest", "Res")?.args[0];
  return {
    request: request?.name === "EmptyRequest" ? undefined : request,
    response: response?.name === "EmptyResponse" ? undefined : response,
  };
}

function boundName(property: Declaration): string {
  return property.annotation("BindFrom")?.at(0).word ?? camelCased(property.name);
}

function pathNameOf(property: Declaration, pathNames: string[]): string | undefined {
  return pathNames.find((it) => it.toLowerCase() === boundName(property).toLowerCase());
}

function parametersFrom(property: Declaration, pathNames: string[], hasBody: boolean): Input[] {
  const mark = property.annotation(...IN_URL_OR_HEAD);
  const parameter = (
    name: string,
    place: Input["in"],
    required: boolean,
  ) => [toParameter(property, name, place, required, "endpoints")];
  const inPath = pathNameOf(property, pathNames);
  if (inPath) return parameter(inPath, "path", true);
  if (property.annotation(...NOT_SENT, "FromBody", "FromForm", "JsonIgnore") && !mark) return [];
  if (mark?.name === "FromHeader" || mark?.name === "FromCookie") {
    const flags = [mark.at("isRequired", "IsRequired"), ...mark.positional].map(({ flag }) => flag);
    const isRequired = flags.find((it) => it !== undefined) ?? true;
    const given = mark.at("headerName", "cookieName", "HeaderName", 0);
    const name = (given.flag === undefined ? nameIn(given) : undefined) ?? property.name;
    return parameter(name, mark.name === "FromHeader" ? "header" : "cookie", isRequired);
  }
  if (mark?.name.startsWith("FromQuery") && property.type.declaration && !isSimple(property.type)) {
    return boundProperties(property.type.declaration).flatMap((it) => parametersFrom(it, [], false));
  }
  const needsValue = isMarkedRequired(property) || (!property.type.isNullable && !property.value.exists);
  return mark || !hasBody ? parameter(boundName(property), "query", needsValue) : [];
}

/** The properties of a request that the path, the query and the headers fill, and what the handler asks of the query. */
export function parametersOf(handler: Declaration | undefined, pathNames: string[], hasBody: boolean): Input[] {
  const request = requestParameter(handler)?.resolvedType.declaration;
  const asked = (handler?.uses("Query") ? handler.calls("Query") : []).filter(({ path }) => path.length === 1);
  return [
    ...boundProperties(request).flatMap((it) => parametersFrom(it, pathNames, hasBody)),
    ...asked.map((it): Input => ({
      name: it.at(0).word ?? "",
      in: "query",
      type: it.typeArgs[0]?.label,
      required: it.at("isRequired", 1).flag !== false,
    })),
  ];
}

function requestOf(type: Type, pathNames: string[], isForm: boolean, file: string, cx: Context): Body | undefined {
  const wire = wireAt(file, "endpoints", cx);
  if (!type.declaration) return jsonBodyOf(type, wire);
  const all = boundProperties(type.declaration);
  const whole = all.find((it) => it.annotation("FromBody", "FromForm"));
  if (whole) {
    return whole.annotation("FromForm") ? formOf(formFields(whole, wire)) : jsonBodyOf(type.typeOf(whole), wire);
  }
  const isInBody = (it: Declaration) => !it.annotation(...NOT_SENT, ...IN_URL_OR_HEAD) && !pathNameOf(it, pathNames);
  const inBody = all.filter(isInBody);
  if (isForm || all.some((it) => isFile(it.type))) return formOf(inBody.flatMap((it) => formFields(it, wire, "", 1)));
  if (inBody.length === all.length) return jsonBodyOf(type, wire);
  return inBody.length > 0 ? jsonBody(ofMembers(type, optionsAt(file, "endpoints", cx), wire, isInBody)) : undefined;
}

function sentBy(call: Invocation, wire: Wire, response: Type | undefined): Reply[] {
  const stem = call.name.replace(/^Send|(At)?Async$/g, "");
  const stated = call.at("statusCode", ...stem === "" || stem === "Response" ? [1] : []);
  const usual = stem === "Errors" ? 400 : /^(Response|Mapped)?$/.test(stem) ? 200 : statusNamed(stem);
  const statuses = stated && statusesOf(stated).length > 0 ? statusesOf(stated) : usual ? [usual] : [];
  const value = /^(Ok|Response|)$/.test(stem) ? call.at("response", 0) : call.at("responseBody", 1);
  const hasValue = value && value.type.name !== "CancellationToken";
  const schema = response ? wire.ofType(response.nonNull) : hasValue ? wire.ofValue(value) : undefined;
  return statuses.map((status) => replyOf(status, isSuccess({ status }) && status !== 204 ? schema : undefined));
}

function repliesOf(handler: Declaration | undefined, response: Type | undefined, wire: Wire): Reply[] {
  const typed = response && typedResults(response, wire);
  if (typed) return typed;
  const code = handler?.code;
  const sent = code
    ? code.ownCalls(SENDERS).filter(({ callee: { path } }) => path.length === 1 || path[0] === "Send")
    : [];
  const replies = [...sent.flatMap((it) => sentBy(it, wire, response)), ...code ? madeIn(code, wire) : []];
  return replies.some(isSuccess)
    ? replies
    : [response ? replyOf(200, wire.ofType(response.nonNull)) : { status: 204 }, ...replies];
}

/** The calls in `Configure` that describe answers, also those of `Description`'s callback. */
function statedIn(configure: Declaration | undefined): Args[] {
  return configure?.calls("Produces ProducesProblem ProducesValidationProblem") ?? [];
}

export function contractOf(endpoint: Declaration, handler: Declaration | undefined): Contract {
  const { file } = endpoint.site;
  return {
    request(cx, { path, method }) {
      const { request } = typesOf(endpoint, handler);
      const isForm = endpoint.member("Configure")?.uses("AllowFormData AllowFileUploads") ?? false;
      const hasBody = method !== "DELETE" ||
        boundProperties(request?.declaration).some((it) => it.annotation("FromBody"));
      return request && hasBody ? requestOf(request, pathParameters(path), isForm, file, cx) : undefined;
    },
    responses(cx) {
      const wire = wireAt(file, "endpoints", cx);
      const documented = statedIn(endpoint.member("Configure")).flatMap((it) => documentedBy(it, wire));
      return withDocumented(documented, repliesOf(handler, typesOf(endpoint, handler).response, wire));
    },
  };
}
