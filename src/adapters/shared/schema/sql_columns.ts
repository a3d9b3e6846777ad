// Reads what stands between the commas of a table's definition: columns and constraints.
import type { SchemaChange } from "../../../code/adapter/facts.ts";
import type { SqlCursor } from "../../../formats/sql.ts";
import type { Column } from "../../../inventory/types.ts";

const TABLE_CONSTRAINT = /^(CONSTRAINT|PRIMARY|FOREIGN|UNIQUE|CHECK|FULLTEXT|SPATIAL|LIKE)$/;
const ENDS_TYPE =
  /^(NOT|NULL|DEFAULT|PRIMARY|UNIQUE|REFERENCES|FOREIGN|CHECK|CONSTRAINT|GENERATED|AUTO_?INCREMENT|IDENTITY|COLLATE|COMMENT|AS|AFTER|FIRST|USING|ON|CHARSET|CODEC|MATERIALIZED|ALIAS)$/;
const MAX_TYPE_LENGTH = 60;

/** Whether a definition is no column. Some words that start a constraint or an index are also good names for one. */
export function isConstraint({ tokens }: SqlCursor): boolean {
  const [first, second, third] = tokens.map(({ key }) => key);
  if (first === "PERIOD") return second === "FOR";
  if (first === "EXCLUDE") return second === "USING" || second === "(";
  if (first === "PROJECTION") return third === "(" && tokens[3]?.key === "SELECT";
  if (first !== "KEY" && first !== "INDEX") return TABLE_CONSTRAINT.test(first!);
  const open = tokens.findIndex(({ key }) => key === "(");
  const listsColumns = open > 0 && open <= 4 && !/^(\d+|MAX|')$/.test(tokens[open + 1]?.key ?? "") &&
    !tokens.slice(1, open).some(({ key }) => ENDS_TYPE.test(key));
  return listsColumns || tokens.some(({ key }) => key === "GRANULARITY");
}

export function readColumn(sql: SqlCursor): Column {
  const name = sql.name();
  const primaryKey = sql.has("PRIMARY KEY") || undefined;
  return {
    name,
    type: readType(sql),
    primaryKey,
    unique: sql.has("UNIQUE") || undefined,
    nullable: !primaryKey && !sql.has("NOT NULL"),
    references: readReference(sql),
  };
}

/** A type in lower case, without the values of an enumeration. */
export function readType(sql: SqlCursor): string | undefined {
  let type = "";
  for (; sql.key !== undefined && !ENDS_TYPE.test(sql.key) && !(sql.key === "CHARACTER" && type); sql.at++) {
    const { text, key } = sql.tokens[sql.at]!;
    type += (/[\w)]$/.test(type) && /^\w/.test(text) ? " " : "") + (key === "'" ? "…" : text);
  }
  return type.toLowerCase().replace(/\(…[…,]*\)/, "").slice(0, MAX_TYPE_LENGTH) || undefined;
}

function readReference(sql: SqlCursor): string | undefined {
  return sql.seek("REFERENCES") ? sql.name() : undefined;
}

/** What a constraint says of the columns that it lists. */
export function readConstraint(table: string, sql: SqlCursor): SchemaChange[] {
  const kind = ["PRIMARY KEY", "FOREIGN KEY", "UNIQUE"].find((phrase) => sql.seek(phrase));
  const names = kind && sql.seek("(") ? sql.listInParentheses().map((it) => it.name()) : [];
  const change = (properties: Partial<Column>): SchemaChange[] =>
    names.map((name) => ({ action: "change-column", table, column: { name, ...properties } }));
  if (kind === "PRIMARY KEY") return change({ primaryKey: true, nullable: false });
  if (kind === "FOREIGN KEY") return change({ references: readReference(sql) });
  return names.length === 1 ? change({ unique: true }) : [];
}
