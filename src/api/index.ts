import type { FileSystem } from "../folder/file_system.ts";
import { openRepository } from "../folder/git/repository.ts";
import { folderOf, isInside, relativeTo } from "../folder/paths.ts";
import { listOptional } from "../folder/read_optional.ts";
import { subFolder } from "../folder/sub_folder.ts";
import { languageShares } from "../folder/tree/languages.ts";
import { InputError } from "../inventory/input_error.ts";
import type { Inventory, Link } from "../inventory/types.ts";
import type { DocumentFile } from "../output/documents/document.ts";
import { subjectIn } from "../output/documents/edits/markdown.ts";
import { agentPathOf } from "../output/documents/index/agent_file.ts";
import { buildIndexDocuments, type IndexedRepository } from "../output/documents/index/index_documents.ts";
import { LEDGER_PATH } from "../output/documents/index/ledger.ts";
import { contextPathOf, REGISTRY_PATH, RegistryEditor, slugOf } from "../output/documents/index/registry.ts";
import { quoted } from "../output/documents/prose.ts";
import { underName } from "../output/documents/subject.ts";
import { type Scan, scanTree } from "../scan.ts";
import { withCorrections } from "./corrections.ts";
import { fingerprintOf, remoteAddressOf } from "./fingerprint.ts";
import { type DocumentOptions, existingText } from "./options.ts";
import { looseCommands, purposeOf, readmeIn } from "./readmes.ts";

/** Folders that sort the projects of one repository. */
const PART_OF_REPOSITORY = /^(src|source|apps|packages|services|libs?|modules|crates|tests?)$/i;
const PATH_FIELDS = new Set(["file", "project", "from", "to"]);

/** `registry.json`, and a context file and an agent for each repository, of one repository or a folder of them. Nothing is written. */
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
  const corrected = await withCorrections(scan, fileSystem, options);
  const repositories: IndexedRepository[] = [];
  for (const [folder, name] of names) {
    const existing = options.force ? undefined : await existingText(fileSystem, options, contextPathOf(name));
    const isRenamed = existing !== undefined && name !== slugOf(fileSystem.name);
    const inventory = folder === "."
      ? underName(corrected, subjectIn(existing) ?? (isRenamed ? name : undefined))
      : within(corrected, folder, name);
    const purpose = purposeOf(scan, folder);
    const outermost = inventory.projects.find(({ path }) => path === ".") ??
      (folder === "." ? undefined : inventory.projects[0]);
    const manifest = outermost?.manifests.toSorted()[0];
    const fingerprint = await fingerprintOf(subFolder(fileSystem, folder), manifest);
    repositories.push({
      name,
      folder,
      inventory,
      readme: readmeIn(scan, folder)?.text ?? "",
      purpose: purpose && quote(purpose),
      fingerprint,
      looseCommands: looseCommands(scan, folder),
      existing,
      existingAgent: await existingAgent(fileSystem, options, name),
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

/** The text of a repository's agent file, or false where a link or a folder stands in its way. */
async function existingAgent(
  fileSystem: FileSystem,
  options: DocumentOptions,
  name: string,
): Promise<string | undefined | false> {
  try {
    const text = await existingText(fileSystem, options, agentPathOf(name));
    return options.force ? undefined : text;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    options.onWarning?.(error.message);
    return false;
  }
}

/** The facts inside a folder, with paths that are relative to it. */
export function within(inventory: Inventory, folder: string, name: string): Inventory {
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
