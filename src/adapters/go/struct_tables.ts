// What Go's ORMs share: they map the exported fields of structs, steered by a tag.
import { type Api, type Context, type Program, type Rule, rule } from "../../code/adapter/adapter.ts";
import type { Declaration, Names } from "../../code/adapter/views.ts";
import { followEntities } from "../shared/migrations.ts";

const MAX_DEPTH = 5;
/** With more tagged files than this for each migrated struct, most tables are made by other means. */
const MAX_FILES_A_TABLE = 3;

/** A struct that was handed to a library's migration. */
const migrated: Api<Declaration> = { create: () => undefined!, methods: {} };

/** A rule for calls that make the tables of the structs that they are given. */
export function migrating(names: string): Rule {
  return rule(/./, names, (call, cx) => {
    followEntities(true, call, cx);
    for (const { declaration } of call.positional.flatMap(({ items }) => items)) {
      if (declaration) cx.handle(migrated, declaration);
    }
  });
}

export function isMigrated(type: Declaration, cx: Context): boolean {
  return cx.statesOf(migrated).includes(type);
}

/** `depth` counts the structs that embed this one. An embedded struct need not be exported for its fields to be. */
export function mappedFields(type: Declaration, depth: number): Declaration[] {
  return depth < MAX_DEPTH ? type.ownFields.filter((field) => /^[A-Z]/.test(field.name) || field.has("embedded")) : [];
}

export function tableName(type: Declaration): string | undefined {
  return type.member("TableName")?.value.invoke().word;
}

/** The structs that are migrated. Where a project migrates by other means, those that are tagged and embedded in no other. */
export function tablesOf(
  program: Program,
  tagged: Names,
  isTable: (type: Declaration) => boolean,
  cx: Context,
): Declaration[] {
  const registered = cx.statesOf(migrated).filter(({ site }) =>
    program.projects.includes(cx.projectOf(site.file)) && !/migrat/.test(site.file)
  );
  const files = program.within((file) => !/migrat/.test(file)).filesUsing(tagged);
  const open = program.projects.filter((project) => {
    const count = (paths: string[]) => paths.filter((path) => cx.projectOf(path) === project).length;
    return count(registered.map(({ site }) => site.file)) * MAX_FILES_A_TABLE < count(files);
  });
  const candidates = program.classesIn(files.filter((file) => open.includes(cx.projectOf(file))));
  // A struct that embeds a table only adds fields to an answer.
  const own = candidates.filter((type) => !type.lineage.slice(1).some((it) => registered.includes(it)));
  const embedded = new Set(own.flatMap((type) => type.lineage.slice(1)));
  const isNamed = (type: Declaration) => type.member("TableName")?.site.file === type.site.file;
  const found = own.filter((type) => isNamed(type) ? type.uses(tagged) : !embedded.has(type) && isTable(type));
  return [...new Set([...registered, ...found])];
}
