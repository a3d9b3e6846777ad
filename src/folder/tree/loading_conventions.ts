import type { FileEntry } from "../../inventory/types.ts";
import { baseName, folderOf, foldersUpFrom, isInside, joinPath, relativeTo } from "../paths.ts";
import type { FileTexts } from "./file_texts.ts";
import { familyOf } from "./imports.ts";
import { type Hint, LAYER_NAME, suggestsCopies } from "./places.ts";
import type { Suites } from "./suites.ts";
import { hasTestName, isOnlyForTests } from "./test_signs.ts";
import type { Tree } from "./tree.ts";

/** A number or a version first, as migration tools name their files. */
const MIGRATION_NAME = /^(\d{3}|V\d[\d._]{0,30}__)/;
const MIGRATION_FOLDER = /(^|\/)(migrations?|migrate|changelogs?)\//i;
const FILE_ROUTES = /(^|\/)(routes|pages|(server|app)\/api)\//;
/** Frameworks load all that is below these, so a folder there is named after a feature. */
const LOADED_LAYER = /^(controllers?|routes|pages|models?|entity|entities|migrations?|functions)$/i;
/** Rails and PSR-4 load all that lies here. */
const AUTOLOADED: Record<string, RegExp> = { Ruby: /(^|\/)app\//, PHP: /(^|\/)(app|src)\// };
/** In these, a test that lies outside the folders of tests always shows its framework. */
const TESTS_SHOW_THEMSELVES = ["PHP", "Ruby", "Swift"];

/** Knows where frameworks and compilers take files that nothing imports. */
export class LoadingConventions {
  constructor(private readonly tree: Tree, private readonly suites: Suites, private readonly texts: FileTexts) {}

  /** Whether a file is loaded in spite of its name, and of each of the hints on its folders. */
  async loads(file: FileEntry, hints: readonly Hint[]): Promise<boolean> {
    for (const hint of hints) if (!await this.#loadsFrom(hint, file)) return false;
    return !hasTestName(baseName(file.path), file.language) || this.#loadsDespiteName(file);
  }

  async #loadsFrom(hint: Hint, file: FileEntry): Promise<boolean> {
    if (file.language === "C#" && await this.#isCompiledIntoProduct(file, hint)) return true;
    if (file.language === "PHP" && this.#isComposerRoot(hint) && !await this.suites.holdsAnyTest(hint)) return true;
    if (hint.kind === "vendor") return isOwnVendorFile(file, hint);
    if (!file.language || suggestsCopies(hint)) return false;
    const parent = folderOf(hint.folder);
    const isInLayer = LOADED_LAYER.test(baseName(parent)) || AUTOLOADED[file.language]?.test(`${parent}/`);
    return isInLayer === true && !await this.suites.holdsAnyTest(hint);
  }

  async #loadsDespiteName({ path, language }: FileEntry): Promise<boolean> {
    if (isOnlyForTests(baseName(path))) return false;
    if (MIGRATION_FOLDER.test(path)) return true;
    if (!language) return false;
    if (MIGRATION_NAME.test(baseName(path)) || TESTS_SHOW_THEMSELVES.includes(language)) return true;
    if (language === "C#") return !await this.suites.isTestProject(this.suites.dotnetProjectOf(folderOf(path)));
    if (familyOf(language) !== "JavaScript") return familyOf(language) !== undefined && isInLayerFolder(path);
    // A dot before `test` is what runners look for. Only a file route has another use for it.
    const isRunnerName = /\.(test|spec|cy|stories)\.\w+$/.test(path);
    const isPlaced = FILE_ROUTES.test(path) || (!isRunnerName && isInLayerFolder(path));
    return isPlaced && !path.includes(".stories.") && /\bexports?\b/.test(await this.texts.peek(path) ?? "");
  }

  /** https://getcomposer.org/doc/04-schema.md#psr-4 */
  #isComposerRoot({ folder }: Hint): boolean {
    return foldersUpFrom(folderOf(folder)).some((project) =>
      this.tree.data(joinPath(project, "composer.json")).get("autoload", "psr-4").entries
        .some(([, roots]) => roots.texts.some((root) => joinPath(project, root) === folder))
    );
  }

  /** A .NET project compiles all the files below it. */
  async #isCompiledIntoProduct({ path }: FileEntry, hint: Hint): Promise<boolean> {
    const project = this.suites.dotnetProjectOf(folderOf(path));
    if (!project || isInside(project, hint.folder) || await this.suites.isTestProject(project)) return false;
    return suggestsCopies(hint) || !await this.suites.holdsAnyTest(hint);
  }
}

function isInLayerFolder(path: string): boolean {
  return foldersUpFrom(folderOf(path)).slice(0, 2).some((folder) => LAYER_NAME.test(baseName(folder)));
}

/** Copies come in a folder each, or as scripts and styles for the browser. Own code lies loose, or in layers. */
function isOwnVendorFile({ path, language }: FileEntry, { folder }: Hint): boolean {
  const [first, ...rest] = relativeTo(path, folder).split("/");
  if (rest.length > 0) return LAYER_NAME.test(first!);
  const isForBrowser = language === "JavaScript" || /\.(s?css|less|map)$/.test(path);
  return !isForBrowser || MIGRATION_NAME.test(first!);
}
