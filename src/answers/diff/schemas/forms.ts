// A schema as a list of the forms that its value may take, so that equal meanings compare as equal.
import { definitionIn, isUnknown, referredBy } from "../../../inventory/schemas.ts";
import type { Inventory, JsonType, Schema } from "../../../inventory/types.ts";

const MAX_FORMS = 256;

/** One way that a value may be. Without a type, nothing is known of it. */
export interface Form {
  type?: JsonType;
  schema: Schema;
  /** The named schema that it comes from. */
  name?: string;
  /** Whether `schema` is that one's definition itself, with nothing said beside the reference. */
  isShared?: boolean;
}

/** What a reference may have beside it without changing which values are valid. */
const NOTES = new Set(["$ref", "anyOf", "description", "default", "deprecated", "readOnly", "writeOnly", "x-source"]);

export function formsOf(root: Schema, schemas: Inventory["schemas"]): Form[] {
  const forms: Form[] = [];
  const entered = new Set<string>();
  const open: { schema: Schema; name?: string; beside: Schema }[] = [{ schema: root, beside: {} }];
  for (const { schema, name, beside } of open) {
    if (open.length > MAX_FORMS) return [{ schema: {} }];
    const referred = referredBy(schema);
    if (referred === undefined && !schema.anyOf) {
      const isShared = name !== undefined && Object.keys(beside).length === 0;
      const whole = isShared ? schema : { ...schema, ...beside };
      forms.push(...typesOf(whole).map((type) => ({ type, schema: whole, name, isShared })));
      continue;
    }
    const limits = { ...Object.fromEntries(Object.entries(schema).filter(([key]) => !NOTES.has(key))), ...beside };
    if (referred === undefined) open.push(...schema.anyOf!.map((it) => ({ schema: it, name, beside: limits })));
    else if (!entered.has(referred) && entered.add(referred)) {
      open.push({ schema: definitionIn(schemas, referred) ?? {}, name: referred, beside: limits });
    }
  }
  return forms.length > 0 ? forms : [{ schema: {} }];
}

function typesOf(schema: Schema): (JsonType | undefined)[] {
  if (schema.type) return [schema.type].flat();
  const ofValues = schema.enum?.map((it) => it === null ? "null" : typeof it as JsonType);
  return ofValues ? [...new Set(ofValues)] : [schema.properties ? "object" : undefined];
}

/** Whether an object may have fields beside those that are listed. */
export function isOpen(schema: Schema): boolean {
  return isUnknown(schema) || !schema.properties;
}
