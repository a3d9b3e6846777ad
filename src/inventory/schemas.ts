// What every reader and writer of schemas needs: references, the mark of the unknown, and the parts of a schema.
import type { Inventory, Schema } from "./types.ts";

export const REFERENCE_PREFIX = "#/schemas/";

/** Admits every value, and says why no more is known. */
export function unknownSchema(why: string): Schema {
  return { "x-unknown": why };
}

export function isUnknown(schema: Schema | undefined): boolean {
  return schema === undefined || schema["x-unknown"] !== undefined;
}

/** The name of the schema that one refers to. */
export function referredBy({ $ref }: Schema): string | undefined {
  return $ref?.slice(REFERENCE_PREFIX.length);
}

/** The schemas directly inside one. */
export function partsOf(
  { properties = {}, items, prefixItems = [], additionalProperties, anyOf = [] }: Schema,
): Schema[] {
  return [...Object.values(properties), items, ...prefixItems, additionalProperties, ...anyOf].filter((it) =>
    it !== undefined
  );
}

/** A named schema. A name such as `constructor` finds nothing that was not declared. */
export function definitionIn(schemas: Inventory["schemas"] = {}, name: string): Schema | undefined {
  return Object.hasOwn(schemas, name) ? schemas[name] : undefined;
}

/** A schema with each of those directly inside it replaced. */
export function withParts(schema: Schema, inner: (part: Schema) => Schema): Schema {
  const { properties, items, prefixItems, additionalProperties, anyOf } = schema;
  return {
    ...schema,
    ...properties &&
      { properties: Object.fromEntries(Object.entries(properties).map(([key, it]) => [key, inner(it)])) },
    ...items && { items: inner(items) },
    ...prefixItems && { prefixItems: prefixItems.map(inner) },
    ...additionalProperties && { additionalProperties: inner(additionalProperties) },
    ...anyOf && { anyOf: anyOf.map(inner) },
  };
}

/** A schema with each reference in it replaced, at any depth. */
export function withReferences(schema: Schema, replace: (name: string) => string): Schema {
  const whole = withParts(schema, (part) => withReferences(part, replace));
  return schema.$ref ? { ...whole, $ref: replace(referredBy(schema)!) } : whole;
}

/** The names that some schemas refer to, directly or through others, in the order met. */
export function namesReached(roots: Schema[], definitionOf: (name: string) => Schema | undefined): Set<string> {
  const names = new Set<string>();
  const open = [...roots];
  for (const schema of open) {
    const name = referredBy(schema);
    if (name !== undefined && !names.has(name) && names.add(name)) open.push(definitionOf(name) ?? {});
    for (const part of partsOf(schema)) open.push(part);
  }
  return names;
}

/** What holds a schema: the parameters, requests and responses of endpoints, and events. */
export function holdersIn({ endpoints, events }: Pick<Inventory, "endpoints" | "events">): { schema?: Schema }[] {
  const ofEndpoints = endpoints.flatMap((
    { parameters, request, responses = [] },
  ) => [...parameters, request ?? {}, ...responses]);
  return [...ofEndpoints, ...events];
}

/** The named schemas that some facts use. */
export function schemasUsedBy(facts: Pick<Inventory, "endpoints" | "events" | "schemas">): Inventory["schemas"] {
  const { schemas } = facts;
  const used = namesReached(holdersIn(facts).flatMap(({ schema }) => schema ?? []), (name) => schemas?.[name]);
  return schemas && Object.fromEntries(Object.entries(schemas).filter(([name]) => used.has(name)));
}
