// What Laravel makes of the values that a handler gives it: https://laravel.com/docs/eloquent-resources
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Expression, Invocation } from "../../../code/adapter/expressions.ts";
import type { Declaration } from "../../../code/adapter/views.ts";
import { isUnknown, unknownSchema } from "../../../inventory/schemas.ts";
import type { Schema } from "../../../inventory/types.ts";
import { remembered } from "../../shared/remembered.ts";
import { ANY_OBJECT, ANY_VALUE, INTEGER, shaped, TEXT } from "../../shared/wire/classes.ts";
import { listOf, merged, nullable, objectOf } from "../../shared/wire/compose.ts";
import { joined } from "../../shared/wire/join.ts";
import { type Serializer, Wire } from "../../shared/wire/wire.ts";
import { classesFiledAs } from "../class_names.ts";
import { classNamed, tagged } from "../contract/doc_types.ts";
import { type Class, jsonEncode, ofPlainClass, ofPlainValue, returnedBy, schemaOfMember } from "../contract/objects.ts";
import { isData, schemaOfData } from "./data_objects.ts";
import { isModel, rowsOf, schemaOfAttribute, schemaOfModel } from "./models.ts";

const PAGE_LINKS = shaped(["first last prev next", nullable(TEXT)]);
const PAGE_META = shaped(
  ["current_page last_page per_page total", INTEGER],
  ["from to", nullable(INTEGER)],
  ["path", TEXT],
  ["links", listOf(ANY_OBJECT)],
);
const PAGE_URLS = shaped(["first_page_url last_page_url", TEXT], ["next_page_url prev_page_url", nullable(TEXT)]);

const isResource = (type: Declaration | undefined): type is Class =>
  type?.base("JsonResource", "ResourceCollection") !== undefined;

/** The model behind a resource: by its docblock, or else by its name. */
function modelOf(resource: Declaration, cx: Context): Declaration | undefined {
  const { file } = resource.site;
  const stated = [
    ...tagged(resource, "mixin"),
    ...tagged(resource, "property").filter(({ next }) => next === "$resource"),
  ];
  const inBody = /@var ([\w\\]{1,200}) \$this\b/.exec(cx.text(file))?.[1];
  const named = [...stated.map(({ type }) => type.name), ...inBody ? [inBody] : []].map((it) =>
    classNamed(it, file, cx)
  );
  return named.find(Boolean) ??
    classesFiledAs(resource.name.replace(/Resource$/, ""), cx.projectOf(file), cx).find(isModel);
}

/** The resource of each item of a collection. */
function collectedBy(collection: Declaration, cx: Context): Declaration | undefined {
  const stem = collection.name.replace(/Collection$/, "");
  const filedAs = (name: string) => classesFiledAs(name, cx.projectOf(collection.site.file), cx);
  return collection.member("collects")?.value.declaration ??
    [`${stem}Resource`, stem].flatMap(filedAs).find((it) => it !== collection && isResource(it));
}

const isOwn = (value: Expression | undefined): boolean =>
  value?.name === "this" || (value?.name === "resource" && value.holder?.name === "this");

/** What a resource holds: a model, or the items of a collection. */
function contentOf(resource: Declaration, wire: Wire): Schema {
  const isCollection = resource.base("ResourceCollection") !== undefined;
  const held = isCollection ? collectedBy(resource, wire.cx) : modelOf(resource, wire.cx);
  const one = held ? wire.ofType(held.asType) : unknownSchema("its model is not known");
  return isCollection ? listOf(one) : one;
}

/** Inside a resource, `$this` stands for its model, and `when` makes a key optional. */
function within(resource: Declaration, outer: Wire): Serializer {
  const model = modelOf(resource, outer.cx);
  function attribute(name: string): Schema {
    if (!model) return unknownSchema("its model is not known");
    const member = isModel(model) ? undefined : model.member(name);
    return member ? schemaOfMember(member, outer) : schemaOfAttribute(model, name, outer);
  }
  const given = (value: Expression | undefined, wire: Wire) =>
    value && (value.code ? joined(value.code.results.map((it) => wire.ofValue(it)), wire) : wire.ofValue(value));
  function ofConditional({ name, positional: [first, second] }: Invocation, wire: Wire): Schema | undefined {
    if (name === "whenCounted") return INTEGER;
    if (name === "mergeWhen" || name === "mergeUnless") {
      return { ...wire.contentOf(given(second, wire) ?? ANY_VALUE), required: [] };
    }
    if (name === "merge" || name === "whenNotNull") return given(first, wire);
    return /^(when|unless)/.test(name) ? given(second, wire) ?? attribute(String(first?.constant)) : undefined;
  }
  function ofKeys(entries: NonNullable<Expression["entries"]>, wire: Wire): Schema {
    const isConditional = ({ call }: Expression): boolean =>
      /^(when|unless)/.test(call?.name ?? "") || (call?.at(0) !== undefined && isConditional(call.at(0)!));
    return merged(entries.map(([name, value]) => {
      if (name === "*") return unknownSchema("a key is computed");
      return name
        ? objectOf([{ name, schema: wire.ofValue(value), required: !isConditional(value) }])
        : wire.contentOf(wire.ofValue(value));
    }));
  }
  return {
    ...laravel,
    ofClass: (type, declaration) => laravel.ofClass(type, declaration, outer),
    ofValue(value, wire) {
      const { call, holder, name, entries } = value;
      if (entries) return ofKeys(entries, wire);
      const isInherited = call?.name === "toArray" && call.receiver?.name === "super" && !call.code;
      const isOwnItems = name === "collection" && !call && isOwn(holder);
      if (isInherited || isOwnItems) return contentOf(resource, outer);
      if (call && isOwn(call.receiver) && !call.declaration) {
        return ofConditional(call, wire) ?? laravel.ofValue!(value, wire);
      }
      if (name === "value" && isOwn(holder?.holder)) return attribute(holder!.name);
      return !call && isOwn(holder) && !resource.member(name) ? attribute(name) : laravel.ofValue!(value, wire);
    },
  };
}

/** The class of a value, and whether it is a list of those, as `UserResource::collection($users)` is. */
function madeBy({ call, type }: Expression): { type: Declaration; isList: boolean } | undefined {
  const isFactory = call && !call.declaration && /^(make|collection|from|collect)$/.test(call.name);
  const made = isFactory ? call.receiver?.type.declaration : type.declaration;
  return isResource(made) || isData(made)
    ? { type: made, isList: Boolean(isFactory) && call!.name.startsWith("collect") }
    : undefined;
}

function ofValue(value: Expression, wire: Wire): Schema | undefined {
  const { call, holder, name } = value;
  const made = madeBy(call?.name === "toArray" && call.receiver?.call ? call.receiver : value);
  if (made) return made.isList ? listOf(wire.ofType(made.type.asType)) : wire.ofType(made.type.asType);
  const converted = call && !call.declaration && /^(toArray|resolve|values|all|additional)$/.test(name) &&
    call.receiver;
  if (converted && !isModel(converted.type.declaration)) return wire.ofValue(converted);
  const rows = call || holder ? rowsOf(value) : undefined;
  if (rows && rows.form !== "query") {
    const one = wire.ofType(rows.model.asType);
    if (rows.form === "page") return merged([shaped(["data", listOf(one)]), PAGE_META, PAGE_URLS]);
    return rows.form === "many" ? listOf(one) : one;
  }
  const owner = call ? undefined : rowsOf(holder);
  return owner?.form === "one" && !owner.model.member(name)
    ? schemaOfAttribute(owner.model, name, wire)
    : ofPlainValue(value, wire);
}

export const laravel: Serializer = {
  ...jsonEncode,
  key: "Laravel",
  ofValue,
  ofClass(_, type, wire) {
    if (isModel(type)) return schemaOfModel(type, wire);
    if (isData(type)) return schemaOfData(type, false, wire);
    if (!isResource(type)) return returnedBy(type.member("toArray"), wire) ?? ofPlainClass(type, wire);
    return returnedBy(type.member("toArray"), new Wire(within(type, wire), wire.cx)) ?? contentOf(type, wire);
  },
};

const wrapsResources = remembered((project, cx) => cx.programIn(project).callsOf("withoutWrapping").length === 0);

function wrapperOf(resource: Declaration, cx: Context): string | undefined {
  const own = resource.member("wrap");
  return own ? own.value.word : wrapsResources(cx.projectOf(resource.site.file), cx) ? "data" : undefined;
}

function isPaged(value: Expression | undefined, depth = 0): boolean {
  const isPage = ({ call, type }: Expression) =>
    /[pP]aginat/.test(`${call?.name} ${type.name}`) ||
    (depth < 4 && [call?.receiver, ...call?.code?.results ?? []].some((it) => isPaged(it, depth + 1)));
  return value?.sources.some(isPage) ?? false;
}

/** A resource that is the whole answer is wrapped, with a page's links and whatever is added to it. */
export function asWholeAnswer(value: Expression, wire: Wire): Schema | undefined {
  const { call } = value;
  if (call?.name === "additional" && call.receiver && call.at(0)) {
    const inner = call.receiver.sources.map((it) => asWholeAnswer(it, wire)).find(Boolean);
    return inner?.properties ? merged([wire.contentOf(wire.ofValue(call.at(0)!)), inner]) : inner;
  }
  const made = madeBy(value);
  if (!made) return undefined;
  const [schema, hasPages] = [wire.ofValue(value), isPaged(call?.at(0))];
  const key = isResource(made.type) ? wrapperOf(made.type, wire.cx) : undefined;
  const wrapper = key ?? (hasPages ? "data" : undefined);
  if (!wrapper) return schema;
  const content = wire.contentOf(schema);
  const wrapped = content.properties?.[wrapper] && !isUnknown(content)
    ? content
    : objectOf([{ name: wrapper, schema, required: true }]);
  const added = isResource(made.type) && !made.isList ? returnedBy(made.type.member("with"), wire) : undefined;
  return merged([
    wrapped,
    ...hasPages ? [shaped(["links", PAGE_LINKS], ["meta", PAGE_META])] : [],
    ...added ? [added] : [],
  ]);
}
