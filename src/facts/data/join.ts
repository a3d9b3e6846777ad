// Joins each entity with its table. The database is what the migrations make it, so where they are known they decide.
import { lastNameOf, looseName, type Removal } from "../../adapters/shared/schema/history.ts";
import { UNKNOWN_NAME } from "../../code/adapter/facts.ts";
import { groupBy } from "../../inventory/group_by.ts";
import type { ScanGap } from "../../inventory/gaps.ts";
import type { Column, DataModel } from "../../inventory/types.ts";
import type { Findings } from "../findings.ts";
import type { Authority } from "./authority.ts";
import { neverMigrated, perhapsRemoved, removedColumn, removedTable, type Stray } from "./disagreements.ts";
import type { Replayed } from "./replay.ts";

export type Entity = Findings["entities"][number];
type Schema = Pick<Replayed, "tables" | "histories">;
type Past = Schema["histories"][number];

const LONGEST_NAME = 63;

/** An entity with what the migrations say of its table. */
interface Match {
  entity: Entity;
  table?: DataModel;
  past?: Past;
}

/** The entities, and the tables that none of them maps. */
export function join(
  entities: Entity[],
  schema: Schema,
  authorityOf: (project: string) => Authority,
  gap: (gap: ScanGap) => void,
): DataModel[] {
  const { matches, claimed } = matchAll(entities, schema);
  const judge = new Judge(matches, schema, authorityOf, gap);
  const joined = matches.flatMap((match) => judge.modelOf(match) ?? []);
  judge.reportStrays();
  return [...joined, ...schema.tables.filter((table) => !claimed.has(table))];
}

function keyOf({ table, name }: Entity): string {
  return looseName(table ?? name);
}

function matchAll(entities: Entity[], { tables, histories }: Schema): { matches: Match[]; claimed: Set<DataModel> } {
  const tablesByName = groupBy(tables, ({ name }) => looseName(name));
  const pastsByName = groupBy(histories, ({ name }) => looseName(name));
  const mapped = new Set(entities.map(({ project }) => project));
  const migrated = new Set(tables.map(({ project }) => project));
  const declared = new Set(entities.map((entity) => `${entity.project}\0${keyOf(entity)}`));
  const claimed = new Set<DataModel>();
  const matches = entities.map((entity): Match => {
    const key = keyOf(entity);
    const isHome = ({ project }: { project: string }) => project === entity.project;
    // Migrations may stand in a project without entities, or in one module on behalf of those that have none.
    const serves = ({ project }: { project: string }) =>
      project === entity.project || !mapped.has(project) ||
      (!migrated.has(entity.project) && !declared.has(`${project}\0${key}`));
    const named = tablesByName.get(key) ?? [];
    const own = named.filter(serves);
    // An entity that has no columns of its own needs the table, wherever the only one of that name stands.
    if (entity.columnsInMigrations && own.length === 0 && named.length === 1) own.push(named[0]!);
    for (const it of own) claimed.add(it);
    const isSpelledAlike = ({ name }: DataModel) => name.toLowerCase() === entity.table?.toLowerCase();
    const table = own.filter(isHome).find(isSpelledAlike) ?? own.find(isHome) ?? own[0];
    const pasts = pastsByName.get(key)?.filter(serves) ?? [];
    const past = table ? pasts.find(({ project }) => project === table.project) : pasts.find(isHome) ?? pasts[0];
    return { entity, table, past: past && (isHome(past) || resembles(entity, past)) ? past : undefined };
  });
  return { matches, claimed };
}

/** Another project's table may only share the name. */
function resembles(entity: Entity, past: Past): boolean {
  const everHad = new Set([...past.columns.keys(), ...past.removedColumns.keys()].map(looseName));
  const shared = entity.columns.filter(({ name }) => everHad.has(looseName(name)));
  return past.isFromExcerpt || shared.length * 2 > entity.columns.length;
}

/** Decides what is listed of each entity, and reports the disagreements. */
class Judge {
  /** The entities of each table, the fullest first. */
  readonly #sharing: Map<string, Match[]>;
  readonly #tableNames: Set<string>;
  readonly #unmigrated: (Stray & { project: string })[] = [];
  readonly #doubted: (Stray & { unreadFile: string })[] = [];

  constructor(
    matches: Match[],
    { tables }: Schema,
    private readonly authorityOf: (project: string) => Authority,
    private readonly gap: (gap: ScanGap) => void,
  ) {
    this.#sharing = groupBy(matches, ({ entity }) => `${entity.project}\0${keyOf(entity)}`);
    this.#tableNames = new Set([
      ...tables.map(({ name }) => looseName(name)),
      ...matches.map((it) => keyOf(it.entity)),
    ]);
  }

  /** Undefined for an entity whose table is gone. */
  modelOf(match: Match): DataModel | undefined {
    const { entity: { columnsInMigrations, ...entity }, table, past } = match;
    const removal = table || this.authorityOf(entity.project).makesTables ? undefined : removalOf(entity, past);
    if (removal) return this.#afterRemoval(entity, removal);
    // A project may have its own rules for deriving a table's name.
    const name = !table || entity.table?.toLowerCase() === table.name.toLowerCase() ? entity.table : table.name;
    const model = { ...entity, table: name, evidence: [...entity.evidence, ...table?.evidence ?? []] };
    if (columnsInMigrations) return { ...model, columns: table?.columns ?? entity.columns };
    const kept = this.#keptColumns(model, match);
    return { ...model, columns: [...kept, ...this.#unmappedColumns(model, kept, match)] };
  }

  reportStrays(): void {
    for (const strays of groupBy(this.#unmigrated, (it) => it.project).values()) this.gap(neverMigrated(strays));
    for (const [file, strays] of groupBy(this.#doubted, (it) => it.unreadFile)) this.gap(perhapsRemoved(strays, file));
  }

  /** Where nothing else says what a renamed table holds, its entity does. */
  #afterRemoval(entity: DataModel, removal: Removal): DataModel | undefined {
    this.gap(removedTable(entity, removal));
    const { to, at } = removal;
    const isOnlyWitness = to && to !== UNKNOWN_NAME && !this.#tableNames.has(looseName(to)) &&
      entity.columns.length > 0;
    return isOnlyWitness ? { ...entity, name: to, table: to, evidence: [at, ...entity.evidence] } : undefined;
  }

  /** The entity's columns, without those that a migration dropped, and under the names that one gave them. */
  #keptColumns(model: DataModel, { table, past }: Match): Column[] {
    const stored = byLooseName(table?.columns ?? [...past?.columns.values() ?? []]);
    const removed = byLooseName([...past?.removedColumns.values() ?? []]);
    const { makesColumns } = this.authorityOf(model.project);
    const isWhole = table && past && !past.isPartial && this.authorityOf(past.project).isWhole;
    const mapped = byLooseName(model.columns);
    return model.columns.map((column) => asShortened(column, table)).flatMap((column) => {
      const [twin, alike] = [stored.get(looseName(column.name)), removed.get(looseName(column.name))];
      // `_name` is another column than `name`, and often stands beside it.
      const removal = alike?.name.startsWith("_") === column.name.startsWith("_") ? alike : undefined;
      const newName = removal && lastNameOf(removal, past!);
      const isRespelled = newName !== undefined && looseName(newName) === looseName(column.name);
      if (isRespelled && removal!.name === column.name) return filled({ ...column, name: newName }, twin);
      if (twin || isRespelled || makesColumns) return filled(column, twin);
      if (!removal) {
        const stray = { name: `${model.table}.${column.name}`, project: model.project, at: model.evidence[0]! };
        if (isWhole) this.#unmigrated.push(stray);
        return column;
      }
      this.gap(removedColumn(model, removal));
      if (!newName || mapped.has(looseName(newName))) return [];
      return filled({ ...column, name: newName }, stored.get(looseName(newName)));
    });
  }

  /** The table's columns that no entity maps. They go to the fullest of its entities. */
  #unmappedColumns(model: DataModel, kept: Column[], match: Match): Column[] {
    const { entity, table, past } = match;
    const sharing = this.#sharing.get(`${entity.project}\0${keyOf(entity)}`)!;
    if (!past || past.removal || sharing[0] !== match) return [];
    const mapped = byLooseName([...kept, ...sharing.flatMap((it) => it.entity.columns)]);
    const stored = table?.columns ?? [...past.columns.values()];
    const unmapped = stored.filter(({ name }) => !mapped.has(looseName(name)));
    const { unreadFile } = this.authorityOf(past.project);
    if (!unreadFile) return unmapped;
    for (const { name } of unmapped) {
      this.#doubted.push({ name: `${model.table}.${name}`, at: model.evidence[0]!, unreadFile });
    }
    return [];
  }
}

/** A table in another schema is another table, unless the entity does not say where its own is. */
function removalOf({ table }: DataModel, past: Past | undefined): Removal | undefined {
  const [own, removed] = [table ?? "", past?.removal?.name ?? ""].map((it) => it.toLowerCase().split(".").at(-2));
  return own && removed && own !== removed ? undefined : past?.removal;
}

/** PostgreSQL cuts a long name, and EF Core then ends it with a tilde. */
function asShortened(column: Column, table: DataModel | undefined): Column {
  if (column.name.length <= LONGEST_NAME) return column;
  const start = column.name.slice(0, LONGEST_NAME - 1).toLowerCase();
  const stored = table?.columns.find(({ name }) =>
    name.length === LONGEST_NAME && name.toLowerCase().startsWith(start)
  );
  return stored ? { ...column, name: stored.name } : column;
}

function byLooseName<T extends { name: string }>(items: T[]): Map<string, T> {
  return new Map(items.map((item) => [looseName(item.name), item]));
}

/** What the entity leaves open, the table says. */
export function filled(column: Column, stored: Column | undefined): Column {
  const {
    name,
    type = stored?.type,
    primaryKey = stored?.primaryKey,
    unique = stored?.unique,
    nullable = stored?.nullable,
    references = stored?.references,
  } = column;
  return { name, type, primaryKey, unique, nullable, references };
}
