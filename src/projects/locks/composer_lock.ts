// https://getcomposer.org/doc/01-basic-usage.md#installing-from-composer-lock
import { lockedAt, type LockFormat } from "./lock_format.ts";
import { entriesAt, parsePlainJson, textAt } from "./plain_json.ts";

export const composerLock: LockFormat = {
  fileName: "composer.lock",
  manifest: /(^|\/)composer\.json$/,
  command: "composer update",
  read(text) {
    const lock = parsePlainJson(text);
    const packages = [...entriesAt(lock, "packages"), ...entriesAt(lock, "packages-dev")];
    const versions = new Map(packages.map(([, it]) => [textAt(it, "name")?.toLowerCase(), textAt(it, "version")]));
    return () => ({ name, constraint }) => {
      const version = versions.get(name.toLowerCase());
      // A branch is its own version, and may be asked for at a commit or under an alias.
      const isBranchAskedFor = constraint?.split(/#| as /, 1)[0] === version;
      return lockedAt(version?.replace(/^v(?=\d)/, ""), { verdict: isBranchAskedFor ? "current" : undefined });
    };
  },
};
