// Made-up trees that grow along one axis each.
import { dirname, join } from "node:path";
import { run } from "../build/run.ts";

type Files = [path: string, text: string][];

const times = <T>(count: number, make: (index: number) => T): T[] => Array.from({ length: count }, (_, n) => make(n));
const manifest = (name: string) => JSON.stringify({ name, dependencies: { express: "4", typeorm: "0.3" } });
const server = (lines: string[]) => `const app = require("express")();\n${lines.join("\n")}\napp.listen(80);\n`;
const route = (n: number) => `app.get("/things${n}/:id", (request, response) => response.json(request.query.q));`;
const agent = (n: number) => `---\nname: agent${n}\ndescription: Does job ${n}\n---\nText.\n`;

/** Twenty functions that call each other in a ring, a helper, and the next file, so that all files form one cycle. */
function cycleOfCalls(file: number, files: number): string {
  const steps = times(20, (n) =>
    `function step${n}(db) {\n  helper(db);\n  db.query("SELECT name FROM t${n}");\n` +
    `  return step${(n + 1) % 20}(db) ?? next.step0(db);\n}\n`);
  return `const { helper } = require("../helper");\nconst next = require("./file${(file + 1) % files}");\n` +
    `${steps.join("")}exports.step0 = step0;\n`;
}

/** For each axis, its size in the smaller tree of a comparison, and the files of a tree of any size. */
export const AXES: Record<string, { base: number; files(size: number): Files }> = {
  projects: {
    base: 300,
    files: (size) =>
      times(size, (n): Files => [
        [`service${n}/package.json`, manifest(`service${n}`)],
        [`service${n}/app.js`, server([route(n), `fetch("http://service${(n + 1) % size}/things");`])],
      ]).flat(),
  },
  files: {
    base: 10_000,
    files: (size) => [
      ["package.json", manifest("shop")],
      ["app.js", server(times(size / 20, (n) => `require("./src/${n % 100}/file${n}")(app);`))],
      ...times(size, (n): Files[0] => [
        `src/${n % 100}/file${n}.js`,
        `${`function step${n}(list) {\n  return list.map((item) => item + ${n});\n}\n`.repeat(20)}` +
        (n < size / 20 ? `module.exports = (app) => { ${route(n)} };\n` : ""),
      ]),
    ],
  },
  routes: { base: 1000, files: (size) => [["package.json", manifest("shop")], ["app.js", server(times(size, route))]] },
  models: {
    base: 500,
    files: (size) => [
      ["package.json", manifest("shop")],
      ...times(size, (n): Files[0] => [
        `models/thing${n}.ts`,
        `import { Column, Entity, ManyToOne, PrimaryGeneratedColumn } from "typeorm";
        import { Thing${n >> 1} as Parent } from "./thing${n >> 1}";
        @Entity() export class Thing${n} {
          @PrimaryGeneratedColumn() id: number; @Column() name: string; @ManyToOne(() => Parent) parent: Parent;
        }`,
      ]),
    ],
  },
  functions: {
    base: 2000,
    files: (size) => [
      ["package.json", manifest("shop")],
      ["schema.sql", times(20, (n) => `CREATE TABLE t${n} (id int, name text);`).join("\n")],
      ["helper.js", `exports.helper = (db) => db.query("INSERT INTO t0 (name) VALUES ($1)");\n`],
      ["app.js", server(times(size / 20, (n) => `app.get("/things${n}", require("./src/file${n}").step0);`))],
      ...times(size / 20, (n): Files[0] => [`src/file${n}.js`, cycleOfCalls(n, size / 20)]),
    ],
  },
  migrations: {
    base: 1000,
    files: (size) =>
      times(size, (n): Files[0] => [
        `migrations/${n}_change.up.sql`,
        `CREATE TABLE t${n} (id serial PRIMARY KEY, old text);\nALTER TABLE t${n} RENAME COLUMN old TO name;\n` +
        `ALTER TABLE t${n >> 1} ADD COLUMN c${n} int REFERENCES t${n};\n`,
      ]),
  },
  components: { base: 1000, files: (size) => times(size, (n) => [`.claude/agents/group${n % 30}/a${n}.md`, agent(n)]) },
  commits: { base: 2000, files: () => [] },
};

/** Writes a tree into a folder that does not exist yet. */
export async function generate(axis: string, size: number, folder: string): Promise<void> {
  Deno.mkdirSync(folder);
  for (const [path, text] of AXES[axis]!.files(size)) {
    Deno.mkdirSync(dirname(join(folder, path)), { recursive: true });
    Deno.writeTextFileSync(join(folder, path), text);
  }
  if (axis === "commits") await writeHistory(size, folder);
}

/** Each commit changes one of a hundred agents. */
async function writeHistory(size: number, folder: string): Promise<void> {
  await run("git", ["init", "--initial-branch=main", folder]);
  const commits = times(
    size,
    (n) =>
      `commit refs/heads/main\ncommitter Bench <bench@example.com> ${1e9 + n} +0000\ndata 0\n` +
      `M 100644 inline .claude/agents/a${n % 100}.md\ndata <<END\n${agent(n)}END\n`,
  );
  const git = new Deno.Command("git", { args: ["fast-import", "--quiet"], cwd: folder, stdin: "piped" }).spawn();
  await new Blob(commits).stream().pipeTo(git.stdin);
  await git.status;
  await run("git", ["-C", folder, "reset", "--hard"]);
}
