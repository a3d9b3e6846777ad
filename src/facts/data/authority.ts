// How far a project's migrations can be trusted against its entities.
import { UNKNOWN_NAME } from "../../code/adapter/facts.ts";
import { folderOf } from "../../folder/paths.ts";
import { isCode } from "../../folder/tree/roles.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { memoized } from "../../inventory/memoized.ts";
import type { Configuration } from "../../projects/configuration/configuration.ts";
import type { ProjectMap } from "../../projects/project_map.ts";
import type { PlainStep } from "./series.ts";

/** Who shapes a project's database. */
export interface Authority {
  /** The ORM makes each table that an entity lacks, so a dropped one comes back. */
  makesTables: boolean;
  /** The same for columns. */
  makesColumns: boolean;
  /** A migration in code that no adapter reads, and that may have removed anything. */
  unreadFile?: string;
  /** Whether each step that adds to a table was read. */
  isWhole: boolean;
}

const NUMBERED_MIGRATION = /(^|\/)migrations?\/([^/]{1,80}\/){0,2}(v|m|version|migration)?_?\d[^/]*$/i;
/** The settings by which Hibernate generates the schema, under Spring, Quarkus and Micronaut. */
const GENERATION_KEYS = [
  "spring.jpa.hibernate.ddl-auto",
  "spring.jpa.properties.hibernate.hbm2ddl.auto",
  "spring.jpa.generate-ddl",
  "quarkus.hibernate-orm.database.generation",
  "quarkus.hibernate-orm.schema-management.strategy",
  "jpa.default.properties.hibernate.hbm2ddl.auto",
];
const GENERATES = /^(update|create|create-drop|create-only|drop-and-create|true)$/;

/** Gives the authority of a project, by its path. */
export function authorityOf(
  steps: PlainStep[],
  tree: Tree,
  map: ProjectMap,
  configuration: Configuration,
): (project: string) => Authority {
  const byProject = groupBy(steps, ({ project }) => project);
  const unread = groupBy(unreadMigrations(steps, tree), map.projectOf);
  return memoized((project): Authority => {
    const own = byProject.get(project) ?? [];
    const following = own.flatMap(({ change }) => change.action === "follow-entities" ? change : []);
    const isGenerated = GENERATION_KEYS.some((key) => GENERATES.test(configuration.setting(project, key)?.value ?? ""));
    const unreadFile = unread.get(project)?.[0];
    return {
      makesTables: isGenerated || following.length > 0,
      makesColumns: isGenerated || following.some(({ addsColumns }) => addsColumns),
      unreadFile,
      isWhole: !unreadFile && !own.some(mayHideAdditions),
    };
  });
}

function mayHideAdditions({ change, migration }: PlainStep): boolean {
  if (migration?.isExcerpt || change.action === "unread") return true;
  return change.action === "add-column" && change.table === UNKNOWN_NAME;
}

/** The numbered migrations in code of whose folder no step is known. One that only makes an index gives none. */
function unreadMigrations(steps: PlainStep[], tree: Tree): string[] {
  const read = new Set(steps.map(({ at, migration }) => migration?.file ?? at.file));
  const inCode = tree.files.filter((file) => isCode(file) && file.language !== "SQL").map(({ path }) => path);
  const readFolders = new Set(inCode.filter((path) => read.has(path)).map(folderOf));
  return inCode.filter((path) => NUMBERED_MIGRATION.test(path.slice(-300)) && !readFolders.has(folderOf(path)));
}
