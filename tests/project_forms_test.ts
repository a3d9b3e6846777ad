// Each way to declare a thing that a manifest or a deployment file documents, as a small tree in `tests/project_forms`.
// `=== name` starts a tree and `--- path` a file. `>>> kind: ` lists all facts of a kind, with semicolons between.
import { deepStrictEqual } from "node:assert";
import { readdirSync, readFileSync } from "node:fs";
import { memoryFileSystem, scan } from "../mod.ts";

const FOLDER = new URL("project_forms/", import.meta.url);

const words = (...parts) => parts.filter(Boolean).join(" ");
const ofProjects = (field, describe) => ({ projects }) =>
  projects.flatMap((project) => project[field].map((it) => words(project.path !== "." && project.path, describe(it))));

const KINDS = {
  projects: ({ projects }) => projects.map(({ path }) => path),
  sources: ({ files }) => files.filter(({ role }) => role === "source").map(({ path }) => path),
  members: ({ workspaces }) => workspaces.flatMap(({ members }) => members),
  // A star marks a dependency for development.
  dependencies: ofProjects("dependencies", (it) => words((it.scope === "runtime" ? "" : "*") + it.name, it.constraint)),
  runtimes: ofProjects("runtimes", ({ name, constraint }) => words(name, constraint)),
  commands: ofProjects("commands", ({ command }) => command),
  ports: ofProjects("ports", ({ port }) => port),
  entries: ({ projects }) => projects.flatMap((it) => it.entryPoints.map(({ type, file }) => words(type, file))),
  versions: ({ technologies }) =>
    technologies.filter(({ version }) => version).map(({ project, name, version }) => words(project, name, version)),
  endpoints: ({ endpoints }) => endpoints.map(({ project, method, path }) => words(project, method, path)),
  variables: ({ envVars }) => envVars.map(({ name, hasDefault }) => words(name, hasDefault && "default")),
  links: ({ links }) => links.map(({ from, kind, to, uncertain }) => words(from, kind, to, uncertain?.join())),
  gaps: ({ gaps }) => gaps.map(({ kind, file }) => words(kind, file)),
};

for (const file of readdirSync(FOLDER)) {
  for (const tree of readFileSync(new URL(file, FOLDER), "utf8").split(/^=== /m).slice(1)) {
    const [source, ...lists] = tree.split(/^>>> /m);
    const [name, ...parts] = source.split(/^--- /m);
    const files = Object.fromEntries(parts.map((part) => /(.*)\n([^]*)/.exec(part).slice(1)));
    const expected = { gaps: "", ...Object.fromEntries(lists.map((list) => /(\w+):([^]*)/.exec(list).slice(1))) };
    Deno.test(name.trim(), async () => {
      // These links come from addresses and stubs alone. `calls_test.ts` has those that requests prove or overrule.
      const inventory = await scan(memoryFileSystem(files), { quick: true });
      for (const [kind, list] of Object.entries(expected)) {
        const facts = list.split(";").map((fact) => fact.trim()).filter(Boolean);
        deepStrictEqual({ [kind]: KINDS[kind](inventory).sort() }, { [kind]: facts.sort() });
      }
    });
  }
}

Deno.test("Go: a program in a folder whose name starts with a dot", async () => {
  const files = { "go.mod": "module a", ".tools/main.go": "package main\nfunc main() {}" };
  const { projects } = await scan(memoryFileSystem(files));
  deepStrictEqual(projects[0].entryPoints.map(({ command }) => command), ["go run ./.tools"]);
});
