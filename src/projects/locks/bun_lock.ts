// https://bun.com/docs/pm/lockfile
import {
  hasBeside,
  keyOf,
  namesOtherManager,
  PACKAGE_JSON,
  PACKAGE_MANAGERS,
  specifierIn,
  versionOfPackage,
} from "./javascript.ts";
import { lockedAt, type LockFormat } from "./lock_format.ts";
import { parsePlainJson, textAt, valueAt } from "./plain_json.ts";

/** Without these, which Bun always writes, the fast parser can read the file. */
const TRAILING_COMMA = /,(?=\n *[}\]])/g;

export const bunLock: LockFormat = {
  fileName: "bun.lock",
  manifest: PACKAGE_JSON,
  command: "bun install",
  workspaceTools: PACKAGE_MANAGERS,
  isUnused: (place) => namesOtherManager(place, "bun"),
  read(text) {
    const lock = parsePlainJson(text.replace(TRAILING_COMMA, ""));
    return ({ path }) => {
      const manifest = valueAt(lock, "workspaces", path === "." ? "" : path);
      if (!manifest) return undefined;
      return (dependency) => {
        const key = keyOf(dependency);
        // A version that could not be hoisted stands under the name of the workspace that needs it.
        const keys = path === "." ? [key] : [`${textAt(manifest, "name")}/${key}`, key];
        const identifier = keys.map((it) => textAt(lock, "packages", it, "0")).find(Boolean);
        const verdict = textAt(lock, "overrides", key) ? "current" : undefined;
        const version = versionOfPackage(identifier, dependency.name);
        return lockedAt(version, { specifier: specifierIn(manifest, key), verdict });
      };
    };
  },
};

export const bunLockb: LockFormat = {
  fileName: "bun.lockb",
  manifest: PACKAGE_JSON,
  command: "bun install --save-text-lockfile --frozen-lockfile --lockfile-only",
  workspaceTools: PACKAGE_MANAGERS,
  isUnused: (place) => namesOtherManager(place, "bun") || hasBeside(place, bunLock.fileName),
};
