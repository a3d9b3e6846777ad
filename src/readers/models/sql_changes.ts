// Reads the statements that change tables, in PostgreSQL, MySQL, SQLite and SQL Server. All others are passed over.
import type { SchemaChange } from "../../facts/findings.ts";
import { type SqlToken, tokenizeSql } from "../../formats/sql.ts";
import type { Column } from "../../inventory/types.ts";

const TABLE_CONSTRAINT = /^(CONSTRAINT|PRIMARY|FOREIGN|UNIQUE|CHECK|EXCLUDE|FULLTEXT|SPATIAL|LIKE|PERIOD|PROJECTION)$/;
const ENDS_TYPE =
  /^(NOT|NULL|DEFAULT|PRIMARY|UNIQUE|REFERENCES|CHECK|CONSTRAINT|GENERATED|AUTO_?INCREMENT|IDENTITY|COLLATE|COMMENT|AS|AFTER|FIRST|USING|ON|CHARSET|CODEC)$/;
const NEXT_STATEMENT = /^(;|CREATE|INSERT|EXEC|END)$/;
const NOT_A_COLUMN = /^(CONSTRAINT|INDEX|KEY|PRIMARY|FOREIGN|CHECK|PARTITION|TRIGGER|DEFAULT)$/;

/** A change, or a statement that could not be read, with its place in the text. */
export type SqlStep = { offset: number } & ({ change: SchemaChange } | { unreadable: string });

class Cursor {
  at = 0;

  constructor(readonly tokens: SqlToken[]) {}

  get key(): string | undefined {
    return this.tokens[this.at]?.key;
  }

  /** Steps over these words, if they come next. */
  skip(words: string): boolean {
    const keys = words.split(" ");
    if (!keys.every((key, index) => this.tokens[this.at + index]?.key === key)) return false;
    this.at += keys.length;
    return true;
  }

  /** A name, without the default schema. */
  name(): string {
    const parts = [this.tokens[this.at++]?.text ?? ""];
    while (this.skip(".")) parts.push(this.tokens[this.at++]?.text ?? "");
    return parts.slice(-2).join(".").replace(/^(public|dbo|main)\./i, "");
  }

  /** A table's name, and past the cluster that ClickHouse names after it. */
  table(): string {
    const name = this.name();
    if (this.skip("ON CLUSTER")) this.at++;
    return name;
  }

  /** The pieces between commas, up to a closing parenthesis or the statement's end. Each has `shortest` tokens or more. */
  list(inParentheses: boolean, shortest = 1): Cursor[] {
    const pieces: SqlToken[][] = [[]];
    for (let depth = 0; this.key !== undefined && this.key !== ";"; this.at++) {
      const { key } = this;
      const startsStatement = NEXT_STATEMENT.test(key) ||
        (/^(ALTER|DROP)$/.test(key) && this.tokens[this.at + 1]?.key === "TABLE");
      if (depth === 0 && (inParentheses ? key === ")" : startsStatement && pieces.at(-1)!.length >= shortest)) break;
      depth += Number(key === "(") - Number(key === ")");
      if (depth === 0 && key === ",") pieces.push([]);
      else pieces.at(-1)!.push(this.tokens[this.at]!);
    }
    return pieces.filter(({ length }) => length > 0).map((tokens) => new Cursor(tokens));
  }

  /** Moves past the next place where these words stand. */
  seek(words: string): boolean {
    for (let at = this.at; at < this.tokens.length; at++) {
      const probe = Object.assign(new Cursor(this.tokens), { at });
      if (probe.skip(words)) return (this.at = probe.at), true;
    }
    return false;
  }

  has(words: string): boolean {
    return Object.assign(new Cursor(this.tokens), { at: this.at }).seek(words);
  }
}

/** The changes that a script makes, in order. */
export function sqlSteps(text: string): SqlStep[] {
  const sql = new Cursor(tokenizeSql(text));
  const steps: SqlStep[] = [];
  while (sql.key !== undefined) {
    const { at } = sql;
    const { offset } = sql.tokens[at]!;
    const changes = readStatement(sql);
    if (typeof changes === "string") steps.push({ offset, unreadable: changes });
    else steps.push(...changes.map((change) => ({ offset, change })));
    if (sql.at === at) sql.at++;
  }
  return steps;
}

function readStatement(sql: Cursor): SchemaChange[] | string {
  if (!/^(CREATE|ALTER|DROP|RENAME|SP_RENAME)$/.test(sql.key!)) return [];
  if (
    ["CREATE TABLE", "CREATE UNLOGGED TABLE", "CREATE OR REPLACE TABLE", "CREATE CACHED TABLE"].some((it) =>
      sql.skip(it)
    )
  ) return createTable(sql);
  if (sql.skip("ALTER TABLE")) {
    while (["IF EXISTS", "ONLY"].some((it) => sql.skip(it)));
    const table = sql.table();
    let isAdding = false;
    return sql.list(false, 3).flatMap((action) =>
      alterTable(
        table,
        action,
        isAdding = action.skip("ADD") ||
          (isAdding && !/^(DROP|ALTER|MODIFY|CHANGE|RENAME|[A-Z_]*=|ENGINE|ALGORITHM|LOCK)$/.test(action.key!)),
      )
    );
  }
  if (sql.skip("DROP TABLE")) {
    return sql.skip("IF EXISTS"), sql.list(false).map((it) => ({ action: "drop-table", table: it.name() }));
  }
  if (sql.skip("RENAME TABLE")) {
    return sql.list(false).map((it) => ({ action: "rename-table", table: it.name(), to: (it.skip("TO"), it.name()) }));
  }
  if (!sql.skip("SP_RENAME")) return [];
  const [from = [], to = [], kind] = sql.list(false).map((it) =>
    it.tokens.at(-1)!.text.replace(/[[\]]|^\[?dbo\]?\./g, "").split(".")
  );
  if (kind?.[0]?.toUpperCase() === "COLUMN") {
    return [{ action: "rename-column", table: from.slice(0, -1).join("."), name: from.at(-1)!, to: to.join(".") }];
  }
  return [{ action: "rename-table", table: from.join("."), to: to.join(".") }];
}

function createTable(sql: Cursor): SchemaChange[] | string {
  sql.skip("IF NOT EXISTS");
  const table = sql.table();
  if (table.startsWith("#") || sql.key === "PARTITION" || !/^[\p{L}_]/u.test(table)) return [];
  if (sql.key === "AS" || sql.key === "LIKE" || sql.key === "SELECT") {
    return [{ action: "create-table", table, columns: [] }];
  }
  const definitions = sql.skip("(") ? sql.list(true) : [];
  if (!sql.skip(")")) return `The definition of the table ${table} could not be read`;
  const columns = definitions.filter((it) => !isConstraint(it)).map(readColumn);
  return [
    { action: "create-table", table, columns },
    ...definitions.filter((it) => it.at === 0).flatMap((it) => constraint(table, it)),
  ];
}

/** `KEY` and `INDEX` start an index only where a list of columns follows. They are also good names for a column. */
function isConstraint({ tokens }: Cursor): boolean {
  if (!/^(KEY|INDEX)$/.test(tokens[0]!.key)) {
    return TABLE_CONSTRAINT.test(tokens[0]!.key) && (tokens[0]!.key !== "PERIOD" || tokens[1]?.key === "FOR");
  }
  const open = tokens.findIndex(({ key }) => key === "(");
  return tokens.some(({ key }) => key === "GRANULARITY") ||
    (open > 0 && open <= 4 && !/^(\d+|MAX|')$/.test(tokens[open + 1]?.key ?? "") &&
      !tokens.slice(1, open).some(({ key }) => ENDS_TYPE.test(key)));
}

function readColumn(sql: Cursor): Column {
  const name = sql.name();
  const primaryKey = sql.has("PRIMARY KEY") || undefined;
  const column = {
    name,
    type: readType(sql),
    primaryKey,
    unique: sql.has("UNIQUE") || undefined,
    nullable: !primaryKey && !sql.has("NOT NULL"),
  };
  return { ...column, references: sql.seek("REFERENCES") ? sql.name() : undefined };
}

function readType(sql: Cursor): string | undefined {
  let type = "";
  for (; sql.key !== undefined && !ENDS_TYPE.test(sql.key) && !(sql.key === "CHARACTER" && type); sql.at++) {
    const { text, key } = sql.tokens[sql.at]!;
    type += (/\w$/.test(type) && /^\w/.test(text) ? " " : "") + (key === "'" ? "…" : text);
  }
  return type.toLowerCase().replace(/\(…[…,]*\)/, "").slice(0, 60) || undefined;
}

function constraint(table: string, sql: Cursor): SchemaChange[] {
  const kind = ["PRIMARY KEY", "FOREIGN KEY", "UNIQUE"].find((words) => sql.seek(words));
  const names = kind && sql.seek("(") ? sql.list(true).map((it) => it.name()) : [];
  const properties = kind === "PRIMARY KEY"
    ? { primaryKey: true, nullable: false }
    : kind === "UNIQUE"
    ? names.length === 1 ? { unique: true } : {}
    : { references: sql.seek("REFERENCES") ? sql.name() : undefined };
  return names.map((name) => ({ action: "change-column", table, column: { name, ...properties } }));
}

function alterTable(table: string, sql: Cursor, isAdding: boolean): SchemaChange[] {
  if (isAdding) {
    const isColumn = sql.skip("COLUMN");
    sql.skip("IF NOT EXISTS");
    const rest = new Cursor(sql.tokens.slice(sql.at));
    if (rest.key === undefined) return [];
    if (!isColumn && (isConstraint(rest) || rest.key === "DEFAULT")) return constraint(table, rest);
    return (rest.skip("(") ? rest.list(true) : [rest]).map((it) => ({
      action: "add-column",
      table,
      column: readColumn(it),
    }));
  }
  const verb = ["DROP", "RENAME", "CHANGE", "MODIFY", "ALTER"].find((it) => sql.skip(it));
  if (verb === "RENAME" && (sql.skip("TO") || sql.skip("AS") || !sql.has("TO"))) {
    return [{ action: "rename-table", table, to: sql.name() }];
  }
  if (!verb || (!sql.skip("COLUMN") && NOT_A_COLUMN.test(sql.key ?? "") && sql.tokens.length > 2)) return [];
  sql.skip("IF EXISTS");
  if (verb === "MODIFY") return [{ action: "change-column", table, column: readColumn(sql) }];
  const name = sql.name();
  if (verb === "DROP") return [{ action: "drop-column", table, name }];
  if (verb === "CHANGE") {
    const column = readColumn(sql);
    return [{ action: "rename-column", table, name, to: column.name }, { action: "change-column", table, column }];
  }
  if (sql.skip("TO") || sql.skip("RENAME TO")) return [{ action: "rename-column", table, name, to: sql.name() }];
  const nullable = sql.skip("SET NOT NULL") ? false : sql.skip("DROP NOT NULL") ? true : undefined;
  return [{
    action: "change-column",
    table,
    column: { name, nullable, type: sql.skip("TYPE") || sql.skip("SET DATA TYPE") ? readType(sql) : undefined },
  }];
}
