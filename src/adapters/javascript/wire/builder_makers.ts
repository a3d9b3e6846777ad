// The calls that make a schema, by their names in lower case. https://zod.dev/api, https://valibot.dev/api/,
// https://github.com/sinclairzx81/typebox#types, https://joi.dev/api/, https://github.com/jquense/yup#api
import type { Call, Operand } from "../../../code/adapter/views.ts";
import { unknownSchema } from "../../../inventory/schemas.ts";
import type { Schema } from "../../../inventory/types.ts";
import { anyOf, enumOf, listOf, mapOf, objectOf } from "../../shared/wire/compose.ts";
import type { Builders } from "./builders.ts";
import { rowOf, type RowUse } from "./drizzle_rows.ts";
import { withKeywords } from "./json_schema.ts";
import {
  allOf,
  ANY_VALUE,
  BINARY,
  casesIn,
  contentOf,
  DATE_TIME,
  entryOf,
  enumIn,
  literalIn,
  patternIn,
  type Shape,
  tableOf,
} from "./objects.ts";
import { prismaEnum } from "./prisma_rows.ts";

type Maker = (call: Call, builders: Builders) => Schema | Shape;

/** The formats of strings, by the names of the calls that ask for them. */
export const FORMATS = tableOf({
  "email": "email",
  "url uri httpurl": "uri",
  "uuid guid uuidv4 uuidv6 uuidv7": "uuid",
  "datetime isodatetime isotimestamp isodate iso8601": "date-time",
  "time isotime": "time",
  "duration isoduration": "duration",
  "ipv4": "ipv4",
  "ipv6": "ipv6",
  "hostname": "hostname",
});

/** TypeBox takes keywords in the argument after its own. */
function withOptions(position: number, make: (call: Call, builders: Builders) => Schema): Maker {
  return (call, builders) => {
    const schema = make(call, builders);
    return /^[A-Z]/.test(call.name) || call.at(position).get("description").exists
      ? withKeywords(schema, call.at(position))
      : schema;
  };
}

const plain = (schema: Schema) => withOptions(0, () => schema);

function listedIn(args: Operand[]): Operand[] {
  return args.flatMap((it) => it.kind === "list" ? it.elements : it.kind === "library" ? it : []);
}

/** A choice of schemas. One of them may stand for a value that is left out. */
export function choiceOf(shapes: Shape[]): Shape {
  const present = shapes.filter(({ schema }) => schema !== NOTHING);
  return {
    schema: anyOf(present.map(({ schema }) => schema)),
    ...shapes.some((it) => it.isOptional) && { isOptional: true },
  };
}

/** What `void` and `undefined` admit. */
export const NOTHING: Schema = { type: "null" };

function ofEnum(call: Call, builders: Builders): Schema {
  const given = call.at(0);
  if (given.kind !== "library") return enumIn(given);
  // The cases of a database's enum, or of another schema.
  const cases = given.chain[0]?.name === "pgEnum" ? casesIn(given.chain[0].at(1)) : builders.schemaOf(given).enum;
  return cases ? enumOf(cases) : prismaEnum(given, builders.cx) ?? enumIn(given);
}

function ofRecord(call: Call, builders: Builders): Schema {
  const [values, keys] = call.at(1).kind === "library" ? [call.at(1), call.at(0)] : [call.at(0)];
  const [schema, names] = [builders.schemaOf(values), keys && builders.schemaOf(keys).enum];
  return names ? objectOf(names.map((name) => ({ name: String(name), schema, required: false }))) : mapOf(schema);
}

/** A refinement is a schema in a column's place, or a function that adds steps to the column's own. */
function ofTable(use: RowUse): Maker {
  return (call, builders) => {
    const refinements = Object.fromEntries(call.at(1).entries);
    return rowOf(call.at(0), use, builders.cx, (key, column) => {
      const given = entryOf(refinements, key);
      if (given?.kind !== "function") return given && builders.shapeOf(given);
      const refined = given.invoke([builders.cx.library("column")]);
      if (!refined.origin?.startsWith("column")) {
        return { ...builders.shapeOf(refined), ...column.isOptional && { isOptional: true } };
      }
      return refined.chain.reduce(
        (shape, step) => builders.apply(step.name.toLowerCase(), shape, step.positional),
        column,
      );
    });
  };
}

export const MAKERS: Record<string, Maker> = tableOf<Maker>({
  ...Object.fromEntries(Object.entries(FORMATS).map(([name, format]) => [name, plain({ type: "string", format })])),
  "string cuid cuid2 ulid nanoid base64 base64url jwt hex emoji e164 cidrv4 cidrv6 templateliteral stringformat": plain(
    { type: "string" },
  ),
  "regexp": (call) => ({ type: "string", pattern: patternIn(call.at(0)) }),
  "number numeric float32 float64": plain({ type: "number" }),
  "int integer bigint int32 int64 uint32 uint64": plain({ type: "integer" }),
  "boolean bool booleanstring stringbool accepted": plain({ type: "boolean" }),
  "date": withOptions(0, ({ origin }) => origin?.includes(".iso.") ? { type: "string", format: "date" } : DATE_TIME),
  "file blob binary uint8array": plain(BINARY),
  "files": plain(listOf(BINARY)),
  "null null_": () => ({ type: "null" }),
  "void void_ undefined undefined_ never": () => ({ schema: NOTHING, isOptional: true }),
  "any unknown mixed json custom": plain(ANY_VALUE),
  "instanceof instance": (call) =>
    call.at(0).name === "Date" ? DATE_TIME : /^(File|Blob|Buffer)$/.test(call.at(0).name) ? BINARY : ANY_VALUE,
  "literal const": withOptions(1, (call) => {
    const cases = call.at(0).kind === "list"
      ? casesIn(call.at(0))
      : [literalIn(call.at(0))].filter((it) => it !== undefined);
    return cases?.length ? enumOf(cases) : { type: "string" };
  }),
  "enum enum_ enums nativeenum picklist unionenum stringenum": withOptions(1, ofEnum),
  "valid": (call, builders) => builders.apply("valid", { schema: ANY_VALUE, isOptional: true }, call.positional),
  "object strictobject looseobject objectwithrest objectasync objectstring form formdata cookie type": withOptions(
    1,
    (call, builders) => call.at(0).exists ? builders.ofKeys(call.at(0)) : mapOf(ANY_VALUE),
  ),
  "array set arrayasync arraystring arrayquery": withOptions(
    1,
    (call, builders) => listOf(call.at(0).exists ? builders.schemaOf(call.at(0)) : ANY_VALUE),
  ),
  "tuple": (call, builders) => ({ type: "array", prefixItems: call.at(0).elements.map((it) => builders.schemaOf(it)) }),
  "record partialrecord looserecord map": ofRecord,
  "union discriminatedunion variant alternatives alt xor anyof oneof": (call, builders) => {
    const choice = choiceOf(listedIn(call.positional).map((it) => builders.shapeOf(it)));
    return call.name === "Union" ? { ...choice, schema: withKeywords(choice.schema, call.at(1)) } : choice;
  },
  "intersection intersect composite allof": (call, builders) =>
    allOf(listedIn(call.positional).map((it) => builders.schemaOf(it)), builders.cx),
  "lazy recursive": (call, builders) => builders.shapeOf(call.at(0).invoke()),
  "preprocess": (call, builders) => builders.shapeOf(call.at(1)),
  "ref": (call, builders) =>
    call.at(0).kind === "text" ? builders.referredBy(call.at(0)) : builders.shapeOf(call.at(0)),
  "unsafe": (call, builders) => builders.shapeOf(call.at(0)),
  "create": (call, builders) => builders.ofKeys(call.at(0)),
  "keyof": (call, builders) =>
    enumOf(Object.keys(contentOf(builders.schemaOf(call.at(0)), builders.cx).properties ?? {})),
  "function promise": () => unknownSchema("it is no data"),
  "createselectschema": ofTable("select"),
  "createinsertschema": ofTable("insert"),
  "createupdateschema": ofTable("update"),
});
