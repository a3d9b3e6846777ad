// Cargo, Poetry and uv write TOML with a `[[package]]` table for each package, which is mostly hashes and addresses.
// So only the start of each table is looked at, in the layout that these tools write.

/** A `[[package]]` table with the tables below it. */
export interface PackageTable {
  name: string;
  version?: string;
  text: string;
}

const HEAD_LENGTH = 600;
const NAME = /^name ?= ?"([^"\n]+)"/m;
const VERSION = /^version ?= ?"([^"\n]+)"/m;

/** The tables, and the text before the first. */
export function packageTables(text: string): { preamble: string; tables: PackageTable[] } {
  const [preamble, ...pieces] = text.split("[[package]]");
  const tables = pieces.flatMap((text) => {
    const head = text.slice(0, HEAD_LENGTH).split("\n[", 1)[0]!;
    // Poetry 1.0 sorted the keys, so that a long description comes before the name.
    const own = NAME.test(head) && VERSION.test(head) ? head : text.split("\n[", 1)[0]!;
    const name = NAME.exec(own)?.[1];
    return name ? { name, version: VERSION.exec(own)?.[1], text } : [];
  });
  return { preamble: preamble!, tables };
}
