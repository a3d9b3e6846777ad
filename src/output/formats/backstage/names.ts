// https://backstage.io/docs/features/software-catalog/descriptor-format#name-required
import { groupBy } from "../../../inventory/group_by.ts";

const MAX_LENGTH = 63;

/** Text as letters and digits with single hyphens between them, which is valid as a name and as a tag. May be empty. */
export function slugOf(text: string, maxLength = MAX_LENGTH): string {
  const words = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().match(/[a-z\d]+/g) ?? [];
  return words.join("-").slice(0, maxLength).replace(/-$/, "");
}

/** A name of its own for each item. Those that want the same one all get their longer one, and then a number. */
export function uniqueNames<T>(items: T[], wanted: (item: T) => string, longer = wanted): Map<T, string> {
  const rivals = groupBy(items, (item) => slugOf(wanted(item)));
  const taken = new Set<string>();
  const counts = new Map<string, number>();
  return new Map(items.map((item) => {
    const first = slugOf(wanted(item));
    const stem = (first && rivals.get(first)!.length === 1 ? first : slugOf(longer(item))) || "unnamed";
    let name = stem;
    while (taken.has(name)) {
      const suffix = `-${counts.set(stem, (counts.get(stem) ?? 1) + 1).get(stem)}`;
      name = slugOf(stem, MAX_LENGTH - suffix.length) + suffix;
    }
    taken.add(name);
    return [item, name];
  }));
}

/** The first team among a CODEOWNERS line's owners, else the first person, as Backstage refers to them. */
export function ownerReference(owners: string[]): string {
  const team = owners.find((owner) => /^@.*\//.test(owner));
  const written = team?.split("/").at(-1) ?? owners[0]?.replace(/^@/, "").split("@")[0] ?? "";
  // The name has to stay as it is where it can, since it must match an entity that someone else wrote.
  const name = /^[a-z\d]([\w.-]{0,61}[a-z\d])?$/i.test(written) ? written : slugOf(written);
  return name ? `${team ? "group" : "user"}:${name}` : "unknown";
}
