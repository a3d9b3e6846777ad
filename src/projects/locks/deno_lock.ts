// https://github.com/denoland/deno_lockfile/blob/main/src/transforms.rs
import { groupBy } from "../../inventory/group_by.ts";
import { hasBeside, PACKAGE_JSON, PACKAGE_MANAGERS } from "./javascript.ts";
import { lockedAt, type LockFormat } from "./lock_format.ts";
import { entriesAt, parsePlainJson, valueAt } from "./plain_json.ts";

const OTHER_LOCKS = ["package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock"];
const SPECIFIER = /^((?:npm|jsr):@?[^@]+)(?:@(.*))?/;
/** Before v4 the package stands before the version. Peers follow it, after `_`. */
const VERSION = /^(?:(?:npm:|jsr:)?@?[^@]+@)??(\d+\.\d+\.\d[^_]*)/;

export const denoLock: LockFormat = {
  fileName: "deno.lock",
  // An import map can have any name.
  manifest: /(^|\/)(?!composer\.json$)[^/]*\.jsonc?$/,
  command: "deno install",
  workspaceTools: ["Deno", ...PACKAGE_MANAGERS],
  isUnused: (place, manifest) => PACKAGE_JSON.test(manifest) && hasBeside(place, ...OTHER_LOCKS),
  read(text) {
    const lock = parsePlainJson(text);
    const byPackage = groupBy(specifiersIn(lock), ({ name }) => name);
    return ({ path, isMember }) => {
      const member = path === "." ? valueAt(lock, "workspace") : valueAt(lock, "workspace", "members", path);
      if (path !== "." && !member && !isMember) return undefined;
      const lists = [...entriesAt(member, "dependencies"), ...entriesAt(member, "packageJson", "dependencies")];
      const asked = new Set(lists.map(([, specifier]) => specifier));
      return ({ ecosystem, name, constraint = "*" }) => {
        const all = byPackage.get(`${ecosystem}:${name}`) ?? [];
        // From v4 on a range is respelled, `^1.0.0` as `1`, and the project's own list tells which is its.
        const exact = all.filter(({ range }) => range === constraint);
        const own = exact.length > 0 ? exact : all.filter(({ key }) => asked.size === 0 || asked.has(key));
        return own.flatMap(({ version, range }) => lockedAt(version, { specifier: range }));
      };
    };
  },
};

function specifiersIn(lock: unknown) {
  const entries = [
    ...entriesAt(lock, "specifiers"),
    ...entriesAt(lock, "packages", "specifiers"),
    ...entriesAt(lock, "npm", "specifiers").map(([key, value]) => [`npm:${key}`, value] as const),
  ];
  return entries.map(([key, value]) => {
    const [, name = "", range = "*"] = SPECIFIER.exec(key) ?? [];
    return { key, name, range, version: typeof value === "string" ? VERSION.exec(value)?.[1] : undefined };
  });
}
