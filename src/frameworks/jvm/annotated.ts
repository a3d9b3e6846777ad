// What the JVM's annotation-driven frameworks share.
import type { Parameter } from "../../inventory/types.ts";
import type { Text } from "../../ir/text.ts";
import type { Route, Router } from "../../model/facts.ts";
import { accessAnnotations, typeName, withPlaceholders } from "../../model/handlers.ts";
import type { Context } from "../../model/model.ts";
import { BRACES } from "../../model/path_syntax.ts";
import type { Annotation, Args, Declaration, Operand } from "../../model/views.ts";

const SIMPLE_TYPE =
  /^(String|CharSequence|int|Int|Integer|long|Long|short|Short|double|Double|float|Float|boolean|Boolean|UUID|BigDecimal|BigInteger|Date|Instant|(Local|Zoned|Offset)(Date|Time|DateTime)|Duration|URI)$/;

/** An annotation's strings, in which `${key}` is a setting. Without any, one empty text. */
export function textsOf(annotation: Args | undefined, ...keys: string[]): Text[] {
  const given = annotation?.at(...keys, "value");
  const texts = (given?.exists ? [given] : annotation?.positional ?? []).flatMap((it) => it.texts);
  return texts.length > 0 ? texts.map(withPlaceholders) : [[""]];
}

/** An application under the prefixes that the first of each group of settings gives. */
export function applicationFor(type: Declaration, cx: Context, ...settings: string[][]): Router {
  const project = cx.projectOf(type.site.file);
  const prefix = settings.map((keys) => keys.map((key) => cx.setting(project, key)).find(Boolean) ?? "").join("/")
    .replace(/\/\*/g, "");
  return cx.routes.router(BRACES, { isApp: true, prefixes: [withPlaceholders([prefix])], site: type.site });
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

export function toParameter(
  source: Declaration,
  place: Parameter["in"],
  annotation?: Args,
  required = !isOptional(source),
): Parameter {
  return {
    name: annotation?.at("name", "value", 0).word || source.name,
    in: place,
    type: typeName(source.type),
    required,
  };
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
  const nested = method.annotated("Parameters").flatMap((it) => [...it.positional, it.at("value")]).flatMap((
    { items },
  ) => items).flatMap(({ call }) => call ?? []);
  return [...method.annotated("Parameter"), ...nested].flatMap((it): Parameter | [] => {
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

/** The classes that can be constructed among some annotated types and those that extend them. */
export function concrete(types: Declaration[]): Declaration[] {
  return [...new Set(types)].filter((type) => !type.has("abstract", "interface", "sealed"));
}
