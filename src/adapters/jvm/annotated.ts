// What the JVM's annotation-driven frameworks share.
import type { Program } from "../../code/adapter/adapter.ts";
import type { Route } from "../../code/adapter/facts.ts";
import type { Annotation, Args, Declaration, Operand } from "../../code/adapter/views.ts";
import type { Text } from "../../code/ir/text.ts";
import { accessAnnotations } from "../shared/handlers.ts";
import { annotationTexts } from "./placeholders.ts";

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

/** Each of an annotation that may repeat, also inside its container. */
export function repeated(marked: Declaration, name: string): Args[] {
  const contained = marked.annotated(`${name}s`).flatMap((it) => [...it.positional, it.at("value")]);
  return [...marked.annotated(name), ...contained.flatMap(({ items }) => items).flatMap(({ call }) => call ?? [])];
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
