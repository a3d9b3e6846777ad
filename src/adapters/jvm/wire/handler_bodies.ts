// What an annotated method takes and returns: by its types, and by the answers that its code builds.
import type { Code, Expression, Invocation } from "../../../code/adapter/expressions.ts";
import type { Declaration, Type } from "../../../code/adapter/views.ts";
import { isUnknown, unknownSchema } from "../../../inventory/schemas.ts";
import type { Body, Reply, Schema } from "../../../inventory/types.ts";
import { BINARY } from "../../shared/wire/classes.ts";
import { merged, objectOf } from "../../shared/wire/compose.ts";
import { isSuccess, withDocumented } from "../../shared/wire/documented.ts";
import { FORM_TYPE, JSON_TYPE, MULTIPART_TYPE } from "../../shared/wire/replies.ts";
import { statusesOf, statusNamed } from "../../shared/wire/statuses.ts";
import type { Wire } from "../../shared/wire/wire.ts";
import { documentedReplies } from "./api_annotations.ts";
import { isBytes, unwrapped } from "./library_types.ts";
import { refined } from "./mapper.ts";
import { BYTES_TYPE } from "./media_types.ts";

const BUILDERS = ["ResponseEntity", "Response", "RestResponse", "ResponseBuilder", "HttpResponse", "ServerResponse"];
const STARTS = ["ResponseEntity", ...BUILDERS.map((it) => `${it}.*`)].join(" ");
const NOTHING = /^(void|Void|Unit|Nothing|Completable)$/;
const REFUSALS =
  "ResponseStatusException HttpStatusException WebApplicationException NotFoundException BadRequestException ForbiddenException";
const MAX_HELPER_DEPTH = 3;

/** What a framework makes of a method, apart from its code. */
export interface Defaults {
  /** The status of a plain value, and of none. */
  status: number;
  emptyStatus: number;
  mediaType: string | undefined;
  /** The media type of a string. */
  textType: string;
}

type MediaTypes = Pick<Defaults, "mediaType" | "textType">;

/** An answer that code builds. */
interface Built {
  status: number;
  body?: Expression;
}

export function chainFrom(first: Invocation): Invocation[] {
  const chain = [first];
  for (let next; (next = chain.at(-1)!.next);) chain.push(next);
  return chain;
}

function builtBy(first: Invocation): Built[] {
  const chain = chainFrom(first);
  const isStatus = (it: Expression) =>
    /Status|^SC_|^[A-Z_]+$/.test(it.path.join(".")) || typeof it.constant === "number" || /Status/.test(it.type.name);
  const isMade = /^(ResponseEntity|status|create)$/.test(first.name);
  const stated = chain.findLast(({ name }) => name === "status")?.at(0) ??
    (isMade ? first.positional.findLast(isStatus) : undefined);
  const isOfOptional = /^of/.test(first.name);
  const named = isOfOptional ? [200, 404] : [statusNamed(first.name) ?? []].flat();
  const takesBody = isMade || /^(ok|of\w*|accepted)$/.test(first.name) || first.callee.path[0] === "HttpResponse";
  const isBody = (it: Expression) => !(isMade && isStatus(it)) && !/Headers|URI/.test(it.type.name);
  const given = takesBody ? first.positional.find(isBody) : undefined;
  const body = chain.findLast(({ name }) => /^(body|entity|bodyValue\w*)$/.test(name))?.at(0) ?? given;
  const statuses = stated ? statusesOf(stated) : named;
  return statuses.map((status) => ({ status, body: status === 404 && isOfOptional ? undefined : body }));
}

function builtIn(code: Code, depth = 0): Built[] {
  const own = code.ownCalls(STARTS).filter(({ receiver, declaration }) =>
    !declaration && !receiver?.call && !receiver?.type.declaration
  );
  const helpers = depth < MAX_HELPER_DEPTH ? code.results.flatMap(({ sources }) => sources) : [];
  const helped = helpers.flatMap(({ call }) => call && mayBuild(call) ? call.code ?? [] : []);
  return [...own.flatMap(builtBy), ...helped.flatMap((it) => builtIn(it, depth + 1))];
}

function mayBuild({ declaration }: Invocation): boolean {
  return declaration !== undefined && BUILDERS.includes(declaration.resolvedType.name);
}

function replyOf(status: number, schema: Schema, type: Type, defaults: MediaTypes): Reply {
  const isFile = isBytes(type) || schema.format === "binary";
  const mediaType = defaults.mediaType ??
    (isFile ? BYTES_TYPE : type.name === "String" ? defaults.textType : JSON_TYPE);
  return { status, mediaType, schema: isFile && !mediaType.includes("json") ? BINARY : schema };
}

/** The answers that some code builds. A success has the declared schema, where that is known. */
export function builtReplies(
  code: Code,
  wire: Wire,
  defaults: MediaTypes,
  declared?: (status: number) => Reply,
): Reply[] {
  return builtIn(code).map(({ status, body }) => {
    if (!body || body.constant === null) return { status };
    if (declared && isSuccess({ status })) return declared(status);
    const isText = typeof body.constant === "string" && !defaults.mediaType;
    return replyOf(status, wire.ofValue(body), body.type, {
      ...defaults,
      ...isText && { mediaType: defaults.textType },
    });
  });
}

/** The statuses of the libraries' exceptions that some code throws. */
function refusalsIn(code: Code): Reply[] {
  return code.ownCalls(REFUSALS).filter(({ result }) => !result.type.declaration).flatMap((call) => {
    const named = statusNamed(call.name.replace("Exception", ""));
    const stated = call.positional.filter(({ path, constant }) =>
      typeof constant === "number" || /^[A-Z_]+$/.test(path.at(-1) ?? "")
    );
    return (named ? [named] : stated.flatMap(statusesOf)).map((status) => ({ status }));
  });
}

/** Whether `ResponseEntity::ok` is given to a function, such as an optional's `map`. */
function handsOnOk(code: Code): boolean {
  const names = BUILDERS.map((it) => `${it}.ok`).join(" ");
  return code.references(names).length > code.ownCalls(names).length;
}

function isBuilder(type: Type): boolean {
  return BUILDERS.includes(type.name) && !type.declaration;
}

function repliesInCode(method: Declaration, wire: Wire, defaults: Defaults): Reply[] {
  const { code, resolvedType } = method;
  const type = unwrapped(resolvedType).nonNull;
  const isBuilt = resolvedType.kind === "unknown" || isBuilder(resolvedType);
  const isEmpty = NOTHING.test(type.name) || (!method.type.exists && !method.returnsValue);
  const schema = isEmpty ? undefined : wire.ofType(type);
  const isLoose = schema !== undefined && isUnknown(schema.items ?? schema.additionalProperties ?? schema);
  const declared = (status: number): Reply => schema ? replyOf(status, schema, type, defaults) : { status };
  const built = code && (isBuilt || isLoose) ? builtReplies(code, wire, defaults, isLoose ? undefined : declared) : [];
  const status = isEmpty ? defaults.emptyStatus : isBuilt ? 200 : defaults.status;
  if (built.some(({ status }) => status < 400) && !handsOnOk(code!)) {
    const isKnown = (it: Reply) => !it.schema || !isUnknown(it.schema) || !isSuccess(it);
    return built.map((it) => isKnown(it) ? it : { ...it, schema: schema?.type ? schema : it.schema });
  }
  const returned = isLoose && !isBuilt
    ? code?.results.map((it) => wire.ofValue(it)).filter((it) => !isUnknown(it)) ?? []
    : [];
  const plain = returned.length > 0 ? returned.map((it) => replyOf(status, it, type, defaults)) : [declared(status)];
  const unknown = { schema: unknownSchema("what its answer holds is not known") };
  return [...plain.map((it) => isBuilder(type) ? { ...it, ...unknown } : it), ...built];
}

export function repliesOf(method: Declaration, wire: Wire, defaults: Defaults): Reply[] {
  const inCode = [...repliesInCode(method, wire, defaults), ...method.code ? refusalsIn(method.code) : []];
  return withDocumented(documentedReplies(method, wire, defaults.mediaType), inCode);
}

/** The body that fills one parameter. */
export function bodyOf(parameter: Declaration, wire: Wire, mediaType: string | undefined, required: boolean): Body {
  const type = unwrapped(parameter.resolvedType).nonNull;
  const schema = refined({ parts: [parameter], type }, wire);
  const { status: _, ...content } = replyOf(200, schema, type, { mediaType, textType: "text/plain" });
  return { ...content, required } as Body;
}

/** One field of a form. One without a name stands for the properties of its type. */
export interface FormField {
  name?: string;
  source: Declaration;
  required: boolean;
}

export function formOf(fields: FormField[], wire: Wire, stated: string | undefined): Body | undefined {
  if (fields.length === 0) return undefined;
  const schema = merged(fields.map(({ name, source, required }) => {
    const type = source.resolvedType.nonNull;
    const own = refined({ parts: [source], type }, wire, isBytes(type) ? BINARY : undefined);
    return name === undefined ? wire.contentOf(own) : objectOf([{ name, schema: own, required }]);
  }));
  const hasFile = Object.values(schema.properties!).some((it) => (it.items ?? it).format === "binary");
  const mediaType = stated?.includes("form") ? stated : hasFile ? MULTIPART_TYPE : FORM_TYPE;
  return { mediaType, required: schema.required !== undefined, schema };
}
