import type { FileSystem } from "../folder/file_system.ts";
import { memoryFileSystem } from "../folder/memory_file_system.ts";
import { baseName, folderOf, joinPath } from "../folder/paths.ts";
import { listOptional } from "../folder/read_optional.ts";
import { FormatError } from "../formats/data.ts";
import { parseDocuments } from "../formats/documents.ts";
import { InputError } from "../inventory/input_error.ts";
import { InventoryError, parseInventory } from "../inventory/parse_inventory.ts";
import {
  ARCHITECTURE_PATH,
  buildContextDocuments,
  DESIGN_PATH,
  TECH_STACK_PATH,
} from "../output/documents/context/context_documents.ts";
import { CONTEXT_PATH } from "../output/documents/context/context_json.ts";
import { parseCorrection } from "../output/documents/context/corrections.ts";
import { detectContext } from "../output/documents/context/detect.ts";
import { seededContext } from "../output/documents/context/seed.ts";
import type { ProjectContext } from "../output/documents/context/types.ts";
import { stackOfVersion1 } from "../output/documents/context/version_1_stack.ts";
import type { DocumentFile } from "../output/documents/document.ts";
import { subjectIn } from "../output/documents/edits/markdown.ts";
import { quoted } from "../output/documents/prose.ts";
import { underName } from "../output/documents/subject.ts";
import { inventoryTextOfHtml } from "../output/formats/html.ts";
import { type Scan, scanTree } from "../scan.ts";
import { settingsFileOf } from "./corrections.ts";
import { type DocumentOptions, textToKeep } from "./options.ts";
import { looseCommands, purposeOf } from "./readmes.ts";

const DECISION_RECORD = /(^|\/)(adrs?|decisions|decision-records)\/(?!readme|index|template)[^/]+\.md$/i;

/** What the project context can be told. */
export interface ContextOptions extends DocumentOptions {
  /** Corrections, after those in the folder's settings: "X is Y[, not Z]", "add Y [purpose]" or "remove Y". Y may be an endpoint. */
  corrections?: string[];
  /** Describes a planned project instead of the folder's code. `name` says whether the text is JSON or YAML. */
  seed?: { name: string; text: string };
}

/** The four files of `docs/context`, given the built viewer for `design.html`. */
export async function contextDocumentsWith(
  viewer: string,
  fileSystem: FileSystem,
  options: ContextOptions,
): Promise<DocumentFile[]> {
  return (await contextFiles(await scanTree(fileSystem, options), fileSystem, viewer, options)).files;
}

export async function contextFiles(
  scanned: Scan,
  fileSystem: FileSystem,
  viewer: string,
  options: ContextOptions,
): ReturnType<typeof buildContextDocuments> {
  const { tree, settings } = scanned;
  const { seed, now = new Date(), onWarning = () => {} } = options;
  const quote = (text: string) => quoted(text, settings.guard ?? "default", onWarning);
  const purpose = purposeOf(scanned, ".");
  const decisions = tree.files.filter(({ path }) => DECISION_RECORD.test(path)).flatMap(({ path: file }) => {
    const title = /^#+ (?:\d+\. )?(.+)/m.exec(tree.text(file) ?? "")?.[1];
    return title ? { title: quote(title), file } : [];
  });
  const existing = new Map<string, string | undefined>();
  for (const path of [CONTEXT_PATH, ARCHITECTURE_PATH, TECH_STACK_PATH, DESIGN_PATH]) {
    existing.set(path, await textToKeep(fileSystem, options, path));
  }
  const subject = subjectIn(existing.get(ARCHITECTURE_PATH)) ?? subjectIn(existing.get(TECH_STACK_PATH));
  const inventory = underName(scanned.inventory, subject);
  const hasChecksums = existing.get(CONTEXT_PATH)?.includes('"checksums"') ?? true;
  return buildContextDocuments({
    context: seed ? seededContext(parseSeed(seed), tree.name, now) : detectContext(inventory, now),
    inventory: seed ? (await scanTree(memoryFileSystem({}))).inventory : inventory,
    quotes: { purpose: purpose && quote(purpose), decisions, looseCommands: looseCommands(scanned, ".") },
    corrections: [...settings.corrections ?? [], ...options.corrections ?? []].flatMap(parseCorrection),
    settingsFile: await settingsFileOf(fileSystem),
    skills: await existingSkills(settings.skills ?? {}, fileSystem, onWarning),
    viewer,
    existing,
    earlierContexts: hasChecksums ? [] : [
      ...await contextsIn(existing.get(DESIGN_PATH), now),
      { ...detectContext(inventory, now), content_hash: null, tech_stack: stackOfVersion1(inventory) },
    ],
  });
}

/** The user's mapping of technologies to skill files, without the files that are not there. */
async function existingSkills(
  skills: Record<string, string>,
  fileSystem: FileSystem,
  warn: (message: string) => void,
): Promise<Record<string, string>> {
  const found: [string, string][] = [];
  for (const [technology, file] of Object.entries(skills)) {
    const path = joinPath(file);
    const siblings = path.startsWith("..") ? [] : await listOptional(fileSystem, folderOf(path));
    if (siblings.some(({ name }) => name === baseName(path))) found.push([technology, file]);
    else warn(`The setting "skills" maps ${technology} to ${file}, which is not in the scanned folder`);
  }
  return Object.fromEntries(found);
}

/** The context of the scan that a `design.html` shows; none where that cannot be read. */
async function contextsIn(page: string | undefined, now: Date): Promise<ProjectContext[]> {
  try {
    const inventory = await parseInventory(inventoryTextOfHtml(page ?? "") ?? "");
    return [{ ...detectContext(inventory, now), tech_stack: stackOfVersion1(inventory) }];
  } catch (error) {
    if (!(error instanceof InventoryError)) throw error;
    return [];
  }
}

function parseSeed({ name, text }: { name: string; text: string }) {
  try {
    const [data] = parseDocuments(/\.ya?ml$/.test(name) ? "seed.yaml" : "seed.json", text);
    if (!data) throw new FormatError("The seed is empty");
    return data;
  } catch (error) {
    throw error instanceof FormatError ? new InputError(`${name}:${error.line}: ${error.message}`) : error;
  }
}
