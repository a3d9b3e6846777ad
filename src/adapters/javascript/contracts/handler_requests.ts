// What a handler's code shows of the body and the query: the schema that parses it, its type, or the keys that are read.
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Input } from "../../../code/adapter/contract.ts";
import type { Code, Expression, Invocation } from "../../../code/adapter/expressions.ts";
import type { Declaration, Operand, Type } from "../../../code/adapter/views.ts";
import { unknownSchema } from "../../../inventory/schemas.ts";
import type { Body, Schema } from "../../../inventory/types.ts";
import { objectOf } from "../../shared/wire/compose.ts";
import { MULTIPART_TYPE } from "../../shared/wire/replies.ts";
import { isSchema } from "../wire/builders.ts";
import { propertiesIn } from "../wire/objects.ts";
import { isTelling, ofSchemaOrClass, wireOf } from "../wire/typescript.ts";
import { bodyOf, parametersOf, type Place } from "./declared.ts";

/** A part of a request, by the members and the calls that give it. */
interface Part {
  members: string[];
  calls: string[];
  /** Its position among the arguments of Express's `Request`, and its key in those of Fastify's. */
  position?: number;
  key: string;
}

const FORMS = ["formData", "parseBody", "readFormData", "readMultipartFormData"];
const BODY: Part = {
  members: ["body", "payload"],
  calls: ["json", "body", "readBody", "readValidatedBody", ...FORMS],
  position: 2,
  key: "Body",
};
const PARTS: Record<Exclude<Place, "cookie">, Part> = {
  path: { members: ["params"], calls: ["getValidatedRouterParams"], position: 0, key: "Params" },
  query: {
    members: ["query", "searchParams"],
    calls: ["query", "qs", "getQuery", "getValidatedQuery"],
    position: 3,
    key: "Querystring",
  },
  header: { members: ["headers"], calls: [], key: "Headers" },
};
const PARSERS = "*parse* *Parse* *validat* *Validat* cast assert Check Decode plainTo*";
const MAX_DEPTH = 5;

/** The handler's request, at a position among its parameters. */
class Request {
  constructor(private readonly code: Code, private readonly position: number) {}

  isWhole(value: Expression | undefined, depth = 0): boolean {
    if (!value || depth > MAX_DEPTH) return false;
    return [value, ...value.sources].some(({ parameter, name, holder, call }) => {
      if (parameter !== undefined) return parameter === this.position && !/^(res|resp|response|r)$/.test(name);
      if (name === "URL") return call !== undefined;
      return /^(req|request|raw|url|nextUrl|clone)$/.test(name) && this.isWhole(holder ?? call?.receiver, depth + 1);
    });
  }

  gives(part: Part, { name, holder, call }: Expression): boolean {
    if (!call) return part.members.includes(name) && this.isWhole(holder);
    if (name === "fromEntries" || name === "entries") return this.holds(part, call.at(0) ?? call.receiver);
    if (!part.calls.includes(name)) return false;
    return call.receiver ? call.positional.length === 0 && this.isWhole(call.receiver) : this.isWhole(call.at(0));
  }

  holds(part: Part, value: Expression | undefined): boolean {
    return value?.sources.some((it) =>
      this.gives(part, it) || (it.call?.name === "catch" && this.holds(part, it.call.receiver))
    ) ?? false;
  }

  usesOf(part: Part): Expression[] {
    const calls = part.calls.length > 0 ? this.code.calls(part.calls.join(" ")) : [];
    return [...this.code.references(part.members.join(" ")), ...calls.map(({ result }) => result)].filter((it) =>
      this.gives(part, it)
    );
  }

  /** The schema that a part is parsed by. A helper that is given the whole request parses the main part. */
  parserOf(part: Part, isMain: boolean): Operand | undefined {
    const isWholeParsed = (call: Invocation) =>
      isMain && /^validate(Using)?$/.test(call.name) && this.isWhole(call.receiver);
    const parses = (call: Invocation) =>
      isWholeParsed(call) ||
      this.gives(part, call.result) || call.positional.some((it) => this.holds(part, it));
    const calls = this.code.calls(PARSERS);
    const whole = isMain
      ? calls.filter((call) => call.declaration && call.positional.some((it) => this.isWhole(it)))
      : [];
    return [...calls.filter(parses), ...whole].map(schemaIn).find(Boolean);
  }

  /** The keys that are read of a part. */
  keysOf(part: Part): string[] {
    const members = this.code.references("*").filter((it) => this.holds(part, it.holder)).map(({ name }) => name);
    const called = this.code.ownCalls("*").filter((it) => this.holds(part, it.receiver));
    const got = called.filter(({ name }) => /^(get|getAll|has)$/.test(name)).map((it) => it.at(0)?.constant);
    const keys = members.filter((name) => name !== "length" && called.every((it) => it.name !== name));
    return [...new Set([...keys, ...got])].filter((it): it is string => typeof it === "string" && /^[^\d#]/.test(it));
  }

  /** The types of the parameters that a part is handed to. */
  typesTaking(part: Part): Type[] {
    return this.code.ownCalls("*").flatMap((call) => {
      const position = call.positional.findIndex((it) => this.holds(part, it));
      return position < 0 ? [] : call.declaration?.parameters[position]?.resolvedType ?? [];
    });
  }
}

function schemaIn(call: Invocation): Operand | undefined {
  const candidates = [...call.receiver ? [call.receiver] : [], ...call.positional].flatMap(({ sources }) => sources);
  const isClass = (it: Operand) => it.kind === "class" && call.name.startsWith("plainTo");
  // `schema.parse` may be handed over without being called.
  const withoutMethod = (it: Expression) => /^(safe)?parse/i.test(it.name) && it.holder || it;
  const values = candidates.filter(({ parameter }) => parameter === undefined).map((it) => withoutMethod(it).value);
  return values.find((it) => isSchema(it) || isClass(it));
}

/** The type that the arguments of a request's type, or those of a route's call, give a part. */
function typeOfPart(part: Part, request: Type | undefined, generic = request?.args[0]): Type | undefined {
  const own = request && [request, ...request.supertypes].find(({ origin }) => origin?.startsWith("express"));
  if (request?.name.endsWith("MedusaRequest")) return request.args[["Body", "Querystring"].indexOf(part.key)];
  if (own) return part.position === undefined ? undefined : own.args[part.position];
  const member = generic?.declaration?.member(part.key);
  return member && generic!.typeOf(member);
}

function typedAs(uses: Expression[]): (Type | undefined)[] {
  return uses.flatMap((
    it,
  ) => [it.declaredAs, it.call?.typeArgs[0], it.type.origin?.includes(".") ? undefined : it.type]);
}

function firstTelling(types: (Type | undefined)[], cx: Context): Schema | undefined {
  return types.flatMap((it) => it ? wireOf(cx).ofType(it.nonNull) : []).find((it) => isTelling(it, cx));
}

/** Where a handler's request is, and the type that the route's call gives it. */
export interface Access {
  position?: number;
  generic?: Type;
}

export function requestOf(
  handler: Declaration | undefined,
  cx: Context,
  { position = 0, generic }: Access = {},
): Body | undefined {
  const code = handler?.code;
  if (!handler || !code) return undefined;
  const request = new Request(code, position);
  const uses = request.usesOf(BODY);
  const mediaType = uses.some(({ name }) => FORMS.includes(name)) ? MULTIPART_TYPE : undefined;
  const parser = request.parserOf(BODY, true);
  if (parser) return bodyOf(partIn(ofSchemaOrClass(parser, cx), "body", cx), cx, mediaType);
  const declared = firstTelling([
    typeOfPart(BODY, handler.parameters[position]?.resolvedType, generic),
    ...typedAs(uses),
  ], cx);
  if (!declared && uses.length === 0) return undefined;
  const schema = declared ?? firstTelling(request.typesTaking(BODY), cx);
  if (schema) return bodyOf(schema, cx, mediaType);
  return bodyOf(objectOfKeysRead(request.keysOf(BODY)) ?? unknownSchema("its type is not declared"), cx, mediaType);
}

/** A body of no declared type, by the keys that its handler reads. Undefined where it reads none. */
export function objectOfKeysRead(names: string[]): Schema | undefined {
  const keys = names.map((name) => ({ name, schema: unknownSchema("its type is not declared"), required: false }));
  return keys.length > 0 ? objectOf(keys, "only the keys that the handler reads are known") : undefined;
}

/** A schema may be one of the whole request. */
function partIn(schema: Schema, key: string, cx: Context): Schema {
  const properties = propertiesIn(schema, cx);
  const isOfWhole = properties.every(({ name }) => /^(body|query|params|headers)$/.test(name)) &&
    properties.every((it) => it.schema.type !== "string");
  return (isOfWhole && properties.find(({ name }) => name === key)?.schema) || schema;
}

/** The parameters that a schema or a type in a handler declares, and the cookies that it reads. */
export function parametersIn(
  handler: Declaration | string | undefined,
  verb: string,
  cx: Context,
  { position = 0, generic }: Access = {},
): Input[] {
  if (typeof handler !== "object" || !handler.code) return [];
  const request = new Request(handler.code, position);
  const parameter = handler.parameters[position];
  const own = parameter?.type.typeArgs.length ? parameter.resolvedType : undefined;
  const parses = handler.uses(PARSERS);
  const declared = Object.entries(PARTS).flatMap(([place, part]) => {
    const parser = parses ? request.parserOf(part, place === "query" && verb === "GET") : undefined;
    const isCast = place === "query" && handler.uses("query getQuery");
    const types = [typeOfPart(part, own, generic), ...isCast ? typedAs(request.usesOf(part)) : []];
    const schema = parser ? partIn(ofSchemaOrClass(parser, cx), part.members[0]!, cx) : firstTelling(types, cx);
    return schema ? parametersOf(schema, place as Place, cx) : [];
  });
  return [...declared, ...cookiesIn(handler, request).map((name): Input => ({ name, in: "cookie", required: false }))];
}

function cookiesIn(handler: Declaration, request: Request): string[] {
  if (!handler.uses("cookies signedCookies getCookie")) return [];
  const named = handler.code!.ownCalls("getCookie").flatMap((it) => it.at(1)?.constant ?? []);
  return [...request.keysOf({ members: ["cookies", "signedCookies"], calls: [], key: "" }), ...named.map(String)];
}
