import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { ROOT } from "./cli.ts";

export const FIXTURES = join(ROOT, "fixtures");

/** The texts of a fixture's files, by path. */
export function readFixture(name) {
  return readFolder(`fixtures/${name}`);
}

/** The texts of the files in a folder of the checkout, by path. */
export function readFolder(path) {
  const folder = join(ROOT, path);
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map(({ parentPath, name }) => join(parentPath, name));
  return Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path, "utf8")]));
}

function commented(files, pattern) {
  return Object.entries(files).flatMap(([file, text]) =>
    text.split("\n").flatMap((line, index) =>
      pattern.exec(line)?.[1].split("; ").map((fact) => `${file}:${index + 1} ${fact}`) ?? []
    )
  ).sort();
}

/** What a fixture's `expect:` comments promise, each with the place of its comment. `;` separates facts. */
export function expectedFacts(files) {
  return commented(files, /expect: (.*?)(?: also: |$)/);
}

/** What its `also:` comments promise. These need not be complete, and a column's may stand anywhere in its file. */
export function expectedDetails(files) {
  return commented(files, /also: (.*)/).map((fact) => fact.replace(/:\d+ (?=column|relation)/, " "));
}

/**
 * An endpoint reads `GET /path/{id} :id ?query ^header @guard ~doubt`, and a model `model table(column column)`.
 * A parameter has `=type` where that is known, and `!` where it is required. One of the path is listed for its type.
 */
export function foundFacts({ endpoints, models, events }) {
  const placed = ({ evidence: [{ file, line }] }, words) => `${file}:${line} ${words.join(" ")}`;
  const marks = { path: ":", query: "?", header: "^" };
  const parameter = ({ name, in: place, type, required }) =>
    place === "path" && !type
      ? []
      : marks[place] + name + (type ? `=${type}` : "") + (required && place !== "path" ? "!" : "");
  const doubts = ({ uncertain = [] }) => uncertain.map((doubt) => `~${doubt}`);
  return [
    ...endpoints.map((it) =>
      placed(it, [
        it.method,
        it.path,
        ...it.parameters.flatMap(parameter).sort(),
        ...it.guards.map((guard) => `@${guard}`),
        ...doubts(it),
      ])
    ),
    ...models.map((it) => placed(it, ["model", `${it.table}(${it.columns.map(({ name }) => name).sort().join(" ")})`])),
    ...events.map((it) => placed(it, [it.direction, it.name, ...doubts(it)])),
  ].sort();
}

/**
 * Details read `handler NAME`, `body TYPE`, `says DESCRIPTION`, `column NAME TYPE key unique null >TARGET`,
 * `relation NAME KIND TARGET`, `env NAME default`, `schedule EXPRESSION` and `link FROM KIND TO`.
 */
export function foundDetails({ endpoints, events, models, envVars, projects, links }) {
  const at = ({ evidence }, ...facts) =>
    evidence.flatMap(({ file, line }) => facts.map((it) => `${file}:${line} ${it}`));
  const words = (...all) => all.filter(Boolean).join(" ");
  const column = ({ name, type, primaryKey, unique, nullable, references }) =>
    words(
      "column",
      name,
      type,
      primaryKey && "key",
      unique && "unique",
      nullable && "null",
      references && `>${references}`,
    );
  return [
    ...endpoints.flatMap((it) => at(it, `handler ${it.handler}`, `body ${it.body}`, `says ${it.description}`)),
    ...events.flatMap((it) => at(it, `handler ${it.handler}`)),
    ...models.flatMap(({ evidence, columns, relations }) =>
      [...columns.map(column), ...relations.map(({ name, kind, target }) => words("relation", name, kind, target))]
        .flatMap((fact) => evidence.map(({ file }) => `${file} ${fact}`))
    ),
    ...envVars.flatMap((it) => at(it, words("env", it.name, it.hasDefault && "default"))),
    ...projects.flatMap(({ schedules }) => schedules).flatMap((it) => at(it, `schedule ${it.expression}`)),
    ...links.flatMap((it) => at(it, words("link", it.from, it.kind, it.to))),
  ];
}

/** The endpoints whose handler's place is a line that neither names the handler nor starts a function. */
export function misplacedHandlers({ endpoints }, files) {
  return endpoints.filter(({ handler, handlerAt }) => {
    const code = handlerAt && files[handlerAt.file].split("\n")[handlerAt.line - 1].replace(/(expect|also): .*/, "");
    const name = handler?.split(/[.#:]/).at(-1);
    return handlerAt && !(name ? code.includes(name) : /=>|->|\bfunc(tion)?\b|\bdo\b|\||lambda|\{/.test(code));
  }).map(({ handler, handlerAt: { file, line } }) => `${handler} at ${file}:${line}`);
}
