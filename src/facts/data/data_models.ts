// An entity, its table in the migrations and its copies in other dialects are one model.
import { looseName } from "../../adapters/shared/schema/history.ts";
import { folderOf } from "../../folder/paths.ts";
import { isCode } from "../../folder/tree/roles.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { compareText } from "../../inventory/order.ts";
import type { ScanGap } from "../../inventory/gaps.ts";
import type { DataModel } from "../../inventory/types.ts";
import type { Configuration } from "../../projects/configuration/configuration.ts";
import type { ProjectMap } from "../../projects/project_map.ts";
import type { Findings, MigrationStep } from "../findings.ts";
import { authorityOf } from "./authority.ts";
import { dieselModels } from "./diesel.ts";
import { someOf } from "./disagreements.ts";
import { type Entity, filled, join } from "./join.ts";
import { liquibaseSteps } from "./liquibase.ts";
import { prismaModels } from "./prisma.ts";
import { replay } from "./replay.ts";
import { sqlFiles, sqlInCode } from "./sql_files.ts";

/** What migration tools and ORMs keep for themselves. */
const BOOKKEEPING =
  /^(_|(schema_migrations|ar_internal_metadata|flyway_\w+|databasechangelog\w*|goose_db_version|alembic_version|knex_migrations\w*|sequelizemeta|gorp_migrations|seaql_migrations)$)/i;

/** The data models of a tree: what the ORMs map, joined with what the migrations create. */
export function readDataModels(
  tree: Tree,
  map: ProjectMap,
  configuration: Configuration,
  findings: Findings,
): DataModel[] {
  const entities: Entity[] = [...findings.entities, ...prismaModels(tree, map), ...dieselModels(tree, map)];
  // Of several declarations of one model, the first speaks for all, and the fullest is the least likely to be stale.
  entities.sort((a, b) => b.columns.length - a.columns.length);
  const gap = (gap: ScanGap) => tree.gap(gap);
  const { steps, tables, unseen, histories } = replay(migrationSteps(tree, map, entities, findings.migrations), gap);
  const isOwn = ({ name }: { name: string }) => !BOOKKEEPING.test(name);
  const schema = { tables: tables.filter(isOwn), histories: histories.filter(isOwn) };
  const models = withRelations(join(entities, schema, authorityOf(steps, tree, map, configuration), gap));
  const listed = new Set(models.map(({ table, name }) => looseName(table ?? name)));
  for (const { name, at } of unseen) {
    if (listed.has(looseName(name)) || BOOKKEEPING.test(name) || !/^[\p{L}\w.]+$/u.test(name)) continue;
    const message = `Nothing was seen to create the table ${name}, so it is not listed`;
    const remedy = "Add the migration or the schema that creates it to the scanned folder.";
    gap({ kind: "unresolved", message, remedy, ...at });
  }
  reportEmptyModels(models, tree);
  return models;
}

/** A class that leaves its columns to the migrations has none where they do not create its table. */
function reportEmptyModels(models: DataModel[], tree: Tree): void {
  for (const [, empty] of groupBy(models.filter(({ columns }) => columns.length === 0), ({ project }) => project)) {
    const names = [...new Set(empty.map(({ table, name }) => table ?? name))].sort(compareText);
    const message = `No columns were found for ${someOf(names)}`;
    const remedy = "Add the migrations or the schema that create them to the scanned folder.";
    const first = empty.find(({ table, name }) => (table ?? name) === names[0])!;
    tree.gap({ kind: "unresolved", message, remedy, ...first.evidence[0] });
  }
}

/** The steps that adapters found in code, those of SQL files and changelogs, and those in the strings of code. */
function migrationSteps(tree: Tree, map: ProjectMap, entities: Entity[], coded: MigrationStep[]): MigrationStep[] {
  const scripts = sqlFiles(tree, map);
  const steps = [...coded, ...scripts, ...liquibaseSteps(tree, map)];
  const mapped = new Set(entities.map(({ project }) => project));
  const migrated = new Set(steps.filter(({ change }) => "table" in change || "text" in change).map((it) => it.project));
  const scriptFolders = new Set(scripts.map(({ at }) => folderOf(at.file)));
  const alreadyRun = new Set(coded.map(({ at }) => at.file));
  const toolFolders = new Set(coded.flatMap(({ migration }) => migration ? folderOf(migration.file) : []));
  // Where an ORM or other steps give the schema, SQL in strings counts only as a step of the migrations.
  const mayHoldSteps = (path: string) => {
    if (toolFolders.has(folderOf(path))) return false;
    const project = map.projectOf(path);
    if (!mapped.has(project) && !migrated.has(project)) return true;
    const isUnreadMigration = /migrat/i.test(path) && !alreadyRun.has(path);
    return isUnreadMigration && (!mapped.has(project) || scriptFolders.has(folderOf(path)));
  };
  const code = tree.files.filter((file) => isCode(file) && file.language !== "SQL" && mayHoldSteps(file.path));
  return [...steps, ...sqlInCode(tree, map, code.map(({ path }) => path))];
}

/** Names each foreign key's target as its model, and gives a model without declared relations those of its keys. */
function withRelations(models: DataModel[]): DataModel[] {
  const names = new Map(
    models.flatMap(({ project, name, table }) => table ? [[`${project}\0${looseName(table)}`, name]] : []),
  );
  return models.map(({ name, table, project, description, evidence, ...model }) => {
    const modelOf = (target: string) => names.get(`${project}\0${looseName(target)}`) ?? target;
    const columns = [...new Map(model.columns.map((column) => [column.name, column])).values()]
      .map((it) => ({ ...filled(it, undefined), references: it.references && modelOf(it.references) }));
    const implied = columns.flatMap(({ name, references, unique }) =>
      references ? { name, kind: unique ? "one-to-one" as const : "many-to-one" as const, target: references } : []
    );
    const declared = model.relations.map((it) => ({ ...it, target: modelOf(it.target) }));
    const relations = declared.length > 0 ? declared : implied;
    return { name, table, project, description, columns, relations, evidence };
  });
}
