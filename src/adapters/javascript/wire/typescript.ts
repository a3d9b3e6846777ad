// What `JSON.stringify` makes of TypeScript's types. https://www.typescriptlang.org/docs/handbook/utility-types.html
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Operand, Type } from "../../../code/adapter/views.ts";
import { LOOKUP } from "../../../code/ir/nodes.ts";
import { isUnknown, unknownSchema } from "../../../inventory/schemas.ts";
import type { Schema } from "../../../inventory/types.ts";
import { anyOf, enumOf, listOf, mapOf, objectOf } from "../../shared/wire/compose.ts";
import { type Serializer, Wire } from "../../shared/wire/wire.ts";
import { Builders, isBuilt } from "./builders.ts";
import { ofClass } from "./classes.ts";
import { rowOf } from "./drizzle_rows.ts";
import {
  ANY_VALUE,
  BINARY,
  casesIn,
  contentOf,
  entryOf,
  omitting,
  picking,
  propertiesIn,
  requiring,
  tableOf,
  withoutNull,
} from "./objects.ts";
import { ofPrismaType } from "./prisma_rows.ts";
import { ofComputedValue } from "./values.ts";

type Utility = (first: Type, second: Type | undefined, wire: Wire) => Schema | undefined;

function keysOf(type: Type | undefined, wire: Wire): string[] {
  if (type?.kind === "literal") return [String(type.value)];
  return (type && wire.contentOf(wire.ofType(type)).enum?.map(String)) ?? [];
}

function filtering(keeps: boolean): Utility {
  return (whole, part, wire) => {
    const [schema, listed] = [wire.contentOf(wire.ofType(whole)), keysOf(part, wire)];
    if (!schema.enum || listed.length === 0) return wire.ofType(whole);
    return enumOf(schema.enum.filter((it) => listed.includes(String(it)) === keeps));
  };
}

/** `User["id"]`, `Users[number]`, and `(typeof CASES)[keyof typeof CASES]`. */
const lookUp: Utility = (holder, key, wire) => {
  const cases = key?.kind !== "literal" && holder.subject && casesIn(holder.subject);
  if (cases) return enumOf(cases);
  const whole = wire.contentOf(wire.ofType(holder));
  const keys = whole.items || whole.additionalProperties ? [] : keysOf(key, wire);
  const chosen = propertiesIn(whole, wire.cx).filter(({ name }) => keys.includes(name));
  return whole.items ?? whole.additionalProperties ?? anyOf(chosen.map(({ schema }) => schema));
};

const UTILITIES = tableOf<Utility>({
  "Pick": (type, keys, wire) => picking(wire.ofType(type), keysOf(keys, wire), wire.cx),
  "Omit Except": (type, keys, wire) => omitting(wire.ofType(type), keysOf(keys, wire), wire.cx),
  "Partial DeepPartial PartialDeep": (type, _, wire) => requiring(wire.ofType(type), false, wire.cx),
  "Required": (type, _, wire) => requiring(wire.ofType(type), true, wire.cx),
  "SetOptional": (type, keys, wire) => requiring(wire.ofType(type), false, wire.cx, keysOf(keys, wire)),
  "SetRequired": (type, keys, wire) => requiring(wire.ofType(type), true, wire.cx, keysOf(keys, wire)),
  "NonNullable": (type, _, wire) => withoutNull(wire.ofType(type)),
  "Exclude": filtering(false),
  "Extract": filtering(true),
  [LOOKUP]: lookUp,
  "keyof": (type, _, wire) => {
    const { subject } = type;
    const keys = subject?.kind === "object"
      ? subject.entries.map(([key]) => key)
      : type.declaration?.fields.map(({ name }) => name) ??
        propertiesIn(wire.ofType(type), wire.cx).map(({ name }) => name);
    return keys.length > 0 ? enumOf(keys) : { type: "string" };
  },
  "ReturnType": ({ subject }, _, wire) => {
    const { declaration } = subject ?? {};
    if (declaration?.type.exists) return wire.ofType(declaration.resolvedType);
    return declaration?.code && anyOf(declaration.code.results.map((it) => wire.ofValue(it)));
  },
  "InferSelectModel InferModel": ({ subject }, _, { cx }) => subject && rowOf(subject, "select", cx),
  "InferInsertModel": ({ subject }, _, { cx }) => subject && rowOf(subject, "insert", cx),
  // These give the type of a schema, or wrap a type without changing what is sent.
  [
    "infer input output TypeOf Infer InferInput InferOutput InferType Input Output Static StaticDecode StaticEncode " +
    "UnwrapSchema FromSchema Observable Relation Ref Rel Loaded Opt HydratedDocument Simplify Jsonify ReadonlyDeep " +
    "CreationOptional NonAttribute Selectable Generated NoInfer Lowercase Uppercase"
  ]: (type, _, wire) => wire.ofType(type),
  "Collection": (type, _, wire) => listOf(wire.ofType(type)),
});

const LIBRARY_TYPES = tableOf<Schema>({
  "StreamableFile Readable ReadableStream ReadStream Uint8Array ArrayBuffer": BINARY,
  "ObjectId": { type: "string" },
  "object Object JsonObject": mapOf(ANY_VALUE),
  "Array": listOf(ANY_VALUE),
});

/** The type of a value that `typeof` names: a schema stands for what it admits. */
function ofSubject(subject: Operand, wire: Wire): Schema {
  const use = /\.\$infer(Select|Insert)$/.exec(subject.origin ?? "")?.[1];
  if (use) return rowOf(subject, use === "Select" ? "select" : "insert", wire.cx);
  const isSchema = isBuilt(subject) || (subject.kind === "object" && subject.get("type").kind === "text");
  return isSchema ? new Builders(wire.cx).schemaOf(subject) : unknownSchema("it is worked out at run time");
}

function ofKeyed([key, value]: Type[], wire: Wire): Schema | undefined {
  const names = key!.name === "string" ? [] : keysOf(key, wire);
  return names.length > 0
    ? objectOf(names.map((name) => ({ name, schema: wire.ofType(value!), required: true })))
    : undefined;
}

const typeScript: Serializer = {
  key: "TypeScript",
  ofClass,
  ofValue: ofComputedValue,
  ofType(type, wire) {
    const { subject, origin, name } = type;
    if (subject) return ofSubject(subject, wire);
    if (type.kind === "map") return ofKeyed(type.args, wire);
    if (!origin) return undefined;
    const [first, second] = type.args;
    return (first && entryOf(UTILITIES, name)?.(first, second, wire)) ?? ofPrismaType(type, wire.cx) ??
      entryOf(LIBRARY_TYPES, name);
  },
};

export function wireOf(cx: Context): Wire {
  return new Wire(typeScript, cx);
}

/** A type that is written down. Unlike the type of a value, a literal in it admits nothing else. */
export function ofDeclaredType(type: Type, wire: Wire): Schema {
  return type.kind === "literal" && type.value !== null && !type.isNullable ? enumOf([type.value!]) : wire.ofType(type);
}

/** A schema, or a class that stands for one. */
export function ofSchemaOrClass(value: Operand, cx: Context): Schema {
  // ts-rest's `c.type<User>()` has only a type.
  const [plain] = value.is("type") ? value.call?.writtenTypes ?? [] : [];
  if (plain) return wireOf(cx).ofType(plain);
  return value.kind === "class" ? wireOf(cx).ofType(value.declaration!.asType) : new Builders(cx).schemaOf(value);
}

/** Whether a schema says anything of a value's form. */
export function isTelling(schema: Schema, cx: Context): boolean {
  const content = contentOf(schema, cx);
  return !isUnknown(content.items ?? content.additionalProperties ?? content) ||
    Object.keys(content.properties ?? {}).length > 0;
}
