// Each way to declare a thing that a library documents, as a small tree in `tests/forms`.
// `=== name` starts a tree and `--- path` a file. `>>> ` lists all that is expected, with commas between.
import { deepStrictEqual } from "node:assert";
import { readdirSync, readFileSync } from "node:fs";
import { memoryFileSystem, scan } from "../mod.ts";

const FOLDER = new URL("forms/", import.meta.url);

function factsOf({ endpoints, models, events, gaps }) {
  return [
    ...endpoints.map(({ method, path }) => `${method} ${path}`),
    ...models.map(({ table, columns }) => `${table}(${columns.map(({ name }) => name).sort().join(" ")})`),
    ...events.map(({ direction, name }) => `${direction} ${name}`),
    ...gaps.map(({ kind }) => `gap ${kind}`),
  ];
}

for (const file of readdirSync(FOLDER)) {
  for (const tree of readFileSync(new URL(file, FOLDER), "utf8").split(/^=== /m).slice(1)) {
    const [source, ...lists] = tree.split(/^>>> /m);
    const [name, ...parts] = source.split(/^--- /m);
    const files = Object.fromEntries(parts.map((part) => /(.*)\n([^]*)/.exec(part).slice(1)));
    Deno.test(name.trim(), async () => {
      const found = factsOf(await scan(memoryFileSystem(files)));
      const expected = lists.flatMap((list) => list.trim().split(", "));
      const lacking = (some, others) => some.filter((fact) => !others.includes(fact));
      deepStrictEqual({ missed: lacking(expected, found), wrong: lacking(found, expected) }, { missed: [], wrong: [] });
    });
  }
}
