// Reads schemas that are built by calls. The libraries name like things alike, and each has calls that make a schema and
// calls that change one, as methods or as functions, so one vocabulary serves all.
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Call, Operand } from "../../../code/adapter/views.ts";
import { partsOf, unknownSchema } from "../../../inventory/schemas.ts";
import type { Schema } from "../../../inventory/types.ts";
import { remembered } from "../../shared/remembered.ts";
import { merged, objectOf } from "../../shared/wire/compose.ts";
import { valueOrResult } from "../operands.ts";
import { MAKERS } from "./builder_makers.ts";
import { STEPS } from "./builder_steps.ts";
import { isJsonSchema, ofJsonSchema, withKeywords } from "./json_schema.ts";
import { ANY_VALUE, contentOf, entryOf, propertiesIn, type Shape } from "./objects.ts";
import { ofSchemaOrClass } from "./typescript.ts";

const LIBRARY =
  /^[^.]{0,80}(zod|typebox|valibot|joi|yup|superstruct|vinejs|fluent-(json-)?schema)\b|^(elysia\.t|celebrate\.Joi|astro:\w+\.z|payload\.z)\./i;
/** In these, a key may be left out unless it says otherwise. */
const OPTIONAL_BY_DEFAULT = /^[^.]{0,80}(joi|yup|celebrate|fluent-)/i;
/** The members under which an object's schema has its keys. */
const KEYS = /^(shape|properties|entries|fields)$/;
const MAX_DEPTH = 120;
const MAX_KEYS = 1000;
/** A schema with more parts gets a name, so that using it twice does not double the whole. */
const MAX_INLINE_PARTS = 200;

interface Reading {
  key: string;
  shape?: Shape;
  /** Set once it has a name. */
  reference?: Schema;
}

const newReadings = () => new Map<object, Reading>();
const registeredIn = remembered((project: string, cx) =>
  cx.programIn(project).callsOf("addSchema").flatMap((call) => call.at(0).items)
);

export function isBuilt({ origin = "" }: Operand): boolean {
  return LIBRARY.test(origin) && origin.includes("()");
}

/** Whether a value is a schema, or the keys of one. */
export function isSchema(value: Operand): boolean {
  if (value.kind !== "object") return isBuilt(value);
  return !value.declaration &&
    (isJsonSchema(value) || value.spreads.some(isBuilt) || value.entries.slice(0, 1).some(([, it]) => isBuilt(it)));
}

function isLarge(schema: Schema): boolean {
  const open = [schema];
  for (const part of open) if (open.push(...partsOf(part)) > MAX_INLINE_PARTS) return true;
  return false;
}

export class Builders {
  #depth = 0;

  /** `resolve` answers the references of a document that the schemas are part of. */
  constructor(readonly cx: Context, private readonly resolve?: (reference: string) => Schema) {}

  schemaOf(value: Operand): Schema {
    return this.shapeOf(value).schema;
  }

  shapeOf(value: Operand): Shape {
    if (value.kind !== "library" && value.kind !== "object") return { schema: unknownSchema("its schema is computed") };
    if (this.#depth >= MAX_DEPTH) return { schema: this.cx.schemas.cut("This schema is nested too deep", value.site) };
    const readings = this.cx.state(newReadings);
    const known = readings.get(value.identity);
    const reading: Reading = known ?? { key: `built ${readings.size}` };
    if (!known) {
      readings.set(value.identity, reading);
      this.#depth++;
      reading.shape = this.#read(value);
      this.#depth--;
    }
    const { shape } = reading;
    const name = reading.reference ? undefined : this.#nameOf(value, shape, !known);
    if (name) {
      const site = value.chain.at(-1)?.site ?? value.site;
      const build = () => reading.shape?.schema ?? unknownSchema("it is made from itself");
      reading.reference = this.cx.schemas.named({ key: reading.key, name, site }, build);
    }
    return { ...shape, schema: reading.reference ?? shape!.schema };
  }

  /** One that is met again while it is being read holds itself, and needs a name. */
  #nameOf(value: Operand, shape: Shape | undefined, isNew: boolean): string | undefined {
    const isConstant = value.isName && /[A-Z]/.test(value.name) && !KEYS.test(value.path.at(-2) ?? "");
    const written = isConstant ? value.name : undefined;
    if (!shape || (isNew && isLarge(shape.schema))) return written ?? "Schema";
    const { properties, anyOf } = shape.schema;
    return properties || anyOf?.some((it) => it.properties)
      ? declaredName(value)?.split("/").at(-1) ?? written
      : undefined;
  }

  #read(value: Operand): Shape {
    if (value.kind === "object") {
      if (value.entries.length === 0 && value.spreads.length === 0) return { schema: ANY_VALUE };
      const [base] = value.spreads.filter(({ origin }) => origin?.endsWith("()"));
      if (base && isBuilt(base) && value.entries.every(([, it]) => !isBuilt(it))) {
        const shape = this.shapeOf(base);
        return { ...shape, schema: withKeywords(shape.schema, value) };
      }
      return { schema: isJsonSchema(value) ? ofJsonSchema(value, this) : this.ofKeys(value) };
    }
    const [call, origin = ""] = [value.chain.at(-1), value.origin];
    if (!call || !isBuilt(value)) {
      return { schema: unknownSchema(`${value.name || "its schema"} is not in the scanned code`) };
    }
    const members = origin.slice(origin.lastIndexOf("()") + 2).split(".").slice(1);
    return this.#ofMembers(this.#ofCall(call), members);
  }

  #ofMembers(whole: Shape, [first, key, ...rest]: string[]): Shape {
    if (first === "element" || first === "items" || first === "item") {
      return this.#ofMembers(
        { schema: contentOf(whole.schema, this.cx).items ?? ANY_VALUE },
        key ? [key, ...rest] : [],
      );
    }
    if (!first || !key || !KEYS.test(first)) return whole;
    const property = propertiesIn(whole.schema, this.cx).find(({ name }) => name === key);
    if (!property) return { schema: unknownSchema(`its key ${key} is not known`) };
    return this.#ofMembers({ schema: property.schema, isOptional: !property.required }, rest);
  }

  #ofCall(call: Call): Shape {
    const { receiver, positional, origin = "" } = call;
    const name = call.name.toLowerCase();
    const before = receiver.chain.at(-1);
    const isFactory = before?.receiver.chain.length === 0 &&
      /^(extend|defaults|createSchemaFactory)$/.test(before.name) &&
      !isBuilt(before.at(0));
    if (before && !isFactory) return this.apply(name, this.shapeOf(receiver), positional);
    const make = entryOf(MAKERS, name);
    if (make) {
      const made = make(call, this);
      return { isOptional: OPTIONAL_BY_DEFAULT.test(origin), ..."schema" in made ? made : { schema: made } };
    }
    const [first, ...rest] = positional;
    return first && isSchema(first)
      ? this.apply(name, this.shapeOf(first), rest)
      : { schema: unknownSchema(`what ${call.name} admits is not known`) };
  }

  /** A step that is not listed, such as a refinement, keeps the form. */
  apply(name: string, shape: Shape, args: Operand[]): Shape {
    const at = (position: number) => args[position] ?? this.cx.value([]).get("0");
    return { ...shape, ...entryOf(STEPS, name)?.(shape, { all: args, at }, this) };
  }

  /** The object that has a schema under each key. */
  ofKeys(keys: Operand): Schema {
    if (keys.kind !== "object" || keys.declaration) return contentOf(this.schemaOf(keys), this.cx);
    const { entries } = keys;
    if (entries.length > MAX_KEYS) return this.cx.schemas.cut(`This object has over ${MAX_KEYS} keys`, keys.site);
    const own = entries.filter(([name]) => name !== "?").map(([name, given]) => {
      // A getter lets an object hold itself.
      const value = valueOrResult(given);
      const { schema, isOptional } = this.shapeOf(value);
      return {
        name,
        schema,
        required: !isOptional && (value.kind !== "object" || !isJsonSchema(value)),
      };
    });
    const spread = keys.spreads.map((it) => contentOf(this.schemaOf(it), this.cx));
    return merged([...spread, objectOf(own, own.length < entries.length ? "a key is computed" : undefined)]);
  }

  /** The schema that a server was given under an `$id`, or a part of it. */
  referredBy(reference: Operand): Schema {
    if (reference.is("getSchemaPath")) return ofSchemaOrClass(reference.call!.at(0), this.cx);
    if (this.resolve && reference.word) return this.resolve(reference.word);
    const [id = "", pointer = ""] = reference.word?.split("#") ?? [];
    const wanted = id || pointer.split("/").at(-1);
    const whole = registeredIn(this.cx.projectOf(reference.site.file), this.cx).find((it) => idOf(it) === wanted);
    if (!whole) return unknownSchema("the schema that it refers to is not known");
    const keys = id ? pointer.split("/").filter(Boolean) : [];
    return this.schemaOf(keys.reduce((part, key) => part.get(key), whole));
  }
}

function idOf(value: Operand): string | undefined {
  return (value.kind === "object" ? value : value.chain[0]?.at(-1))?.get("$id").word;
}

/** The name that a schema gives itself for API documents. It may be a whole address. */
function declaredName(value: Operand): string | undefined {
  const last = value.chain.at(-1);
  if (last?.name === "openapi" && last.at(0).kind === "text") return last.at(0).word;
  return last && /^(openapi|meta)$/.test(last.name) ? last.at("id", "ref").word : idOf(value);
}
