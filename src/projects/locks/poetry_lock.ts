// https://github.com/python-poetry/poetry/blob/main/src/poetry/packages/locker.py
import { groupBy } from "../../inventory/group_by.ts";
import { normalPackageName } from "../../inventory/package_names.ts";
import { lockedAt, type LockFormat, requireSign } from "./lock_format.ts";
import { packageTables } from "./package_tables.ts";

export const poetryLock: LockFormat = {
  fileName: "poetry.lock",
  manifest: /(^|\/)pyproject\.toml$/,
  command: "poetry lock",
  read(text) {
    requireSign(text, /^\[(metadata|\[package\])\]/m);
    const byName = groupBy(packageTables(text).tables, ({ name }) => normalPackageName("pypi", name));
    return () => ({ name }) =>
      (byName.get(normalPackageName("pypi", name)) ?? [])
        .filter(({ text }) => !text.includes('\ntype = "directory"'))
        .flatMap(({ version }) => lockedAt(version));
  },
};
