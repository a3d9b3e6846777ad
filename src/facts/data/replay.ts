// Replays migrations to the schema that they leave.
import { isRemoval, plainSteps } from "../../adapters/shared/schema/changes.ts";
import { History, type TableHistory } from "../../adapters/shared/schema/history.ts";
import type { ScanGap } from "../../inventory/gaps.ts";
import type { DataModel, Evidence } from "../../inventory/types.ts";
import type { MigrationStep } from "../findings.ts";
import { hasUnknownName, reportComputedNames } from "./computed_names.ts";
import { isMigration, type PlainStep, seriesOf } from "./series.ts";
import { Tables } from "./tables.ts";

/** What the migrations of a tree leave. */
export interface Replayed {
  steps: PlainStep[];
  tables: DataModel[];
  /** The tables that a migration adds to, but that none was seen to create. */
  unseen: { name: string; at: Evidence }[];
  /** The past of each name of a table, in each project. */
  histories: (TableHistory & { project: string; isFromExcerpt: boolean })[];
}

/** Each database and SQL dialect of a project is replayed on its own, and the first to have a table gives it. */
export function replay(given: MigrationStep[], gap: (gap: ScanGap) => void): Replayed {
  const steps = given.flatMap((step) => expanded(step, gap));
  reportComputedNames(steps, gap);
  const models = new Map<string, DataModel>();
  const unseen: Replayed["unseen"] = [];
  const histories = new Map<string, Replayed["histories"][number]>();
  // What one dialect has dropped or renamed stays so, even where another's step to that end cannot be read.
  const known = new Set<string>();
  for (const { project, database, files } of seriesOf(steps)) {
    const idOf = (table: string) => `${project}\0${table.toLowerCase()}`;
    const isSettled = (table: string) => models.has(idOf(table)) || known.has(`${database}\0${idOf(table)}`);
    const { tables, history } = replayFiles(files);
    const isFromExcerpt = files.some(([step]) => step!.migration?.isExcerpt);
    for (const past of history.tables) {
      if (!isSettled(past.name)) histories.set(idOf(past.name), { ...past, project, isFromExcerpt });
    }
    for (const { name, columns, at, isSetAside } of tables.current.values()) {
      const model = { name, table: name, project, columns: [...columns.values()], relations: [], evidence: [at] };
      if (isSettled(name)) models.get(idOf(name))?.evidence.push(at);
      else if (!isSetAside) models.set(idOf(name), model);
    }
    for (const key of tables.everNamed) known.add(`${database}\0${idOf(key)}`);
    unseen.push(...tables.unseen.filter(({ name }) => !isSettled(name)));
  }
  return { steps, tables: [...models.values()], unseen, histories: [...histories.values()] };
}

function expanded(step: MigrationStep, gap: (gap: ScanGap) => void): PlainStep[] {
  const remedy = "Check the statement's syntax, or leave the file out with --exclude.";
  return plainSteps(step, (message, at) => gap({ kind: "syntax", message, remedy, ...at }))
    .map((plain) => ({ ...step, ...plain }));
}

function replayFiles(files: PlainStep[][]): { tables: Tables; history: History } {
  const [tables, history] = [new Tables(), new History()];
  for (const file of files) {
    for (const step of file) {
      const { change, at } = step;
      if (!isRemoval(change) || isMigration(step)) history.apply(change, at);
      if ("table" in change && change.action !== "restore" && !hasUnknownName(change)) tables.apply(change, at);
    }
    tables.catchUp();
  }
  return { tables, history };
}
