// What an endpoint or an event takes and gives, short enough for a table's cell or a sentence.
import { fieldTexts, schemaText } from "../../answers/schema_text.ts";
import { baseName, isInside, preferInside } from "../../folder/paths.ts";
import { codeSpan } from "../../formats/markdown.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { capped } from "../../inventory/guard.ts";
import { definitionIn, isUnknown, referredBy, withParts } from "../../inventory/schemas.ts";
import type { Endpoint, Inventory, MessageEvent, Reply, Schema } from "../../inventory/types.ts";
import { codeList, lettersOf } from "./prose.ts";

const MAX_FIELDS = 12;
const MAX_VALUES = 8;
const MAX_DEPTH = 2;
/** A value with other characters is free text, which a document does not repeat. */
const PLAIN_VALUE = /^[\p{L}\p{N}_.:/+*-]{0,60}$/u;

export class ContractWords {
  /** `isListed` says that the document gives a named schema's fields in another place. */
  constructor(
    private readonly inventory: Pick<Inventory, "schemas">,
    private readonly isListed: (name: string) => boolean = () => false,
  ) {}

  authentication({ authentication }: Endpoint): string {
    if (!authentication || authentication.state === "unknown") return "not determined";
    const { state, by } = authentication;
    return state === "none" || by.length === 0 ? state : `${state} (${codeList(by.map(capped), 2)})`;
  }

  /** The parameters that the path does not show, then the body. Empty where none was found. */
  takes({ parameters, request, body }: Endpoint): string {
    const places = [...groupBy(parameters.filter((it) => it.in !== "path"), (it) => it.in)].map(([place, own]) =>
      `${place} ${codeList(own.map(({ name, required }) => capped(required ? name : `${name}?`)), MAX_FIELDS)}`
    );
    const fields = request && (this.value(request.schema) || (body ? codeSpan(capped(body)) : "of unknown fields"));
    return [...places, ...fields ? [`body ${fields}`] : []].join("; ");
  }

  /** The first answer of success. Empty where none was found. */
  returns(endpoint: Endpoint): string {
    const reply = successOf(endpoint);
    if (!reply) return "";
    const isData = reply.mediaType?.includes("json") || reply.schema?.$ref !== undefined;
    const value = isData || endpoint.protocol !== "http" ? this.value(reply.schema) : codeSpan(reply.mediaType ?? "");
    return [endpoint.protocol === "http" && reply.status, value].filter(Boolean).join(" with ");
  }

  /** A schema's fields, after its name if it has one. Empty where nothing is known of it. */
  value(schema: Schema | undefined): string {
    if (!schema || isOpaque(schema)) return "";
    if (schema.properties) return fieldList(schema) || codeSpan("{}");
    const listed = schema.items?.properties && fieldList(schema.items);
    if (listed) return `a list of objects with ${listed}`;
    const name = referredBy(coreOf(schema));
    const named = name === undefined || this.isListed(name) ? undefined : definitionIn(this.inventory.schemas, name);
    const fields = named?.properties && fieldList(named);
    return codeSpan(typeText(schema)) + (fields ? ` (${fields})` : "");
  }
}

export function successOf({ responses = [] }: Endpoint): Reply | undefined {
  const successes = responses.filter(({ status }) => status < 400);
  return successes.find(({ schema }) => schema) ?? successes[0];
}

/** What a list holds, or what a value is unless it is null. */
function coreOf(schema: Schema): Schema {
  const [only, ...others] = schema.anyOf?.filter(({ type }) => type !== "null") ?? [schema.items];
  return only && others.length === 0 ? coreOf(only) : schema;
}

export function isOpaque(schema: Schema): boolean {
  return isUnknown(schema) && Object.keys(schema.properties ?? {}).length === 0;
}

/** An object's fields with their types, as code, and a count of those past `most`. */
export function fieldList(schema: Schema, most = MAX_FIELDS): string {
  return codeList(fieldTexts(outlineOf(schema)).map((field) => capped(field.replace(/: unknown$/, ""))), most);
}

/** A schema in the notation of a type, without its bounds and defaults. */
export function typeText(schema: Schema): string {
  return capped(schemaText(outlineOf(schema)));
}

/** The values of an enumeration, where all are words or numbers. */
export function plainValues({ enum: values }: Schema): Schema["enum"] {
  return values?.every((it) => PLAIN_VALUE.test(String(it))) ? values : undefined;
}

/** Names and types alone, down to a depth. */
export function outlineOf(schema: Schema, depth = 0): Schema {
  const { $ref, type, properties, required, additionalProperties, items, prefixItems, anyOf } = schema;
  if (properties && depth >= MAX_DEPTH) return { type: type ?? "object" };
  const values = plainValues(schema);
  const outline: Schema = { $ref, type, properties, required, additionalProperties, items, prefixItems, anyOf };
  return {
    ...withParts(outline, (part) => outlineOf(part, properties ? depth + 1 : depth)),
    ...values && values.length <= MAX_VALUES && { enum: values },
    "x-unknown": schema["x-unknown"],
  };
}

/** Gives the file in which to change an endpoint. That of a wrapper around many handlers is not it: its route's is. */
export function handlerFiles(endpoints: Endpoint[]): (endpoint: Endpoint) => string {
  const placeOf = ({ handlerAt }: Endpoint) => `${handlerAt?.line} ${handlerAt?.file}`;
  const methodOf = ({ handler = "" }: Endpoint) => handler.split(/[.#:@]/).at(-1);
  const wrappers = new Set(
    [...groupBy(endpoints, placeOf)].filter(([, same]) => new Set(same.map(methodOf)).size > 1).map(([place]) => place),
  );
  return (endpoint) => (!wrappers.has(placeOf(endpoint)) && endpoint.handlerAt?.file) || endpoint.evidence[0]!.file;
}

/** Where an event is handled or sent: the file of its handler's class, else the first in its own project. */
export function fileOfEvent({ evidence, project, handler = "" }: MessageEvent): string {
  const owner = lettersOf(handler.split(".").at(-2) ?? "");
  const isOwners = (file: string) =>
    isInside(file, project) && lettersOf(baseName(file).replace(/\.\w+$/, "")) === owner;
  return (evidence.find(({ file }) => isOwners(file)) ?? preferInside(evidence, project)).file;
}
