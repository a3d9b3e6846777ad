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
  const lines = [folderOf(folder), "."].flatMap((it) => readmeIn(scan, it)?.text.split("\n") ?? []);
  const rows = lines.filter((line) => line.startsWith("|")).map((line) =>
    line.split("|").slice(1).map((cell) => cell.replace(/\]\([^()]*\)|[[*`]/g, "").trim())
  );
  return rows.find(([first]) => first?.toLowerCase() === name)?.reduce((a, b) => b.length > a.length ? b : a);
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
