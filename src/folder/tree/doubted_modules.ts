import { groupBy } from "../../inventory/group_by.ts";
import type { FileEntry } from "../../inventory/types.ts";
import { baseName, extensionOf, folderOf, foldersUpFrom, isInside, joinPath, stemOf } from "../paths.ts";
import { familyOf, type Import, importsOf } from "./imports.ts";
import type { Tree } from "./tree.ts";

/** Each name that raises a doubt holds one of these, and so does each import that leads there from outside. */
const DOUBTFUL_WORD = /[Tt]est(?<![Ll]atest)|[Ss]pecs?(?![a-z])|[Vv]endor|[Ff]ixtures|[Pp]arty|e2e|\.stories/;
const FOLDER_MODULE = /\/(index|__init__|mod)$/;
/** What Django and Celery load from an installed package without an import. */
const LOADED_FROM_APP = /^(apps|admin|tasks|models|models\/.*|migrations\/.*)\.py$/;
/** In these a file uses the classes beside it without an import. */
const SHARE_A_NAMESPACE = ["Java", "C#", "PHP"];

/** A file under a name by which it can be imported. */
interface Module {
  name: string;
  file: FileEntry;
}

/** Finds which of the files that look like tests or copies a file imports. */
export class DoubtedModules {
  /** By the language's family and the last part of the name. */
  readonly #files: Map<string, Module[]>;
  readonly #folders: Map<string, Module[]>;
  readonly #families: Set<string | undefined>;
  #goModules: { name: string; folder: string }[] | undefined;

  constructor(private readonly tree: Tree, doubted: FileEntry[]) {
    const files = doubted.filter(({ language }) => familyOf(language));
    const byLastPart = (modules: Module[]) => groupBy(modules, ({ name, file }) => keyOf(file, name));
    this.#families = new Set(files.map(({ language }) => familyOf(language)));
    this.#files = byLastPart(files.flatMap((file) => namesOf(file).map((name) => ({ name, file }))));
    this.#folders = byLastPart(files.map((file) => ({ name: folderOf(file.path), file })));
  }

  /** Whether any file is in doubt that this one could import. */
  concern({ language }: FileEntry): boolean {
    return this.#families.has(familyOf(language));
  }

  importedBy(importer: FileEntry, text: string): FileEntry[] {
    const isAmongDoubted = DOUBTFUL_WORD.test(importer.path);
    const read = () =>
      isAmongDoubted || DOUBTFUL_WORD.test(text) ? importsOf(text, importer.path, importer.language!) : [];
    const imported = this.tree.recall.of(text, `doubtful imports of ${importer.path}`, read)
      .filter(({ name }) => isAmongDoubted || DOUBTFUL_WORD.test(name))
      .flatMap((it) => this.#resolve(it, importer));
    if (!isAmongDoubted) return imported;
    const implied = importer.language === "Python"
      ? this.#loadedWith(importer)
      : this.#neighboursNamedIn(importer, text);
    return [...imported, ...implied];
  }

  #resolve({ name, from, covers }: Import, importer: FileEntry): FileEntry[] {
    if (from === "go") {
      const folder = this.#goFolderOf(name);
      return folder ? this.#resolve({ name: folder, from: "root", covers }, importer) : [];
    }
    if (covers === "all below") return this.tree.filesBelow(name).filter(({ language }) => familyOf(language));
    const candidates = (covers ? this.#folders : this.#files).get(keyOf(importer, name)) ?? [];
    // `tests.models` in one project does not mean another project's tests, while `shop.tests.models` can.
    const mayLeave = from === "anywhere" && DOUBTFUL_WORD.test(name) && !isBareDoubt(name.split("/")[0]!);
    const matches = (module: string) => {
      if (module === name) return true;
      if (from === "root" || !module.endsWith(`/${name}`)) return false;
      return mayLeave || isInside(importer.path, module.slice(0, -name.length - 1));
    };
    return candidates.filter((module) => matches(module.name)).map(({ file }) => file);
  }

  #goFolderOf(name: string): string | undefined {
    this.#goModules ??= this.tree.files.filter(({ path }) => baseName(path) === "go.mod").flatMap(({ path }) => {
      const module = /^module "?([^\s"]+)/m.exec(this.tree.text(path, { quietly: true }) ?? "")?.[1];
      return module ? { name: module, folder: folderOf(path) } : [];
    }).sort((a, b) => b.name.length - a.name.length);
    const module = this.#goModules.find((it) => isInside(name, it.name));
    return module && joinPath(module.folder, name.slice(module.name.length));
  }

  /** The packages above a Python module, and what is loaded from one that is a Django application. */
  #loadedWith({ path }: FileEntry): FileEntry[] {
    const folder = folderOf(path);
    const packages = foldersUpFrom(folder).flatMap((it) => this.tree.file(`${it}/__init__.py`) ?? []);
    const isApp = ["apps.py", "models.py", "migrations/__init__.py"].some((it) => this.tree.file(`${folder}/${it}`));
    const below = isApp ? this.tree.filesBelow(folder) : [];
    return [...packages, ...below.filter((it) => LOADED_FROM_APP.test(it.path.slice(folder.length + 1)))];
  }

  #neighboursNamedIn({ path, language }: FileEntry, text: string): FileEntry[] {
    if (!SHARE_A_NAMESPACE.includes(familyOf(language)!)) return [];
    const words = new Set(text.match(/\w+/g));
    return this.tree.filesIn(folderOf(path)).filter((it) => it.language === language && words.has(stemOf(it.path)));
  }
}

function isBareDoubt(part: string): boolean {
  return /^(tests?|testing|specs?|e2e|fixtures|vendor|third_party|test_\w+|\w+_test)$/i.test(part);
}

function namesOf({ path }: FileEntry): string[] {
  const name = path.slice(0, path.length - extensionOf(path).length);
  return FOLDER_MODULE.test(name) ? [name, folderOf(name)] : [name];
}

function keyOf({ language }: FileEntry, name: string): string {
  return `${familyOf(language)} ${baseName(name)}`;
}
