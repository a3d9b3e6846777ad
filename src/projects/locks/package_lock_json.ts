// https://docs.npmjs.com/cli/configuring-npm/package-lock-json
import { foldersUpFrom, joinPath } from "../../folder/paths.ts";
import {
  hasBeside,
  keyOf,
  namesOtherManager,
  PACKAGE_JSON,
  PACKAGE_MANAGERS,
  specifierIn,
  versionOfPackage,
} from "./javascript.ts";
import { type Lock, lockedAt, type LockFormat } from "./lock_format.ts";
import { parsePlainJson, textAt, valueAt } from "./plain_json.ts";

export const npmShrinkwrapJson: LockFormat = {
  fileName: "npm-shrinkwrap.json",
  manifest: PACKAGE_JSON,
  command: "npm install",
  workspaceTools: PACKAGE_MANAGERS,
  isUnused: (place) => namesOtherManager(place, "npm"),
  read(text) {
    const lock = parsePlainJson(text);
    const packages = valueAt(lock, "packages");
    return packages ? byLocation(packages) : byName(valueAt(lock, "dependencies"));
  },
};

export const packageLockJson: LockFormat = {
  ...npmShrinkwrapJson,
  fileName: "package-lock.json",
  isUnused: (place) => namesOtherManager(place, "npm") || hasBeside(place, npmShrinkwrapJson.fileName),
};

/** Versions 2 and 3 list each folder of the installed tree. A project gets the nearest, as Node would load it. */
function byLocation(packages: unknown): Lock {
  return ({ path }) => {
    const manifest = valueAt(packages, path === "." ? "" : path);
    if (!manifest && path !== ".") return undefined;
    return (dependency) => {
      const key = keyOf(dependency);
      const entry = foldersUpFrom(path).map((it) => valueAt(packages, joinPath(it, "node_modules", key))).find(Boolean);
      const isSamePackage = (textAt(entry, "name") ?? key) === dependency.name;
      return isSamePackage ? lockedAt(textAt(entry, "version"), { specifier: specifierIn(manifest, key) }) : [];
    };
  };
}

/** Version 1 knows no workspaces. An alias stands in the version, as does a repository's address. */
function byName(dependencies: unknown): Lock {
  return ({ path }) =>
    path !== "." ? undefined : (dependency) => {
      const key = keyOf(dependency);
      const written = textAt(dependencies, key, "version") ?? "";
      const identifier = written.startsWith("npm:") ? written.slice("npm:".length) : `${key}@${written}`;
      return lockedAt(versionOfPackage(identifier, dependency.name));
    };
}
