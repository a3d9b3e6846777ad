// https://symfony.com/doc/current/serializer.html. JMS's serializer has attributes of the same names.
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Declaration, Operand } from "../../../code/adapter/views.ts";
import { joinPath } from "../../../folder/paths.ts";
import { snakeCase } from "../../../formats/inflection.ts";
import { groupBy } from "../../../inventory/group_by.ts";
import { isUnknown } from "../../../inventory/schemas.ts";
import type { Schema } from "../../../inventory/types.ts";
import { listOf, nullable, objectOf, withDefault } from "../../shared/wire/compose.ts";
import { described, type Serializer, type Wire } from "../../shared/wire/wire.ts";
import { isPublic, jsonEncode, ofEnum, returnedBy, schemaOfMember } from "../contract/objects.ts";
import { markedProperty } from "../contract/swagger/schemas.ts";
import { constrained, isDemanded } from "./constraints.ts";

const ACCESSOR = /^(get|is|has|can|set)([A-Z]\w*)$/;

export interface Options {
  groups?: string[];
  /** Whether it fills objects, rather than writes them. */
  isInput?: boolean;
  /** API Platform refers to another resource by its address, unless the groups reach into it. */
  linksResources?: boolean;
}

/** The members that stand for one attribute of an object. */
export interface Attribute {
  name: string;
  field?: Declaration;
  getter?: Declaration;
  setter?: Declaration;
  isConstructed: boolean;
  members: Declaration[];
}

function allAttributes(type: Declaration): Attribute[] {
  const constructed = type.member("constructor")?.parameters.map(({ name }) => name) ?? [];
  const fields = type.fields.filter((it) => !it.has("static"));
  const nameOf = ({ kind, name, parameters }: Declaration) => {
    if (kind === "field" || fields.some((it) => it.name === name)) return name;
    const [, prefix, rest = ""] = ACCESSOR.exec(name) ?? [];
    const fits = prefix === "set" ? parameters.length > 0 : parameters.every(({ value }) => value.exists);
    return prefix && fits ? rest[0]!.toLowerCase() + rest.slice(1) : "";
  };
  return [...groupBy([...fields, ...type.methods.filter(isPublic)], nameOf)].filter(([name]) => name).map(
    ([name, members]) => {
      const methods = members.filter(({ kind }) => kind === "function");
      const [field, setter] = [
        members.find(({ kind }) => kind === "field"),
        methods.find((it) => it.name.startsWith("set")),
      ];
      return {
        name,
        field,
        setter,
        getter: methods.find((it) => it !== setter),
        isConstructed: constructed.includes(name),
        members,
      };
    },
  );
}

const marksOf = ({ members }: Attribute, ...names: string[]) => members.flatMap((it) => it.annotated(...names));

const isReadable = ({ getter, field }: Attribute) => Boolean(getter || (field && isPublic(field)));

function isWritable(attribute: Attribute, type: Declaration): boolean {
  const { field, setter, isConstructed, name } = attribute;
  const hasAdder = () =>
    type.methods.some((it) =>
      it.name.startsWith("add") && name.toLowerCase().startsWith(it.name.slice(3, -1).toLowerCase())
    );
  return Boolean(
    setter || isConstructed || (field && isPublic(field) && !field.has("readonly")) || (field && hasAdder()),
  );
}

/** The attributes that some options read or write. */
export function attributesOf(type: Declaration, { groups, isInput }: Options): Attribute[] {
  const shared = type.annotated("Groups").flatMap((it) => it.at("groups", 0).words);
  const isJms = (it: Attribute) =>
    it.members.some(({ annotations }) => annotations.some(({ path }) => path[0] === "JMS"));
  const exposesMarked = type.annotation("ExclusionPolicy")?.at("policy", 0).word?.toLowerCase() === "all";
  function isHidden(it: Attribute): boolean {
    if (marksOf(it, "Ignore", "Exclude").length > 0) return true;
    if (exposesMarked && marksOf(it, "Expose", "VirtualProperty").length === 0) return true;
    return marksOf(it, "ApiProperty").some((mark) => mark.at(isInput ? "writable" : "readable").flag === false);
  }
  function isInGroups(it: Attribute): boolean {
    const own = [...shared, ...marksOf(it, "Groups").flatMap((mark) => mark.at("groups", 0).words)];
    return !groups?.length || (own.length > 0 ? own : ["Default"]).some((group) => groups.includes(group));
  }
  const isAccessible = (it: Attribute) => isJms(it) || (isInput ? isWritable(it, type) : isReadable(it));
  return allAttributes(type).filter((it) => !isHidden(it) && isInGroups(it) && isAccessible(it));
}

export function nameOnWire(attribute: Attribute, type: Declaration, cx: Context): string {
  const setting = (file: string, ...keys: string[]) =>
    cx.data(joinPath(cx.projectOf(type.site.file), `config/packages/${file}.yaml`)).get(file, ...keys).text;
  const converter = setting("framework", "serializer", "name_converter") ?? setting("api_platform", "name_converter");
  const given = marksOf(attribute, "SerializedName")[0]?.at("serializedName", "name", 0).word;
  return given ?? (/snake/i.test(converter ?? "") ? snakeCase(attribute.name) : attribute.name);
}

function isResource(type: Declaration): boolean {
  return type.inherited("ApiResource").length > 0 ||
    type.annotations.some(({ path }) => path[0] === "ApiPlatform" && /^(Get|Post)/.test(path.at(-1)!));
}

/** The schema of a relation, whose class Doctrine's mapping names where the type does not. */
function ofRelation({ field, members }: Attribute, options: Options, wire: Wire): Schema | undefined {
  const many = field?.annotation("OneToMany", "ManyToMany");
  const typed = members.find((it) => it.type.exists && !it.name.startsWith("set"))?.resolvedType;
  const target = many ? many.at("targetEntity", 0).declaration : typed?.declaration;
  if (!target || target.has("enum")) return undefined;
  const isEmbedded = () => Boolean(options.groups?.length) && attributesOf(target, options).length > 0;
  const link = members.map((it) =>
    it.annotation("ApiProperty")?.at(options.isInput ? "writableLink" : "readableLink").flag
  ).find((it) => it !== undefined);
  const isLink = options.linksResources && isResource(target) && !(link ?? isEmbedded());
  const one: Schema = isLink ? { type: "string", format: "iri-reference" } : wire.ofType(target.asType);
  return many ? listOf(one) : typed!.isNullable ? nullable(one) : one;
}

export function schemaOfAttribute(attribute: Attribute, options: Options, wire: Wire): Schema {
  const { field, getter, setter, members } = attribute;
  const sources = options.isInput ? [field, setter?.parameters[0], getter] : [getter, field];
  const declared = () => {
    const schemas = sources.flatMap((it) =>
      it ? schemaOfMember(it, wire, it.kind === "parameter" ? setter : undefined) : []
    );
    return ofRelation(attribute, options, wire) ?? schemas.find((it) => !isUnknown(it.items ?? it)) ?? schemas[0] ?? {};
  };
  const schema = members.map((it) => markedProperty(it, wire, declared)).find(Boolean)?.schema ?? declared();
  const checked = described(members.reduce(constrained, schema), members[0]!);
  return options.isInput && field ? withDefault(checked, field.value) : checked;
}

export function isRequired({ members, field, isConstructed }: Attribute, { isInput }: Options): boolean {
  if (!isInput) return true;
  return members.some(isDemanded) ||
    (isConstructed && field !== undefined && !field.value.exists && !field.type.isNullable);
}

export function symfonySerializer(options: Options): Serializer {
  return {
    ...jsonEncode,
    key: `Symfony ${JSON.stringify(options)}`,
    suffix: options.groups?.map((it) => `-${it}`).join(""),
    ofClass(_, type, wire) {
      if (type.has("enum")) return ofEnum(type);
      const own = options.isInput || options.linksResources
        ? undefined
        : returnedBy(type.member("jsonSerialize"), wire);
      const properties = own ? [] : attributesOf(type, options).map((it) => (
        {
          name: nameOnWire(it, type, wire.cx),
          schema: schemaOfAttribute(it, options, wire),
          required: isRequired(it, options),
        }
      ));
      return own ?? objectOf(properties, properties.length === 0 ? "no attribute of it was seen" : undefined);
    },
  };
}

/** The groups in a context such as `["groups" => ["read"]]`. */
export function groupsIn(context: Operand | undefined): string[] | undefined {
  const [, given] = context?.entries.find(([key]) => /^groups$/i.test(key)) ?? [];
  return given?.words;
}
