// What the lock files of JavaScript's package managers share.
import { joinPath } from "../../folder/paths.ts";
import type { Dependency } from "../../inventory/types.ts";
import type { LockPlace } from "./lock_format.ts";
import { textAt } from "./plain_json.ts";

export const PACKAGE_JSON = /(^|\/)package\.json$/;
export const PACKAGE_MANAGERS = ["npm", "Yarn", "pnpm", "Bun"];
export const SECTIONS = ["dependencies", "optionalDependencies", "devDependencies", "peerDependencies"];

/** Whether the `package.json` beside a lock file names another package manager. */
export function namesOtherManager({ tree, folder }: LockPlace, manager: string): boolean {
  const declared = tree.data(joinPath(folder, "package.json")).get("packageManager").text;
  return declared !== undefined && !declared.startsWith(`${manager}@`);
}

export function hasBeside({ tree, folder }: LockPlace, ...names: string[]): boolean {
  return names.some((name) => tree.file(joinPath(folder, name)));
}

/** The key of a dependency in `package.json`. */
export function keyOf({ name, alias }: Dependency): string {
  return alias ?? name;
}

/** What a lock file's copy of a `package.json` asks for. */
export function specifierIn(manifest: unknown, key: string): string | undefined {
  return SECTIONS.map((section) => textAt(manifest, section, key)).find(Boolean);
}

/** The version in `name@1.2.3`; undefined for another package, a path or a repository. */
export function versionOfPackage(identifier: string | undefined, name: string): string | undefined {
  const version = identifier?.startsWith(`${name}@`) ? identifier.slice(name.length + 1) : undefined;
  return version && /^\d+\.\d/.test(version) ? version : undefined;
}
