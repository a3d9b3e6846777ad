// https://github.com/rubygems/rubygems/blob/master/bundler/lib/bundler/lockfile_parser.rb
import { groupBy } from "../../inventory/group_by.ts";
import { lockedAt, type LockFormat, requireSign } from "./lock_format.ts";

/** A gem has four spaces before it, and its own dependencies six. A platform may follow the version, after `-`. */
const GEM = /^ {4}([\w.-]+) \(([^\s)-]+)/gm;

export const gemfileLock: LockFormat = {
  fileName: "Gemfile.lock",
  manifest: /(^|\/)Gemfile$|\.gemspec$/,
  command: "bundle install",
  read(text) {
    requireSign(text, /^(GEM|DEPENDENCIES)$/m);
    const fetched = text.split(/\n(?=[A-Z])/).filter((section) => /^\s*(GEM|GIT)\n/.test(section)).join("\n");
    const byName = groupBy(fetched.matchAll(GEM), ([, name]) => name!);
    return () => ({ name }) => (byName.get(name) ?? []).flatMap(([, , version]) => lockedAt(version));
  },
};
