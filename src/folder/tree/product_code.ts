import type { FileEntry } from "../../inventory/types.ts";
import { baseName, folderOf, relativeTo } from "../paths.ts";
import { CopySigns } from "./copy_signs.ts";
import { DoubtedModules } from "./doubted_modules.ts";
import type { FileTexts } from "./file_texts.ts";
import { LoadingConventions } from "./loading_conventions.ts";
import { type Hint, type Places, suggestsCopies } from "./places.ts";
import { isCode, ownRoleOf, roleOf } from "./roles.ts";
import { Suites } from "./suites.ts";
import { isOnlyForTests, supportsTests, usesTestFramework } from "./test_signs.ts";
import type { Tree } from "./tree.ts";

/**
 * Gives their own roles back to the files that only look like tests or copies: those that product code imports, or that
 * a framework loads by convention. Returns the files whose role changed.
 */
export async function restoreProductCode(tree: Tree, places: Places, texts: FileTexts): Promise<FileEntry[]> {
  const review = new Review(tree, places, texts);
  await review.judgeFolders();
  await review.followConventions();
  await review.followImports();
  return review.restored;
}

function isDoubted({ role }: FileEntry): boolean {
  return role === "test" || role === "vendored";
}

class Review {
  readonly restored: FileEntry[] = [];
  readonly #sources: FileEntry[];
  readonly #doubted: FileEntry[];
  readonly #copies: CopySigns;
  readonly #suites: Suites;

  constructor(readonly tree: Tree, readonly places: Places, readonly texts: FileTexts) {
    this.#sources = tree.files.filter(isCode);
    this.#doubted = tree.files.filter(isDoubted);
    this.#copies = new CopySigns(tree, this.#sources);
    this.#suites = new Suites(tree, places, texts);
  }

  /** Dismisses the names that a folder's content belies, from the outside in. */
  async judgeFolders(): Promise<void> {
    const upheld = new Set<Hint>();
    for (const { path } of this.#doubted) {
      for (const hint of this.places.hintsOn(path)) {
        if (upheld.has(hint) || !await this.#misleads(hint)) {
          upheld.add(hint);
          break;
        }
        this.#dismiss(hint);
      }
    }
  }

  async followConventions(): Promise<void> {
    const conventions = new LoadingConventions(this.tree, this.#suites, this.texts);
    for (const file of this.#doubted.filter(isDoubted)) {
      if (!await conventions.loads(file, this.places.hintsOn(file.path))) continue;
      if (await this.#mayBeProduct(file) && !await this.#suites.isTest(file)) this.#restore(file);
    }
  }

  /** From all product code, and on through what that brings in. */
  async followImports(): Promise<void> {
    const modules = new DoubtedModules(this.tree, this.#doubted.filter(isDoubted));
    for (const importers of [this.#sources, this.restored]) {
      for (const importer of importers) {
        if (!isCode(importer) || !modules.concern(importer)) continue;
        const text = await this.texts.peek(importer.path) ?? "";
        const imported = modules.importedBy(importer, text).filter(isDoubted);
        if (imported.length === 0 || supportsTests(importer.path) || usesTestFramework(text, importer.language)) {
          continue;
        }
        for (const file of new Set(imported)) await this.#restoreImported(file);
      }
    }
  }

  async #restoreImported(file: FileEntry): Promise<void> {
    if (!isDoubted(file) || !await this.#mayBeProduct(file)) return;
    this.#restore(file);
    for (const hint of this.places.hintsOn(file.path)) if (hint.kind === "maybe tests") this.#dismiss(hint);
  }

  /** A `vendor` folder is a project of the application's if it has a build of its own, and no licence. */
  async #misleads(hint: Hint): Promise<boolean> {
    if (hint.kind === "maybe tests") return !await this.#suites.isSuite(hint);
    const isBuildFile = ({ path, language }: FileEntry) =>
      ownRoleOf(path, language) === "manifest" || baseName(path) === "Dockerfile";
    const build = hint.kind === "vendor" ? this.tree.filesIn(hint.folder).find(isBuildFile) : undefined;
    return build !== undefined && !this.#copies.liesInLibrary(build.path, hint);
  }

  /** Whether nothing shows a file to be a test, a stand-in or a copy. */
  async #mayBeProduct({ path, language }: FileEntry): Promise<boolean> {
    const hints = this.places.hintsOn(path);
    const copyHints = hints.filter(suggestsCopies);
    if (hints.some(({ kind }) => kind === "inputs" || kind === "copies")) return false;
    if (isOnlyForTests(relativeTo(path, folderOf(hints[0]?.folder ?? path)))) return false;
    if (copyHints.some((hint) => this.#copies.liesInLibrary(path, hint))) return false;
    const text = await this.texts.peek(path);
    // The scan will report why it cannot read a file, which matters unless that is a bundled library.
    if (text === undefined) return copyHints.length === 0;
    return !usesTestFramework(text, language) && !(copyHints.length > 0 && this.#copies.hasForeignNotice(text));
  }

  #dismiss(hint: Hint): void {
    this.places.dismiss(hint);
    for (const file of this.tree.filesBelow(hint.folder).filter(isDoubted)) {
      file.role = roleOf(file.path, file.language, this.places.hintsOn(file.path));
      if (!isDoubted(file)) this.restored.push(file);
    }
  }

  #restore(file: FileEntry): void {
    file.role = ownRoleOf(file.path, file.language);
    this.restored.push(file);
  }
}
