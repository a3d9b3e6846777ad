// https://www.prisma.io/docs/orm/reference/prisma-schema-reference
import type { Tree } from "../../folder/tree/tree.ts";
import { groupBy } from "../../inventory/group_by.ts";
import type { Column, DataModel, Evidence, Relation } from "../../inventory/types.ts";
import { ownFilesNamed } from "../../projects/own_files.ts";
import type { ProjectMap } from "../../projects/project_map.ts";

const STRING_OR_COMMENT = /"(?:[^"\\]|\\.)*"?|\/\/.*/g;

interface Block {
  name: string;
  isView: boolean;
  at: Evidence;
  description?: string;
  fields: { name: string; type: string; mark: string; attributes: string }[];
  attributes: string;
}

/** The models of each project's Prisma schema, which may be spread over several files. */
export function prismaModels(tree: Tree, map: ProjectMap): DataModel[] {
  return [...groupBy(ownFilesNamed(tree, /\.prisma$/), map.projectOf)].flatMap(([project, files]) => {
    const blocks = new Map(
      files.flatMap((file) => blocksIn(tree.text(file) ?? "", file)).map((block) => [block.name, block]),
    );
    return [...blocks.values()].filter(({ isView }) => !isView).map((block) => toModel(block, blocks, project));
  });
}

function blocksIn(text: string, file: string): Block[] {
  const blocks: Block[] = [];
  let open: Block | undefined;
  let comment: string | undefined;
  text.split("\n").map((line) => line.trim()).forEach((whole, index) => {
    const line = whole.replace(STRING_OR_COMMENT, (it) => it.startsWith("//") ? "" : it);
    const name = /^(?:model|view)\s{1,80}(\w{1,200})\s{0,80}\{/.exec(line)?.[1];
    const field = open && /^(\w+)\s+(\w+)(?:\("[^"]*"\))?(\[\]|\?)?(.*)/.exec(line);
    if (name) {
      const [at, isView] = [{ file, line: index + 1 }, line.startsWith("view")];
      blocks.push(open = { name, isView, at, description: comment, fields: [], attributes: "" });
    } else if (line.startsWith("}")) open = undefined;
    else if (open && line.startsWith("@@")) open.attributes += line;
    else if (field) {
      open!.fields.push({
        name: field[1]!,
        type: field[2]!,
        mark: field[3] ?? "",
        attributes: field[4]!,
      });
    }
    comment = whole.startsWith("///") ? comment ?? whole.slice(3).trim() : undefined;
  });
  return blocks;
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
