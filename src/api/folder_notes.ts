import { readmeKeywords } from "../answers/keywords.ts";
import type { FileSystem } from "../folder/file_system.ts";
import { openRepository } from "../folder/git/repository.ts";
import { folderOf, isInside } from "../folder/paths.ts";
import { listOptional } from "../folder/read_optional.ts";
import type { FolderNote } from "../inventory/types.ts";
import type { Scan } from "../scan.ts";
import { looseCommands, purposeOf, readmeIn } from "./readmes.ts";

/** Folders that sort the projects of one repository. */
const PART_OF_REPOSITORY = /^(src|source|apps|packages|services|libs?|modules|crates|tests?)$/i;

/** What an index says of each repository of a folder, beside its facts. */
export async function folderNotes(scan: Scan, fileSystem: FileSystem): Promise<FolderNote[]> {
  return (await repositoryFolders(scan, fileSystem)).map((project) => ({
    project,
    purpose: purposeOf(scan, project),
    keywords: readmeKeywords(readmeIn(scan, project)?.text ?? "", scan.inventory.technologies),
    commands: looseCommands(scan, project),
  }));
}

/** A folder with neither `.git` nor a manifest is a folder of repositories: each child with either, or with a project. */
async function repositoryFolders({ tree, inventory }: Scan, fileSystem: FileSystem): Promise<string[]> {
  const isRepository = async (folder: string) =>
    tree.filesIn(folder).some(({ role }) => role === "manifest") ||
    (await listOptional(fileSystem, folder)).some(({ name }) => name === ".git");
  if (await isRepository(".") || await openRepository(fileSystem)) return ["."];
  const children = [...new Set(tree.files.map(({ path }) => folderOf(path).split("/")[0]!))];
  const direct: string[] = [];
  for (const child of children) if (await isRepository(child)) direct.push(child);
  const holdsProject = (child: string) => child !== "." && inventory.projects.some(({ path }) => isInside(path, child));
  const found = children.filter((child) => direct.includes(child) || holdsProject(child));
  const isOneRepository = direct.length === 0 && (found.length < 2 || found.some((it) => PART_OF_REPOSITORY.test(it)));
  return isOneRepository ? ["."] : found;
}
