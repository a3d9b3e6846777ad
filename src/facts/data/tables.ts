import type { PlainChange } from "../../adapters/shared/schema/changes.ts";
import type { Column, Evidence } from "../../inventory/types.ts";

/** A change to what a table is known to hold. */
type TableChange = Exclude<PlainChange, { action: "restore" | "unread" | "follow-entities" }>;
type ColumnChange = Exclude<TableChange, { action: `${string}-table` }>;

interface Table {
  name: string;
  /** By their names in lower case. */
  columns: Map<string, Column>;
  at: Evidence;
  /** Whether a migration renamed it only to keep the rows, as in `users_old`. */
  isSetAside?: boolean;
  /** The tables that inherit from it, and so follow the changes to its columns. */
  heirs?: Set<Table>;
}

const SET_ASIDE = /^_(old|bak|backup|tmp|temp)[_\d]*$/i;

/** The tables of one database, as a series of migrations changes them. Keys are names in lower case. */
export class Tables {
  readonly current = new Map<string, Table>();
  /** Also those that were dropped or renamed later. */
  readonly everNamed = new Set<string>();
  /** Changes to tables that nothing has created yet. The names of files do not always give the true order. */
  readonly #early = new Map<string, { change: ColumnChange; at: Evidence }[]>();
  /** The keys that are new since the last catching up. */
  readonly #fresh: string[] = [];
  /** The keys with a schema, by the name after it. */
  readonly #qualified = new Map<string, Set<string>>();

  /** The tables that were given a column though nothing created them. */
  get unseen(): { name: string; at: Evidence }[] {
    return [...this.#early.values()].flatMap((steps) => {
      const first = steps.find(({ change }) => change.action === "add-column");
      return first ? { name: first.change.table, at: first.at } : [];
    });
  }

  apply(change: TableChange, at: Evidence): void {
    const key = change.table.toLowerCase();
    const table = this.#find(key);
    if (change.action === "create-table") {
      const earlier = this.current.get(key)?.columns.values() ?? [];
      this.#put({ name: change.table, columns: byName([...earlier, ...change.columns]), at });
    } else if (change.action === "drop-table" || change.action === "rename-table") {
      this.#early.delete(key);
      if (table) this.current.delete(table.name.toLowerCase());
      if (table && change.action === "rename-table") this.#rename(table, change.to);
    } else if (table) this.#changeColumns(table, change);
    else if (!this.everNamed.has(key)) {
      if (!this.#early.has(key)) this.#early.set(key, []);
      this.#early.get(key)!.push({ change, at });
    }
  }

  /** Applies the changes that came too early to the tables that are there by now. */
  catchUp(): void {
    for (const key of this.#fresh.splice(0)) {
      const table = this.current.get(key);
      if (!table) continue;
      for (const { change } of this.#early.get(key) ?? []) this.#changeColumns(table, change);
      this.#early.delete(key);
    }
  }

  /** A statement may leave out the schema that the connection has chosen. */
  #find(name: string): Table | undefined {
    const key = name.toLowerCase();
    const exact = this.current.get(key);
    if (exact || key.includes(".")) return exact;
    const qualified = [...this.#qualified.get(key) ?? []].flatMap((other) => this.current.get(other) ?? []);
    return qualified.length === 1 && !this.everNamed.has(key) ? qualified[0] : undefined;
  }

  #put(table: Table): void {
    const key = table.name.toLowerCase();
    this.current.set(key, table);
    this.everNamed.add(key);
    this.#fresh.push(key);
    const bare = key.slice(key.lastIndexOf(".") + 1);
    if (bare !== key) this.#qualified.set(bare, (this.#qualified.get(bare) ?? new Set<string>()).add(key));
  }

  /** A table stays in its schema, unless the new name has one. */
  #rename(table: Table, to: string): void {
    const schema = table.name.slice(0, table.name.lastIndexOf(".") + 1);
    const name = to.includes(".") || schema + to === table.name ? to : schema + to;
    const isSetAside = name.startsWith(table.name) && SET_ASIDE.test(name.slice(table.name.length));
    this.#put(Object.assign(table, { name, isSetAside }));
  }

  #changeColumns(table: Table, change: ColumnChange): void {
    if (change.action === "copy-columns") {
      const source = this.#find(change.from);
      table.columns = new Map([...table.columns, ...source?.columns ?? []]);
      if (source && change.inherits) (source.heirs ??= new Set()).add(table);
      if (change.inherits === false) source?.heirs?.delete(table);
      return;
    }
    const family = new Set([table]);
    for (const member of family) {
      member.heirs?.forEach((heir) => family.add(heir));
      this.#changeColumn(member, change);
    }
  }

  #changeColumn(table: Table, change: Exclude<ColumnChange, { action: "copy-columns" }>): void {
    const key = ("column" in change ? change.column.name : change.name).toLowerCase();
    const existing = table.columns.get(key);
    if (change.action === "add-column") table.columns.set(key, change.column);
    else if (change.action === "drop-column") table.columns.delete(key);
    else if (existing && change.action === "change-column") {
      const given = Object.entries(change.column).filter(([, value]) => value !== undefined);
      table.columns.set(key, { ...existing, ...Object.fromEntries(given) });
    } else if (existing && change.action === "rename-column") {
      table.columns = byName(
        [...table.columns.values()].map((it) => it === existing ? { ...it, name: change.to } : it),
      );
    }
  }
}

function byName(columns: Column[]): Map<string, Column> {
  return new Map(columns.map((column) => [column.name.toLowerCase(), column]));
}
