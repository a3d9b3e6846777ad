import { type FindResult, rankProjects } from "../answers/find.ts";
import type { FileSystem } from "../folder/file_system.ts";
import { type Scan, type ScanOptions, scanTree } from "../scan.ts";
import { readmeIn, rowAbove } from "./readmes.ts";

/** The projects of a folder that a ticket's words point to, best first, each with the facts that matched. */
export async function find(fileSystem: FileSystem, ticket: string, options: ScanOptions = {}): Promise<FindResult[]> {
  return findIn(await scanTree(fileSystem, options), ticket);
}

export function findIn(scan: Scan, ticket: string): FindResult[] {
  const { projects } = scan.inventory;
  const readmes = projects.flatMap(({ path }) => {
    // The root's README speaks of all projects, so it tells none of them apart.
    const own = path === "." && projects.length > 1 ? undefined : readmeIn(scan, path);
    const row = rowAbove(scan, path);
    return own || row
      ? [[path, { file: own?.file ?? "README.md", text: `${row ?? ""}\n${own?.text ?? ""}` }] as const]
      : [];
  });
  return rankProjects(
    scan.inventory,
    ticket,
    new Map(readmes),
    (file) => scan.tree.text(file, { quietly: true }) ?? "",
  );
}
