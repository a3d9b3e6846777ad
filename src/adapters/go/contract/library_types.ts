// How the types of the standard library, and of the libraries that most structs use, are written as JSON.
import type { Type } from "../../../code/adapter/views.ts";
import { unknownSchema } from "../../../inventory/schemas.ts";
import type { Schema } from "../../../inventory/types.ts";
import { listOf, mapOf, nullable, objectOf } from "../../shared/wire/compose.ts";
import { scalarNamed } from "../../shared/wire/scalars.ts";
import type { Wire } from "../../shared/wire/wire.ts";

const TEXT: Schema = { type: "string" };
const INTEGER: Schema = { type: "integer" };
const MOMENT: Schema = { type: "string", format: "date-time" };
const ANYTHING = unknownSchema("it may be any value");

const struct = (fields: Record<string, Schema>) =>
  objectOf(Object.entries(fields).map(([name, schema]) => ({ name, schema, required: false })));

const ROWS: [origin: RegExp, schema: Schema][] = [
  [/^time\.Time$|(primitive|bson|strfmt)\.DateTime$|meta\/v1\.Time$|gtime\.Time$/, MOMENT],
  [/^time\.(Duration|Month|Weekday)$|^math\/big\.Int$|fs\.FileMode$|^os\.FileMode$|^uintptr$/, INTEGER],
  [/^encoding\/json\.Number$/, { type: "number" }],
  [/^net\.IP$|^net\/netip\.\w+$|^html\/template\.\w+$|^math\/big\.(Float|Rat)$|decimal\.Decimal$/, TEXT],
  [/\.ObjectID$|ulid\.ULID$|xid\.ID$|ksuid\.KSUID$|snowflake\.ID$|semver\.Version$|language\.Tag$/, TEXT],
  [/strfmt\.(Email|Password|Hostname|URI)$|runtime\/types\.Email$|resource\.Quantity$|meta\/v1\.Duration$/, TEXT],
  [/(strfmt|runtime\/types|civil)\.Date$/, { type: "string", format: "date" }],
  [/multipart\.FileHeader$|huma\.FormFile$|ghttp\.UploadFile$/, { type: "string", format: "binary" }],
  [/uuid\.NullUUID$|pgtype\.UUID$/, nullable({ type: "string", format: "uuid" })],
  [/decimal\.NullDecimal$|pgtype\.Text$/, nullable(TEXT)],
  [/gorm\.DeletedAt$|pgtype\.Timestamp(tz)?$|bun\.NullTime$/, nullable(MOMENT)],
  [/pgtype\.Int\d$/, nullable(INTEGER)],
  [/pgtype\.Bool$/, nullable({ type: "boolean" })],
  [/pgtype\.(Float\d|Numeric)$/, nullable({ type: "number" })],
  [/pq\.StringArray$/, listOf(TEXT)],
  [/pq\.Int\d\dArray$/, listOf(INTEGER)],
  [/^net\/(http\.Header|url\.Values)$/, mapOf(listOf(TEXT))],
  [/(gin|utils)\.H$|(echo|fiber|iris|frame\/g)\.Map$|(bson|primitive)\.M$|datatypes\.JSONMap$/, mapOf(ANYTHING)],
  [/datatypes\.JSON$|^error$/, ANYTHING],
  [/gorm\.Model$/, struct({ ID: INTEGER, CreatedAt: MOMENT, UpdatedAt: MOMENT, DeletedAt: nullable(MOMENT) })],
];

/** Embedded types that add no key. */
export const MARKERS = /^sync\.\w+$|bun\.BaseModel$|\/g\.Meta$|gmeta\.Meta$|^encoding\/xml\.Name$/;

export function libraryType({ origin = "", name, args: [held] }: Type, wire: Wire): Schema | undefined {
  const plain = (kind: string) => kind === "Time" ? MOMENT : scalarNamed(kind) ?? ANYTHING;
  // These have no marshaler, so their two fields are written.
  if (origin.startsWith("database/sql.Null")) {
    const kind = name.slice("Null".length);
    return struct({ [kind || "V"]: held ? wire.ofType(held) : plain(kind), Valid: { type: "boolean" } });
  }
  if (/(guregu|volatiletech|aarondl)\/null\.\w+$|\/nulls\.\w+$/.test(origin)) {
    return nullable(held ? wire.ofType(held) : plain(name));
  }
  if (held && /datatypes\.JSONSlice$/.test(origin)) return listOf(wire.ofType(held));
  if (held && /datatypes\.JSONType$/.test(origin)) return wire.ofType(held);
  if (held && /nullable\.Nullable$|mo\.Option$/.test(origin)) return nullable(wire.ofType(held));
  return origin ? ROWS.find(([pattern]) => pattern.test(origin))?.[1] : undefined;
}
