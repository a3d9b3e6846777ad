// How the types of the standard library, and of the libraries that most structs use, are written as JSON.
import type { Type } from "../../../code/adapter/views.ts";
import type { Schema } from "../../../inventory/types.ts";
import { ANY_OBJECT, ANY_VALUE, BINARY, FLAG, INTEGER, lookUp, shaped, TEXT } from "../../shared/wire/classes.ts";
import { listOf, mapOf, nullable } from "../../shared/wire/compose.ts";
import { scalarNamed } from "../../shared/wire/scalars.ts";
import type { Wire } from "../../shared/wire/wire.ts";

const MOMENT: Schema = { type: "string", format: "date-time" };

const ROWS: [origin: RegExp, schema: Schema][] = [
  [/^time\.Time$|(primitive|bson|strfmt)\.DateTime$|meta\/v1\.Time$|gtime\.Time$/, MOMENT],
  [/^time\.(Duration|Month|Weekday)$|^math\/big\.Int$|fs\.FileMode$|^os\.FileMode$|^uintptr$/, INTEGER],
  [/^encoding\/json\.Number$/, { type: "number" }],
  [/^net\.IP$|^net\/netip\.\w+$|^html\/template\.\w+$|^math\/big\.(Float|Rat)$|decimal\.Decimal$/, TEXT],
  [/\.ObjectID$|ulid\.ULID$|xid\.ID$|ksuid\.KSUID$|snowflake\.ID$|semver\.Version$|language\.Tag$/, TEXT],
  [/strfmt\.(Email|Password|Hostname|URI)$|runtime\/types\.Email$|resource\.Quantity$|meta\/v1\.Duration$/, TEXT],
  [/(strfmt|runtime\/types|civil)\.Date$/, { type: "string", format: "date" }],
  [/multipart\.FileHeader$|huma\.FormFile$|ghttp\.UploadFile$/, BINARY],
  [/uuid\.NullUUID$|pgtype\.UUID$/, nullable({ type: "string", format: "uuid" })],
  [/decimal\.NullDecimal$|pgtype\.Text$/, nullable(TEXT)],
  [/gorm\.DeletedAt$|pgtype\.Timestamp(tz)?$|bun\.NullTime$/, nullable(MOMENT)],
  [/pgtype\.Int\d$/, nullable(INTEGER)],
  [/pgtype\.Bool$/, nullable(FLAG)],
  [/pgtype\.(Float\d|Numeric)$/, nullable({ type: "number" })],
  [/pq\.StringArray$/, listOf(TEXT)],
  [/pq\.Int\d\dArray$/, listOf(INTEGER)],
  [/^net\/(http\.Header|url\.Values)$/, mapOf(listOf(TEXT))],
  [/(gin|utils)\.H$|(echo|fiber|iris|frame\/g)\.Map$|(bson|primitive)\.M$|datatypes\.JSONMap$/, ANY_OBJECT],
  [/datatypes\.JSON$|^error$/, ANY_VALUE],
  [/gorm\.Model$/, shaped(["ID", INTEGER], ["CreatedAt UpdatedAt", MOMENT], ["DeletedAt", nullable(MOMENT)])],
];

/** Embedded types that add no key. */
export const MARKERS = /^sync\.\w+$|bun\.BaseModel$|\/g\.Meta$|gmeta\.Meta$|^encoding\/xml\.Name$/;

export function libraryType({ origin = "", name, args: [held] }: Type, wire: Wire): Schema | undefined {
  const plain = (kind: string) => kind === "Time" ? MOMENT : scalarNamed(kind) ?? ANY_VALUE;
  // These have no marshaler, so their two fields are written.
  if (origin.startsWith("database/sql.Null")) {
    const kind = name.slice("Null".length);
    return shaped([kind || "V", held ? wire.ofType(held) : plain(kind)], ["Valid", FLAG]);
  }
  if (/(guregu|volatiletech|aarondl)\/null\.\w+$|\/nulls\.\w+$/.test(origin)) {
    return nullable(held ? wire.ofType(held) : plain(name));
  }
  if (held && /datatypes\.JSONSlice$/.test(origin)) return listOf(wire.ofType(held));
  if (held && /datatypes\.JSONType$/.test(origin)) return wire.ofType(held);
  if (held && /nullable\.Nullable$|mo\.Option$/.test(origin)) return nullable(wire.ofType(held));
  return origin ? lookUp(ROWS, origin) : undefined;
}
