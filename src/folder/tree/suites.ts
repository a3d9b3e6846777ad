import type { FileEntry } from "../../inventory/types.ts";
import { baseName, folderOf } from "../paths.ts";
import type { FileTexts } from "./file_texts.ts";
import { familyOf } from "./imports.ts";
import type { Hint, Places } from "./places.ts";
import { isOnlyForTests, readsAsTest } from "./test_signs.ts";
import type { Tree } from "./tree.ts";

const DOTNET_TEST_PROJECT = /Microsoft\.NET\.Test\.Sdk|<IsTestProject>true|"(xunit|nunit|mstest|tunit)\b/i;
const SAMPLE_SIZE = 40;

/** Tells by their content whether folders and .NET projects hold tests. */
export class Suites {
  readonly #holdsTest = new Map<Hint, boolean>();
  readonly #dotnetProjects = new Map<string, string | undefined>();

  constructor(private readonly tree: Tree, private readonly places: Places, private readonly texts: FileTexts) {}

  /** Whether at least half of a folder's code is tests. A feature may keep its own in a folder further down. */
  async isSuite(hint: Hint): Promise<boolean> {
    if (await this.isTestProject(this.dotnetProjectOf(hint.folder))) return true;
    const code = this.#codeIn(hint).filter(({ path }) => !path.endsWith("/__init__.py"));
    const own = code.filter(({ path }) => this.places.hintsOn(path).at(-1) === hint);
    if (own.length === 0) return code.length > 0;
    const step = Math.ceil(own.length / SAMPLE_SIZE);
    const sample = own.filter((_, index) => index % step === 0);
    let tests = 0;
    for (const file of sample) if (await this.isTest(file)) tests++;
    return tests * 2 >= sample.length;
  }

  async holdsAnyTest(hint: Hint): Promise<boolean> {
    if (!this.#holdsTest.has(hint)) {
      let holdsTest = false;
      for (const file of this.#codeIn(hint)) holdsTest ||= await this.isTest(file);
      this.#holdsTest.set(hint, holdsTest);
    }
    return this.#holdsTest.get(hint)!;
  }

  async isTest({ path, language }: FileEntry): Promise<boolean> {
    return isOnlyForTests(baseName(path)) || readsAsTest(await this.texts.peek(path) ?? "", language);
  }

  /** The path of the nearest C# project file, in a folder or above it. */
  dotnetProjectOf(folder: string): string | undefined {
    if (!this.#dotnetProjects.has(folder)) {
      const own = this.tree.filesIn(folder).find(({ path }) => path.endsWith(".csproj"))?.path;
      this.#dotnetProjects.set(folder, own ?? (folder === "." ? undefined : this.dotnetProjectOf(folderOf(folder))));
    }
    return this.#dotnetProjects.get(folder);
  }

  async isTestProject(project: string | undefined): Promise<boolean> {
    return project !== undefined && DOTNET_TEST_PROJECT.test(await this.texts.peek(project) ?? "");
  }

  #codeIn({ folder }: Hint): FileEntry[] {
    return this.tree.filesBelow(folder).filter(({ language }) => familyOf(language) || language === "SQL");
  }
}
