// https://docs.astral.sh/uv/concepts/resolution/#universal-resolution
import { groupBy } from "../../inventory/group_by.ts";
import { normalPackageName } from "../../inventory/package_names.ts";
import { lockedAt, type LockFormat, requireSign } from "./lock_format.ts";
import { type PackageTable, packageTables } from "./package_tables.ts";

const LOCAL_SOURCE = /\nsource = \{ (?:editable|virtual|directory) = "([^"\n]*)"/;
/** A dependency names its version only where the file has several. */
const EDGE = /\{ name = "([^"\n]+)"(?:, version = "([^"\n]+)")?/g;
/** The source stands right after the name and the version. */
const HEAD_LENGTH = 800;

export const uvLock: LockFormat = {
  fileName: "uv.lock",
  manifest: /(^|\/)pyproject\.toml$/,
  command: "uv lock",
  workspaceTools: ["uv"],
  read(text) {
    requireSign(text, /^(version ?=|\[\[package\]\])/m);
    const { preamble, tables } = packageTables(text);
    const byFolder = groupBy(tables, (table) => LOCAL_SOURCE.exec(table.text.slice(0, HEAD_LENGTH))?.[1] ?? "");
    const byName = groupBy(byFolder.get("") ?? [], ({ name }) => name);
    const overridden = edgesIn(preamble.split("\noverrides = [")[1]?.split("]\n", 1)[0] ?? "");
    return ({ path, isMember }) => {
      const own = byFolder.get(path)?.[0];
      if (path !== "." && !(own && isMember)) return undefined;
      const edges = own && edgesIn(own.text.split("\n[package.metadata", 1)[0]!);
      return (dependency) => {
        const name = normalPackageName("pypi", dependency.name);
        const isChosen = ({ version }: PackageTable) =>
          !edges || edges.get(name)?.some((it) => !it.version || it.version === version);
        const verdict = overridden.has(name) ? "current" : undefined;
        return (byName.get(name) ?? []).filter(isChosen).flatMap(({ version }) => lockedAt(version, { verdict }));
      };
    };
  },
};

function edgesIn(text: string) {
  return groupBy(
    Array.from(text.matchAll(EDGE), ([, name, version]) => ({ name: name!, version })),
    ({ name }) => name,
  );
}
