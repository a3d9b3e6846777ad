import { groupBy } from "../../../inventory/group_by.ts";
import type { Entry } from "../given_values.ts";

/** Part of a settings file. Keys are matched in lower case and without `-` and `_`, as most gateways bind them. */
export class Section {
  /** `name` is the last part of the key that leads to it, as written. */
  constructor(readonly entries: Entry[], readonly name = "") {}

  /** The values at a key, or in the list there. */
  all(key: string): Entry[] {
    return this.entries.filter((it) => relaxed(it.key).replace(/\.\d+$/, "") === key);
  }

  text(key: string): string | undefined {
    return this.all(key)[0]?.value;
  }

  /** The items of the lists and maps whose key matches. Each profile's file has items of its own. */
  items(key: RegExp): Section[] {
    const found = this.entries.flatMap((entry) => {
      const depth = key.exec(relaxed(entry.key))?.[0].split(".").length;
      const parts = entry.key.split(".");
      if (!depth || parts.length < depth) return [];
      const id = `${entry.at.file}\0${parts.slice(0, depth).join(".")}`;
      return { id, name: parts[depth - 1]!, entry: { ...entry, key: parts.slice(depth).join(".") } };
    });
    return [...groupBy(found, ({ id }) => id).values()].flatMap((same) =>
      byDocument(same.map(({ entry }) => entry)).map((entries) => new Section(entries, same[0]!.name))
    );
  }
}

function relaxed(key: string): string {
  return key.toLowerCase().replace(/[-_]/g, "");
}

/** A key that comes again belongs to a later document of the file. */
function byDocument(entries: Entry[]): Entry[][] {
  const documents = [new Map<string, Entry>()];
  for (const entry of entries) {
    if (documents.at(-1)!.has(entry.key)) documents.push(new Map());
    documents.at(-1)!.set(entry.key, entry);
  }
  return documents.map((document) => [...document.values()]);
}
