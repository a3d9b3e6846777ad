// Replays migrations to the schema that they leave.
import type { MigrationStep, SchemaChange } from "../../facts/findings.ts";
import { lineFinder } from "../../formats/lines.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { compareText } from "../../inventory/order.ts";
import type { Column, DataModel, Evidence, Gap } from "../../inventory/types.ts";
import { sqlSteps } from "./sql_changes.ts";

const DIALECT =
  /(?:^|[/._-])(postgres|pg|mysql|mariadb|sqlite|h2|hsql|mssql|sqlserver|oracle|clickhouse|cockroach|db2)(?:ql|db|sql|\d)?(?=[/._-])/i;

/** What a step is called says nothing of its dialect, unless that is the last word. */
const STEP_TITLE = /(?<=(^|\/)V?\d{1,20}_)[\w-]{1,250}(?=[_-][^/_-]{1,250}$)/;

interface Table {
  name: string;
  columns: Map<string, Column>;
  at: Evidence;
}

class Tables extends Map<string, Table> {
  readonly everCreated = new Set<string>();

  override set(key: string, table: Table): this {
    this.everCreated.add(key);
    return super.set(key, table);
  }
}

/** The tables of each project. Each SQL dialect is replayed on its own, and the first to have a table gives it. */
export function replay(steps: MigrationStep[], gap: (gap: Gap) => void): DataModel[] {
  const dialectOf = ({ at }: MigrationStep) => DIALECT.exec(at.file.replace(STEP_TITLE, ""))?.[1]?.toLowerCase() ?? "";
  const rank = (dialect: string) => dialect === "" ? "0" : /^(postgres|pg)$/.test(dialect) ? "1" : dialect;
  const series = [...groupBy(steps, (step) => `${step.project}\0${rank(dialectOf(step))}`)].sort(([a], [b]) =>
    compareText(a, b)
  );
  const models = new Map<string, DataModel>();
  // What one dialect has dropped or renamed stays so, even where another's step to that end cannot be read.
  const known = new Set<string>();
  for (const [, own] of series) {
    const { project } = own[0]!;
    const tables = new Tables();
    const files = [...groupBy(own, ({ at }) => at.file)].map(([file, steps]) => ({ order: orderOf(file), steps }));
    for (const { change, at } of files.sort((a, b) => compareText(a.order, b.order)).flatMap(({ steps }) => steps)) {
      apply(tables, change, at, gap);
    }
    for (const [key, { name, columns, at }] of tables) {
      const id = `${project}\0${key}`;
      const model = { name, table: name, project, columns: [...columns.values()], relations: [], evidence: [at] };
      if (known.has(id)) models.get(id)?.evidence.push(at);
      else models.set(id, model);
    }
    for (const key of tables.everCreated) known.add(`${project}\0${key}`);
  }
  return [...models.values()];
}

/**
 * Numbers compare as numbers, and a date is one however it is parted. `V1__` comes before `V1.1__`, and a schema before
 * the migrations beside it.
 */
function orderOf(file: string): string {
  return Number(/migrat|changelog|upgrade/i.test(file)) +
    file.replace(/(?<=\d{4})[-_](\d\d)[-_](\d\d)[-_]?(?=\d{6})/, "$1$2").replace("__", "\0").replace(
      /\d+/g,
      (digits) => digits.padStart(20, "0"),
    );
}

function apply(tables: Map<string, Table>, change: SchemaChange, at: Evidence, gap: (gap: Gap) => void): void {
  if (change.action === "sql") {
    const lineAt = lineFinder(change.text);
    for (const step of sqlSteps(change.text)) {
      const place = { file: at.file, line: at.line + lineAt(step.offset) - 1 };
      if ("change" in step) apply(tables, step.change, place, gap);
      else gap({ kind: "syntax", message: step.unreadable, ...place });
    }
    return;
  }
  const key = change.table.toLowerCase();
  const table = tables.get(key);
  if (change.action === "create-table") {
    tables.set(key, {
      name: change.table,
      columns: new Map([...table?.columns ?? [], ...change.columns.map((it) => [it.name.toLowerCase(), it] as const)]),
      at,
    });
  } else if (change.action === "drop-table" || change.action === "rename-table") {
    tables.delete(key);
    if (table && change.action === "rename-table") tables.set(change.to.toLowerCase(), { ...table, name: change.to });
  } else if (table) changeColumns(table, change);
}

function changeColumns(table: Table, change: Extract<SchemaChange, { column: Column } | { name: string }>): void {
  const key = ("column" in change ? change.column.name : change.name).toLowerCase();
  const existing = table.columns.get(key);
  if (change.action === "add-column") table.columns.set(key, change.column);
  else if (change.action === "drop-column") table.columns.delete(key);
  else if (existing && change.action === "change-column") {
    table.columns.set(key, {
      ...existing,
      ...Object.fromEntries(Object.entries(change.column).filter(([, value]) => value !== undefined)),
    });
  } else if (existing && change.action === "rename-column") {
    table.columns = new Map(
      [...table.columns].map(([name, column]) =>
        name === key ? [change.to.toLowerCase(), { ...column, name: change.to }] : [name, column]
      ),
    );
  }
}
