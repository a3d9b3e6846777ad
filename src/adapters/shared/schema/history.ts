// What a series of migrations did to each name of a table, also where nothing was seen to create it.
import { UNKNOWN_NAME } from "../../../code/adapter/facts.ts";
import type { Column, Evidence } from "../../../inventory/types.ts";
import type { PlainChange } from "./changes.ts";

/** Each step with a computed name costs a look at every table. */
const MAX_DOUBTS = 500;

/** The step that took a name away: a drop, or with `to` a renaming. */
export interface Removal {
  name: string;
  to?: string;
  at: Evidence;
}

/** The past of one name of a table. Columns are kept by their names in lower case. */
export interface TableHistory {
  name: string;
  /** Present while no table has the name. */
  removal?: Removal;
  /** The columns that it was seen to get, and still has. */
  columns: Map<string, Column>;
  removedColumns: Map<string, Removal>;
  /** Whether a step changed a column whose name is not known. */
  isPartial?: boolean;
}

/** One name for the ways in which ORMs and databases spell it: without schema, case and underscores. */
export function looseName(name: string): string {
  return name.slice(name.lastIndexOf(".") + 1).toLowerCase().replaceAll("_", "");
}

/** The name that a column has after its renamings. Undefined where it was dropped in the end. */
export function lastNameOf({ to }: Removal, { removedColumns }: TableHistory): string | undefined {
  for (let hops = 0; to && removedColumns.has(to.toLowerCase()) && hops < removedColumns.size; hops++) {
    to = removedColumns.get(to.toLowerCase())!.to;
  }
  return to === UNKNOWN_NAME ? undefined : to;
}

/** Follows the changes of one database, in their order. */
export class History {
  readonly #tables = new Map<string, TableHistory>();
  #doubts = 0;

  get tables(): TableHistory[] {
    return [...this.#tables.values()];
  }

  of(table: string): TableHistory | undefined {
    return this.#tables.get(looseName(table));
  }

  apply(change: PlainChange, at: Evidence): void {
    if (!("table" in change)) return;
    if (change.table === UNKNOWN_NAME) return this.#doubtRemovals(change);
    const table = this.#open(change.table);
    switch (change.action) {
      case "create-table":
        table.removal = undefined;
        return addColumns(table, change.columns);
      case "add-column":
        return addColumns(table, [change.column]);
      case "copy-columns":
        return addColumns(table, [...this.of(change.from)?.columns.values() ?? []]);
      case "restore":
        return restore(table, change.name);
      case "drop-table":
        return removeTable(table, { name: change.table, at });
      case "rename-table":
        return this.#renameTable(table, { name: change.table, to: change.to, at });
      case "drop-column":
        return removeColumn(table, { name: change.name, at });
      case "rename-column":
        return renameColumn(table, { name: change.name, to: change.to, at });
    }
  }

  #open(name: string): TableHistory {
    const table = this.of(name) ?? { name, columns: new Map(), removedColumns: new Map() };
    this.#tables.set(looseName(name), table);
    return table;
  }

  /** What is made under a computed name may be what was removed. */
  #doubtRemovals(change: PlainChange): void {
    if (++this.#doubts > MAX_DOUBTS) return;
    for (const table of this.#tables.values()) {
      if (change.action === "create-table" && table.removal) restore(table, undefined);
      if (change.action === "add-column") table.removedColumns.delete(change.column.name.toLowerCase());
    }
  }

  #renameTable(table: TableHistory, renaming: Required<Removal>): void {
    if (table.removal || looseName(renaming.to) === looseName(table.name)) return;
    const target = this.#open(renaming.to);
    // Where a rebuilt table takes the place of one that was never seen whole, nothing says what it lacks.
    if (table.columns.size === 0) target.removedColumns.clear();
    for (const [key, removal] of table.removedColumns) target.removedColumns.set(key, removal);
    target.removal = undefined;
    target.isPartial = table.isPartial;
    addColumns(target, [...table.columns.values()]);
    removeTable(table, renaming);
  }
}

function addColumns(table: TableHistory, columns: Column[]): void {
  for (const column of columns) {
    if (column.name === UNKNOWN_NAME) {
      table.isPartial = true;
      table.removedColumns.clear();
    } else {
      table.columns.set(column.name.toLowerCase(), column);
      table.removedColumns.delete(column.name.toLowerCase());
    }
  }
}

function restore(table: TableHistory, column: string | undefined): void {
  if (column !== undefined) return void table.removedColumns.delete(column.toLowerCase());
  table.removal = undefined;
  table.removedColumns.clear();
}

/** Its columns go with it, and a table that takes its name has only those that it is given. */
function removeTable(table: TableHistory, removal: Removal): void {
  for (const { name } of table.columns.values()) removeColumn(table, { name, at: removal.at });
  table.removal ??= removal;
}

function removeColumn(table: TableHistory, removal: Removal): void {
  if (removal.name === UNKNOWN_NAME) table.isPartial = true;
  else table.removedColumns.set(removal.name.toLowerCase(), removal);
  table.columns.delete(removal.name.toLowerCase());
}

function renameColumn(table: TableHistory, renaming: Required<Removal>): void {
  const column = table.columns.get(renaming.name.toLowerCase());
  removeColumn(table, renaming);
  if (column || renaming.to === UNKNOWN_NAME) addColumns(table, [{ ...column, name: renaming.to }]);
  else restore(table, renaming.to);
}
