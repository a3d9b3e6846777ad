// https://github.com/FasterXML/jackson-annotations/wiki/Jackson-Annotations
import type { Args, Declaration, Type } from "../../../code/adapter/views.ts";
import { unknownSchema } from "../../../inventory/schemas.ts";
import type { Schema } from "../../../inventory/types.ts";
import { casesOf, discriminator, TEXT } from "../../shared/wire/classes.ts";
import { anyOf, enumOf, merged, objectOf, scalarIn } from "../../shared/wire/compose.ts";
import type { Wire } from "../../shared/wire/wire.ts";
import { classIn } from "../annotated.ts";
import { callsIn } from "./api_annotations.ts";
import { type Bean, beansOf, markOf } from "./beans.ts";
import { heirsOf, type Mapped, type Mapper, type Naming, namingOf } from "./mapper.ts";

const NAMED_BY = ["JsonProperty", "JsonGetter", "JsonSetter"];
const MIN_SHARED_PROPERTIES = 4;
const ACCESS: Record<string, Mapped["access"]> = { READ_ONLY: "readOnly", WRITE_ONLY: "writeOnly" };

/** What a serializer of its own, or a shape, makes of a value. */
function customized(marked: Pick<Bean, "parts">): Schema | undefined {
  const using = markOf(marked, "JsonSerialize")?.at("using");
  const writer = using?.exists ? classIn(using) : "";
  if (/ToString|^(Local|Zoned|Offset|Instant|Date)\w*Serializer$/.test(writer)) return TEXT;
  const code = using?.declaration?.member("serialize");
  if (code && !code.uses("writeStart* writeObject* writeNumber") && code.uses("writeString")) return TEXT;
  if (code && !code.uses("writeStart* writeObject* writeString") && code.uses("writeNumber")) return { type: "number" };
  if (writer) return unknownSchema(`${writer} writes it`);
  const shape = markOf(marked, "JsonFormat")?.at("shape").name ?? "";
  return shape.startsWith("NUMBER") ? { type: "number" } : undefined;
}

function accessOf(bean: Bean, isNamed: boolean): Mapped["access"] {
  const stated = markOf(bean, "JsonProperty")?.at("access").name ?? "";
  if (Object.hasOwn(ACCESS, stated)) return ACCESS[stated];
  const isStored = isNamed && bean.field !== undefined && !bean.field.has("computed");
  return isStored || bean.isReadable === bean.isWritable ? undefined : bean.isReadable ? "readOnly" : "writeOnly";
}

function isListedAsIgnored(name: string, owner: Declaration): boolean {
  const [ignoring] = owner.inherited("JsonIgnoreProperties");
  const names = ignoring ? [...ignoring.positional, ignoring.at("value")].flatMap(({ words }) => words) : [];
  return names.includes(name) && !ignoring!.at("allowGetters").flag && !ignoring!.at("allowSetters").flag;
}

/** An API document that spells a property's name in another way shows a strategy that is set up out of sight. */
function respelled(bean: Bean): string | undefined {
  const name = markOf(bean, "Schema")?.at("name").word;
  return name?.includes("_") && name.replaceAll("_", "") === bean.name.toLowerCase() ? name : undefined;
}

function map(bean: Bean, owner: Declaration, naming: Naming): Mapped | undefined {
  const [named, ignored] = [markOf(bean, ...NAMED_BY), markOf(bean, "JsonIgnore", "JsonBackReference")];
  const detects = owner.inherited("JsonAutoDetect")[0]?.at("fieldVisibility").name === "ANY" &&
    !bean.field?.has("transient");
  const isMarked = named !== undefined || detects ||
    markOf(bean, "JsonView", "JsonSerialize", "JsonUnwrapped") !== undefined;
  if (!isMarked && !bean.isReadable && !bean.isWritable) return undefined;
  if (markOf(bean, "JsonAnyGetter", "JsonAnySetter") || bean.type.declaration?.annotation("JsonIgnoreType")) {
    return undefined;
  }
  // One accessor can be ignored while another is named.
  const shown = bean.parts.find((it) =>
    it.kind === "function" && it.annotation(...NAMED_BY) && !it.annotation("JsonIgnore")
  );
  const isIgnored = ignored !== undefined && ignored.at("value", 0).flag !== false;
  const strategy = owner.inherited("JsonNaming")[0]?.at("value", 0) ?? owner.annotation("Serdeable")?.at("naming");
  const given = bean.parts.flatMap((it) => it.annotated(...NAMED_BY)).map((it) => it.at("value", 0).word).find(Boolean);
  const name = given ?? respelled(bean) ?? (strategy?.exists ? namingOf(classIn(strategy)) : naming)(bean.name);
  if ((isIgnored && !shown) || isListedAsIgnored(name, owner)) return undefined;
  const isText = markOf(bean, "JsonFormat")?.at("shape").name === "STRING" && !/Date|Time|Instant/.test(bean.type.name);
  return {
    name,
    schema: customized(bean) ?? (isText && bean.type.kind === "named" && !bean.type.declaration ? TEXT : undefined),
    access: isIgnored ? (shown!.parameters.length > 0 ? "writeOnly" : "readOnly") : accessOf(bean, isMarked),
    isRequired: named?.at("required").flag,
    isUnwrapped: markOf(bean, "JsonUnwrapped") !== undefined,
  };
}

function ofEnum(type: Declaration, shown: Declaration | undefined, wire: Wire): Schema {
  const values = casesOf(type).map((it) => {
    if (!shown) return it.annotation("JsonProperty")?.at("value", 0).word || it.name;
    const fields = type.ownFields.filter((field) => !field.has("static"));
    const made = fields.length === 1 ? it.value.call : undefined;
    const value = shown.kind === "function" ? it.value.send(shown.name) : it.value.get(shown.name);
    // Lombok writes the constructor that stores the only field.
    return scalarIn(value) ?? (made && scalarIn(made.at(0)));
  });
  return values.every((it) => it !== undefined) ? enumOf(values) : wire.ofType(shown!.resolvedType);
}

function listedHeirs(type: Declaration): Args[] {
  return type.lineage.flatMap((it) => it.annotated("JsonSubTypes")).flatMap((it) =>
    callsIn(...it.positional, it.at("value"))
  );
}

const classOf = (entry: Args) => entry.at("value", 0).asType.declaration;

/** A class of a family, with the name that tells it from the others. */
function tagged(type: Declaration, info: Args, schema: Schema): Schema {
  const [use, include] = [info.at("use").name, info.at("include").name];
  if (/DEDUCTION|NONE/.test(use) || /EXTERNAL|WRAPPER_ARRAY/.test(include)) return schema;
  const listed = listedHeirs(type).find((it) => classOf(it) === type)?.at("name").word;
  const name = listed ?? type.annotation("JsonTypeName")?.at("value", 0).word ??
    (/NAME/.test(use) ? type.name : undefined);
  if (include === "WRAPPER_OBJECT") return objectOf([{ name: name ?? type.name, schema, required: true }]);
  const property = info.at("property").word ?? (use === "CLASS" ? "@class" : use === "MINIMAL_CLASS" ? "@c" : "@type");
  const isBase = type.annotation("JsonTypeInfo") !== undefined && !listed;
  return isBase && schema.properties?.[property]
    ? schema
    : merged([schema, objectOf([discriminator(property, isBase ? undefined : name)])]);
}

/** A base of many properties says more by itself than as a choice of heirs that each repeat them. */
function isMostOfItsHeirs({ properties = {} }: Schema): boolean {
  return Object.keys(properties).length >= MIN_SHARED_PROPERTIES;
}

function ofClass(type: Type, declaration: Declaration, wire: Wire, plain: () => Schema): Schema {
  const shown = [...declaration.fields, ...declaration.methods].find((it) => it.annotation("JsonValue"));
  const isObject = declaration.annotation("JsonFormat")?.at("shape").name === "OBJECT";
  if (declaration.has("enum") && !isObject) return ofEnum(declaration, shown, wire);
  const own = shown ? wire.ofType(type.typeOf(shown)) : customized({ parts: [declaration] });
  const [info] = declaration.inherited("JsonTypeInfo");
  if (own) return own;
  if (declaration.has("sealed") || (info && declaration.has("abstract", "interface"))) {
    const listed = listedHeirs(declaration).flatMap((it) => classOf(it) ?? []);
    const heirs = (listed.length > 0 ? listed : heirsOf(declaration, wire.cx)).filter((it) =>
      it !== declaration && it.lineage.includes(declaration)
    );
    const shared = heirs.length > 0 && plain();
    if (shared && isMostOfItsHeirs(shared)) {
      return { ...info ? tagged(declaration, info, shared) : shared, ...unknownSchema("its heirs have more") };
    }
    if (shared) return anyOf(heirs.map((it) => wire.ofType(it.asType)));
  }
  return info ? tagged(declaration, info, plain()) : plain();
}

export const jackson: Mapper = { name: "Jackson", beansOf, map, ofClass };
