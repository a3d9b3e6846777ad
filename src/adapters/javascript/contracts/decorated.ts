// What the decorators of a controller's method, and those of its parameters, say about a request.
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Input, Inputs } from "../../../code/adapter/contract.ts";
import type { Annotation, Args, Declaration, Operand } from "../../../code/adapter/views.ts";
import type { Body, Schema } from "../../../inventory/types.ts";
import { inputsRead, typeName } from "../../shared/handlers.ts";
import { listOf, objectOf, type Property } from "../../shared/wire/compose.ts";
import { FORM_TYPE } from "../../shared/wire/replies.ts";
import { scalarNamed } from "../../shared/wire/scalars.ts";
import { NODE_REQUEST } from "../routing.ts";
import { isBuilt } from "../wire/builders.ts";
import { isRequired, schemaOfVariable } from "../wire/classes.ts";
import { allOf, BINARY, entryOf, enumIn, literalIn, tableOf } from "../wire/objects.ts";
import { isTelling, ofSchemaOrClass, wireOf } from "../wire/typescript.ts";
import { bodyOf, parametersOf, type Place } from "./declared.ts";
import { objectOfKeysRead, requestOf } from "./handler_requests.ts";

/** A library's names for the decorators of parameters. Given a name, one binds a key, and otherwise the whole. */
export interface Bindings {
  places: Record<string, Place>;
  /** One whose members give the place and the type, as in `@param.query.string("name")`. */
  typedPlaces?: string;
  body: string;
  /** Those that, without a name, bind the key that the parameter is named for. */
  keyed?: string[];
  /** Those that bind one key of a JSON body, or of a form. */
  bodyKey?: string;
  formKey?: string;
}

// https://docs.nestjs.com/pipes#built-in-pipes
const PIPES = tableOf<Schema>({
  ParseIntPipe: { type: "integer" },
  ParseFloatPipe: { type: "number" },
  ParseBoolPipe: { type: "boolean" },
  ParseUUIDPipe: { type: "string", format: "uuid" },
});
const RAW_REQUEST = ["Req", "Request", "request"];

const keyOf = (mark: Annotation) => mark.at(0).kind === "text" ? mark.at(0).word : undefined;
const pipeNamed = (mark: Annotation, name: string) => mark.positional.find((it) => it.name === name)?.call;

/** The schema among some pipes, or among their arguments. */
function pipedSchema(pipes: Operand[]): Operand | undefined {
  return pipes.flatMap((it) => [it, ...it.call?.positional ?? []]).find(isBuilt);
}

function schemaOfBound(parameter: Declaration, mark: Annotation, cx: Context): Schema {
  const piped = pipedSchema(mark.positional);
  if (piped) return ofSchemaOrClass(piped, cx);
  const cases = pipeNamed(mark, "ParseEnumPipe")?.at(0);
  const parsed = cases ? enumIn(cases) : mark.positional.map(({ name }) => entryOf(PIPES, name)).find(Boolean);
  const schema = parsed ?? schemaOfVariable(parameter, parameter.resolvedType, wireOf(cx));
  const fallback = literalIn(pipeNamed(mark, "DefaultValuePipe")?.at(0) ?? parameter.value);
  return fallback === undefined ? schema : { ...schema, default: fallback };
}

function isNeeded(parameter: Declaration, mark: Annotation): boolean {
  const isLenient = pipeNamed(mark, "DefaultValuePipe") ||
    mark.positional.some(({ call }) => call?.at("optional").flag);
  return mark.at("required").flag ?? (isRequired(parameter) && !parameter.type.isNullable && !isLenient);
}

// https://loopback.io/doc/en/lb4/Decorators_openapi.html#parameter-decorator
function boundByMembers(parameter: Declaration, mark: Annotation, cx: Context): Input[] {
  const [, kind = "", type = ""] = mark.path;
  const isQuery = kind === "filter" || kind === "where";
  const name = isQuery ? kind : keyOf(mark);
  if (!name || !(isQuery || /^(path|query|header)$/.test(kind))) return [];
  const toSchema = () => scalarNamed(type) ?? schemaOfBound(parameter, mark, cx);
  const required = mark.at("required").flag ?? kind === "path";
  return [{ name, in: isQuery ? "query" : kind as Place, type: typeName(parameter.type), required, toSchema }];
}

function boundBy(parameter: Declaration, { places, typedPlaces, keyed = [] }: Bindings, cx: Context): Input[] {
  const typed = typedPlaces && parameter.annotations.find(({ path }) => path[0] === typedPlaces);
  const mark = typed || parameter.annotation(...Object.keys(places));
  if (!mark) return [];
  if (typed) return boundByMembers(parameter, typed, cx);
  const [place, name] = [places[mark.name]!, keyOf(mark) ?? (keyed.includes(mark.name) ? parameter.name : undefined)];
  if (name === undefined) {
    return withWrittenTypes(parametersOf(schemaOfBound(parameter, mark, cx), place, cx), parameter);
  }
  const toSchema = () => schemaOfBound(parameter, mark, cx);
  return [{ name, in: place, type: typeName(parameter.type), required: isNeeded(parameter, mark), toSchema }];
}

function withWrittenTypes(inputs: Input[], { type: { declaration } }: Declaration): Input[] {
  return inputs.map((it) => {
    const field = declaration?.member(it.name);
    return field ? { ...it, type: typeName(field.type) } : it;
  });
}

function wholeBodyOf(method: Declaration, { body }: Bindings): Declaration | undefined {
  return method.parameters.find((it) => it.annotation(body) && keyOf(it.annotation(body)!) === undefined);
}

export function boundInputs(method: Declaration, bindings: Bindings, cx: Context): Inputs {
  const parameters = method.parameters.flatMap((parameter, position) =>
    parameter.annotation(...RAW_REQUEST)
      ? inputsRead(method, { ...NODE_REQUEST, traced: [position] }).parameters ?? []
      : boundBy(parameter, bindings, cx)
  );
  const body = wholeBodyOf(method, bindings);
  return { parameters, body: body && typeName(body.type) };
}

function filesTakenBy({ name: kind, positional: [first] }: Args): Property[] {
  const fileNamed = (name: string) => ({
    name,
    schema: kind === "FileInterceptor" ? BINARY : listOf(BINARY),
    required: false,
  });
  if (!first) return [];
  if (kind === "FileFieldsInterceptor") return first.items.flatMap((it) => it.get("name").words).map(fileNamed);
  return /^Files?Interceptor$/.test(kind) ? first.words.map(fileNamed) : [];
}

/** The files of a form. Nest names them in an interceptor, and the others in the parameter's decorator. */
function filesOf(method: Declaration): Property[] {
  const used = method.annotated("UseInterceptors").flatMap(({ positional }) => positional);
  const interceptors = used.flatMap(({ call }) => call ?? []);
  if (interceptors.length > 0) return interceptors.flatMap(filesTakenBy);
  return method.parameters.flatMap((it) => {
    const mark = it.annotation("UploadedFile", "UploadedFiles", "MultipartFile");
    if (!mark) return [];
    const schema = mark.name.endsWith("s") ? listOf(BINARY) : BINARY;
    return { name: keyOf(mark) ?? it.name, schema, required: isRequired(it) };
  });
}

export function boundRequest(method: Declaration, bindings: Bindings, cx: Context): Body | undefined {
  const { body, bodyKey = body, formKey = body } = bindings;
  const whole = wholeBodyOf(method, bindings);
  const keys = method.parameters.filter(({ name }) => name !== whole?.name).flatMap((it) => {
    const mark = it.annotation(body, bodyKey, formKey);
    return mark
      ? { name: keyOf(mark) ?? it.name, schema: schemaOfBound(it, mark, cx), required: isNeeded(it, mark) }
      : [];
  });
  const others = [...keys, ...filesOf(method)];
  const parts = [
    ...whole ? [schemaOfWhole(method, whole, whole.annotation(body)!, cx)] : [],
    ...others.length > 0 ? [objectOf(others)] : [],
  ];
  if (parts.length === 0) {
    const position = method.parameters.findIndex((it) => it.annotation(...RAW_REQUEST));
    return position < 0 ? undefined : requestOf(method, cx, { position });
  }
  const isForm = formKey !== body && method.parameters.some((it) => it.annotation(formKey));
  return bodyOf(allOf(parts, cx), cx, isForm ? FORM_TYPE : undefined, !whole?.has("optional"));
}

function schemaOfWhole(method: Declaration, parameter: Declaration, mark: Annotation, cx: Context): Schema {
  const piped = pipedSchema(method.annotated("UsePipes").flatMap(({ positional }) => positional));
  const schema = piped ? ofSchemaOrClass(piped, cx) : schemaOfBound(parameter, mark, cx);
  if (isTelling(schema, cx) || schema.type) return schema;
  const reads = method.reads(method.parameters.findIndex(({ name }) => name === parameter.name));
  const keys = reads.filter(({ path, args }) => path.length === 1 && !args).map(({ path }) => path[0]!);
  return objectOfKeysRead(keys) ?? schema;
}
