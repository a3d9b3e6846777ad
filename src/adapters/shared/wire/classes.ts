// What the serializers of languages with classes and generics share.
import type { Declaration, Type } from "../../../code/adapter/views.ts";
import { unknownSchema } from "../../../inventory/schemas.ts";
import type { Scalar, Schema } from "../../../inventory/types.ts";
import { enumOf, listOf, mapOf, objectOf, type Property } from "./compose.ts";
import type { Wire } from "./wire.ts";

/** A field, with the type that it has in one heir of its class. */
export interface Slot {
  field: Declaration;
  type: Type;
}

/** The fields of a class's objects, the inherited ones first. */
export function slotsOf(owner: Type): Slot[] {
  const line = [owner, ...owner.supertypes].toReversed();
  const isInterface = (type: Type) => type !== owner && type.declaration?.has("interface");
  const slots = [...line.filter(isInterface), ...line.filter((it) => !isInterface(it))].flatMap((holder) =>
    (holder.declaration?.ownFields ?? []).filter((it) => !it.has("static")).map((field) => ({
      field,
      get type() {
        return holder.typeOf(field);
      },
    }))
  );
  return [...new Map(slots.map((it) => [it.field.name, it])).values()];
}

/** The schema of a class that extends a list or a map, and is written as that. */
export function collectionBehind(owner: Type, wire: Wire): Schema | undefined {
  for (const { declaration, args } of [owner, ...owner.supertypes]) {
    const bases = declaration?.bases.filter(({ typeArgs }) => typeArgs.length > 0).map(({ asType }) => asType);
    const base = bases?.find(({ kind }) => kind === "list" || kind === "map");
    if (!base) continue;
    const written = base.args.at(-1)!;
    const position = declaration!.typeParameters.indexOf(written.name);
    const item = wire.ofType(args[position] ?? written);
    return base.kind === "list" ? listOf(item) : mapOf(item);
  }
}

/** The cases of an enum. */
export function casesOf(type: Declaration): Declaration[] {
  return type.ownFields.filter((it) => it.has("static") && !it.has("field"));
}

/** The property that tells which class of a family an object has. */
export function discriminator(name: string, value: Scalar | undefined): Property {
  return { name, schema: value === undefined ? { type: "string" } : enumOf([value]), required: true };
}

/** An object of a library's class, from groups of names that have one schema. */
export function shaped(...groups: [names: string, schema: Schema][]): Schema {
  return objectOf(
    groups.flatMap(([names, schema]) => names.split(" ").map((name) => ({ name, schema, required: false }))),
  );
}

export const TEXT: Schema = { type: "string" };
export const INTEGER: Schema = { type: "integer" };
export const FLAG: Schema = { type: "boolean" };
export const BINARY: Schema = { type: "string", format: "binary" };
export const ANY_VALUE: Schema = unknownSchema("it may be any value");
export const ANY_OBJECT: Schema = mapOf(ANY_VALUE);
/** https://www.rfc-editor.org/rfc/rfc9457#name-members-of-a-problem-detail */
export const PROBLEM: Schema = shaped(["type title", TEXT], ["status", INTEGER], ["detail instance", TEXT]);

/** The answer of the first row whose pattern matches a name. */
export function lookUp<T>(rows: [RegExp, T][], name: string): T | undefined {
  return rows.find(([pattern]) => pattern.test(name))?.[1];
}
