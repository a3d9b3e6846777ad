// Turns types, and the expressions that have none, into schemas. What differs between libraries is a `Serializer`.
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Expression } from "../../../code/adapter/expressions.ts";
import type { Declaration, Type } from "../../../code/adapter/views.ts";
import { isUnknown, unknownSchema } from "../../../inventory/schemas.ts";
import type { Schema } from "../../../inventory/types.ts";
import { anyOf, enumOf, listOf, mapOf, merged, nullable, objectOf, propertiesOf, type Property } from "./compose.ts";
import { scalarNamed, schemaOfScalar } from "./scalars.ts";

const MAX_DEPTH = 24;
export const MAX_FIELDS = 1000;
/** A choice of values at each of several levels multiplies. */
const MAX_STEPS = 20_000;
const ANY_TYPE = /^(any|unknown|object|interface|mixed|dynamic|Json\w*|RawMessage|Value)$/i;

/** How one library writes types. */
export interface Serializer {
  /** Tells its schemas from those that another serializer, or other options, make of the same types. */
  key: string;
  /** Follows the names of its schemas, where one class has several. */
  suffix?: string;
  /** A type that the library treats in a way of its own. Undefined for any other. */
  ofType?(type: Type, wire: Wire): Schema | undefined;
  /** The same for an expression, such as a call that only wraps its argument. */
  ofValue?(value: Expression, wire: Wire): Schema | undefined;
  /** The content of one of the project's classes: mostly `objectOf` its properties, or `enumOf` its cases. */
  ofClass(type: Type, declaration: Declaration, wire: Wire): Schema;
  /** The name on the wire of a field that an object's literal sets. */
  nameOf?(field: Declaration): string;
}

export class Wire {
  #depth = 0;
  #steps = 0;

  constructor(readonly serializer: Serializer, readonly cx: Context) {}

  ofType(type: Type): Schema {
    const schema = this.nested(() => this.serializer.ofType?.(type, this) ?? this.#ofForm(type));
    return type.isNullable ? nullable(schema) : schema;
  }

  /** The schema of a value: by its type where that says enough, else by the code that makes it. */
  ofValue(value: Expression): Schema {
    return this.nested(() => {
      const choices = value.sources.map((it) => this.serializer.ofValue?.(it, this) ?? this.#ofSource(it));
      const known = choices.filter(hasShape);
      return anyOf(known.some(({ type }) => type !== "null") ? known : choices);
    });
  }

  /** A schema without its reference, and without null. */
  contentOf(schema: Schema): Schema {
    const [only, other] = schema.anyOf?.filter(({ type }) => type !== "null") ?? [];
    return this.cx.schemas.resolve(only && !other ? only : schema);
  }

  /** Builds a part of a schema within the bounds of depth and steps. */
  nested(make: () => Schema): Schema {
    if (this.#depth === 0) this.#steps = 0;
    if (this.#depth >= MAX_DEPTH || ++this.#steps > MAX_STEPS) return unknownSchema("it is nested too deep");
    this.#depth++;
    try {
      return make();
    } finally {
      this.#depth--;
    }
  }

  #ofForm(type: Type): Schema {
    const parts = () => type.args.map((it) => this.ofType(it));
    switch (type.kind) {
      case "list":
        return listOf(parts()[0]!);
      case "map":
        return mapOf(this.ofType(type.args[1]!));
      case "tuple":
        return { type: "array", prefixItems: parts() };
      case "union":
        return anyOf(type.args.map((it) => it.kind === "literal" ? enumOf([it.value!]) : this.ofType(it)));
      case "literal":
        return schemaOfScalar(type.value!);
      case "record":
        return objectOf(type.entries.map(([name, it]) => ({ name, schema: this.ofType(it), required: true })));
      case "named":
        return this.#ofNamed(type);
      default:
        return unknownSchema("its type is not known");
    }
  }

  #ofNamed(type: Type): Schema {
    const { declaration, name } = type;
    if (!declaration) {
      return scalarNamed(name) ??
        unknownSchema(ANY_TYPE.test(name) ? "it may be any value" : `${name} is not in the scanned code`);
    }
    const { serializer, cx } = this;
    const build = (wire: Wire) =>
      declaration.ownFields.length > MAX_FIELDS
        ? cx.schemas.cut(`This type has over ${MAX_FIELDS} fields`, declaration.site)
        : serializer.ofClass(type, declaration, wire);
    if (!name) return build(this);
    const named = {
      key: `${serializer.key} ${type.id}`,
      name: type.label.replaceAll("[]", "List") + (serializer.suffix ?? ""),
      site: declaration.site,
    };
    return cx.schemas.named(named, () => described(build(new Wire(serializer, cx)), declaration));
  }

  #ofSource(value: Expression): Schema {
    const { entries, items, type, call } = value;
    if (entries) return type.declaration?.fields.length ? this.#refined(type, entries) : this.#ofEntries(entries);
    if (items?.length) return listOf(anyOf(items.slice(0, 3).map((it) => this.ofValue(it))));
    const declared = type.kind === "record" && call ? unknownSchema("its type is not known") : this.ofType(type);
    if (!call || !this.#isLoose(declared)) return declared;
    const results = call.code?.results.map((it) => this.ofValue(it)).filter(hasShape) ?? [];
    return results.length > 0 ? anyOf(results) : this.ofType(type);
  }

  #ofEntries(entries: NonNullable<Expression["entries"]>): Schema {
    if (entries.length > 0 && entries.every(([key]) => key === "*")) return mapOf(this.ofValue(entries[0]![1]));
    return merged(
      entries.slice(0, MAX_FIELDS).map(([key, value]) => {
        if (key === "*") return unknownSchema("a key is computed");
        const schema = this.ofValue(value);
        return key === undefined ? this.contentOf(schema) : objectOf([{ name: key, schema, required: true }]);
      }),
    );
  }

  /** An envelope declares that it holds anything, and its literal says what. */
  #refined(type: Type, entries: NonNullable<Expression["entries"]>): Schema {
    const declared = this.ofType(type);
    const given = new Map(entries.flatMap(([key = "", value]) => {
      const field = type.declaration!.member(key);
      return field ? [[(this.serializer.nameOf?.(field) ?? key).toLowerCase(), value]] : [];
    }));
    const valueFor = ({ name, schema }: Property) =>
      isUnknown(schema.items ?? schema) ? given.get(name.toLowerCase()) : undefined;
    const properties = propertiesOf(this.contentOf(declared));
    if (!properties.some(valueFor)) return declared;
    return objectOf(properties.map((it) => valueFor(it) ? { ...it, schema: this.ofValue(valueFor(it)!) } : it));
  }

  /** Whether the code behind a value may say more than its type. */
  #isLoose(schema: Schema): boolean {
    const { items, additionalProperties, properties = {} } = this.contentOf(schema);
    const inner = items ?? additionalProperties;
    if (inner) return isUnknown(inner) || (items !== undefined && !items.$ref && items.type === "object");
    return isUnknown(this.contentOf(schema)) ||
      Object.values(properties).some((it) => it["x-unknown"] === "it may be any value");
  }
}

/** Whether a schema is known, or is at least an object that may have further keys. */
export function hasShape(schema: Schema | undefined): boolean {
  return schema !== undefined && (!isUnknown(schema) || schema.properties !== undefined);
}

/** A schema with the documentation of its declaration. */
export function described(schema: Schema, { doc }: Declaration): Schema {
  return doc && !schema.description ? { ...schema, description: doc } : schema;
}
