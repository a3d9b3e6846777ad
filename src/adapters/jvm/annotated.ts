// What the JVM's annotation-driven frameworks share.
import type { Program } from "../../code/adapter/adapter.ts";
import type { Route } from "../../code/adapter/facts.ts";
import type { Annotation, Args, Declaration, Operand } from "../../code/adapter/views.ts";
import type { Text } from "../../code/ir/text.ts";
import { pascalCase, words } from "../../formats/inflection.ts";
import type { Parameter } from "../../inventory/types.ts";
import { accessAnnotations, typeName } from "../shared/handlers.ts";
import { annotationTexts } from "./placeholders.ts";

const SIMPLE_TYPE =
  /^(String|CharSequence|int|Int|Integer|long|Long|short|Short|double|Double|float|Float|boolean|Boolean|UUID|BigDecimal|BigInteger|Date|Instant|(Local|Zoned|Offset)(Date|Time|DateTime)|Duration|URI)$/;

/** An annotation's strings, in which `${key}` is a setting. Without any, one empty text. */
export function textsOf(annotation: Args | undefined, ...keys: string[]): Text[] {
  if (!annotation) return [[""]];
  // Kotlin may give several by position. Where it has none, one that the project composes may supply the first.
  const isListed = annotation.positional.length > 0 && !annotation.at(...keys, "value").exists;
  const given = isListed ? annotation.positional : [annotation.at(...keys, "value", 0)];
  const texts = given.flatMap(annotationTexts);
  return texts.length > 0 ? texts : [[""]];
}

/** The class in `Name.class` or `Name::class.java`. */
export function classIn({ path }: Operand): string {
  return path.findLast((word) => /^[A-Z]/.test(word)) ?? "";
}

/** Whether a value of a type is written as one string. */
export function isSimple(type: Operand): boolean {
  const [item] = /^(List|Set|Collection|Array|Optional)$/.test(type.name) ? type.typeArgs : [type];
  return item !== undefined && (SIMPLE_TYPE.test(item.name) || (item.declaration?.has("enum") ?? false));
}

export function isOptional(parameter: Declaration): boolean {
  return parameter.type.isNullable || parameter.value.exists || parameter.type.name === "Optional" ||
    parameter.annotation("Nullable", "DefaultValue") !== undefined;
}

/** The name in an annotation. A library's constant for a header is spelled like it: `HttpHeaders.IF_MATCH`. */
function nameIn(given: Operand): string {
  const isHeader = given.word === undefined && /Header/.test(given.origin ?? "");
  return isHeader ? words(given.name).map(pascalCase).join("-") : given.word ?? "";
}

/** A parameter under its annotation's name, else its own. One whose name is not known has an empty one. */
export function toParameter(
  source: Declaration,
  place: Parameter["in"],
  annotation?: Args,
  required = !isOptional(source),
): Parameter {
  const given = annotation?.at("name", "value", 0);
  const name = given?.exists && given.word !== "" ? nameIn(given) : source.name;
  return { name, in: place, type: typeName(source.type), required };
}

/** Each of an annotation that may repeat, also inside its container. */
export function repeated(marked: Declaration, name: string): Args[] {
  const contained = marked.annotated(`${name}s`).flatMap((it) => [...it.positional, it.at("value")]);
  return [...marked.annotated(name), ...contained.flatMap(({ items }) => items).flatMap(({ call }) => call ?? [])];
}

/** Each parameter as every method that the handler overrides declares it, since an interface may hold the annotations. */
export function parametersOf(method: Declaration): Declaration[] {
  const lists = method.lineage.map(({ parameters }) => parameters);
  return lists[0]!.map((own, index) =>
    lists.map((list) => list[index]!).find(({ annotations }) => annotations.length > 0) ?? own
  );
}

/** The parameters that only OpenAPI's annotations declare, also inside an annotation that the project composes. */
export function documentedParameters(method: Declaration): Parameter[] {
  return repeated(method, "Parameter").flatMap((it): Parameter | [] => {
    const [name, place] = [it.at("name").word, it.at("in").name.toLowerCase()];
    return name && (place === "query" || place === "header")
      ? { name, in: place, required: it.at("required").flag ?? false }
      : [];
  });
}

/** What a handler's annotations say besides its path. */
export function describe(
  method: Declaration,
  mapping: Annotation,
): Pick<Route, "site" | "handler" | "guards" | "description" | "deprecated"> {
  const [operation] = method.inherited("Operation", "ApiOperation");
  return {
    site: mapping.site,
    handler: method,
    guards: accessAnnotations(...method.owner?.lineage ?? [], ...method.lineage),
    description: operation?.at("summary", "value", 0, "description").word,
    deprecated: operation?.at("deprecated").flag,
  };
}

/** The classes that can be constructed among some annotated types and those that extend the abstract ones. */
export function implementations(types: Declaration[], program: Program): Declaration[] {
  const isAbstract = (type: Declaration) => type.has("abstract", "interface", "sealed");
  const bases = types.filter(isAbstract);
  const heirs = bases.length > 0 ? program.classesExtending(...bases.map(({ name }) => name)) : [];
  const own = heirs.filter(({ lineage }) => lineage.some((it) => bases.includes(it)));
  return [...new Set([...types, ...own])].filter((type) => !isAbstract(type));
}
