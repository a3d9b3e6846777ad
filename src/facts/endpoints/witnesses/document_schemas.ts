// Turns the schemas of Swagger 2 and OpenAPI 3 into the Inventory's. https://spec.openapis.org/oas/v3.1.0#schema-object
import { anyOf, enumOf, merged, nullable, objectOf } from "../../../adapters/shared/wire/compose.ts";
import { MAX_FIELDS } from "../../../adapters/shared/wire/wire.ts";
import type { Tree } from "../../../folder/tree/tree.ts";
import type { Data } from "../../../formats/data.ts";
import { capped } from "../../../inventory/guard.ts";
import { isUnknown, unknownSchema } from "../../../inventory/schemas.ts";
import type { JsonType, Scalar, Schema } from "../../../inventory/types.ts";
import type { SchemaTable } from "../../schemas/schema_table.ts";
import { followed, type Part } from "./references.ts";

const TYPES = ["string", "integer", "number", "boolean", "array", "object", "null"];
const LIMITS = ["minLength", "maxLength", "minItems", "maxItems"];
const FLAGS = ["readOnly", "writeOnly", "deprecated"];
const MAX_DEPTH = 40;

export class DocumentSchemas {
  constructor(private readonly tree: Tree, private readonly table: SchemaTable) {}

  of(part: Part): Schema {
    return this.table.finish(this.#convert(part, 0));
  }

  #convert(part: Part, depth: number): Schema {
    const { data } = part;
    if (depth > MAX_DEPTH) return unknownSchema("it is nested too deep");
    const form = data.get("$ref").text === undefined ? this.#formOf(part, depth) : this.#referenceOf(part);
    const isNullable = data.get("nullable").text === "true" || data.get("x-nullable").text === "true";
    return { ...isNullable ? nullable(form) : form, ...notesOf(data) };
  }

  #referenceOf(part: Part): Schema {
    const target = followed(this.tree, part);
    if (!target.data.exists) return unknownSchema("its reference leads to nothing in the scanned files");
    const name = part.data.get("$ref").text!.replace(/\.(json|ya?ml)#?$/, "").split("/").at(-1)!;
    const site = { file: target.file, line: target.data.line };
    const key = `document ${site.file} ${part.data.get("$ref").text!.split("#")[1]}`;
    return this.table.named({ key, name, site }, () => this.#convert(target, 0));
  }

  #formOf(part: Part, depth: number): Schema {
    const { file, data } = part;
    const inner = (data: Data) => this.#convert({ file, data }, depth + 1);
    const choices = [...data.get("oneOf").items, ...data.get("anyOf").items].map(inner);
    const parts = data.get("allOf").items.map(inner);
    const own = this.#ownFormOf(part, inner);
    if (parts.length === 1 && !own.properties) return parts[0]!;
    if (parts.length > 0) return this.#intersection(data, own.properties ? [...parts, own] : parts);
    if (choices.length === 0) return own;
    return own.properties ? { ...own, ...unknownSchema("a part of it is a choice") } : anyOf(choices);
  }

  /** A part may only describe the others, or ask for their properties. */
  #intersection(data: Data, parts: Schema[]): Schema {
    const contents = parts.map((it) => this.table.resolve(it));
    const telling = parts.filter((it, index) => it.$ref || !isUnknown(contents[index]) || it.properties);
    const required = [data, ...data.get("allOf").items].flatMap((it) => it.get("required").texts);
    if (telling.length === 1 && required.length === 0) return telling[0]!;
    if (!contents.some(({ properties }) => properties)) return telling[0] ?? parts[0]!;
    const whole = merged(telling.map((it) => this.table.resolve(it)));
    const asked = new Set([...whole.required ?? [], ...required]);
    const names = Object.keys(whole.properties!).filter((name) => asked.has(name));
    return { ...whole, required: names.length > 0 ? names : undefined };
  }

  #ownFormOf({ file, data }: Part, inner: (data: Data) => Schema): Schema {
    const types = typesOf(data);
    const type = types.length > 1 ? types : types[0];
    const values = data.get("const").exists ? [data.get("const")] : data.get("enum").items;
    if (values.length > 0) return enumOf(values.map((it) => scalarOf(it, types) ?? null));
    if (data.get("type").text === "file") return { type: "string", format: "binary" };
    if (types.includes("array") || data.get("items").exists) {
      const tuple = data.get("prefixItems").items.map(inner);
      return {
        type: type ?? "array",
        ...tuple.length > 0 ? { prefixItems: tuple } : { items: inner(data.get("items")) },
      };
    }
    const fields = data.get("properties").entries;
    const others = data.get("additionalProperties").entries.length > 0
      ? { additionalProperties: inner(data.get("additionalProperties")) }
      : undefined;
    if (fields.length > MAX_FIELDS) {
      return this.table.cut(`This type has over ${MAX_FIELDS} fields`, { file, line: data.line });
    }
    if (fields.length > 0) {
      const required = new Set(data.get("required").texts);
      const properties = fields.map(([name, it]) => ({ name, schema: inner(it), required: required.has(name) }));
      return { ...objectOf(properties), ...type && { type }, ...others };
    }
    if (others) return { type: type ?? "object", ...others };
    return { type, ...(!type || types.includes("object")) && unknownSchema("the API document does not say") };
  }
}

function typesOf(data: Data): JsonType[] {
  return data.get("type").items.map(({ text }) => text ?? "null").filter((it): it is JsonType => TYPES.includes(it));
}

/** A document's scalars are read as text, so the schema's type says what they are. */
function scalarOf({ value }: Data, types: JsonType[]): Scalar | undefined {
  if (typeof value !== "string") return value === null ? null : undefined;
  if (types.includes("string")) return value;
  if (value === "true" || value === "false") return value === "true";
  return /^-?\d{1,15}(\.\d{1,15})?$/.test(value) ? Number(value) : value;
}

function notesOf(data: Data): Schema {
  const numberAt = (key: string) => {
    const number = Number(data.get(key).text);
    return Number.isFinite(number) ? number : undefined;
  };
  // Before OpenAPI 3.1, `exclusiveMinimum` was a flag on `minimum`.
  const bound = (inclusive: string, exclusive: string) =>
    data.get(exclusive).text === "true"
      ? [[exclusive, numberAt(inclusive)]]
      : [[inclusive, numberAt(inclusive)], [exclusive, numberAt(exclusive)]];
  const notes = [
    ["format", data.get("format").text],
    ["description", capped(data.get("description").text?.trim().split("\n", 1)[0] ?? "") || undefined],
    ["default", scalarOf(data.get("default"), typesOf(data))],
    ["pattern", data.get("pattern").text],
    ...bound("minimum", "exclusiveMinimum"),
    ...bound("maximum", "exclusiveMaximum"),
    ...LIMITS.map((key) => [key, numberAt(key)]),
    ...FLAGS.map((key) => [key, data.get(key).text === "true" || undefined]),
  ];
  return Object.fromEntries(notes.filter(([, value]) => value !== undefined));
}
