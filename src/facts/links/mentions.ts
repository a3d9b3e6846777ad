import { baseName } from "../../folder/paths.ts";
import { searchCode } from "../../folder/tree/code_text.ts";
import { isCode } from "../../folder/tree/roles.ts";
import { groupBy } from "../../inventory/group_by.ts";
import type { FileEntry } from "../../inventory/types.ts";
import type { LinkSources } from "./link_input.ts";
import { isCalledInCode } from "./not_called.ts";

const READS_VARIABLES = /^(application|bootstrap)|\.config\.|\.(prisma|conf|template)$/;

/** Where a service's code and settings name a key, in any of the spellings that frameworks bind it to. */
export class Mentions {
  #files?: Map<string, FileEntry[]>;
  /** For each service and key, whether each mention may lead to a call. */
  readonly #found = new Map<string, boolean[]>();

  constructor(readonly sources: LinkSources) {}

  any(service: string, key: string): boolean {
    return this.#of(service, key).length > 0;
  }

  /** Whether the key is named, but only for CORS, redirects and the like. */
  noneCalls(service: string, key: string): boolean {
    return this.any(service, key) && !this.#of(service, key).includes(true);
  }

  #of(service: string, key: string): boolean[] {
    const id = `${service}\0${key}`;
    if (!this.#found.has(id)) this.#found.set(id, this.#search(service, key));
    return this.#found.get(id)!;
  }

  #search(service: string, key: string): boolean[] {
    const { tree, services } = this.sources;
    const canRead = (file: FileEntry) => isCode(file) || READS_VARIABLES.test(baseName(file.path));
    this.#files ??= groupBy(tree.files.filter(canRead), ({ path }) => services.ofFile(path));
    const words = key.match(/[a-z\d]+/gi);
    if (!words) return [];
    const spelling = new RegExp(`\\b${words.join("[._:-]{0,2}")}\\b`, words.length > 1 ? "gi" : "g");
    return searchCode(tree, (this.#files.get(service) ?? []).map(({ path }) => path), spelling)
      .map(({ match }) => isCalledInCode(match.input, match.index));
  }
}
