// The types that most serializers of all languages write alike, by their last names in lower case.
import type { Scalar, Schema } from "../../../inventory/types.ts";

const text = (format?: string): Schema => format ? { type: "string", format } : { type: "string" };

const ROWS: [names: string, schema: Schema][] = [
  ["string str char character charsequence text cow", text()],
  ["int integer long short byte sbyte uint ulong ushort ubyte bigint biginteger rune usize isize", { type: "integer" }],
  ["number float double single decimal bigdecimal f32 f64 float32 float64", { type: "number" }],
  ["bool boolean", { type: "boolean" }],
  ["uuid guid", text("uuid")],
  [
    "datetime instant offsetdatetime zoneddatetime localdatetime datetimeoffset naivedatetime timestamp",
    text("date-time"),
  ],
  ["date datetimeimmutable datetimeinterface carbon", text("date-time")],
  ["localdate dateonly naivedate", text("date")],
  ["localtime timeonly naivetime", text("time")],
  ["duration timespan timedelta period", text("duration")],
  ["uri url", text("uri")],
  ["bytes bytearray buffer blob file uploadfile multipartfile iformfile uploadedfile fileupload", text("binary")],
];
const BY_NAME = new Map(ROWS.flatMap(([names, schema]) => names.split(" ").map((name) => [name, schema])));
const SIZED_INTEGER = /^(u?int|[iu])\d{1,3}$/;

export function scalarNamed(name: string): Schema | undefined {
  const plain = name.toLowerCase();
  return BY_NAME.get(SIZED_INTEGER.test(plain) ? "int" : plain);
}

/** The type of a value, without the value. */
export function schemaOfScalar(value: Scalar): Schema {
  if (typeof value === "number") return { type: Number.isInteger(value) ? "integer" : "number" };
  return { type: value === null ? "null" : typeof value === "string" ? "string" : "boolean" };
}
