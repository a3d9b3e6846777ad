// https://pipenv.pypa.io/en/latest/pipfile.html
import { normalPackageName } from "../../inventory/package_names.ts";
import { lockedAt, type LockFormat } from "./lock_format.ts";
import { entriesAt, parsePlainJson, textAt } from "./plain_json.ts";

export const pipfileLock: LockFormat = {
  fileName: "Pipfile.lock",
  manifest: /(^|\/)Pipfile$/,
  command: "pipenv lock",
  read(text) {
    const lock = parsePlainJson(text);
    const versionsIn = (section: string) =>
      new Map(entriesAt(lock, section).map(([name, it]) => [normalPackageName("pypi", name), textAt(it, "version")]));
    const byScope = { runtime: versionsIn("default"), development: versionsIn("develop") };
    return () => ({ name, scope }) => lockedAt(byScope[scope].get(normalPackageName("pypi", name))?.replace(/^=+/, ""));
  },
};
