// What commands read in a folder beside its facts. An Inventory carries it, so that a saved one gives the same answers.
import { sampledFiles } from "../answers/file_words.ts";
import { siteGroups } from "../answers/site_groups.ts";
import { stemCoder } from "../answers/stem_sets.ts";
import type { FileSystem } from "../folder/file_system.ts";
import { readOptionalText } from "../folder/read_optional.ts";
import { sanitize } from "../inventory/sanitize.ts";
import type { FileWords, Inventory, Notes } from "../inventory/types.ts";
import { type Scan, type ScanOptions, scanTree } from "../scan.ts";
import { folderNotes } from "./folder_notes.ts";
import { ownedKeywords } from "./owned_keywords.ts";
import { readmeIn, rowAbove } from "./readmes.ts";

/** A folder that was scanned, or an inventory that was saved. */
export type Reading = (Scan & { fileSystem: FileSystem }) | { inventory: Inventory };

/** How much of a file's start is read for its words. */
const MAX_CHARACTERS = { file: 8_000, label: 100_000, readme: 30_000 };

/** Reads a folder and says what is in it. Throws an `InputError` for settings that cannot be read. */
export async function scan(fileSystem: FileSystem, options: ScanOptions = {}): Promise<Inventory> {
  return await withNotes(await scanTree(fileSystem, options), fileSystem);
}

export async function readingOf(subject: FileSystem | Inventory, options: ScanOptions): Promise<Reading> {
  return "schemaVersion" in subject
    ? { inventory: subject }
    : { ...await scanTree(subject, options, { isSaved: false }), fileSystem: subject };
}

/** A scan's Inventory as it is saved. */
export async function withNotes(scan: Scan, fileSystem: FileSystem): Promise<Inventory> {
  const { sites, settings: { corrections = [] } } = scan;
  const folders = await folderNotes(scan, fileSystem);
  return noted(scan, { ...await searchNotes(scan, fileSystem), sites: siteGroups(sites), folders, corrections });
}

/** The same with only what `find` needs. */
export async function withSearchNotes(scan: Scan, fileSystem: FileSystem): Promise<Inventory> {
  return noted(scan, { ...await searchNotes(scan, fileSystem), sites: [], folders: [], corrections: [] });
}

function noted({ inventory, settings }: Scan, found: Omit<Notes, "project">): Inventory {
  // The paths of files are known as such by the list of files.
  const all = { files: inventory.files, notes: [{ project: ".", ...found }] };
  return { ...inventory, notes: sanitize(all, settings.guard ?? "default", () => {}).notes };
}

async function searchNotes(scan: Scan, fileSystem: FileSystem): Promise<Pick<Notes, "words" | "owns">> {
  const stemsOf = stemCoder();
  const words: FileWords[] = [];
  const add = (file: Omit<FileWords, "stems">, text = "") => {
    const stems = stemsOf(text.slice(0, MAX_CHARACTERS[file.kind]));
    if (stems) words.push({ ...file, stems });
  };
  for (const { path: project } of scan.inventory.projects) {
    // The root's README speaks of all projects, so it tells none of them apart.
    const own = project === "." && scan.inventory.projects.length > 1 ? undefined : readmeIn(scan, project);
    const text = `${rowAbove(scan, project) ?? ""}\n${own?.text ?? ""}`;
    add({ project, file: own?.file ?? "README.md", kind: "readme" }, text);
  }
  for (const sample of sampledFiles(scan.inventory)) {
    const { kind, file } = sample;
    add(sample, kind === "label" ? await readOptionalText(fileSystem, file) : scan.tree.text(file, { quietly: true }));
  }
  const owned = await ownedKeywords(scan, fileSystem);
  return { words, owns: [...owned].map(([project, it]) => ({ project, ...it })) };
}
