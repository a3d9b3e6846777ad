// Reads the statements that change tables, in PostgreSQL, MySQL, SQLite, SQL Server, Oracle and ClickHouse.
// All others are passed over.
import { type SchemaChange, UNKNOWN_NAME } from "../../../code/adapter/facts.ts";
import { SqlCursor, tokenizeSql } from "../../../formats/sql.ts";
import { isConstraint, readColumn, readConstraint, readType } from "./sql_columns.ts";
import { markComputedNames, withUnknownNames } from "./sql_names.ts";

const TABLE_KINDS = ["OR REPLACE", "UNLOGGED", "CACHED", "MEMORY", "FOREIGN", "TRANSIENT", "EXTERNAL"];
const TEMPORARY = ["TEMP", "TEMPORARY", "GLOBAL TEMPORARY", "LOCAL TEMPORARY"];
const NOT_A_COLUMN = /^(CONSTRAINT|INDEX|KEY|PRIMARY|FOREIGN|CHECK|PARTITION|TRIGGER|DEFAULT|PROJECTION)$/;
const TABLE_OPTION =
  /^(ENGINE|ALGORITHM|LOCK|COMMENT|CONVERT|AUTO_INCREMENT|ENABLE|DISABLE|OWNER|SET|VALIDATE|ORDER|FORCE|COLLATE|CHARACTER)$/;
const RUNS_STRING = /^(EXEC|EXECUTE|SP_EXECUTESQL|PREPARE|FORMAT|CONCAT|@\w+)$/;
const VERBS = ["ADD", "DROP", "RENAME", "CHANGE", "MODIFY", "ALTER"];

/** SQL can also give a table the columns of another. One that `inherits` also follows that table's later changes. */
export type SqlChange = SchemaChange | { action: "copy-columns"; table: string; from: string; inherits?: boolean };

/** A change, or a statement that could not be read, with its place in the text. */
export type SqlStep = { offset: number } & ({ change: SqlChange } | { unreadable: string });

/** The changes that a script makes, in order. Its temporary tables are left out, also where one hides a real one. */
export function sqlSteps(text: string): SqlStep[] {
  const sql = new SqlCursor(tokenizeSql(markComputedNames(text)));
  const steps: SqlStep[] = [];
  const temporary = new Set<string>();
  while (sql.key !== undefined) {
    const { at } = sql;
    const { offset } = sql.tokens[at]!;
    const changes = readStatement(sql, temporary);
    if (typeof changes === "string") steps.push({ offset, unreadable: changes });
    else {
      for (const change of changes.map(withUnknownNames)) {
        const table = "table" in change ? change.table.toLowerCase() : "";
        if (!temporary.has(table)) steps.push({ offset, change });
        else if (change.action === "drop-table") temporary.delete(table);
      }
    }
    if (sql.at === at) sql.at++;
  }
  return steps;
}

/** Gives a sentence for a statement that cannot be read. */
function readStatement(sql: SqlCursor, temporary: Set<string>): SqlChange[] | string {
  if (sql.key === "'") return runFromString(sql);
  if (!/^(CREATE|ALTER|DROP|RENAME|SP_RENAME)$/.test(sql.key!)) return [];
  if (sql.skip("CREATE")) {
    while (sql.skip(...TABLE_KINDS));
    const isTemporary = sql.skip(...TEMPORARY);
    if (!sql.skip("TABLE")) return [];
    sql.skip("IF NOT EXISTS");
    if (!isTemporary) return createTable(sql);
    temporary.add(sql.name().toLowerCase());
  } else if (sql.skip("ALTER TABLE")) return alterTable(sql);
  else if (sql.skip("DROP TABLE", "DROP TEMPORARY TABLE", "DROP FOREIGN TABLE")) {
    sql.skip("IF EXISTS");
    const names = sql.list().map((it) => it.name());
    return (names.length > 0 ? names : [UNKNOWN_NAME]).map((table) => ({ action: "drop-table", table }));
  } else if (sql.skip("RENAME TABLE")) {
    return sql.list().flatMap((it) => {
      const table = it.name();
      return it.skip("TO") ? { action: "rename-table", table, to: it.name() } : [];
    });
  } else if (sql.skip("SP_RENAME")) return renameByProcedure(sql);
  return [];
}

/** The changes of a statement that a script builds in a string, and then runs or prepares. */
function runFromString({ tokens, at }: SqlCursor): SqlChange[] {
  const { text } = tokens[at]!;
  if (!/^\s{0,80}(DROP|ALTER) TABLE/i.test(text)) return [];
  if (!tokens.slice(Math.max(at - 3, 0), at).some(({ key }) => RUNS_STRING.test(key))) return [];
  const goesOn = /^[|+,]$/.test(tokens[at + 1]?.key ?? "") && !text.includes("%");
  const steps = sqlSteps(goesOn ? `${text}\${?}` : text);
  return steps.flatMap((step) => "change" in step ? step.change : []);
}

/** A table's name, and past the cluster that ClickHouse names after it. */
function tableName(sql: SqlCursor): string {
  const name = sql.name();
  if (sql.skip("ON CLUSTER") && !/^(\(|ADD|DROP|MODIFY|RENAME|AS)$/.test(sql.key ?? "")) sql.at++;
  return name;
}

function createTable(sql: SqlCursor): SqlChange[] | string {
  const table = tableName(sql);
  if (table === "" || table === "(") return [{ action: "create-table", table: UNKNOWN_NAME, columns: [] }];
  if (sql.key === "PARTITION" || !/^[\p{L}_]/u.test(table)) return [];
  const empty: SqlChange = { action: "create-table", table, columns: [] };
  if (sql.key === "AS" || sql.key === "LIKE" || sql.key === "SELECT") return [empty, ...copiedColumns(table, sql)];
  const definitions = sql.skip("(") ? sql.listInParentheses() : [];
  if (!sql.skip(")")) return `The definition of the table ${table} could not be read`;
  const parents = sql.skip("INHERITS (") ? sql.listInParentheses() : [];
  return [
    empty,
    ...parents.map((it): SqlChange => ({ action: "copy-columns", table, from: it.name(), inherits: true })),
    ...definitions.filter((it) => !isConstraint(it)).map((it) => addColumn(table, it)),
    ...definitions.filter(isConstraint).flatMap((it) =>
      it.key === "LIKE" ? copiedColumns(table, it) : readConstraint(table, it)
    ),
  ];
}

/** The columns of a table that is made `LIKE` another, or `AS` a query. */
function copiedColumns(table: string, sql: SqlCursor): SqlChange[] {
  sql.skip("LIKE", "AS (", "AS");
  if (sql.skip("TABLE") || !/^(SELECT|WITH)$/.test(sql.key ?? "")) {
    return [{ action: "copy-columns", table, from: sql.name() }];
  }
  const start = sql.seek("SELECT") ? sql.at : undefined;
  if (start === undefined || !sql.seek("FROM")) return [];
  const selected = new SqlCursor(sql.tokens.slice(start, sql.at - 1)).listInParentheses();
  const from = sql.name();
  return selected.flatMap(({ tokens }): SqlChange | [] => {
    const { key, text: name } = tokens.at(-1)!;
    if (key === "*") return { action: "copy-columns", table, from };
    return /^[\p{L}_]/u.test(name) && key !== "'" ? { action: "add-column", table, column: { name } } : [];
  });
}

function addColumn(table: string, definition: SqlCursor): SqlChange {
  return { action: "add-column", table, column: readColumn(definition) };
}

function alterTable(sql: SqlCursor): SqlChange[] {
  while (sql.skip("IF EXISTS", "ONLY"));
  const table = tableName(sql);
  sql.skip("WITH CHECK", "WITH NOCHECK");
  if (sql.skip("ATTACH PARTITION")) return [{ action: "drop-table", table: sql.name() }];
  if (sql.skip("INHERIT")) return [{ action: "copy-columns", table, from: sql.name(), inherits: true }];
  if (sql.skip("NO INHERIT")) return [{ action: "copy-columns", table, from: sql.name(), inherits: false }];
  if (sql.skip("SET SCHEMA")) {
    const to = `${sql.name()}.${table.split(".").at(-1)}`.replace(/^public\./i, "");
    return [{ action: "rename-table", table, to }];
  }
  let verb: string | undefined;
  return sql.list(3).flatMap((action) => {
    // SQL Server lists further columns after one `ADD` or `DROP COLUMN`.
    const goesOn = verb === "ADD" ? !isTableOption(action) : verb === "DROP" && action.tokens.length === 1;
    verb = VERBS.find((it) => action.skip(it)) ?? (goesOn ? verb : undefined);
    if (verb === "ADD") return add(table, action);
    if (verb === "RENAME" && (action.skip("TO", "AS") || !action.has("TO"))) {
      return { action: "rename-table", table, to: action.name() };
    }
    const isColumn = action.skip("COLUMN") || !NOT_A_COLUMN.test(action.key ?? "") || action.tokens.length <= 2;
    action.skip("IF EXISTS");
    if (!isColumn) verb = undefined;
    return verb ? oneOrSeveral(action).flatMap((it) => changeColumn(table, verb!, it)) : [];
  });
}

function isTableOption({ key, tokens }: SqlCursor): boolean {
  return tokens[1]?.key === "=" || (TABLE_OPTION.test(key!) && (key !== "COMMENT" || tokens[1]?.key === "'"));
}

/** Oracle and MySQL take several columns in parentheses. */
function oneOrSeveral(sql: SqlCursor): SqlCursor[] {
  return sql.skip("(") ? sql.listInParentheses() : sql.key === undefined ? [] : [sql.rest()];
}

function add(table: string, sql: SqlCursor): SqlChange[] {
  const isColumn = sql.skip("COLUMN");
  sql.skip("IF NOT EXISTS");
  return oneOrSeveral(sql).flatMap((it) =>
    !isColumn && (isConstraint(it) || /^(DEFAULT|PARTITION)$/.test(it.key!) || it.has("INDEX IF"))
      ? readConstraint(table, it)
      : addColumn(table, it)
  );
}

function changeColumn(table: string, verb: string, sql: SqlCursor): SqlChange[] {
  if (verb === "MODIFY") return [{ action: "change-column", table, column: readColumn(sql) }];
  const name = sql.name();
  if (verb === "DROP") return [{ action: "drop-column", table, name }];
  if (verb === "CHANGE") {
    const column = readColumn(sql);
    return [{ action: "rename-column", table, name, to: column.name }, { action: "change-column", table, column }];
  }
  if (sql.skip("TO", "RENAME TO")) return [{ action: "rename-column", table, name, to: sql.name() }];
  // SQL Server and H2 give a new type with no word before it.
  const givesType = sql.skip("TYPE", "SET DATA TYPE") || !/^(SET|DROP|ADD|RESET|RESTART)$/.test(sql.key ?? "");
  const type = givesType ? readType(sql) : undefined;
  const nullable = sql.skip("SET NOT NULL", "NOT NULL") ? false : sql.skip("DROP NOT NULL", "NULL") || undefined;
  return [{ action: "change-column", table, column: { name, nullable, type } }];
}

// https://learn.microsoft.com/sql/relational-databases/system-stored-procedures/sp-rename-transact-sql
function renameByProcedure(sql: SqlCursor): SqlChange[] {
  const [from = "", to = "", kind = "OBJECT"] = sql.list().map(({ tokens }) =>
    (tokens.find(({ key }) => key === "'") ?? tokens[0]!).text.replace(/[[\]]/g, "").replace(/^dbo\./i, "")
  );
  if (kind.toUpperCase() === "OBJECT") return [{ action: "rename-table", table: from, to }];
  const dot = from.lastIndexOf(".");
  return kind.toUpperCase() === "COLUMN"
    ? [{ action: "rename-column", table: from.slice(0, dot), name: from.slice(dot + 1), to }]
    : [];
}
