// https://www.prisma.io/docs/orm/reference/prisma-schema-reference
import { folderOf, isInside } from "../../folder/paths.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { type Block, blocksIn, withoutBlockComments } from "../../formats/prisma.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { orAccept } from "../../inventory/remedies.ts";
import type { Column, DataModel, Relation } from "../../inventory/types.ts";
import { ownFilesNamed } from "../../projects/own_files.ts";
import type { ProjectMap } from "../../projects/project_map.ts";

const DATASOURCE = /^[ \t]{0,80}datasource\s/m;

/** The models of each project's Prisma schema, which may be spread over several files. */
export function prismaModels(tree: Tree, map: ProjectMap): DataModel[] {
  const textOf = (file: string) => withoutBlockComments(tree.text(file) ?? "");
  return [...groupBy(ownFilesNamed(tree, /\.prisma$/), map.projectOf)].flatMap(([project, files]) => {
    const models = schemasOf(files, textOf).flatMap((schema) => {
      const blocks = new Map(schema.flatMap((file) => blocksIn(textOf(file), file)).map((it) => [it.name, it]));
      reportViews([...blocks.values()].filter(({ isView }) => isView), tree);
      return [...blocks.values()].filter(({ isView }) => !isView).map((block) => toModel(block, blocks, project));
    });
    // A copy of a schema for another kind of database has the same tables.
    return [...new Map(models.map((model) => [`${model.name} ${model.table}`, model])).values()];
  });
}

function reportViews(views: Block[], tree: Tree): void {
  const at = views[0]?.at;
  if (!at) return;
  tree.gap({
    kind: "skipped",
    message: "Prisma's views store no data, so they are not listed as models",
    remedy: orAccept("Read their columns in this schema", "skipped", at.file),
    affects: ["models"],
    count: views.length,
    ...at,
  });
}

/** Each file with a datasource starts a schema. Any other file belongs to the nearest such file at or above its folder. */
function schemasOf(files: string[], textOf: (file: string) => string): string[][] {
  const mains = files.filter((file) => DATASOURCE.test(textOf(file)));
  const deepestFirst = mains.toSorted((a, b) => folderOf(b).length - folderOf(a).length);
  const mainOf = (file: string) =>
    mains.includes(file) ? file : deepestFirst.find((main) => isInside(file, folderOf(main))) ?? mains[0];
  return [...groupBy(files, (file) => mainOf(file) ?? "").values()];
}

function toModel(
  { name, at, description, fields, attributes }: Block,
  blocks: Map<string, Block>,
  project: string,
): DataModel {
  const mapped = (text: string) => /@map\((?:name: ?)?"([^"]*)"/.exec(text)?.[1];
  const listed = (pattern: RegExp, text: string): string[] => pattern.exec(text)?.[1]?.match(/\w+/g) ?? [];
  // A field that leads to a view is no column, and its target is no table.
  const links = fields.filter(({ type }) => blocks.get(type)?.isView === false);
  const columns = fields.filter((it) => !blocks.has(it.type)).map((field): Column => ({
    name: mapped(field.attributes) ?? field.name,
    type: field.mark === "[]" ? `${field.type}[]` : field.type,
    primaryKey: /@id\b/.test(field.attributes) ||
      listed(/@@id\([^[)]{0,100}\[([^\]]*)/, attributes).includes(field.name) ||
      undefined,
    unique: /@unique\b/.test(field.attributes) || undefined,
    nullable: field.mark === "?",
    references: links.find((it) => listed(/fields: ?\[([^\]]*)/, it.attributes).includes(field.name))?.type,
  }));
  const relations = links.map((field): Relation => {
    const label = (text: string) => /@relation\((?:name: ?)?"([^"]*)"/.exec(text)?.[1];
    const back = blocks.get(field.type)!.fields.find((it) =>
      it !== field && it.type === name && label(it.attributes) === label(field.attributes)
    );
    return {
      name: field.name,
      kind: `${back?.mark === "[]" ? "many" : "one"}-to-${field.mark === "[]" ? "many" : "one"}`,
      target: field.type,
    };
  });
  return { name, table: mapped(attributes) ?? name, project, description, columns, relations, evidence: [at] };
}
