// Sorts the steps of a project into those of each database and dialect, and each of these into their order.
import { isRemoval, type PlainChange } from "../../adapters/shared/schema/changes.ts";
import { baseName, folderOf } from "../../folder/paths.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { compareText } from "../../inventory/order.ts";
import type { MigrationStep } from "../findings.ts";

const DIALECT =
  /(?:^|[/._-])(postgres|pg|mysql|mariadb|sqlite|h2|hsql|mssql|sqlserver|oracle|clickhouse|cockroach|db2)(?:ql|db|sql|\d)?(?=[/._-])/i;
/** What a step is called says nothing of its dialect, unless that is the last word. */
const STEP_TITLE = /(?<=(^|\/)V?\d{1,20}_)[\w-]{1,250}(?=[_-][^/_-]{1,250}$)/;
/** A date without its seconds, or without any time of day. */
const SHORT_DATE = /^20\d\d[01]\d[0-3]\d(\d{4})?$/;
const RETIRED_FOLDER = /(^|[/._-])(old|legacy|archived?)([._-]\w{1,40})?\//i;
const MIGRATION_PATH = /migrat|changelog|upgrade/i;
/** Flyway and its kin number their scripts, in a folder of any name. */
const NUMBER = /^V?(\d[\d._-]{0,40})/;

/** A step without SQL in it. */
export interface PlainStep extends Omit<MigrationStep, "change"> {
  change: PlainChange;
}

/** The steps that one database takes in one dialect. */
export interface Series {
  project: string;
  /** Empty, unless the project has several. */
  database: string;
  /** The steps of each file. */
  files: PlainStep[][];
}

/** False for a schema, and for a script that someone may run by hand, such as one that empties a database. */
export function isMigration({ migration, at }: PlainStep): boolean {
  return migration !== undefined || MIGRATION_PATH.test(at.file) || numberOf(at.file) !== undefined;
}

function numberOf(file: string): string | undefined {
  return NUMBER.exec(baseName(file))?.[1];
}

/** All series of a tree. Of a project's dialects, the one that is trusted most comes first. */
export function seriesOf(steps: PlainStep[]): Series[] {
  return [...groupBy(steps, ({ project }) => project)].flatMap(([project, own]) =>
    byDialect(own).flatMap((dialect) =>
      [...byDatabase(dialect)].map(([database, steps]) => ({ project, database, files: byFileInOrder(steps) }))
    )
  );
}

/** What a tool removes in any database, it also removes from the scripts for one. */
function byDialect(steps: PlainStep[]): PlainStep[][] {
  const files = [...new Set(steps.map(({ at }) => at.file))];
  const numbered = groupBy(files, (file) => `${folderOf(file)}\0${numberOf(file)}`);
  // The title of a step says nothing of its dialect, unless a twin has the same number.
  const hasTitle = (file: string) =>
    numberOf(file) && numbered.get(`${folderOf(file)}\0${numberOf(file)}`)!.length === 1;
  const ranks = new Map(files.map((file) => [file, rankOfDialect(hasTitle(file) ? `${folderOf(file)}/` : file)]));
  const dialects = groupBy(
    steps,
    ({ migration, at }) => migration ? rankOfDialect(`${folderOf(migration.file)}/`) : ranks.get(at.file)!,
  );
  const common = dialects.get("0")?.filter(({ migration }) => migration) ?? [];
  const removals = common.filter(({ change }) => isRemoval(change) || change.action === "restore");
  return [...dialects].sort(([a], [b]) => compareText(a, b))
    .map(([rank, series]) => rank === "0" ? series : [...series, ...removals]);
}

/** A folder is a database of its own where it starts at another's number, and creates one of its tables anew. */
function byDatabase(steps: PlainStep[]): Map<string, PlainStep[]> {
  const scripts = steps.filter(({ migration, at }) => !migration && numberOf(at.file) && !RETIRED_FOLDER.test(at.file));
  const folders = [...groupBy(scripts, ({ at }) => folderOf(at.file))].sort(([a], [b]) => compareText(a, b));
  const starts = new Set<string>();
  const separate = new Set<string>();
  for (const [folder, own] of folders.length > 1 ? folders : []) {
    const ordered = byFileInOrder(own).flat();
    const keys = tablesStartedBy(ordered).map((table) => `${numberOf(ordered[0]!.at.file)}\0${table}`);
    if (keys.some((key) => starts.has(key))) separate.add(folder);
    for (const key of keys) starts.add(key);
  }
  return groupBy(steps, ({ at }) => separate.has(folderOf(at.file)) ? folderOf(at.file) : "");
}

/** The tables that some steps create before they do anything else to them. */
function tablesStartedBy(steps: PlainStep[]): string[] {
  const changes = steps.flatMap(({ change }) => "table" in change ? change : []);
  return [...groupBy(changes, ({ table }) => table.toLowerCase())]
    .flatMap(([table, [first]]) => first!.action === "create-table" ? table : []);
}

/** Sorts scripts for any database first, then those for PostgreSQL. */
function rankOfDialect(file: string): string {
  const dialect = DIALECT.exec(file.replace(STEP_TITLE, ""))?.[1]?.toLowerCase() ?? "0";
  return dialect === "postgres" || dialect === "pg" ? "1" : dialect;
}

function byFileInOrder(steps: PlainStep[]): PlainStep[][] {
  const [loose, ordered] = [steps.filter((it) => !it.migration), steps.filter((it) => it.migration)];
  const files = [...groupBy(loose, ({ at }) => at.file)].map(([file, steps]) => ({ order: orderOf(file), steps }));
  return [
    ...files.sort((a, b) => compareText(a.order, b.order)).map(({ steps }) => steps),
    ...groupBy(ordered, ({ migration }) => migration!.file).values(),
  ];
}

/**
 * Retired migrations come first, then a schema, then the migrations beside it. Numbers compare as numbers, and a date
 * is one however it is parted, and whether or not it has a time of day. `V1__` comes before `V1.1__`.
 */
function orderOf(file: string): string {
  const stage = RETIRED_FOLDER.test(file) ? 0 : MIGRATION_PATH.test(file) ? 2 : 1;
  return stage + file.replace(/(?<=\d{4})[-_](\d\d)[-_](\d\d)[-_]?(?=\d{6})/, "$1$2").replace("__", "\0")
    .replace(/\d+/g, (digits) => (SHORT_DATE.test(digits) ? digits.padEnd(14, "0") : digits).padStart(20, "0"));
}
