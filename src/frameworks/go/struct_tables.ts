// What Go's ORMs share: they map the exported fields of structs, steered by a tag.
import { type Api, type Context, type Program, type Rule, rule } from "../../model/model.ts";
import type { Declaration } from "../../model/views.ts";

const MAX_DEPTH = 5;

/** A struct that was handed to a library's migration. */
const migrated: Api<Declaration> = { create: () => undefined!, methods: {} };

/** A rule for calls that make the tables of the structs that they are given. */
export function migrating(names: string): Rule {
  return rule(/./, names, (call, cx) => {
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
  tagged: RegExp,
  isTable: (type: Declaration) => boolean,
  cx: Context,
): Declaration[] {
  const registered = cx.statesOf(migrated).filter(({ site }) =>
    program.projects.includes(cx.projectOf(site.file)) && !/migrat/.test(site.file)
  );
  const open = program.projects.filter((project) =>
    !registered.some(({ site }) => cx.projectOf(site.file) === project)
  );
  const candidates = open.length === 0 ? [] : program.classesIn(
    program.filesMentioning(tagged).filter((file) => open.includes(cx.projectOf(file)) && !/migrat/.test(file)),
  );
  const embedded = new Set(candidates.flatMap((type) => type.lineage.slice(1)));
  return [
    ...new Set([
      ...registered,
      ...candidates.filter((type) =>
        type.member("TableName")?.site.file === type.site.file
          ? type.mentions(tagged)
          : !embedded.has(type) && isTable(type)
      ),
    ]),
  ];
}
