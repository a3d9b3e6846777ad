// Each way to declare a thing that a library documents, as a small tree in `tests/forms`.
// `=== name` starts a tree and `--- path` a file. `>>> ` lists all that is expected, with commas between:
// `GET /path ~doubt`, `table(column column)`, `emits name` and `gap kind file:line`.
import { deepStrictEqual } from "node:assert";
import { readdirSync } from "node:fs";
import { memoryFileSystem, scan } from "../mod.ts";
import { readTrees } from "./support/trees.ts";

const FOLDER = new URL("forms/", import.meta.url);

function factsOf({ endpoints, models, events, gaps }) {
  return [
    ...endpoints.map(({ method, path, uncertain = [] }) => [`${method} ${path}`, ...uncertain].join(" ~")),
    ...models.map(({ table, columns }) => `${table}(${columns.map(({ name }) => name).sort().join(" ")})`),
    ...events.map(({ direction, name }) => `${direction} ${name}`),
    ...gaps.map(({ kind, file, line }) => `gap ${kind} ${file}${line ? `:${line}` : ""}`),
  ];
}

/** What one list has more often than another. */
function lacking(some, others) {
  const left = [...others];
  return some.filter((fact) => !left.includes(fact) || !left.splice(left.indexOf(fact), 1));
}

for (const file of readdirSync(FOLDER)) {
  for (const { name, files, expected } of readTrees(`forms/${file}`)) {
    Deno.test(name, async () => {
      const found = factsOf(await scan(memoryFileSystem(files)));
      deepStrictEqual({ missed: lacking(expected, found), wrong: lacking(found, expected) }, { missed: [], wrong: [] });
    });
  }
}
