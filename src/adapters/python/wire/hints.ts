// What stands around a type hint: the notes of `Annotated`, the call in the place of a default, and their constraints.
import type { Args, Declaration, Operand } from "../../../code/adapter/views.ts";
import type { Schema } from "../../../inventory/types.ts";
import { bounded, withDefault } from "../../shared/wire/compose.ts";

/** The calls that say where a parameter comes from. */
const MARKERS = /^(Query|Header|Path|Cookie|Body|Form|File|Depends|Security|Parameter|Dependency|Provide)$/;
const FIELDS = /^(Field|field|ib|attrib|FilterField|Relationship|PrivateAttr)$/;
const CONSTRAINTS = /^(Meta|StringConstraints|con(str|int|float|decimal|list|set))$/;
/** The classes of `annotated_types`, each with the keyword that it stands for. */
const ONE_CONSTRAINT = new Map(
  Object.entries({ Gt: "gt", Ge: "ge", Lt: "lt", Le: "le", MinLen: "min_length", MaxLen: "max_length" }),
);

/** A field or a parameter, as the libraries that read type hints see it. */
export interface Hint {
  type: Operand;
  marker?: Pick<Args, "name" | "at">;
  /** The calls that describe it, the last of which counts most. */
  calls: Args[];
  fallback: Operand;
  isRequired: boolean;
  /** The first of these keywords that one of the calls has. */
  option(...names: string[]): Operand | undefined;
}

/** A `Field` whose default is a string evaluates to that string, and is known by its call alone. */
function callsBehind({ chain, call }: Operand): Args[] {
  return chain.length > 0 ? chain : call ? [call] : [];
}

export function hintOf({ type: declared, value }: Declaration): Hint {
  const isAnnotated = declared.name === "Annotated" || declared.is("Annotated");
  const [own = declared, ...notes] = isAnnotated ? declared.typeArgs : [];
  const describes = ({ name }: Args) =>
    MARKERS.test(name) || FIELDS.test(name) || CONSTRAINTS.test(name) || ONE_CONSTRAINT.has(name);
  const calls = [own, ...notes, value].flatMap(callsBehind).filter(describes);
  const option = (...names: string[]) => calls.map((it) => it.at(...names)).findLast(({ exists }) => exists);
  const holder = callsBehind(value).find(({ name }) => MARKERS.test(name) || FIELDS.test(name));
  const fallback = holder ? holder.at("default", 0) : value.exists ? value : option("default") ?? value;
  const isRequired = (!fallback.exists || fallback.name === "Ellipsis") && !option("default_factory", "factory");
  // Django Ninja also writes the marker as a generic type.
  const generic = MARKERS.test(own.name) ? own.typeArgs[0] : undefined;
  const marker = generic
    ? { name: own.name, at: (key: string | number) => own.get(String(key)) }
    : calls.findLast(({ name }) => MARKERS.test(name));
  return { type: generic ?? own, marker, calls, fallback, isRequired, option };
}

/** A schema with the constraints, the default and the description that a hint gives. */
export function annotated(schema: Schema, { calls, option, fallback }: Hint): Schema {
  const limit = (...names: string[]) =>
    (option(...names) ?? calls.find(({ name }) => ONE_CONSTRAINT.get(name) === names[0])?.at(0))?.number;
  const isNumber = [schema.type].flat().some((it) => it === "integer" || it === "number");
  const [least, most] = isNumber
    ? [limit("ge"), limit("le")]
    : [limit("min_length", "min_items"), limit("max_length", "max_items")];
  const notes = withoutAbsent({
    exclusiveMinimum: limit("gt"),
    exclusiveMaximum: limit("lt"),
    pattern: option("pattern", "regex")?.word,
    description: option("description")?.word,
    deprecated: option("deprecated")?.flag || undefined,
  });
  // A case of an enum stands for its value.
  return withDefault({ ...schema.type ? bounded(schema, least, most) : schema, ...notes }, fallback);
}

export function withoutAbsent(schema: Schema): Schema {
  return Object.fromEntries(Object.entries(schema).filter(([, value]) => value !== undefined));
}
