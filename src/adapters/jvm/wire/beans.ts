// The properties of a class: its fields, getters and setters, and those that records, Kotlin and Lombok generate.
// https://github.com/FasterXML/jackson-databind/wiki/Mapper-Features, https://projectlombok.org/features/GetterSetter
import type { Annotation, Declaration, Type } from "../../../code/adapter/views.ts";
import { slotsOf } from "../../shared/wire/classes.ts";

const ACCESSOR = /^(get|is|set)([A-Z_].*)/;
/** The classes whose abstract methods a generator makes properties of. */
const GENERATED_VALUES = ["Immutable", "AutoValue"];

export interface Bean {
  name: string;
  type: Type;
  /** Its field, its accessors and its constructor's parameter, any of which may hold its annotations. */
  parts: Declaration[];
  field?: Declaration;
  /** Whether code outside the class can get it, and whether it can set it. */
  isReadable: boolean;
  isWritable: boolean;
}

export function isKotlin({ site }: Declaration): boolean {
  return site.file.endsWith(".kt");
}

export function markOf({ parts }: Pick<Bean, "parts">, ...names: string[]): Annotation | undefined {
  return parts.flatMap((it) => it.annotations.length > 0 ? it.annotated(...names) : [])[0];
}

/** A getter's name loses its prefix, and all the capitals after that become small. */
function decapitalized(name: string): string {
  return name.replace(/^[A-Z]+/, (capitals) => capitals.toLowerCase());
}

function isVisible(member: Declaration): boolean {
  if (isKotlin(member)) return !member.has("private", "protected");
  return member.has("public") || (!member.has("private") && member.lineage.at(-1)!.owner?.has("interface") === true);
}

function hasLombok(field: Declaration, own: string, ofClass: string[]): boolean {
  const marked = field.annotation(own) ?? field.owner?.annotation(own, ...ofClass);
  return marked !== undefined && !/^(NONE|PRIVATE|PROTECTED|PACKAGE)$/.test(marked.at("value", 0).name);
}

function ofField(field: Declaration, type: Type): Bean {
  const isOpen = isVisible(field) || field.owner?.has("record") === true;
  const hasGetter = !isOpen && hasLombok(field, "Getter", ["Data", "Value"]);
  const stem = hasGetter && type.name === "boolean" ? /^is([A-Z].*)/.exec(field.name)?.[1] : undefined;
  const isTransient = isOpen && field.has("transient");
  return {
    name: stem ? decapitalized(stem) : field.name,
    type,
    parts: [field],
    field,
    isReadable: (isOpen && !isTransient) || hasGetter,
    isWritable: isOpen ? !field.has("computed") && !isTransient : hasGetter || hasLombok(field, "Setter", []),
  };
}

/** The name of the property that a method reads or writes. */
function propertyOf(method: Declaration, owner: Declaration): string | undefined {
  const [, prefix, stem] = ACCESSOR.exec(method.name) ?? [];
  const count = method.parameters.length;
  if (method.has("static") || count > 1 || (count === 0 && method.type.name === "void")) return undefined;
  const isMarked = markOf({ parts: method.lineage }, "JsonProperty", "JsonGetter", "JsonbProperty") !== undefined;
  const fits = prefix === "set"
    ? count === 1
    : count === 0 && (prefix === "get" || /^boolean$/i.test(method.resolvedType.name));
  if (stem && fits) return isMarked || isVisible(method) ? decapitalized(stem) : undefined;
  const isGenerated = !method.code && owner.annotation(...GENERATED_VALUES);
  const isComponent = owner.has("record") && owner.ownFields.some(({ name }) => name === method.name);
  return count === 0 && (isMarked || isGenerated || isComponent) ? method.name : undefined;
}

/** The fields alone, as mappers see them that pass over accessors. */
export function fieldBeansOf(owner: Type): Bean[] {
  return slotsOf(owner).filter(({ field }) => !field.has("parameter")).map(({ field, type }) => ofField(field, type));
}

export function beansOf(owner: Type): Bean[] {
  const { declaration } = owner;
  if (!declaration) return [];
  const beans = new Map(fieldBeansOf(owner).map((it) => [it.name.toLowerCase(), it]));
  for (const method of declaration.methods) {
    const name = propertyOf(method, declaration);
    if (!name) continue;
    const [given] = method.parameters;
    const known = beans.get(name.toLowerCase());
    const type = given && known ? known.type : owner.typeOf(given ?? method);
    beans.set(name.toLowerCase(), {
      name: known?.isReadable ? known.name : name,
      type,
      parts: [...method.lineage, ...known?.parts ?? []],
      field: known?.field,
      isReadable: !given || known?.isReadable === true,
      isWritable: given !== undefined || known?.isWritable || known?.field !== undefined || !method.code,
    });
  }
  for (const parameter of isKotlin(declaration) ? [] : declaration.member("constructor")?.parameters ?? []) {
    const given = parameter.annotation("JsonProperty", "JsonbProperty")?.at("value", 0).word;
    const bean = beans.get((given ?? parameter.name).toLowerCase()) ?? beans.get(parameter.name.toLowerCase());
    if (bean) Object.assign(bean, { parts: [...bean.parts, parameter], isWritable: true });
  }
  return [...beans.values()];
}
