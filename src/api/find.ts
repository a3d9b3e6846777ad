import { type FindResult, rankProjects, type Texts } from "../answers/find.ts";
import { holdsLabels } from "../answers/source_search.ts";
import type { FileSystem } from "../folder/file_system.ts";
import { readOptionalText } from "../folder/read_optional.ts";
import { type Scan, type ScanOptions, scanTree } from "../scan.ts";
import { ownedKeywords } from "./owned_keywords.ts";
import { readmeIn, rowAbove } from "./readmes.ts";

/** The projects of a folder that a ticket's words point to, best first, each with the facts that matched. */
export async function find(fileSystem: FileSystem, ticket: string, options: ScanOptions = {}): Promise<FindResult[]> {
  return findInFolder(await scanTree(fileSystem, options), fileSystem, ticket);
}

/** Also reads what a scan does not: the keywords of an index, and the labels of user interfaces. */
export async function findInFolder(scan: Scan, fileSystem: FileSystem, ticket: string): Promise<FindResult[]> {
  const labels = new Map<string, string>();
  for (const { path } of scan.inventory.files.filter(holdsLabels)) {
    labels.set(path, await readOptionalText(fileSystem, path) ?? "");
  }
  return findIn(scan, ticket, await ownedKeywords(scan, fileSystem), labels);
}

export function findIn(
  scan: Scan,
  ticket: string,
  owned: Texts["owned"] = new Map(),
  labels = new Map<string, string>(),
): FindResult[] {
  const { projects } = scan.inventory;
  const readmes = projects.flatMap(({ path }) => {
    // The root's README speaks of all projects, so it tells none of them apart.
    const own = path === "." && projects.length > 1 ? undefined : readmeIn(scan, path);
    const row = rowAbove(scan, path);
    return own || row
      ? [[path, { file: own?.file ?? "README.md", text: `${row ?? ""}\n${own?.text ?? ""}` }] as const]
      : [];
  });
  const textOf = (file: string) => labels.get(file) ?? scan.tree.text(file, { quietly: true }) ?? "";
  return rankProjects(scan.inventory, ticket, { readmes: new Map(readmes), owned, textOf });
}
