// https://orm.drizzle.team/docs/zod, https://orm.drizzle.team/docs/goodies#type-api
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Call, Operand } from "../../../code/adapter/views.ts";
import { unknownSchema } from "../../../inventory/schemas.ts";
import type { Schema } from "../../../inventory/types.ts";
import { bounded, listOf, nullable, objectOf } from "../../shared/wire/compose.ts";
import { columnsOf, tableCall, TYPE_MAKER } from "../drizzle.ts";
import { ANY_VALUE, BINARY, DATE_TIME, entryOf, enumIn, type Shape, tableOf } from "./objects.ts";
import { wireOf } from "./typescript.ts";

export type RowUse = "select" | "insert" | "update";

const COLUMN_TYPES = tableOf<Schema>({
  "text varchar char nvarchar tinytext mediumtext longtext numeric decimal time interval inet cidr macaddr": {
    type: "string",
  },
  "integer int smallint tinyint mediumint bigint serial smallserial bigserial year": { type: "integer" },
  "real double doublePrecision float": { type: "number" },
  "boolean": { type: "boolean" },
  "uuid": { type: "string", format: "uuid" },
  "timestamp datetime": DATE_TIME,
  "date": { type: "string", format: "date" },
  "blob binary varbinary bytea": BINARY,
  "vector": listOf({ type: "number" }),
});
const MODES = tableOf<Schema>({
  "boolean": { type: "boolean" },
  "timestamp timestamp_ms": DATE_TIME,
  "json": ANY_VALUE,
  "number": { type: "number" },
});
const FILLS_ITSELF = /^(\$?default\w*|\$onUpdate\w*|autoincrement|generatedByDefaultAsIdentity|\w*serial)$/;

function typeOfColumn(chain: Call[], cx: Context): Schema {
  const [first] = chain;
  if (!first) return unknownSchema("its column is computed");
  if (/^(pgEnum|enum|mysqlEnum)$/.test(first.name)) return enumIn(first.at(-1));
  if (first.at("enum").exists) return enumIn(first.at("enum"));
  const own = TYPE_MAKER.test(first.name) ? undefined : entryOf(COLUMN_TYPES, first.name);
  const mode = first.at("mode").word ?? "";
  const staysInteger = own?.type === "integer" && mode === "number";
  const schema = staysInteger ? own : entryOf(MODES, mode) ?? own;
  const declared = chain.find(({ name }) => name === "$type")?.writtenTypes[0];
  if (declared && (!schema || schema === ANY_VALUE)) return wireOf(cx).ofType(declared);
  return schema?.type === "string" ? bounded(schema, undefined, first.at("length").number) : schema ?? ANY_VALUE;
}

/** A table's row. `refine` may give another shape for a column. */
export function rowOf(
  table: Operand,
  use: RowUse,
  cx: Context,
  refine?: (key: string, column: Shape) => Shape | undefined,
): Schema {
  const call = tableCall(table);
  if (!call) {
    return table.chain[0]?.name === "pgEnum" ? enumIn(table.chain[0].at(1)) : unknownSchema("its table is not known");
  }
  return objectOf(
    columnsOf(call, cx).flatMap(([name, { chain }]) => {
      const has = (pattern: RegExp) => chain.some((it) => pattern.test(it.name));
      if (use !== "select" && has(/^generatedAlwaysAs/)) return [];
      const isNullable = !has(/^(notNull|primaryKey|\w*serial|generated\w+Identity)$/);
      const item = typeOfColumn(chain, cx);
      const value = has(/^array$/) ? listOf(item) : item;
      const own = {
        schema: isNullable ? nullable(value) : value,
        isOptional: use === "update" || (use === "insert" && (isNullable || has(FILLS_ITSELF))),
      };
      const { schema, isOptional } = refine?.(name, own) ?? own;
      return { name, schema, required: !isOptional };
    }),
  );
}
