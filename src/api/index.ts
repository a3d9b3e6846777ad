import type { FileSystem } from "../folder/file_system.ts";
import { folderOf, isInside, relativeTo } from "../folder/paths.ts";
import { listOptional } from "../folder/read_optional.ts";
import { subFolder } from "../folder/sub_folder.ts";
import { languageShares } from "../folder/tree/languages.ts";
import type { Inventory, Link } from "../inventory/types.ts";
import type { DocumentFile } from "../output/documents/document.ts";
import {
  buildIndexDocuments,
  contextPathOf,
  type IndexedRepository,
  REGISTRY_PATH,
} from "../output/documents/index/index_documents.ts";
import { quoted } from "../output/documents/prose.ts";
import { type Scan, scanTree } from "../scan.ts";
import { fingerprintOf } from "./fingerprint.ts";
import { type DocumentOptions, existingText } from "./options.ts";
import { purposeOf, readmeIn } from "./readmes.ts";

const PATH_FIELDS = new Set(["file", "project", "from", "to"]);

/** `registry.json` and a context file for each repository, of one repository or a folder of them. Nothing is written. */
export async function indexDocuments(fileSystem: FileSystem, options: DocumentOptions = {}): Promise<DocumentFile[]> {
  return indexFiles(await scanTree(fileSystem, options), fileSystem, options);
}

/** The folder is scanned as one, so that calls, events and packages are joined across its repositories. */
export async function indexFiles(
  scan: Scan,
  fileSystem: FileSystem,
  options: DocumentOptions,
): Promise<DocumentFile[]> {
  // The index is read by language models, so its free text is under the literal rule.
  const quote = (text: string) => quoted(text, "strict", options.onWarning ?? (() => {}));
  const names = slugsOf(await repositoryFolders(scan, fileSystem), fileSystem.name);
  const repositories: IndexedRepository[] = [];
  const existing = new Map([[REGISTRY_PATH, await existingText(fileSystem, options, REGISTRY_PATH)]]);
  for (const [folder, name] of names) {
    const inventory = within(scan.inventory, folder, name);
    const purpose = purposeOf(scan, folder);
    const manifest = inventory.projects.find(({ path }) => path === ".")?.manifests.toSorted()[0];
    const fingerprint = await fingerprintOf(subFolder(fileSystem, folder), manifest);
    repositories.push({
      name,
      folder,
      inventory,
      readme: readmeIn(scan, folder)?.text ?? "",
      purpose: purpose && quote(purpose),
      fingerprint,
    });
    existing.set(contextPathOf(name), await existingText(fileSystem, options, contextPathOf(name)));
  }
  const links = linksBetween(scan.inventory, names);
  return buildIndexDocuments({
    repositories,
    links,
    now: options.now ?? new Date(),
    quote,
    existing: (path) => existing.get(path),
  });
}

/** A folder with neither `.git` nor a manifest is a folder of repositories: each child that has either. */
async function repositoryFolders({ tree }: Scan, fileSystem: FileSystem): Promise<string[]> {
  const isRepository = async (folder: string) =>
    tree.filesIn(folder).some(({ role }) => role === "manifest") ||
    (await listOptional(fileSystem, folder)).some(({ name }) => name === ".git");
  if (await isRepository(".")) return ["."];
  const children = new Set(tree.files.map(({ path }) => folderOf(path).split("/")[0]!));
  const found: string[] = [];
  for (const child of children) if (await isRepository(child)) found.push(child);
  return found.length > 0 ? found : ["."];
}

function slugsOf(folders: string[], rootName: string): Map<string, string> {
  const taken = new Set<string>();
  return new Map(folders.map((folder) => {
    const slug = (folder === "." ? rootName : folder).toLowerCase().replace(/[^a-z0-9]+/g, "-").replace(/^-|-$/g, "") ||
      "repo";
    let name = slug;
    for (let count = 2; taken.has(name); count++) name = `${slug}-${count}`;
    return taken.add(name), [folder, name];
  }));
}

/** The facts inside a folder, with paths that are relative to it. */
function within(inventory: Inventory, folder: string, name: string): Inventory {
  if (folder === ".") return inventory;
  const owned = <T extends { project: string }>(facts: T[]) => facts.filter(({ project }) => isInside(project, folder));
  const moved = (path: string) => isInside(path, folder) ? relativeTo(path, folder) : path;
  const files = inventory.files.filter(({ path }) => isInside(path, folder)).map((file) => ({
    ...file,
    path: moved(file.path),
  }));
  const facts = {
    projects: inventory.projects.filter(({ path }) => isInside(path, folder)).map((it) => ({
      ...it,
      path: moved(it.path),
      manifests: it.manifests.map(moved),
    })),
    technologies: owned(inventory.technologies),
    endpoints: owned(inventory.endpoints),
    models: owned(inventory.models),
    events: owned(inventory.events),
    envVars: owned(inventory.envVars),
    links: inventory.links.filter(({ from }) => isInside(from, folder)),
    gaps: inventory.gaps.filter(({ file }) => file && isInside(file, folder)),
  };
  const rebased = JSON.parse(JSON.stringify(facts), (key, value) => PATH_FIELDS.has(key) ? moved(value) : value);
  return {
    ...inventory,
    ...rebased,
    name,
    files,
    languages: languageShares(files),
    workspaces: [],
    agentComponents: [],
  };
}

function linksBetween({ links, projects }: Inventory, names: Map<string, string>): Link[] {
  const paths = new Set(projects.map(({ path }) => path));
  const nameOf = (end: string) => paths.has(end) ? names.get(end.split("/")[0]!) : undefined;
  return links.flatMap((link) => {
    const [from, to] = [nameOf(link.from), nameOf(link.to)];
    return from && to && from !== to ? { ...link, from, to } : [];
  });
}
