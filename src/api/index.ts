import type { FileSystem } from "../folder/file_system.ts";
import { memoryFileSystem } from "../folder/memory_file_system.ts";
import { listOptional } from "../folder/read_optional.ts";
import { subFolder } from "../folder/sub_folder.ts";
import { sha256 } from "../inventory/content_hash.ts";
import { InputError } from "../inventory/input_error.ts";
import { headerOf, joinSlices, slicesOf } from "../inventory/sections.ts";
import type { FolderNote, Inventory, Link } from "../inventory/types.ts";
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
import { folderNotes } from "./folder_notes.ts";
import { type DocumentOptions, existingText, textToKeep } from "./options.ts";
import { readmeIn } from "./readmes.ts";
import { within } from "./within.ts";

/** What an index is made of: a folder's own notes, or those that an inventory has saved. */
interface Indexed {
  inventory: Inventory;
  /** The same with the corrections of the settings. */
  corrected: Inventory;
  folders: FolderNote[];
  /** Absent for a saved inventory, where the keywords stand in for it. */
  readmeOf?(folder: string): string;
  /** The folder itself; for a saved inventory an empty one of its name. */
  fileSystem: FileSystem;
  remote?: string;
  /** The names in the folder. */
  children: string[];
  fingerprintOf(folder: string, manifest?: string): Promise<string>;
}

/**
 * `registry.json`, and a context file and an agent for each repository: of one, of a folder of them, or of an inventory.
 * Nothing is written.
 */
export async function indexDocuments(
  subject: FileSystem | Inventory,
  options: DocumentOptions = {},
): Promise<DocumentFile[]> {
  if ("schemaVersion" in subject) return documentsOf(await savedIndexed(subject, options), options);
  return indexFiles(await scanTree(subject, options, { isSaved: false }), subject, options);
}

/** The folder is scanned as one, so that calls, events and packages are joined across its repositories. */
export async function indexFiles(
  scan: Scan,
  fileSystem: FileSystem,
  options: DocumentOptions,
): Promise<DocumentFile[]> {
  const corrected = await withCorrections(scan, fileSystem, options);
  return documentsOf({
    inventory: scan.inventory,
    corrected,
    folders: await folderNotes(scan, fileSystem),
    readmeOf: (folder) => readmeIn(scan, folder)?.text ?? "",
    fileSystem,
    remote: await remoteAddressOf(fileSystem),
    children: (await listOptional(fileSystem, ".")).map(({ name }) => name),
    fingerprintOf: (folder, manifest) => fingerprintOf(subFolder(fileSystem, folder), manifest),
  }, options);
}

/** An inventory has no file's time, so its fingerprints are those of commits and facts. */
async function savedIndexed(inventory: Inventory, options: DocumentOptions): Promise<Indexed> {
  const { name, notes: [own] = [], repositories, source } = inventory;
  const fileSystem = memoryFileSystem({}, name);
  const notes = new Map(inventory.notes?.flatMap(({ folders }) => folders).map((it) => [it.project, it]));
  const folders = repositories?.map((it) => it.name) ?? (own ? [...notes.keys()] : ["."]);
  const settings = { corrections: repositories ? [] : own?.corrections };
  const wholes = new Map(repositories?.map((it) => [it.name, it.own]));
  const [owner, repository] = source?.remote?.split("/").slice(-2) ?? [];
  return {
    inventory,
    corrected: await withCorrections({ inventory, settings }, fileSystem, options),
    folders: folders.map((project) => notes.get(project) ?? { project, keywords: [], commands: [] }),
    fileSystem,
    remote: repository && `${owner}/${repository}/${source?.folder ?? "."}`.toLowerCase(),
    children: folders,
    fingerprintOf(folder) {
      const { source, contentHash } = wholes.get(folder) ?? inventory;
      return sha256(`${source?.commit}:${contentHash}:${folder}`);
    },
  };
}

async function documentsOf(indexed: Indexed, options: DocumentOptions): Promise<DocumentFile[]> {
  const { corrected, folders, fileSystem } = indexed;
  // The index is read by language models, so its free text is under the literal rule.
  const quote = (text: string) => quoted(text, "strict", options.onWarning ?? (() => {}));
  const registry = await openRegistry(indexed, options);
  const names = new Map(
    folders.map(({ project: it }) => [it, registry.nameFor(it, it === "." ? fileSystem.name : it)]),
  );
  // Each repository of a merged inventory is looked for among its own facts alone.
  const slices = new Map(
    slicesOf(corrected).map((it) => [it.repositories[0]!.name, joinSlices(headerOf(corrected), [it])]),
  );
  const repositories: IndexedRepository[] = [];
  for (const { project: folder, purpose, keywords, commands } of folders) {
    const name = names.get(folder)!;
    const existing = await textToKeep(fileSystem, options, contextPathOf(name));
    const isRenamed = existing !== undefined && name !== slugOf(fileSystem.name);
    const inventory = folder === "."
      ? underName(corrected, subjectIn(existing) ?? (isRenamed ? name : undefined))
      : within(slices.get(folder) ?? corrected, folder, name);
    const outermost = inventory.projects.find(({ path }) => path === ".") ??
      (folder === "." ? undefined : inventory.projects[0]);
    repositories.push({
      name,
      folder,
      inventory,
      readme: indexed.readmeOf?.(folder) ?? keywords.join(" "),
      purpose: purpose && quote(purpose),
      fingerprint: await indexed.fingerprintOf(folder, outermost?.manifests.toSorted()[0]),
      looseCommands: commands,
      existing,
      existingAgent: await existingAgent(fileSystem, options, name),
    });
  }
  // A folder that has become one of repositories is no longer a repository itself.
  const children = new Set(indexed.children);
  registry.dropMissing((folder) => children.has(folder));
  const links = linksBetween(indexed.inventory, names);
  return buildIndexDocuments({ repositories, links, now: options.now ?? new Date(), quote, registry });
}

async function openRegistry({ fileSystem, remote }: Indexed, options: DocumentOptions): Promise<RegistryEditor> {
  const { force, location = options.existing ? `../${fileSystem.name}` : "." } = options;
  return new RegistryEditor({
    registry: await existingText(fileSystem, options, REGISTRY_PATH),
    ledger: await existingText(fileSystem, options, LEDGER_PATH),
    location,
    remote,
    force,
  });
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

function linksBetween({ links, projects }: Inventory, names: Map<string, string>): Link[] {
  const paths = new Set(projects.map(({ path }) => path));
  const nameOf = (end: string) => paths.has(end) ? names.get(end.split("/")[0]!) : undefined;
  return links.flatMap((link) => {
    const [from, to] = [nameOf(link.from), nameOf(link.to)];
    return from && to && from !== to ? { ...link, from, to } : [];
  });
}
