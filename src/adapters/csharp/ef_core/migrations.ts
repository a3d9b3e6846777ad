// https://learn.microsoft.com/dotnet/api/microsoft.entityframeworkcore.migrations.migrationbuilder
import type { Api, Context } from "../../../code/adapter/adapter.ts";
import type { SchemaChange } from "../../../code/adapter/facts.ts";
import type { Call } from "../../../code/adapter/views.ts";
import { folderOf } from "../../../folder/paths.ts";
import { compareText } from "../../../inventory/order.ts";
import { nameIn, sqlIn } from "../../shared/migrations.ts";
import type { Step } from "../../shared/schema/changes.ts";
import { replayExcerpt } from "../../shared/schema/excerpts.ts";
import type { Table } from "./tables.ts";

/** One run of a migration's `Up`. */
interface Run {
  file: string;
  steps: Step[];
}

const NOT_A_MIGRATION = /(\.Designer|ModelSnapshot)\.cs$/;

function step(changesOf: (call: Call) => SchemaChange | SchemaChange[]) {
  return ({ steps }: Run, call: Call) => {
    for (const change of [changesOf(call)].flat()) steps.push({ change, at: call.site });
  };
}

const name = (call: Call) => nameIn(call.at("name", 0));
const table = (call: Call) => nameIn(call.at("table", 1));

export const migrationBuilder: Api<Run> = {
  types: ["MigrationBuilder"],
  create: (cx) => ({ file: cx.file, steps: [] }),
  methods: {
    CreateTable: step((call) => ({ action: "restore", table: name(call) })),
    DropTable: step((call) => ({ action: "drop-table", table: name(call) })),
    // Without a new name, the table only moves to another schema.
    RenameTable: step((call) => {
      const to = call.at("newName", 2);
      return to.kind === "absent" ? [] : { action: "rename-table", table: name(call), to: nameIn(to) };
    }),
    AddColumn: step((call) => ({ action: "restore", table: table(call), name: name(call) })),
    DropColumn: step((call) => ({ action: "drop-column", table: table(call), name: name(call) })),
    RenameColumn: step((call) => (
      { action: "rename-column", table: table(call), name: name(call), to: nameIn(call.at("newName", 2)) }
    )),
    Sql: step((call) => sqlIn(call.at("sql", 0))),
  },
};

function runUp(file: string, cx: Context): Step[] {
  const run: Run = { file, steps: [] };
  const up = cx.classesOf(file).map((it) => it.member("Up")).find(Boolean);
  void up?.value.invoke([cx.handle(migrationBuilder, run)]).kind;
  return run.steps;
}

function columnsByTable(tables: Table[]): Map<string, string[]> {
  return new Map(tables.map(({ name, columns }) => [name, columns.map((it) => it.name)]));
}

/** A snapshot is what the builder's calls left, so what it records was made again, perhaps by another context. */
function unlessRecorded({ change, at }: Step, recorded: Map<string, string[]>): Step[] {
  const columns = "table" in change && recorded.get(change.table);
  if (!columns) return [{ change, at }];
  if (change.action === "rename-table") return [{ change: { action: "restore", table: change.to }, at }];
  const isRemoval = change.action === "drop-column" || change.action === "rename-column";
  const isRecorded = change.action === "drop-table" || (isRemoval && columns.includes(change.name));
  return isRecorded ? [] : [{ change, at }];
}

/** Reports what the migrations drop and rename. The dates in their names give their order. */
export function readMigrations(inSnapshots: Table[], others: Table[], cx: Context): void {
  const removing = new Set(cx.statesOf(migrationBuilder).map(({ file }) => file));
  const recorded = columnsByTable(inSnapshots);
  const mapped = columnsByTable([...others, ...inSnapshots]);
  const read = (file: string) => runUp(file, cx).flatMap((it) => unlessRecorded(it, recorded));
  for (const folder of new Set([...removing].map(folderOf))) {
    const files = cx.files(folder, "*.cs").filter((file) => !NOT_A_MIGRATION.test(file)).sort(compareText);
    replayExcerpt({ files, removing, mapped, read }, cx);
  }
}
