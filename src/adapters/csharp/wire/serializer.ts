// Writes a class by the rules of one of .NET's two libraries for JSON.
import type { Invocation } from "../../../code/adapter/expressions.ts";
import type { Annotation, Declaration, Type } from "../../../code/adapter/views.ts";
import { kebabCase, snakeCase } from "../../../formats/inflection.ts";
import { unknownSchema } from "../../../inventory/schemas.ts";
import type { Schema } from "../../../inventory/types.ts";
import { casesOf, collectionBehind, lookUp, type Slot, slotsOf, TEXT } from "../../shared/wire/classes.ts";
import { enumOf, merged, nullable, objectOf, type Property } from "../../shared/wire/compose.ts";
import { described, type Serializer, type Wire } from "../../shared/wire/wire.ts";
import { annotated, isMarkedRequired } from "./annotations.ts";
import { demandsValue, rulesOf, validated } from "./fluent_validation.ts";
import { inheritedFrom, ofLibraryType } from "./library_types.ts";

const ENUM_CONVERTER = /StringEnum|Enum\w{0,60}Converter/;

/** What a library makes of one member. */
export interface Mapped {
  /** The name that an attribute gives it. */
  name?: string;
  isRequired?: boolean;
}

export interface Library {
  name: string;
  /** Undefined for a member that is left out. */
  map(member: Declaration, owner: Declaration): Mapped | undefined;
  /** The naming policy that a class has for itself. */
  policyOf?(owner: Declaration): string | undefined;
  /** The schema of a class that is more or other than its properties, which `plain` gives. */
  ofClass?(declaration: Declaration, wire: Wire, plain: () => Schema): Schema;
}

export interface Options {
  library: Library;
  /** The names of the policies for properties and for enums, in either library's spelling. Empty for none. */
  policy: string;
  /** Undefined where enums are numbers. */
  enumPolicy: string | undefined;
  /** Whether a library that is not read has a part in the set-up. */
  isOpen?: boolean;
}

/** Of several capitals at the start, the last stays if a word begins with it: `URLValue` gives `urlValue`. */
export function camelCased(name: string): string {
  return name.replace(/^[A-Z](?:[A-Z]*(?![a-z]))?/, (capitals) => capitals.toLowerCase());
}

const POLICIES: [RegExp, (name: string) => string][] = [
  [/SnakeCaseUpper/, (name) => snakeCase(name).toUpperCase()],
  [/KebabCaseUpper/, (name) => kebabCase(name).toUpperCase()],
  [/Snake|Underscore/, snakeCase],
  [/Kebab/, kebabCase],
  [/Camel/, camelCased],
];

function under(policy: string, name: string): string {
  return lookUp(POLICIES, policy)?.(name) ?? name;
}

/** A case without a number has the one after that of the case before it. */
function numbersOf(cases: Declaration[]): number[] {
  let last = -1;
  return cases.map(({ type }) => last = type.number ?? last + 1);
}

function ofEnum(type: Declaration, policy: string | undefined): Schema {
  const cases = casesOf(type);
  const isOpen = type.annotation("Flags") !== undefined || cases.some((it) => it.has("computed"));
  if (policy === undefined) return isOpen ? { type: "integer" } : enumOf(numbersOf(cases));
  const nameOf = (it: Declaration) => it.annotation("JsonStringEnumMemberName", "EnumMember")?.at("Value", 0).word;
  return type.annotation("Flags") ? TEXT : enumOf(cases.map((it) => nameOf(it) ?? under(policy, it.name)));
}

/** Names for the wire have no use where an enum is a number. */
function spellsItsCases(type: Declaration): boolean {
  return casesOf(type).some((it) => it.annotation("JsonStringEnumMemberName", "EnumMember"));
}

/** What the converter in an attribute makes of a type. */
function converted(converter: Annotation, type: Type): Schema | undefined {
  const given = converter.at(0);
  if (ENUM_CONVERTER.test(given.name)) return type.declaration?.has("enum") ? ofEnum(type.declaration, "") : undefined;
  const writer = given.declaration?.member("Write") ?? given.declaration?.member("WriteJson");
  const writesText = writer?.uses("WriteStringValue") && !writer.uses("WriteStart* WriteNumberValue");
  return writesText ? TEXT : undefined;
}

/** Only a setter that all can call, or a constructor, lets a request give a property. */
function isWritable(member: Declaration, owner: Declaration): boolean {
  if (!member.has("property")) return !member.has("readonly");
  const canCallSetter = () => !member.has("restricted setter") || member.annotation("JsonInclude", "JsonProperty");
  if (member.has("settable") && canCallSetter()) return true;
  const name = member.name.toLowerCase();
  return owner.member("constructor")?.parameters.some((it) => it.name.toLowerCase() === name) ?? false;
}

function isPositional({ name, value }: Declaration, owner: Declaration): boolean {
  const parameters = owner.has("record") ? owner.member("constructor")?.parameters : undefined;
  return !value.exists && (parameters?.some((it) => it.name === name) ?? false);
}

function propertyOf(
  { field, type }: Slot,
  owner: Declaration,
  mapped: Mapped,
  rules: Invocation[],
  wire: Wire,
): Omit<Property, "name"> {
  const converter = field.annotation("JsonConverter");
  const isMarked = isMarkedRequired(field) || mapped.isRequired === true || demandsValue(rules);
  const content = (converter && converted(converter, type)) ?? wire.ofType(type.nonNull);
  const admitsNull = type.isNullable && !field.annotation("Required") && !demandsValue(rules);
  const schema = annotated(validated(admitsNull ? nullable(content) : content, rules), field);
  const isReadOnly = !isWritable(field, owner) && !owner.has("interface");
  const required = isMarked || (isPositional(field, field.owner!) && !type.isNullable);
  return { schema: described({ ...schema, ...isReadOnly && { readOnly: true } }, field), required };
}

/** `keeps` chooses among the members, where some of them are filled from other parts of a request. */
export function ofMembers(
  type: Type,
  { library, policy }: Options,
  wire: Wire,
  keeps?: (member: Declaration) => boolean,
): Schema {
  const owner = type.declaration!;
  const ownPolicy = library.policyOf?.(owner) ?? policy;
  const validation = rulesOf(owner, wire.cx);
  const slots = slotsOf(type).filter(({ field }) => !field.has("parameter") && (keeps?.(field) ?? true));
  const properties = slots.flatMap((slot) => {
    const { field } = slot;
    const mapped = field.annotation("JsonExtensionData", "SwaggerIgnore") ? undefined : library.map(field, owner);
    if (!mapped) return [];
    const name = mapped.name ?? under(ownPolicy, field.name);
    return { name, ...propertyOf(slot, owner, mapped, validation.get(field.name) ?? [], wire) };
  });
  const inherited = type.supertypes.filter((it) => !it.declaration).flatMap((it) => inheritedFrom(it, wire) ?? []);
  const unseen = inherited.length === 0 &&
    type.supertypes.find(({ name, declaration }) => !declaration && !/^I[A-Z]/.test(name));
  const isOpen = properties.length === 0 && owner.has("abstract", "interface");
  if (isOpen && inherited.length === 0) return unknownSchema("it may be any of its heirs");
  return merged([
    ...inherited,
    objectOf(properties),
    ...unseen ? [unknownSchema(`${unseen.name} is not in the scanned code`)] : [],
  ]);
}

export function serializerOf(options: Options): Serializer {
  const { library, policy, enumPolicy, isOpen } = options;
  return {
    key: `${library.name} ${policy} ${enumPolicy} ${isOpen}`,
    nameOf: (field) => library.map(field, field.owner!)?.name ?? under(policy, field.name),
    ofType(type, wire) {
      if (type.kind !== "record") return ofLibraryType(type, wire);
      return objectOf(
        type.entries.map(([name, it]) => ({ name: under(policy, name), schema: wire.ofType(it), required: true })),
      );
    },
    ofValue({ entries, type }, wire) {
      if (!entries || type.kind !== "record") return undefined;
      return objectOf(
        entries.map(([name = "", it]) => ({ name: under(policy, name), schema: wire.ofValue(it), required: true })),
      );
    },
    ofClass(type, declaration, wire) {
      const converter = declaration.annotation("JsonConverter");
      const plain = () => collectionBehind(type, wire) ?? ofMembers(type, options, wire);
      return (converter && converted(converter, type)) ??
        (declaration.has("enum")
          ? ofEnum(declaration, enumPolicy ?? (isOpen && spellsItsCases(declaration) ? "" : undefined))
          : library.ofClass?.(declaration, wire, plain) ?? plain());
    },
  };
}
