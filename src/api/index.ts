import type { FileSystem } from "../folder/file_system.ts";
import { openRepository } from "../folder/git/repository.ts";
import { folderOf, isInside, relativeTo } from "../folder/paths.ts";
import { listOptional } from "../folder/read_optional.ts";
import { subFolder } from "../folder/sub_folder.ts";
import { languageShares } from "../folder/tree/languages.ts";
import type { Inventory, Link } from "../inventory/types.ts";
import type { DocumentFile } from "../output/documents/document.ts";
import { subjectIn } from "../output/documents/edits/markdown.ts";
import { buildIndexDocuments, type IndexedRepository } from "../output/documents/index/index_documents.ts";
import { LEDGER_PATH } from "../output/documents/index/ledger.ts";
import { contextPathOf, REGISTRY_PATH, RegistryEditor, slugOf } from "../output/documents/index/registry.ts";
import { quoted } from "../output/documents/prose.ts";
import { underName } from "../output/documents/subject.ts";
import { type Scan, scanTree } from "../scan.ts";
import { fingerprintOf, remoteAddressOf } from "./fingerprint.ts";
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
  const registry = await openRegistry(fileSystem, options);
  const folders = await repositoryFolders(scan, fileSystem);
  const names = new Map(folders.map((it) => [it, registry.nameFor(it, it === "." ? fileSystem.name : it)]));
  const repositories: IndexedRepository[] = [];
  for (const [folder, name] of names) {
    const existing = options.force ? undefined : await existingText(fileSystem, options, contextPathOf(name));
    const isRenamed = existing !== undefined && name !== slugOf(fileSystem.name);
    const inventory = folder === "."
      ? underName(scan.inventory, subjectIn(existing) ?? (isRenamed ? name : undefined))
      : within(scan.inventory, folder, name);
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
      existing,
    });
  }
  const children = new Set((await listOptional(fileSystem, ".")).map(({ name }) => name));
  // A folder that has become one of repositories is no longer a repository itself.
  registry.dropMissing((folder) => children.has(folder));
  const links = linksBetween(scan.inventory, names);
  return buildIndexDocuments({ repositories, links, now: options.now ?? new Date(), quote, registry });
}

async function openRegistry(fileSystem: FileSystem, options: DocumentOptions): Promise<RegistryEditor> {
  const { force, location = options.existing ? `../${fileSystem.name}` : "." } = options;
  return new RegistryEditor({
    registry: await existingText(fileSystem, options, REGISTRY_PATH),
    ledger: await existingText(fileSystem, options, LEDGER_PATH),
    location,
    remote: await remoteAddressOf(fileSystem),
    force,
  });
}

/** A folder with neither `.git` nor a manifest is a folder of repositories: each child that has either. */
async function repositoryFolders({ tree }: Scan, fileSystem: FileSystem): Promise<string[]> {
  const isRepository = async (folder: string) =>
    tree.filesIn(folder).some(({ role }) => role === "manifest") ||
    (await listOptional(fileSystem, folder)).some(({ name }) => name === ".git");
  if (await isRepository(".") || await openRepository(fileSystem)) return ["."];
  const children = new Set(tree.files.map(({ path }) => folderOf(path).split("/")[0]!));
  const found: string[] = [];
  for (const child of children) if (await isRepository(child)) found.push(child);
  return found.length > 0 ? found : ["."];
}

/** The facts inside a folder, with paths that are relative to it. */
function within(inventory: Inventory, folder: string, name: string): Inventory {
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
