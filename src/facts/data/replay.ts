// Replays migrations to the schema that they leave.
import { lineFinder } from "../../formats/lines.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { compareText } from "../../inventory/order.ts";
import type { DataModel, Evidence, Gap } from "../../inventory/types.ts";
import type { MigrationStep } from "../findings.ts";
import { type SqlChange, sqlSteps } from "./sql_changes.ts";
import { Tables } from "./tables.ts";

const DIALECT =
  /(?:^|[/._-])(postgres|pg|mysql|mariadb|sqlite|h2|hsql|mssql|sqlserver|oracle|clickhouse|cockroach|db2)(?:ql|db|sql|\d)?(?=[/._-])/i;
/** What a step is called says nothing of its dialect, unless that is the last word. */
const STEP_TITLE = /(?<=(^|\/)V?\d{1,20}_)[\w-]{1,250}(?=[_-][^/_-]{1,250}$)/;
/** A date without its seconds, or without any time of day. */
const SHORT_DATE = /^20\d\d[01]\d[0-3]\d(\d{4})?$/;
const RETIRED_FOLDER = /(^|[/._-])(old|legacy|archived?)([._-]\w{1,40})?\//i;

/** What the migrations of a tree leave. */
export interface Replayed {
  tables: DataModel[];
  /** The tables that a migration adds to, but that none was seen to create. */
  unseen: { name: string; at: Evidence }[];
  /** Whether a project's migrations have had a table of a name at any time. */
  hasHad(project: string, table: string): boolean;
}

/** Each SQL dialect of a project is replayed on its own, and the first to have a table gives it. */
export function replay(steps: MigrationStep[], gap: (gap: Gap) => void): Replayed {
  const series = groupBy(steps, ({ project, at }) => `${project}\0${rankOfDialect(at.file)}`);
  const models = new Map<string, DataModel>();
  const unseen: Replayed["unseen"] = [];
  // What one dialect has dropped or renamed stays so, even where another's step to that end cannot be read.
  const known = new Set<string>();
  for (const [, own] of [...series].sort(([a], [b]) => compareText(a, b))) {
    const { project } = own[0]!;
    const tables = new Tables();
    for (const file of byFileInOrder(own)) {
      for (const { change, at } of file) apply(tables, change, at, gap);
      tables.catchUp();
    }
    for (const [key, { name, columns, at, isSetAside }] of tables.current) {
      const id = `${project}\0${key}`;
      const model = { name, table: name, project, columns: [...columns.values()], relations: [], evidence: [at] };
      if (known.has(id)) models.get(id)?.evidence.push(at);
      else if (!isSetAside) models.set(id, model);
    }
    for (const key of tables.everNamed) known.add(`${project}\0${key}`);
    unseen.push(...tables.unseen.filter(({ name }) => !known.has(`${project}\0${name.toLowerCase()}`)));
  }
  const hasHad = (project: string, table: string) => known.has(`${project}\0${table.toLowerCase()}`);
  return { tables: [...models.values()], unseen, hasHad };
}

/** Sorts scripts for any database first, then those for PostgreSQL. */
function rankOfDialect(file: string): string {
  const dialect = DIALECT.exec(file.replace(STEP_TITLE, ""))?.[1]?.toLowerCase() ?? "0";
  return dialect === "postgres" || dialect === "pg" ? "1" : dialect;
}

function byFileInOrder(steps: MigrationStep[]): MigrationStep[][] {
  const files = [...groupBy(steps, ({ at }) => at.file)].map(([file, steps]) => ({ order: orderOf(file), steps }));
  return files.sort((a, b) => compareText(a.order, b.order)).map(({ steps }) => steps);
}

/**
 * Retired migrations come first, then a schema, then the migrations beside it. Numbers compare as numbers, and a date
 * is one however it is parted, and whether or not it has a time of day. `V1__` comes before `V1.1__`.
 */
function orderOf(file: string): string {
  const stage = RETIRED_FOLDER.test(file) ? 0 : /migrat|changelog|upgrade/i.test(file) ? 2 : 1;
  return stage + file.replace(/(?<=\d{4})[-_](\d\d)[-_](\d\d)[-_]?(?=\d{6})/, "$1$2").replace("__", "\0")
    .replace(/\d+/g, (digits) => (SHORT_DATE.test(digits) ? digits.padEnd(14, "0") : digits).padStart(20, "0"));
}

function apply(tables: Tables, change: SqlChange, at: Evidence, gap: (gap: Gap) => void): void {
  if (change.action !== "sql") return tables.apply(change, at);
  const lineAt = lineFinder(change.text);
  for (const step of sqlSteps(change.text)) {
    const place = { file: at.file, line: at.line + lineAt(step.offset) - 1 };
    if ("change" in step) apply(tables, step.change, place, gap);
    else gap({ kind: "syntax", message: step.unreadable, ...place });
  }
}
