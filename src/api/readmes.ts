import { baseName, folderOf } from "../folder/paths.ts";
import type { Command } from "../inventory/types.ts";
import { isDescription, readmeOverview } from "../output/documents/readme_overview.ts";
import { folderCommands } from "../projects/commands/folder_commands.ts";
import type { Scan } from "../scan.ts";

const README = /^readme(\.(md|markdown|rst|txt|adoc))?$/i;

/** A folder's README. */
export function readmeIn({ tree }: Scan, folder: string): { file: string; text: string } | undefined {
  const file = tree.filesIn(folder).find(({ path }) => README.test(baseName(path)))?.path;
  return file ? { file, text: tree.text(file, { quietly: true }) ?? "" } : undefined;
}

/** What a README above a project says of it, in a table whose row starts with the project's name. */
export function rowAbove(scan: Scan, folder: string): string | undefined {
  if (folder === ".") return undefined;
  const name = baseName(folder).toLowerCase();
  const rows = [...new Set([folderOf(folder), "."])].flatMap((it) => rowsNaming(readmeIn(scan, it)?.text ?? "", name));
  return rows[0]?.reduce((a, b) => b.length > a.length ? b : a);
}

/** The cells of the table rows that start with a name in lower case. Only a row's first cell is cleaned to tell. */
function rowsNaming(readme: string, name: string): string[][] {
  const plain = (cell: string) => cell.replace(/\]\([^()]*\)|[[*`]/g, "").trim();
  return readme.split("\n").filter((line) =>
    line.startsWith("|") && plain(line.split("|", 2)[1]!).toLowerCase() === name
  )
    .map((line) => line.split("|").slice(1).map(plain));
}

/** What a project is for: its manifest's description, its row in a README above, or what its README says that it is. */
export function purposeOf(scan: Scan, folder: string): string | undefined {
  const project = scan.inventory.projects.find(({ path }) => path === folder);
  const name = project?.name ?? (folder === "." ? scan.inventory.name : baseName(folder));
  const described = project?.description && isDescription(project.description) ? project.description : undefined;
  return described ?? rowAbove(scan, folder) ?? readmeOverview(readmeIn(scan, folder)?.text ?? "", name);
}

/** The commands of a folder that holds projects and is none itself, so that the Inventory has no place for them. */
export function looseCommands({ inventory, tree, map }: Scan, folder: string): Command[] {
  return inventory.projects.some(({ path }) => path === folder) ? [] : folderCommands(tree, map, folder);
}
