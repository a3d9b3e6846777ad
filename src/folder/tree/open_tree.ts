import { Data, FormatError } from "../../formats/data.ts";
import { parseDocuments } from "../../formats/documents.ts";
import { groupBy } from "../../inventory/group_by.ts";
import type { ScanGap } from "../../inventory/gaps.ts";
import { orExclude } from "../../inventory/remedies.ts";
import type { FileEntry, FileRole, Source } from "../../inventory/types.ts";
import type { FileSystem } from "../file_system.ts";
import { baseName, folderOf, joinPath } from "../paths.ts";
import type { Recall } from "../recall.ts";
import { ignoredSettings, SETTINGS_FILES } from "../settings/read_settings.ts";
import type { Settings } from "../settings/types.ts";
import { applyLinguistMarks } from "./attributes.ts";
import { type Resolution, withoutConflicts } from "./conflicts.ts";
import { DEFAULT_MAX_FILE_BYTES, FileTexts } from "./file_texts.ts";
import { fixedFolderOf, globMatcher, reachesInto, userGlobMatcher } from "./glob.ts";
import { languageOf, withHeaderLanguages } from "./languages.ts";
import { Places } from "./places.ts";
import { restoreProductCode } from "./product_code.ts";
import { isCode, looksGenerated, roleOf } from "./roles.ts";
import type { Tree } from "./tree.ts";
import { walk } from "./walk.ts";

/** Awaited between pieces of work, so that the caller can report progress, and cancel by throwing. */
export type Checkpoint = (phase: string, done?: number, total?: number) => void | Promise<void>;

const READABLE_ROLES: FileRole[] = ["source", "manifest", "config", "documentation", "generated"];
const OWN_OUTPUT =
  /(^|\/)(specs\/docs\/technology\/stack\.md|docs\/context\/(context\.json|architecture\.md|tech-stack\.md|design\.html))$/;
const AGENT_OF_INDEX = /(^|\/)\.claude\/agents\/repo-[a-z0-9-]+\.md$/;
/** The languages whose generators leave a mark in the text. */
const PYTHON_MANIFEST = /(pyproject\.toml|setup\.cfg|\.txt|\.in)$/;
const MARKED_LANGUAGES = new Set(["JavaScript", "TypeScript", "Go", "C#", "Java", "Kotlin", "PHP"]);

/** Walks a folder and classifies its files. */
export async function openTree(
  fileSystem: FileSystem,
  settings: Settings,
  checkpoint: Checkpoint,
  recall: Recall,
): Promise<Tree> {
  const gaps = await ignoredSettings(fileSystem);
  const isExcluded = settings.exclude?.length ? userGlobMatcher(settings.exclude) : () => false;
  const isIncluded = settings.include?.length ? userGlobMatcher(settings.include) : () => true;
  const places = new Places();
  const classify = (path: string): FileEntry => {
    const language = languageOf(path);
    const role = roleOf(path, language, places.hintsOn(path));
    return language ? { path, language, role } : { path, role };
  };
  const isListed = (path: string) => isIncluded(path) && !OWN_OUTPUT.test(path) && !SETTINGS_FILES.includes(path);
  const { paths, unmerged, source } = await walk(fileSystem, {
    excludes: isExcluded,
    wantsFile: (path) => isListed(path) && isReadable(classify(path)),
    wantsFolder: (path) =>
      (!settings.include?.length || reachesInto(settings.include, path)) && !places.holdsOnlyTests(path),
    gap: (gap) => void gaps.push(gap),
    checkpoint: (count) => checkpoint("listing files", count),
  });
  const texts = new FileTexts(fileSystem, settings.maxFileBytes ?? DEFAULT_MAX_FILE_BYTES, recall);
  const files = withHeaderLanguages((await withoutOwnAgents(paths.filter(isListed), texts)).map(classify));
  const readable = new Set(files.filter(isReadable).map(({ path }) => path));
  await texts.prepare([...readable], (done) => checkpoint("reading files", done, readable.size));
  const tree = new FolderTree(fileSystem.name, source, files, gaps, readable, texts, unmerged);
  for (const file of await restoreProductCode(tree, places, texts)) if (isReadable(file)) readable.add(file.path);
  for (const path of includedLists(tree)) readable.add(path);
  await texts.prepare([...readable]);
  await refineRoles(tree, files, texts, checkpoint);
  return tree;
}

/** `index` writes agents among a user's own, so that only their text tells them apart. */
async function withoutOwnAgents(paths: string[], texts: FileTexts): Promise<string[]> {
  const own = new Set<string>();
  for (const path of paths.filter((it) => AGENT_OF_INDEX.test(it))) {
    if ((await texts.peek(path))?.includes("<!-- Written by reposcan")) own.add(path);
  }
  return paths.filter((path) => !own.has(path));
}

/** The text files that a Python manifest names. They hold requirements, though their names say that they are data. */
function includedLists(tree: Tree): string[] {
  return tree.files.filter(({ path, role }) => role === "manifest" && PYTHON_MANIFEST.test(path)).flatMap(
    ({ path }) => {
      const named = tree.text(path, { quietly: true })?.match(/(?<![\w./-])[\w./-]{1,200}\.txt\b/g) ?? [];
      return named.map((name) => joinPath(folderOf(path), name.replace(/^-r/, ""))).filter((it) =>
        tree.file(it)?.role === "data"
      );
    },
  );
}

function isReadable({ role }: FileEntry): boolean {
  return READABLE_ROLES.includes(role);
}

const SERVER_GENERATOR = /Code generated by .{0,80}\b(oapi-codegen|ogen|goa|goctl)\b/;

/** Corrects the roles that a path alone does not show. */
async function refineRoles(tree: Tree, files: FileEntry[], texts: FileTexts, checkpoint: Checkpoint): Promise<void> {
  for (const [index, file] of files.entries()) {
    if (index % 256 === 0) await checkpoint("reading files", index, files.length);
    if (isModuleNamedSetup(tree, file.path)) file.role = "source";
    if (!isCode(file) || !MARKED_LANGUAGES.has(file.language!)) continue;
    const outcome = texts.get(file.path);
    const text = typeof outcome === "string" ? outcome : outcome.start;
    if (!text || !looksGenerated(text, file.language!)) continue;
    // A large API makes a large server. One that cannot be read stays a source file, and so is a gap.
    const isLongServer = typeof outcome !== "string" && SERVER_GENERATOR.test(text);
    if (isLongServer && !(texts.maxBytes === DEFAULT_MAX_FILE_BYTES && await texts.readWhole(file.path))) continue;
    file.role = "generated";
  }
  for (const { path } of files) {
    if (baseName(path) !== ".gitattributes") continue;
    applyLinguistMarks(path, tree.text(path) ?? "", tree.filesBelow(folderOf(path)));
  }
}

/** Inside a package, `setup.py` is a module like any other. */
function isModuleNamedSetup(tree: Tree, path: string): boolean {
  return path.endsWith("/setup.py") && tree.file(`${folderOf(path)}/__init__.py`)?.role === "source" &&
    !/setuptools|distutils/.test(tree.text(path) ?? "");
}

class FolderTree implements Tree {
  readonly recall: Recall;
  readonly #byPath: Map<string, FileEntry>;
  readonly #byFolder: Map<string, FileEntry[]>;
  readonly #documents = new Map<string, Data[]>();
  readonly #made = new Map<unknown, unknown>();
  readonly #resolutions = new Map<string, Resolution>();

  constructor(
    readonly name: string,
    readonly source: Source | undefined,
    readonly files: FileEntry[],
    readonly gaps: ScanGap[],
    private readonly readable: Set<string>,
    private readonly texts: FileTexts,
    private readonly unmerged: Set<string>,
  ) {
    this.recall = texts.recall;
    this.#byPath = new Map(files.map((file) => [file.path, file]));
    this.#byFolder = groupBy(files, ({ path }) => folderOf(path));
  }

  file(path: string): FileEntry | undefined {
    return this.#byPath.get(path);
  }

  filesIn(folder: string): readonly FileEntry[] {
    return this.#byFolder.get(folder) ?? [];
  }

  filesBelow(folder: string): readonly FileEntry[] {
    // `0` is the character after `/`.
    return folder === "." ? this.files : this.files.slice(this.#indexOf(`${folder}/`), this.#indexOf(`${folder}0`));
  }

  #indexOf(path: string): number {
    let [low, high] = [0, this.files.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.files[middle]!.path < path) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  glob(pattern: string): FileEntry[] {
    if (!/[*?[{(!\\]/.test(pattern)) return [this.file(pattern) ?? []].flat();
    const matches = globMatcher(pattern);
    return this.filesBelow(fixedFolderOf(pattern)).filter((file) => matches(file.path));
  }

  text(path: string, { quietly = false } = {}): string | undefined {
    if (!this.readable.has(path)) return undefined;
    const outcome = this.texts.get(path);
    if (typeof outcome !== "string") {
      if (!quietly) this.gap({ kind: outcome.kind, message: outcome.message, remedy: outcome.remedy, file: path });
      return undefined;
    }
    if (!this.#resolutions.has(path)) {
      this.#resolutions.set(path, withoutConflicts(this.file(path)!, outcome, this.unmerged.has(path)));
    }
    const { text, gap } = this.#resolutions.get(path)!;
    if (gap && !quietly) this.gap(gap);
    return text;
  }

  data(path: string): Data {
    return this.documents(path)[0] ?? Data.NONE;
  }

  documents(path: string): Data[] {
    if (!this.#documents.has(path)) {
      this.#documents.set(
        path,
        this.parse(path, (text) => this.recall.of(text, `documents ${path}`, () => parseDocuments(path, text))) ?? [],
      );
    }
    return this.#documents.get(path)!;
  }

  parse<T>(path: string, parser: (text: string) => T): T | undefined {
    const text = this.text(path);
    try {
      return text === undefined ? undefined : parser(text);
    } catch (error) {
      if (!(error instanceof FormatError)) throw error;
      const remedy = orExclude("Mend the file", path);
      this.gap({ kind: "syntax", message: error.message, remedy, file: path, line: error.line });
    }
  }

  gap(gap: ScanGap): void {
    this.gaps.push(gap);
  }

  once<T>(make: (tree: Tree) => T): T {
    if (!this.#made.has(make)) this.#made.set(make, make(this));
    return this.#made.get(make) as T;
  }
}
