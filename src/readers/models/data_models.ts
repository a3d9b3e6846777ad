// An entity, its table in the migrations and its copies in other dialects are one model.
import type { Findings } from "../../facts/findings.ts";
import { folderOf } from "../../fs/paths.ts";
import { groupBy } from "../../inventory/group_by.ts";
import type { Column, DataModel } from "../../inventory/types.ts";
import type { ProjectMap } from "../../projects/project_map.ts";
import { isCode } from "../../tree/roles.ts";
import type { Tree } from "../../tree/tree.ts";
import { dieselModels } from "./diesel.ts";
import { liquibaseSteps } from "./liquibase.ts";
import { prismaModels } from "./prisma.ts";
import { replay } from "./replay.ts";
import { sqlFiles, sqlInCode } from "./sql_files.ts";

type Entity = Findings["entities"][number];

/** What migration tools and ORMs keep for themselves. */
const BOOKKEEPING =
  /^(_|(schema_migrations|ar_internal_metadata|flyway_\w+|databasechangelog\w*|goose_db_version|alembic_version)$)/i;

/** The data models of a tree: what the ORMs map, joined with what the migrations create. */
export function readDataModels(tree: Tree, map: ProjectMap, findings: Findings): DataModel[] {
  const entities: Entity[] = [...findings.entities, ...prismaModels(tree, map), ...dieselModels(tree, map)];
  const scripts = sqlFiles(tree, map);
  const scripted = new Set(scripts.map(({ at }) => folderOf(at.file)).filter((folder) => /migrat/i.test(folder)));
  const steps = [...findings.migrations, ...scripts, ...liquibaseSteps(tree, map)];
  const described = new Set([...entities, ...steps].map(({ project }) => project));
  const mapped = new Set([...entities, ...findings.migrations].map(({ project }) => project));
  const code = groupBy(
    tree.files.filter((file) => isCode(file) && file.language !== "SQL"),
    ({ path }) => map.projectOf(path),
  );
  for (const [project, files] of code) {
    // Where an ORM or SQL files give the schema, SQL in strings counts only as a step of the migrations.
    const isStep = (path: string) => mapped.has(project) ? scripted.has(folderOf(path)) : /migrat/i.test(path);
    const paths = files.map(({ path }) => path).filter((path) => !described.has(project) || isStep(path));
    steps.push(...sqlInCode(tree, paths, project));
  }
  const tables = replay(steps, (gap) => tree.gap(gap)).filter(({ name }) => !BOOKKEEPING.test(name));
  return withRelations(join(entities, tables));
}

function keyOf(name: string): string {
  return name.split(".").at(-1)!.toLowerCase().replaceAll("_", "");
}

function join(entities: Entity[], tables: DataModel[]): DataModel[] {
  const byName = groupBy(tables, ({ name }) => keyOf(name));
  const mapping = new Set(entities.map(({ project }) => project));
  const claimed = new Set<DataModel>();
  const joined = entities.map(({ columnsInMigrations, ...entity }) => {
    // Migrations may stand in a project of their own, which then has no entities.
    const own = (byName.get(keyOf(entity.table ?? entity.name)) ?? []).filter(({ project }) =>
      project === entity.project || !mapping.has(project)
    );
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
