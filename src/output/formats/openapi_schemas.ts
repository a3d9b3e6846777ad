// Schemas as OpenAPI and AsyncAPI documents hold them.
import { definitionIn, namesReached, withParts } from "../../inventory/schemas.ts";
import type { Inventory, Schema } from "../../inventory/types.ts";
import { placeOf } from "./places.ts";

/** Writes the schemas of one document, and then gives the named ones that they refer to. */
export class Components {
  readonly #roots: Schema[] = [];

  constructor(private readonly all: Inventory["schemas"]) {}

  use(schema: Schema): object {
    this.#roots.push(schema);
    return written(schema);
  }

  get schemas(): Record<string, object> | undefined {
    const names = [...namesReached(this.#roots, (name) => definitionIn(this.all, name))].sort();
    const entries = names.map((name) => [componentName(name), written(definitionIn(this.all, name) ?? {})]);
    return names.length > 0 ? Object.fromEntries(entries) : undefined;
  }
}

/** https://spec.openapis.org/oas/v3.1.0#components-object allows few characters, so others are given by their codes. */
function componentName(name: string): string {
  return name.replace(/[^\w.-]/g, (character) => `_${character.charCodeAt(0).toString(16)}_`);
}

function written(schema: Schema): object {
  const { $ref, pattern, "x-source": source, "x-unknown": unknown, type } = schema;
  const isPortable = pattern === undefined || isEcmaPattern(pattern);
  const isOpenObject = unknown !== undefined && [type].flat().includes("object");
  const whole = withParts(schema, written);
  const { $ref: namedLikeReference, ...properties } = whole.properties ?? {};
  return {
    ...whole,
    // SCIM has a property of this name, which tools take for a reference.
    ...namedLikeReference && { properties, patternProperties: { "^\\$ref$": namedLikeReference } },
    $ref: $ref?.replace(/^#\/schemas\/(.*)/s, (_, name) => `#/components/schemas/${componentName(name)}`),
    ...!isPortable && { pattern: undefined, "x-pattern": pattern },
    // Generators of clients take an object without this key for one that has no other fields.
    ...isOpenObject && !schema.additionalProperties && { additionalProperties: true },
    "x-source": source && placeOf(source),
  };
}

/** Other languages have syntax that JSON Schema's dialect refuses. */
function isEcmaPattern(pattern: string): boolean {
  try {
    return Boolean(new RegExp(pattern, "u"));
  } catch {
    return false;
  }
}
