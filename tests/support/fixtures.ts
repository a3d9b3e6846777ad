import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { ROOT } from "./cli.ts";

export const FIXTURES = join(ROOT, "fixtures");

/** The texts of a fixture's files, by path. */
export function readFixture(name) {
  const folder = join(FIXTURES, name);
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map(({ parentPath, name }) => join(parentPath, name));
  return Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path, "utf8")]));
}

/** What a fixture's `expect:` comments promise, each with the place of its comment. `;` separates facts. */
export function expectedFacts(files) {
  return Object.entries(files).flatMap(([file, text]) =>
    text.split("\n").flatMap((line, index) =>
      /expect: (.*)/.exec(line)?.[1].split("; ").map((fact) => `${file}:${index + 1} ${fact}`) ?? []
    )
  ).sort();
}

/** An endpoint reads `GET /path ?query ^header @guard`, and a model `model table(column column)`. */
export function foundFacts({ endpoints, models, events }) {
  const placed = ({ evidence: [{ file, line }] }, words) => `${file}:${line} ${words.join(" ")}`;
  const marks = { query: "?", header: "^" };
  return [
    ...endpoints.map((it) =>
      placed(it, [
        it.method,
        it.path,
        ...it.parameters.filter((p) => marks[p.in]).map((p) => marks[p.in] + p.name).sort(),
        ...it.guards.map((guard) => `@${guard}`),
      ])
    ),
    ...models.map((it) => placed(it, ["model", `${it.table}(${it.columns.map(({ name }) => name).sort().join(" ")})`])),
    ...events.map((it) => placed(it, [it.direction, it.name])),
  ].sort();
}
