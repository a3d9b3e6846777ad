// https://www.prisma.io/docs/orm/reference/prisma-schema-reference
import type { Evidence } from "../inventory/types.ts";

const STRING_OR_COMMENT = /"(?:[^"\\]|\\.)*"?|\/\/.*/g;
/** Strings and line comments are matched too, so that an opening inside one starts no comment. */
const BLOCK_COMMENT = /"(?:[^"\\\n]|\\.)*"?|\/\/.*|(\/\*[^]*?(?:\*\/|$))/g;

/** A model or a view. */
export interface Block {
  name: string;
  isView: boolean;
  at: Evidence;
  description?: string;
  fields: { name: string; type: string; mark: string; attributes: string }[];
  attributes: string;
}

/** The lines keep their numbers. */
export function withoutBlockComments(text: string): string {
  return text.replace(BLOCK_COMMENT, (whole, comment) => comment ? whole.replace(/[^\n]+/g, " ") : whole);
}

export function blocksIn(text: string, file: string): Block[] {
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

/** The cases of each enum. */
export function enumsIn(text: string): Map<string, string[]> {
  const enums = new Map<string, string[]>();
  let cases: string[] | undefined;
  for (const line of text.split("\n").map((it) => it.trim())) {
    const name = /^enum\s{1,80}(\w{1,200})\s{0,80}\{/.exec(line)?.[1];
    if (name) enums.set(name, cases = []);
    else if (line.startsWith("}")) cases = undefined;
    else cases?.push(.../^\w+/.exec(line) ?? []);
  }
  return enums;
}
