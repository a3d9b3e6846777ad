// https://docs.spring.io/spring-cloud-config/reference/server/environment-repository.html
import { baseName, folderOf, stemOf } from "../../folder/paths.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { ownFilesNamed } from "../own_files.ts";
import type { ProjectMap } from "../project_map.ts";
import { SETTINGS_FILE } from "./settings_files.ts";

const SERVED_FILE = /\.(ya?ml|properties)$/;
const DEPLOYED_PROFILES = ["-default", "-dev", "-docker", "-k8s", "-prod"];

/** The files of a Spring config server: one that is named after each application, and beside them one for all. */
export class ConfigServer {
  #byName?: Map<string, string[]>;

  constructor(readonly tree: Tree, readonly map: ProjectMap) {}

  filesFor(application: string): string[] {
    const named = ["", ...DEPLOYED_PROFILES].flatMap((profile) => this.#filesNamed(application + profile));
    const beside = named.flatMap((file) => this.tree.filesIn(folderOf(file))).map(({ path }) => path);
    return [...named, ...new Set(beside.filter((file) => this.isShared(file)))];
  }

  /** Whether a file is for all applications, and not for the server whose resources hold it. */
  isShared(file: string): boolean {
    const folder = folderOf(file);
    if (stemOf(file) !== "application" || !SERVED_FILE.test(file) || baseName(folder) === "resources") return false;
    const others = this.map.projects.filter(({ path }) => path !== this.map.projectOf(file));
    return others.some(({ path }) => this.#filesNamed(baseName(path)).some((it) => folderOf(it) === folder));
  }

  #filesNamed(name: string): string[] {
    this.#byName ??= groupBy(
      ownFilesNamed(this.tree, SERVED_FILE).filter((it) =>
        /config[^/]{0,100}\//i.test(it) && !SETTINGS_FILE.test(baseName(it))
      ),
      stemOf,
    );
    return this.#byName.get(name) ?? [];
  }
}
