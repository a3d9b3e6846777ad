// https://classic.yarnpkg.com/docs/yarn-lock and https://yarnpkg.com/advanced/lexicon#descriptor
import { joinPath } from "../../folder/paths.ts";
import type { Data } from "../../formats/data.ts";
import type { Dependency } from "../../inventory/types.ts";
import { keyOf, namesOtherManager, PACKAGE_JSON, PACKAGE_MANAGERS } from "./javascript.ts";
import { type Locked, lockedAt, type LockFormat, requireSign } from "./lock_format.ts";

/** An entry's descriptors and its version. Classic Yarn writes no colon after `version`, and may put `name` first. */
const ENTRY = /\n([^\s#][^\n]*):\n(?: {2}name [^\n]*\n)? {2}version:? "?([^"\n]+)/g;
const LOCAL_VERSION = "0.0.0-use.local";

export const yarnLock: LockFormat = {
  fileName: "yarn.lock",
  manifest: PACKAGE_JSON,
  command: "yarn install",
  workspaceTools: PACKAGE_MANAGERS,
  isUnused: (place) => namesOtherManager(place, "yarn"),
  read(text, { tree, folder }) {
    requireSign(text, /^ {2}version:? /m);
    const versions = versionsByRange(text);
    const resolutions = tree.data(joinPath(folder, "package.json")).get("resolutions");
    return ({ path, name, isMember }) => {
      const isLocked = path === "." || isMember || versions.get(name ?? "")?.has(`workspace:${path}`);
      return isLocked
        ? (dependency) => entriesFor(dependency, versions.get(keyOf(dependency)), resolutions)
        : undefined;
    };
  },
};

/** For each name, the version of each range. */
function versionsByRange(text: string): Map<string, Map<string, string>> {
  const names = new Map<string, Map<string, string>>();
  for (const [, descriptors, version] of `\n${text}`.matchAll(ENTRY)) {
    for (const descriptor of descriptors!.replaceAll('"', "").split(", ")) {
      const at = descriptor.indexOf("@", 1);
      const name = descriptor.slice(0, at);
      if (!names.has(name)) names.set(name, new Map());
      names.get(name)!.set(plainRange(descriptor.slice(at + 1)), version!);
    }
  }
  return names;
}

/** Without what only Yarn 2 and later add: the default protocol, and the workspace that a path starts from. */
function plainRange(range: string): string {
  return range.split("::", 1)[0]!.replace(/^npm:/, "");
}

function entriesFor(dependency: Dependency, versions: Map<string, string> | undefined, resolutions: Data): Locked[] {
  const { name, alias, constraint = "" } = dependency;
  const key = keyOf(dependency);
  const range = alias ? [name, constraint].filter(Boolean).join("@") : constraint;
  const forced = [key, `**/${key}`, `${key}@${range}`, `${key}@npm:${range}`]
    .map((pattern) => resolutions.get(pattern).text).find(Boolean);
  // Classic Yarn keeps the manifest's range under a resolution, and later ones put the forced range in its place.
  const version = versions?.get(plainRange(range)) ?? (forced && versions?.get(plainRange(forced)));
  if (version === LOCAL_VERSION) return [];
  if (version) return lockedAt(version, { specifier: constraint, verdict: forced ? "current" : undefined });
  // An entry for another range is that of an earlier manifest, or of another package's dependency.
  return [...versions?.values() ?? []].map((version) => ({ version, verdict: "stale" }));
}
