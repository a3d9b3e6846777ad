// The classes that list what a record shows: ActiveModel::Serializer, Blueprinter, Alba, Panko, jsonapi-serializer and
// Grape's entities. Their macros differ in little more than their names.
import type { Args, Declaration, Operand } from "../../../code/adapter/views.ts";
import { camelCase, kebabCase, pascalCase, singular, snakeCase } from "../../../formats/inflection.ts";
import type { Schema } from "../../../inventory/types.ts";
import { TEXT } from "../../shared/wire/classes.ts";
import { anyOf, listOf, objectOf, type Property } from "../../shared/wire/compose.ts";
import type { Wire } from "../../shared/wire/wire.ts";
import { recording, runBlockAs } from "../classes.ts";
import { Records, schemaOfRubyType, UNTYPED } from "./records.ts";

const MAX_NESTING = 6;
const LIBRARIES =
  /^(ActiveModel\.Serializer|Blueprinter\.|Alba\.|Panko\.|Grape\.Entity|JSONAPI\.Serializer|FastJsonapi\.|Oj\.Serializer)/;
const SUFFIX = /(?<=.)(Serializer|Blueprint|Resource|Entity)$/;
const LISTS = /^(attributes|fields|expose)$/;
const SINGLES = /^(attribute|field|identifier)$/;
const ASSOCIATIONS = /^(has_many|many|has_one|one|belongs_to|association)$/;
const MACROS =
  "attributes fields expose unexpose attribute field identifier has_many many has_one one belongs_to association view include_view exclude excludes with_options nested nested_attribute";
const OPTIONS =
  /^(if|unless|key|as|name|default|documentation|using|with|format_with|safe|proc|expose_nil|override|merge)$/;

const libraryOf = (type: Declaration | undefined) =>
  type?.kind === "class"
    ? type.lineage.flatMap(({ bases }) => bases).find(({ origin }) => LIBRARIES.test(origin ?? ""))?.origin
    : undefined;

export function isSerializer(type: Declaration | undefined): boolean {
  return libraryOf(type) !== undefined;
}

/** The serializer that Active Model finds for a model, from the namespace of a class outwards. */
export function serializerFor(model: string, near: Declaration, { cx }: Wire): Declaration | undefined {
  const modules = near.qualifiedName.split(/::|\./).slice(0, -1);
  const names = [...modules.keys(), modules.length].reverse().map((
    length,
  ) => [...modules.slice(0, length), `${pascalCase(model)}Serializer`]);
  return names.map((it) => cx.import(it.join("."), near.site.file).declaration).find(isSerializer);
}

/** Reads one class, for one of Blueprinter's views. */
class Reader {
  readonly #model: string;
  readonly #records: Records;

  constructor(readonly type: Declaration, readonly wire: Wire) {
    this.#model = snakeCase(type.name.replace(SUFFIX, ""));
    this.#records = new Records(wire.cx, type.site.file);
  }

  get #macros(): Args[] {
    return this.type.lineage.toReversed().flatMap(({ annotations }) => annotations);
  }

  /** The calls in a macro's block, without those in blocks inside it. */
  #inside(macro: Args): Args[] {
    const calls: Args[] = [];
    runBlockAs(recorder, calls, macro, this.wire.cx);
    return calls;
  }

  properties(view?: string): Property[] {
    return this.#read([...this.#macros, ...this.#ofView(view, 0)], 0);
  }

  #ofView(name: string | undefined, depth: number): Args[] {
    const views = depth < MAX_NESTING ? this.#macros.filter((it) => it.name === "view" && it.at(0).word === name) : [];
    return views.flatMap((it) => this.#inside(it))
      .flatMap((it) => it.name === "include_view" ? this.#ofView(it.at(0).word, depth + 1) : it);
  }

  #read(macros: Args[], depth: number): Property[] {
    const removed = macros.filter(({ name }) => /^(unexpose|excludes?)$/.test(name)).flatMap(namesIn);
    return macros.flatMap((it) => this.#ofMacro(it, depth)).filter(({ name }) => !removed.includes(name));
  }

  #ofMacro(macro: Args, depth: number): Property[] {
    const { name: kind } = macro;
    const inner = () => depth < MAX_NESTING ? this.#read(this.#inside(macro), depth + 1) : [];
    if (kind === "with_options") return inner().map((it) => ({ ...it, required: false }));
    const isNested = kind.startsWith("nested") ||
      (kind === "expose" && macro.at(-1).declaration?.parameters.length === 0);
    if (!isNested && !LISTS.test(kind) && !SINGLES.test(kind) && !ASSOCIATIONS.test(kind)) return [];
    const required = !macro.at("if", "unless").exists;
    const typed = kind === "attributes" ? macro.named.filter(([key]) => !OPTIONS.test(key)) : [];
    return [
      ...namesIn(macro).slice(0, LISTS.test(kind) ? undefined : 1).map((name) => ({
        name: macro.at("key", "as", "name").word ?? name,
        schema: isNested ? objectOf(inner()) : this.#schemaOf(name, macro),
        required,
      })),
      ...typed.map(([name, given]) => ({ name, schema: ofNamedType(given.items[0]) ?? UNTYPED, required })),
    ];
  }

  #schemaOf(name: string, macro: Args): Schema {
    const notes = macro.at("documentation");
    const given = macro.at("serializer", "each_serializer", "blueprint", "resource", "using", "with");
    const isAssociation = ASSOCIATIONS.test(macro.name);
    const other = classIn(given, this.wire) ?? classIn(notes.get("type"), this.wire) ??
      (isAssociation ? serializerFor(singular(name), this.type, this.wire) : undefined);
    const isMany = /many$/.test(macro.name) || (/^(association|expose)$/.test(macro.name) && singular(name) !== name);
    const shown = isSerializer(other)
      ? ofSerializer(other!, this.wire, macro.at("view").word)
      : isAssociation
      ? { type: "object" as const, ...UNTYPED }
      : undefined;
    const one = shown ?? ofNamedType(notes.get("type")) ?? this.#ofAttribute(name, macro);
    return (notes.get("is_array").flag ?? (shown && isMany)) && !one.items ? listOf(one) : one;
  }

  #ofAttribute(name: string, macro: Args): Schema {
    const code = (macro.at(-1).kind === "function" ? macro.at(-1).declaration : this.type.member(name))?.code;
    const results = code?.results.map((it) => {
      const isOwn = /^(object|@object|record|resource)$/.test(it.holder?.name ?? "");
      return isOwn ? this.#records.attribute(this.#model, it.name) : this.wire.ofValue(it);
    });
    return results?.length ? anyOf(results) : this.#records.attribute(this.#model, name);
  }
}

const recorder = recording(MACROS);

function namesIn({ positional }: Args): string[] {
  return positional.filter(({ kind }) => kind === "text" || kind === "list").flatMap(({ words }) => words);
}

/** A class, or its name in a string. */
export function classIn(given: Operand, { cx }: Wire): Declaration | undefined {
  return (given.word ? cx.import(given.word.replace(/^::/, "").replaceAll("::", "."), given.site.file) : given)
    .declaration;
}

export function ofNamedType(given: Operand | undefined): Schema | undefined {
  return given?.exists ? schemaOfRubyType(given.word ?? given.name) : undefined;
}

function namingOf(type: Declaration): (name: string) => string {
  const style = type.inherited("transform_keys", "set_key_transform")[0]?.at(0).word;
  if (style === "camel") return pascalCase;
  if (style === "dash") return kebabCase;
  return style?.includes("camel") ? camelCase : (name) => name;
}

function contentOf(type: Declaration, wire: Wire, view?: string): Schema {
  const rename = namingOf(type);
  const properties = new Reader(type, wire).properties(view).map((it) => ({ ...it, name: rename(it.name) }));
  if (!isJsonApi(type)) return objectOf(properties, properties.length === 0 ? "code makes its fields" : undefined);
  const related = type.lineage.flatMap((it) => it.annotated("has_many", "has_one", "belongs_to")).flatMap(namesIn).map(
    rename,
  );
  const part = (name: string, some: Property[]) =>
    some.length > 0 ? [{ name, schema: objectOf(some), required: true }] : [];
  return objectOf([
    ...["id", "type"].map((name) => ({ name, schema: TEXT, required: true })),
    ...part("attributes", properties.filter(({ name }) => !related.includes(name))),
    ...part("relationships", related.map((name) => ({ name, schema: { type: "object" }, required: true }))),
  ]);
}

const isJsonApi = (type: Declaration) => /jsonapi/i.test(libraryOf(type) ?? "");

function ofSerializer(type: Declaration, wire: Wire, view?: string): Schema {
  const name = type.name + pascalCase(view ?? "");
  return wire.cx.schemas.named(
    { key: `ruby ${type.qualifiedName} ${type.site.file} ${view}`, name, site: type.site },
    () => contentOf(type, wire, view),
  );
}

/** A whole answer: one record or a list, under the key that the call or the class gives. */
export function serialized(
  type: Declaration,
  wire: Wire,
  { isList, view, root }: { isList?: boolean; view?: string; root?: string },
): Schema {
  const one = ofSerializer(type, wire, view);
  const own = type.inherited("root_key", "root")[0];
  // Alba names the key of one record first, and Grape that of a list.
  const [ofOne, ofList] = own?.name === "root_key" ? [0, 1] : [1, 0];
  const key = root ?? (isJsonApi(type) ? "data" : own?.at(isList ? ofList : ofOne).word);
  const schema = isList ? listOf(one) : one;
  return key ? objectOf([{ name: key, schema, required: true }]) : schema;
}
