// https://github.com/rust-lang/cargo/blob/master/src/cargo/core/resolver/encode.rs
import { groupBy } from "../../inventory/group_by.ts";
import { lockedAt, type LockFormat, requireSign } from "./lock_format.ts";
import { type PackageTable, packageTables } from "./package_tables.ts";

export const cargoLock: LockFormat = {
  fileName: "Cargo.lock",
  manifest: /(^|\/)Cargo\.toml$/,
  command: "cargo update --workspace",
  workspaceTools: ["Cargo"],
  read(text) {
    requireSign(text, /^(version ?=|\[\[package\]\])/m);
    const byName = groupBy(packageTables(text).tables, ({ name }) => name);
    return ({ name }) => {
      const own = byName.get(name ?? "")?.find(isLocal);
      if (!own) return undefined;
      const edgesByName = groupBy(edgesOf(own), ({ name }) => name);
      return ({ name }) =>
        (byName.get(name) ?? [])
          .filter((it) =>
            !isLocal(it) && edgesByName.get(name)?.some(({ version }) => !version || version === it.version)
          )
          .flatMap(({ version }) => lockedAt(version));
    };
  },
};

function isLocal({ text }: PackageTable): boolean {
  return !text.split("\n[", 1)[0]!.includes("\nsource = ");
}

/** Each is `"name"`, or `"name version"` where the file has several, with the source where that is needed too. */
function edgesOf({ text }: PackageTable): { name: string; version?: string }[] {
  const list = text.split("\ndependencies = [")[1]?.split("]", 1)[0] ?? "";
  return list.split('"').filter((_, at) => at % 2 === 1).map((edge) => {
    const [name, version] = edge.split(" ");
    return { name: name!, version };
  });
}
