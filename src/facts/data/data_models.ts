// An entity, its table in the migrations and its copies in other dialects are one model.
import { folderOf } from "../../folder/paths.ts";
import { isCode } from "../../folder/tree/roles.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { compareText } from "../../inventory/order.ts";
import type { Column, DataModel } from "../../inventory/types.ts";
import type { ProjectMap } from "../../projects/project_map.ts";
import type { Findings, MigrationStep } from "../findings.ts";
import { dieselModels } from "./diesel.ts";
import { liquibaseSteps } from "./liquibase.ts";
import { prismaModels } from "./prisma.ts";
import { replay, type Replayed } from "./replay.ts";
import { sqlFiles, sqlInCode } from "./sql_files.ts";

type Entity = Findings["entities"][number];

const MAX_NAMED_TABLES = 5;
/** What migration tools and ORMs keep for themselves. */
const BOOKKEEPING =
  /^(_|(schema_migrations|ar_internal_metadata|flyway_\w+|databasechangelog\w*|goose_db_version|alembic_version|knex_migrations\w*|sequelizemeta|gorp_migrations|seaql_migrations)$)/i;

/** The data models of a tree: what the ORMs map, joined with what the migrations create. */
export function readDataModels(tree: Tree, map: ProjectMap, findings: Findings): DataModel[] {
  const entities: Entity[] = [...findings.entities, ...prismaModels(tree, map), ...dieselModels(tree, map)];
  // Of several declarations of one model, the first speaks for all, and the fullest is the least likely to be stale.
  entities.sort((a, b) => b.columns.length - a.columns.length);
  const steps = migrationSteps(tree, map, entities, findings.migrations);
  const { tables, unseen, hasHad } = replay(steps, (gap) => tree.gap(gap));
  const joined = join(entities, tables.filter(({ name }) => !BOOKKEEPING.test(name)));
  const models = withRelations(withoutRetired(joined, hasHad, tree));
  const listed = new Set(models.map(({ table, name }) => keyOf(table ?? name)));
  for (const { name, at } of unseen) {
    if (listed.has(keyOf(name)) || BOOKKEEPING.test(name) || !/^[\p{L}\w.]+$/u.test(name)) continue;
    tree.gap({
      kind: "unresolved",
      message: `Nothing was seen to create the table ${name}, so it is not listed`,
      ...at,
    });
  }
  reportEmptyModels(models, tree);
  return models;
}

/** A class may outlive the table that gave it its columns. */
function withoutRetired(models: DataModel[], hasHad: Replayed["hasHad"], tree: Tree): DataModel[] {
  return models.filter(({ name, table, project, columns, evidence }) => {
    const isRetired = table && table !== name && columns.length === 0 && evidence.length === 1 &&
      !BOOKKEEPING.test(table) && hasHad(project, table);
    const message = `The migrations remove the table ${table}, so ${name} is not listed`;
    if (isRetired) tree.gap({ kind: "unresolved", message, ...evidence[0] });
    return !isRetired;
  });
}

/** A class that leaves its columns to the migrations has none where they do not create its table. */
function reportEmptyModels(models: DataModel[], tree: Tree): void {
  for (const [, empty] of groupBy(models.filter(({ columns }) => columns.length === 0), ({ project }) => project)) {
    const names = [...new Set(empty.map(({ table, name }) => table ?? name))].sort(compareText);
    const more = names.length > MAX_NAMED_TABLES ? ` and ${names.length - MAX_NAMED_TABLES} more` : "";
    const message = `No columns were found for ${names.slice(0, MAX_NAMED_TABLES).join(", ")}${more}`;
    const first = empty.find(({ table, name }) => (table ?? name) === names[0])!;
    tree.gap({ kind: "unresolved", message, ...first.evidence[0] });
  }
}

/** The steps that models found in code, those of SQL files and changelogs, and those in the strings of code. */
function migrationSteps(tree: Tree, map: ProjectMap, entities: Entity[], coded: MigrationStep[]): MigrationStep[] {
  const scripts = sqlFiles(tree, map);
  const steps = [...coded, ...scripts, ...liquibaseSteps(tree, map)];
  const mapped = new Set(entities.map(({ project }) => project));
  const migrated = new Set(steps.map(({ project }) => project));
  const scriptFolders = new Set(scripts.map(({ at }) => folderOf(at.file)));
  const alreadyRun = new Set(coded.map(({ at }) => at.file));
  // Where an ORM or other steps give the schema, SQL in strings counts only as a step of the migrations.
  const mayHoldSteps = (path: string) => {
    const project = map.projectOf(path);
    if (!mapped.has(project) && !migrated.has(project)) return true;
    return /migrat/i.test(path) && !alreadyRun.has(path) && (!mapped.has(project) || scriptFolders.has(folderOf(path)));
  };
  const code = tree.files.filter((file) => isCode(file) && file.language !== "SQL" && mayHoldSteps(file.path));
  return [...steps, ...sqlInCode(tree, map, code.map(({ path }) => path))];
}

function keyOf(name: string): string {
  return name.split(".").at(-1)!.toLowerCase().replaceAll("_", "");
}

function join(entities: Entity[], tables: DataModel[]): DataModel[] {
  const byName = groupBy(tables, ({ name }) => keyOf(name));
  const mapped = new Set(entities.map(({ project }) => project));
  const migrated = new Set(tables.map(({ project }) => project));
  const declared = new Set(entities.map(({ project, table, name }) => `${project}\0${keyOf(table ?? name)}`));
  const claimed = new Set<DataModel>();
  const joined = entities.map(({ columnsInMigrations, ...entity }) => {
    const key = keyOf(entity.table ?? entity.name);
    // Migrations may stand in a project without entities, or in one module on behalf of those that have none.
    const named = byName.get(key) ?? [];
    const own = named.filter(({ project }) =>
      project === entity.project || !mapped.has(project) ||
      (!migrated.has(entity.project) && !declared.has(`${project}\0${key}`))
    );
    // An entity that has no columns of its own needs the table, wherever the only one of that name stands.
    if (columnsInMigrations && own.length === 0 && named.length === 1) own.push(named[0]!);
    const table = own.find(({ project }) => project === entity.project) ?? own[0];
    for (const it of own) claimed.add(it);
    if (!table) return entity;
    const stored = new Map(table.columns.map((column) => [keyOf(column.name), column]));
    const columns = columnsInMigrations
      ? table.columns
      : entity.columns.map((column) => filled(column, stored.get(keyOf(column.name))));
    // A project may have its own rules for deriving a table's name.
    const name = entity.table?.toLowerCase() === table.name.toLowerCase() ? entity.table : table.name;
    return { ...entity, table: name, columns, evidence: [...entity.evidence, ...table.evidence] };
  });
  return [...joined, ...tables.filter((table) => !claimed.has(table))];
}

/** What the entity leaves open, the table says. */
function filled(column: Column, stored: Column | undefined): Column {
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

/** Names each foreign key's target as its model, and gives a model without declared relations those of its keys. */
function withRelations(models: DataModel[]): DataModel[] {
  const names = new Map(
    models.flatMap(({ project, name, table }) => table ? [[`${project}\0${keyOf(table)}`, name]] : []),
  );
  return models.map(({ name, table, project, description, evidence, ...model }) => {
    const columns = [...new Map(model.columns.map((column) => [column.name, column])).values()]
      .map((it) => ({
        ...filled(it, undefined),
        references: it.references && (names.get(`${project}\0${keyOf(it.references)}`) ?? it.references),
      }));
    const implied = columns.flatMap(({ name, references, unique }) =>
      references ? { name, kind: unique ? "one-to-one" as const : "many-to-one" as const, target: references } : []
    );
    const declared = model.relations.map((it) => ({
      ...it,
      target: names.get(`${project}\0${keyOf(it.target)}`) ?? it.target,
    }));
    return {
      name,
      table,
      project,
      description,
      columns,
      relations: declared.length > 0 ? declared : implied,
      evidence,
    };
  });
}
