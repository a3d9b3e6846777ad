// https://github.com/pnpm/spec/tree/master/lockfile
import { Data } from "../../formats/data.ts";
import { parseYaml } from "../../formats/yaml.ts";
import type { Dependency } from "../../inventory/types.ts";
import { keyOf, namesOtherManager, PACKAGE_JSON, PACKAGE_MANAGERS, SECTIONS } from "./javascript.ts";
import { type Locked, lockedAt, type LockFormat, requireSign } from "./lock_format.ts";

/** An alias or another registry puts the package before the version. Peers follow in brackets, or after `_` in v5. */
const REFERENCE = /^(?:([^:()]{1,300}?)[@/])??(\d+\.\d+\.\d[^(_/]{0,100})(?:[(_]|$)/;
/** The peers after a version are most of the text that is left to parse. */
const PEERS = /(\n {2,8}version: [^\s('"]+)\([^\n]*/g;

export const pnpmLockYaml: LockFormat = {
  fileName: "pnpm-lock.yaml",
  manifest: PACKAGE_JSON,
  command: "pnpm install",
  workspaceTools: PACKAGE_MANAGERS,
  isUnused: (place) => namesOtherManager(place, "pnpm"),
  read(text) {
    requireSign(text, /^lockfileVersion:/m);
    const lock = parseYaml(beforePackages(text).replace(PEERS, "$1")).at(-1) ?? Data.NONE;
    const overridden = new Set(lock.get("overrides").entries.map(([selector]) => packageOf(selector)));
    return ({ path }) => {
      // Before v9, a project without a workspace has its lists at the top.
      const importer = path === "." && !lock.get("importers").exists ? lock : lock.get("importers", path);
      return importer.exists ? (dependency) => entriesFor(dependency, importer, lock, overridden) : undefined;
    };
  },
};

/** The small part that names direct dependencies. A document before the last one locks pnpm's own tools. */
function beforePackages(text: string): string {
  const start = Math.max(0, text.lastIndexOf("\nlockfileVersion:"));
  const end = text.indexOf("\npackages:", start);
  return text.slice(start, end < 0 ? undefined : end);
}

/** The package that `name`, `name@range` or `parent>name` overrides. */
function packageOf(selector: string): string | undefined {
  return /^@?[^@]*/.exec(selector.split(/(?<![@ |])>/).at(-1)!)?.[0];
}

function entriesFor(dependency: Dependency, importer: Data, lock: Data, overridden: Set<string | undefined>): Locked[] {
  const key = keyOf(dependency);
  const entry = SECTIONS.map((section) => importer.get(section, key)).find(({ exists }) => exists) ?? Data.NONE;
  const [, source = key, version] = REFERENCE.exec(entry.text ?? entry.get("version").text ?? "") ?? [];
  if (source !== dependency.name && !source.endsWith(`/${dependency.name}`)) return [];
  const written = entry.get("specifier").text ?? importer.get("specifiers", key).text;
  const catalog = written?.startsWith("catalog:") ? written.slice("catalog:".length) || "default" : undefined;
  const specifier = catalog ? lock.get("catalogs", catalog, key, "specifier").text : written;
  // An override takes the specifier's place. Where it has not, it is one for other ranges.
  const isForced = overridden.has(key) && lock.get("overrides").entries
    .some(([selector, { text }]) => packageOf(selector) === key && text === specifier);
  return lockedAt(version, { specifier, verdict: isForced ? "current" : undefined });
}
