// The plain schemas that Python's serializers share.
import type { Declaration, Operand } from "../../../code/adapter/views.ts";
import type { Schema } from "../../../inventory/types.ts";
import { ANY_OBJECT, ANY_VALUE, lookUp } from "../../shared/wire/classes.ts";
import { enumOf, listOf, scalarIn } from "../../shared/wire/compose.ts";
import { libraryBases } from "../libraries.ts";

export const text = (format?: string): Schema => format ? { type: "string", format } : { type: "string" };

const ENUMS = ["Enum", "StrEnum", "IntEnum", "TextChoices", "IntegerChoices"];
/** By the name of a field's class, without `Field` or `Filter`, in Django, its REST framework, Marshmallow and RESTX. */
const FIELD_KINDS: [names: RegExp, schema: Schema][] = [
  [/^Email$/, text("email")],
  [/^(URL|Url|Hyperlinked\w+)$/, text("uri")],
  [/^UUID$/, text("uuid")],
  [/DateTime$/, text("date-time")],
  [/^Date$/, text("date")],
  [/^Time$/, text("time")],
  [/^(Decimal|Money|Fixed|Arbitrary)$/, text("decimal")],
  [/(File|Image|Upload)$/, text("binary")],
  [
    /(Char|Text|String|Str|Slug|Regex|IPAddress|Duration|FilePath|Binary|StringRelated|SlugRelated|Country|TimeZone|Color|PhoneNumber)$|^IP(v\d)?$/,
    text(),
  ],
  [/(Integer|Auto)$|^(Int|TimeDelta)$/, { type: "integer" }],
  [/^(Float|Number)$/, { type: "number" }],
  [/(Boolean|^Bool)$/, { type: "boolean" }],
  [/^(Dict|HStore|Mapping)$/, ANY_OBJECT],
  [/^(List|Array|Tuple|DelimitedList)$/, listOf(ANY_VALUE)],
  [/^(JSON|Raw)$/, ANY_VALUE],
];

export function schemaOfKind(kind: string): Schema | undefined {
  return lookUp(FIELD_KINDS, kind);
}

/** The libraries' classes of a field or of its class, also behind the project's subclass, without `Field` or `Filter`. */
export function kindsOf(field: Operand): string[] {
  const own = field.declaration;
  const made = /\.(\w+)(?:\(\))?$/.exec(field.origin ?? "")?.[1];
  const names = own?.kind === "class" ? libraryBases(own).map(({ name }) => name) : made ? [made] : [];
  return names.map((name) => name.replace(/(?<=.)(Field|Filter)$/, ""));
}

/** The values among `choices`: a list of values or of pairs, the keys of a dictionary, or an enum's. */
export function choicesIn(choices: Operand): Schema | undefined {
  if (!choices.exists) return undefined;
  const holder = choices.declaration;
  if (holder?.kind === "class" && isEnum(holder)) return casesOf(holder);
  const values = choices.kind === "object"
    ? choices.entries.map(([key]) => key)
    : choices.elements.map((it) => scalarIn(it.elements[0] ?? it));
  return values.length > 0 && values.every((it) => it !== undefined) ? enumOf(values) : undefined;
}

export function isEnum(type: Declaration): boolean {
  return type.has("enum") || type.base(...ENUMS) !== undefined;
}

/** The values of an enum. Django's choices have a label after each, and `auto()` counts or spells the name. */
export function casesOf(type: Declaration): Schema {
  const cases = type.fields.filter(({ name, value }) => value.exists && !/^[_#]/.test(name));
  const spells = type.base("StrEnum", "TextChoices", "str") !== undefined;
  return enumOf(cases.flatMap(({ name, value }, position) => {
    if (value.call?.name === "auto") return spells ? name.toLowerCase() : position + 1;
    return scalarIn(value.elements[0] ?? value) ?? [];
  }));
}
