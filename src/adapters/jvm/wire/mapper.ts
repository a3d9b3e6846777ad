// Writes a class by the rules of one of the JVM's mappers.
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Expression } from "../../../code/adapter/expressions.ts";
import type { Declaration, Type } from "../../../code/adapter/views.ts";
import { kebabCase, snakeCase } from "../../../formats/inflection.ts";
import { unknownSchema } from "../../../inventory/schemas.ts";
import type { Schema } from "../../../inventory/types.ts";
import { collectionBehind, lookUp } from "../../shared/wire/classes.ts";
import { listOf, merged, nullable, objectOf, withDefault } from "../../shared/wire/compose.ts";
import { described, type Serializer, type Wire } from "../../shared/wire/wire.ts";
import { documentedSchema, isDocumentedRequired, isHidden } from "./api_annotations.ts";
import { type Bean, isKotlin, markOf } from "./beans.ts";
import { constrained, mustBeGiven } from "./constraints.ts";
import { INHERITED, ofLibraryType, pagedModel } from "./library_types.ts";
import { isInView, type View } from "./views.ts";

export type Naming = (name: string) => string;

/** What a mapper makes of one property. */
export interface Mapped {
  name: string;
  /** In place of its type's. */
  schema?: Schema;
  access?: "readOnly" | "writeOnly";
  isRequired?: boolean;
  /** Whether its own properties stand in its place. */
  isUnwrapped?: boolean;
}

export interface Mapper {
  name: string;
  beansOf(owner: Type): Bean[];
  /** Undefined for a property that is left out. */
  map(bean: Bean, owner: Declaration, naming: Naming): Mapped | undefined;
  /** The schema of a class that is more or other than its properties, which `plain` gives. */
  ofClass(type: Type, declaration: Declaration, wire: Wire, plain: () => Schema): Schema;
}

/** How a project writes JSON. */
export interface Options {
  mapperOf(type: Declaration): Mapper;
  /** The name of its strategy for names, in any library's spelling. */
  strategy: string;
  /** Whether Spring Data writes a page as its `PagedModel`. */
  hasPagedModels: boolean;
  view?: View;
}

const NAMINGS: [RegExp, Naming][] = [
  [/upper_?snake|upper_?case_?with_?underscores/i, (name) => snakeCase(name).toUpperCase()],
  [/snake|underscores/i, (name) => name.replace(/(?<=[^A-Z_])[A-Z]/g, "_$&").toLowerCase()],
  [/kebab|dashes/i, kebabCase],
  [/dot/i, (name) => kebabCase(name).replaceAll("-", ".")],
  [/upper_?camel|pascal/i, (name) => name[0]!.toUpperCase() + name.slice(1)],
  [/lower_?case/i, (name) => name.toLowerCase()],
];

export function namingOf(strategy: string): Naming {
  return lookUp(NAMINGS, strategy) ?? ((name) => name);
}

function isRequired(bean: Bean): boolean {
  const { field, type } = bean;
  const hasNoDefault = field && isKotlin(field) && !field.value.exists && !type.isNullable;
  return isDocumentedRequired(bean) ?? (mustBeGiven(bean) || hasNoDefault === true);
}

/** The schema of a property or a parameter, with all that its annotations say. */
export function refined(bean: Pick<Bean, "parts" | "type" | "field">, wire: Wire, own?: Schema): Schema {
  const { field, type } = bean;
  const plain = own ?? wire.ofType(mustBeGiven(bean) ? type.nonNull : type);
  const schema = constrained(markOf(bean, "Nullable", "CheckForNull") ? nullable(plain) : plain, bean);
  const hasPlainDefault = field?.value.exists && !field.has("computed") && !field.value.call;
  const deprecated = markOf(bean, "Deprecated") && { deprecated: true };
  const defaulted = hasPlainDefault ? withDefault(schema, field.value) : schema;
  return documentedSchema({ ...defaulted, ...deprecated }, bean, wire);
}

function ofBean(bean: Bean, mapped: Mapped, wire: Wire): Schema {
  if (mapped.isUnwrapped) return wire.contentOf(wire.ofType(bean.type));
  const schema = { ...refined(bean, wire, mapped.schema), ...mapped.access && { [mapped.access]: true } };
  const required = mapped.isRequired || isRequired(bean);
  return objectOf([{ name: mapped.name, schema: described(schema, bean.field ?? bean.parts[0]!), required }]);
}

function ofProperties(type: Type, mapper: Mapper, naming: Naming, wire: Wire, view?: View): Schema {
  const inherited = type.supertypes.filter((it) => !it.declaration).flatMap(({ name }) =>
    lookUp(INHERITED, name) ?? []
  );
  const isShown = (it: Bean) => !isHidden(it) && (!view || isInView(it, type.declaration!, view));
  const own = mapper.beansOf(type).filter(isShown).flatMap((bean) => {
    const mapped = mapper.map(bean, type.declaration!, naming);
    return mapped ? ofBean(bean, mapped, wire) : [];
  });
  const unseen = type.supertypes.find(({ name, declaration }) =>
    !declaration && /^(Abstract|Base)|(Dto|DTO|Entity)$/.test(name)
  );
  const more = unseen && inherited.length === 0 ? [unknownSchema(`${unseen.name} is not in the scanned code`)] : [];
  const all = [...inherited, ...own, ...more];
  return all.length > 0 || !type.declaration!.has("interface", "abstract")
    ? merged(all)
    : unknownSchema("it may be any of its heirs");
}

/** `Map.of("a", 1)`, `mapOf("a" to 1)`, and the lists that such calls make. */
function ofLiteral({ call, path }: Expression, wire: Wire): Schema | undefined {
  if (!call || call.positional.length === 0) return undefined;
  const { name, positional } = call;
  if (/^(listOf|List\.of|Arrays\.asList)$/.test(path.join("."))) return listOf(wire.ofValue(positional[0]!));
  const pairs = /^(m|mutableM|hashM)apOf$/.test(name)
    ? positional.map(({ items }) => items ?? [])
    : /Map\.of$|singletonMap$/.test(path.join("."))
    ? positional.flatMap((key, index) => index % 2 === 0 ? [[key, positional[index + 1]]] : [])
    : [];
  if (pairs.length === 0 || pairs.some(([key, value]) => typeof key?.constant !== "string" || !value)) return undefined;
  return objectOf(
    pairs.map(([key, value]) => ({ name: String(key!.constant), schema: wire.ofValue(value!), required: true })),
  );
}

export function serializerOf(key: string, { mapperOf, strategy, hasPagedModels, view }: Options): Serializer {
  return {
    key: `${key} ${strategy} ${hasPagedModels} ${view?.type.asType.id}`,
    suffix: view && `_${view.type.name}`,
    ofType(type, wire) {
      const isPage = hasPagedModels && type.name === "Page" && !type.declaration && type.args.length > 0;
      return isPage ? pagedModel(wire.ofType(type.args[0]!)) : ofLibraryType(type, wire);
    },
    ofValue: ofLiteral,
    ofClass(type, declaration, wire) {
      const [only] = declaration.has("value", "inline") ? declaration.ownFields : [];
      if (only) return wire.ofType(type.typeOf(only));
      const mapper = mapperOf(declaration);
      const plain = () => collectionBehind(type, wire) ?? ofProperties(type, mapper, namingOf(strategy), wire, view);
      return documentedSchema(mapper.ofClass(type, declaration, wire, plain), { parts: [declaration] }, wire);
    },
  };
}

/** The classes that can be constructed below a sealed or an abstract one. */
export function heirsOf(base: Declaration, cx: Context): Declaration[] {
  return cx.programIn(cx.projectOf(base.site.file)).classesExtending(base.name)
    .filter((it) => it.name && it.lineage.includes(base) && !it.has("abstract", "sealed", "interface"));
}
