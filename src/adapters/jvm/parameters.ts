// How the arguments of a method, and the properties of an object, become parameters of a request.
import type { Input } from "../../code/adapter/contract.ts";
import type { Args, Declaration, Operand } from "../../code/adapter/views.ts";
import { pascalCase, words } from "../../formats/inflection.ts";
import type { Schema } from "../../inventory/types.ts";
import { typeName } from "../shared/handlers.ts";
import { INTEGER, TEXT } from "../shared/wire/classes.ts";
import { listOf } from "../shared/wire/compose.ts";
import { repeated } from "./annotated.ts";
import { callsIn, ofSchemaHolder, withTextDefault } from "./wire/api_annotations.ts";
import { refined } from "./wire/mapper.ts";
import { wireAt } from "./wire/project_wire.ts";

const SIMPLE_TYPE =
  /^(String|CharSequence|int|Int|Integer|long|Long|short|Short|double|Double|float|Float|boolean|Boolean|Byte|UUID|BigDecimal|BigInteger|Date|Instant|(Local|Zoned|Offset)(Date|Time|DateTime)|YearMonth|Duration|URI)$/;

/** Whether a value of a type is written as one string. */
export function isSimple(type: Operand): boolean {
  const [held] = type.name === "Optional" ? type.typeArgs : [type];
  const [item] = held && /^(List|Set|Collection|Array)$/.test(held.name) ? held.typeArgs : [held];
  return item !== undefined && (SIMPLE_TYPE.test(item.name) || (item.declaration?.has("enum", "value") ?? false));
}

export function isOptional(parameter: Declaration): boolean {
  return parameter.type.isNullable || parameter.value.exists || parameter.type.name === "Optional" ||
    parameter.annotation("Nullable", "DefaultValue") !== undefined;
}

/** `ifMatch` and `IF_MATCH` give `If-Match`. */
export function headerCase(name: string): string {
  return words(name).map(pascalCase).join("-");
}

/** A library's constant for a header is spelled like it: `HttpHeaders.IF_MATCH`. */
function spelled(given: Operand): string {
  const isHeader = given.word === undefined && /Header/.test(given.origin ?? "");
  return isHeader ? headerCase(given.name) : given.word ?? "";
}

/** The name in an annotation, else the variable's own. One that is not known is empty. */
export function nameOf(source: Declaration, annotation: Args | undefined): string {
  const given = annotation?.at("name", "value", 0);
  return given?.exists && given.word !== "" ? spelled(given) : source.name;
}

export function toParameter(
  source: Declaration,
  place: Input["in"],
  annotation?: Args,
  required = !isOptional(source),
): Input {
  return {
    name: nameOf(source, annotation),
    in: place,
    type: typeName(source.type),
    required,
    toSchema(cx) {
      const wire = wireAt(source, cx);
      const type = source.resolvedType.nonNull;
      // The framework converts a string into any class that is no enum.
      const isConverted = type.declaration && !type.declaration.has("enum", "value");
      const schema = refined({ parts: [source], field: source, type }, wire, isConverted ? TEXT : undefined);
      const fallback = source.annotation("DefaultValue")?.at("value", 0) ?? annotation?.at("defaultValue");
      return withTextDefault(schema, fallback?.word);
    },
  };
}

/** Each parameter with the annotations of all the methods that the handler overrides, since an interface may hold them. */
export function parametersOf(method: Declaration): Declaration[] {
  const lists = method.lineage.map(({ parameters }) => parameters);
  const binds = ({ name }: Args) => !/^(Valid(ated)?|No[nt][Nn]ull|Nullable|Parameter|ApiParam)$/.test(name);
  return lists[0]!.map((own, index) => {
    const same = lists.map((list) => list[index]!);
    return same.find(({ annotations }) => annotations.some(binds)) ?? same.find(({ annotations }) => annotations[0]) ??
      own;
  });
}

export function isHiddenParameter(source: Declaration): boolean {
  return source.annotation("Parameter", "ApiParam", "Schema")?.at("hidden").flag === true ||
    source.annotation("ApiIgnore") !== undefined;
}

/** The parameters that only OpenAPI's annotations declare, also inside an annotation that the project composes. */
export function documentedParameters(method: Declaration): Input[] {
  const given = method.lineage.flatMap((it) => [
    ...repeated(it, "Parameter"),
    ...repeated(it, "ApiImplicitParam"),
    ...it.annotated("Operation").flatMap((operation) => callsIn(operation.at("parameters"))),
  ]);
  return given.flatMap((it): Input | [] => {
    const [name, place] = [it.at("name").word, it.at("paramType").word ?? it.at("in").name.toLowerCase()];
    if (!name || (place !== "query" && place !== "header" && place !== "cookie")) return [];
    const required = it.at("required").flag ?? false;
    return { name, in: place, required, toSchema: (cx) => ofSchemaHolder(it, wireAt(method, cx)) ?? TEXT };
  });
}

function optionalQuery(name: string, schema: Schema): Input {
  return { name, in: "query", required: false, toSchema: () => schema };
}

export function sortParameter(name = "sort"): Input {
  return optionalQuery(name, listOf(TEXT));
}

/** What fills a `Pageable`. */
export function pagingParameters(size: number, [page, pageSize, sort]: (string | undefined)[] = []): Input[] {
  return [
    optionalQuery(page ?? "page", { ...INTEGER, minimum: 0, default: 0 }),
    optionalQuery(pageSize ?? "size", { ...INTEGER, minimum: 1, default: size }),
    sortParameter(sort),
  ];
}
