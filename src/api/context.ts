import type { FileSystem } from "../folder/file_system.ts";
import { memoryFileSystem } from "../folder/memory_file_system.ts";
import { FormatError } from "../formats/data.ts";
import { parseDocuments } from "../formats/documents.ts";
import { InputError } from "../inventory/input_error.ts";
import { buildContextDocuments, CONTEXT_PATH } from "../output/documents/context/context_documents.ts";
import { detectContext } from "../output/documents/context/detect.ts";
import { seededContext } from "../output/documents/context/seed.ts";
import type { DocumentFile } from "../output/documents/document.ts";
import { quoted } from "../output/documents/prose.ts";
import { type Scan, scan, scanTree } from "../scan.ts";
import { type DocumentOptions, existingText } from "./options.ts";
import { purposeOf } from "./readmes.ts";

const DECISION_RECORD = /(^|\/)(adrs?|decisions|decision-records)\/(?!readme|index|template)[^/]+\.md$/i;

/** What the project context can be told. */
export interface ContextOptions extends DocumentOptions {
  /** Corrections, after those in the folder's settings: "X is Y[, not Z]", "add Y [purpose]" or "remove Y". */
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
): Promise<ReturnType<typeof buildContextDocuments>> {
  const { tree, settings } = scanned;
  const { seed, now = new Date(), onWarning = () => {} } = options;
  const quote = (text: string) => quoted(text, settings.guard ?? "default", onWarning);
  const purpose = purposeOf(scanned, ".");
  const decisions = tree.files.filter(({ path }) => DECISION_RECORD.test(path)).flatMap(({ path: file }) => {
    const title = /^#+ (?:\d+\. )?(.+)/m.exec(tree.text(file) ?? "")?.[1];
    return title ? { title: quote(title), file } : [];
  });
  return buildContextDocuments({
    context: seed ? seededContext(parseSeed(seed), tree.name, now) : detectContext(scanned.inventory, now),
    inventory: seed ? await scan(memoryFileSystem({})) : scanned.inventory,
    quotes: { purpose: purpose && quote(purpose), decisions },
    corrections: [...settings.corrections ?? [], ...options.corrections ?? []],
    skills: settings.skills ?? {},
    viewer,
    existing: await existingText(fileSystem, options, CONTEXT_PATH),
  });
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
