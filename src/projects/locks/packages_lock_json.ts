// https://learn.microsoft.com/nuget/consume-packages/package-references-in-project-files#locking-dependencies
import { groupBy } from "../../inventory/group_by.ts";
import { lockedAt, type LockFormat } from "./lock_format.ts";
import { entriesAt, parsePlainJson, textAt } from "./plain_json.ts";

export const packagesLockJson: LockFormat = {
  fileName: "packages.lock.json",
  manifest: /\.(cs|fs|vb)proj$|(^|\/)packages\.config$/,
  command: "dotnet restore --force-evaluate",
  read(text) {
    // There is a list for each target framework.
    const direct = entriesAt(parsePlainJson(text), "dependencies").flatMap(([, packages]) => entriesAt(packages))
      .filter(([, entry]) => textAt(entry, "type") === "Direct");
    const byName = groupBy(direct, ([name]) => name.toLowerCase());
    return () => ({ name, constraint }) =>
      (byName.get(name.toLowerCase()) ?? []).flatMap(([, entry]) => {
        // A bare version is a lower bound that most later ones meet, so only the recorded request shows a stale entry.
        const isUnknown = constraint === undefined || constraint.includes("$(");
        const isCurrent = isUnknown || normalRange(constraint) === normalRange(textAt(entry, "requested") ?? "");
        return lockedAt(textAt(entry, "resolved"), { verdict: isCurrent ? "current" : "stale" });
      });
  },
};

/** One spelling for `1.0`, `1.0.0` and `[1.0.0, )`, and one for `[1.0]` and `[1.0.0, 1.0.0]`. */
function normalRange(range: string): string {
  const text = range.toLowerCase().replace(/\s|\+[\w.-]*/g, "");
  const interval = /^[[(]/.test(text) ? text.replace(/^\[([^,]*)\]$/, "[$1,$1]") : `[${text},)`;
  return interval.replace(/(?:\.0){1,3}(?=[-,\])])/g, "");
}
