// Working trees that lack files, hold them twice, or hold something else in their place.
import { deepStrictEqual, equal, match, ok } from "node:assert";
import { memoryFileSystem, openFolder, scan } from "../mod.ts";
import { runProgram, TestFolder } from "./support/cli.ts";
import { commit, git } from "./support/git.ts";

const service = (folder, route = folder) => ({
  [`${folder}/package.json`]: '{"dependencies":{"express":"4"}}',
  [`${folder}/app.js`]: `const app = require("express")();\napp.get("/${route}", h);\napp.listen(1);\n`,
});
const gapsOf = ({ gaps }) => gaps.map(({ file, message, remedy }) => (ok(remedy), `${file}: ${message}`));
const gapsIn = async (path, options) => gapsOf(await scan(openFolder(Deno.realPathSync(path)), options));
const projectsIn = async (path) => (await scan(openFolder(path))).endpoints.map(({ project }) => project);

async function repository() {
  const folder = new TestFolder();
  await commit(folder, { ...service("svc/a"), ...service("svc/b"), "svc/b/lib/db.js": "", "tests/a.js": "" });
  return folder;
}

Deno.test("a submodule that is not checked out is a gap, in a clone and in an archive", async () => {
  using library = await repository();
  using folder = await repository();
  await git(folder.path, ["-c", "protocol.file.allow=always", "submodule", "add", library.path, "svc/sub"]);
  await commit(folder, {});
  deepStrictEqual(await gapsIn(folder.path), []);
  await git(folder.path, ["clone", ".", "../plain"]);
  const plain = `${folder.path}/../plain`;
  const expected = ["svc/sub: This submodule is not checked out"];
  deepStrictEqual(await gapsIn(plain), expected);
  deepStrictEqual(await gapsIn(`${plain}/svc`), ["sub: This submodule is not checked out"]);
  deepStrictEqual(await gapsIn(plain, { exclude: ["svc/sub"] }), []);
  deepStrictEqual(await gapsIn(plain, { include: ["svc/a/**"] }), []);
  deepStrictEqual(gapsOf(await scan(memoryFileSystem({ ".gitmodules": folder.read(".gitmodules") }))), expected);
});

Deno.test("a sparse checkout has a gap for each topmost missing folder, in each form of the index", async () => {
  const missing = "svc/b: A sparse checkout leaves out this folder, with 3 files";
  for (const form of ["--cone", "--no-cone", "--sparse-index", "split"]) {
    using folder = await repository();
    if (form === "split") {
      await git(folder.path, ["config", "splitIndex.maxPercentChange", "100"]);
      await git(folder.path, ["update-index", "--split-index"]);
    }
    await git(folder.path, ["sparse-checkout", "set", form === "split" ? "--cone" : form, "svc/a"]);
    deepStrictEqual(await gapsIn(folder.path), [missing], form);
    deepStrictEqual(await gapsIn(`${folder.path}/svc/a`), [], form);
    await git(folder.path, ["sparse-checkout", "disable"]);
    deepStrictEqual(await gapsIn(folder.path), [], form);
  }
});

Deno.test("a file that git skips is a gap only where it is absent", async () => {
  using folder = await repository();
  await git(folder.path, ["update-index", "--skip-worktree", "svc/a/app.js", "svc/b/lib/db.js"]);
  Deno.removeSync(`${folder.path}/svc/b/lib/db.js`);
  deepStrictEqual(await gapsIn(folder.path), ["svc/b/lib/db.js: A sparse checkout leaves out this file"]);
});

Deno.test("a bare repository is refused, and among other repositories it is a gap", async () => {
  using folder = await repository();
  await git(folder.path, ["clone", "--bare", ".", "../store.git"]);
  for (const path of ["../store.git", ".git"]) {
    const { code, stderr } = await folder.reposcan(["scan", path]);
    equal(code, 2);
    match(stderr, /bare repository.*--ref/);
  }
  const inventory = await scan(openFolder(Deno.realPathSync(`${folder.path}/..`)));
  deepStrictEqual(gapsOf(inventory), ["store.git: This is a bare repository, which has no files checked out"]);
  ok(inventory.files.every(({ path }) => path.startsWith("shop/")));
});

Deno.test("a clone without a checkout is a gap", async () => {
  using folder = await repository();
  await git(folder.path, ["clone", "--no-checkout", ".", "../empty"]);
  deepStrictEqual(await gapsIn(`${folder.path}/../empty`), [".: This repository is not checked out: HEAD has 6 files"]);
  Deno.removeSync(`${folder.path}/.git/index`);
  deepStrictEqual(await gapsIn(folder.path), []);
});

Deno.test("a worktree inside its own repository is not scanned again, and other worktrees are", async () => {
  using folder = await repository();
  using other = new TestFolder();
  await commit(other, service("c"));
  await git(folder.path, ["worktree", "add", "trees/next"]);
  await git(folder.path, ["worktree", "add", "../beside"]);
  await git(other.path, ["worktree", "add", `${folder.path}/beside`]);
  deepStrictEqual(await projectsIn(folder.path), ["beside/c", "svc/a", "svc/b"]);
  deepStrictEqual(await projectsIn(`${folder.path}/trees`), ["next/svc/a", "next/svc/b"]);
  ok((await projectsIn(Deno.realPathSync(`${folder.path}/..`))).includes("beside/svc/a"));
});

Deno.test("the worktrees around a bare repository are scanned", async () => {
  using origin = await repository();
  using folder = new TestFolder({ ".git": "gitdir: ./.bare\n" });
  await git(origin.path, ["clone", "--bare", ".", `${folder.path}/.bare`]);
  await git(folder.path, ["worktree", "add", "main"]);
  deepStrictEqual([await projectsIn(folder.path), await gapsIn(folder.path)], [["main/svc/a", "main/svc/b"], []]);
});

Deno.test("a Git LFS pointer in place of a file that is read is a gap", async () => {
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${"4d".repeat(32)}\nsize 12345\n`;
  const files = { ...service("a"), "a/routes.js": pointer, "a/schema.sql": pointer, "a/logo.png": pointer };
  const { gaps } = await scan(memoryFileSystem(files));
  deepStrictEqual(gaps.map(({ file, remedy }) => [file, remedy]), [
    ["a/routes.js", "Run `git lfs pull`."],
    ["a/schema.sql", "Run `git lfs pull`."],
  ]);
});

const conflict = (ours, theirs) => `<<<<<<< HEAD\n${ours}\n||||||| base\n=======\n${theirs}\n>>>>>>> side\n`;

Deno.test("of a merge conflict our side is read, at its own lines, with a gap", async () => {
  const inventory = await scan(memoryFileSystem({
    "package.json": `{"dependencies":{\n${conflict('"express":"4"', '"express":"5"')}}}`,
    "app.js": `const app = require("express")();\n${
      conflict('app.get("/a", h);', 'app.get("/b", h);')
    }app.get("/c", h);`,
    "schema.sql": conflict("create table a (id int);", "create table b (id int);").replaceAll("\n", "\r\n"),
    "schema.prisma": "model C {\n  id Int @id\n>>>>>>> side\n}",
  }));
  deepStrictEqual(inventory.endpoints.map(({ path, evidence }) => `${path} ${evidence[0].line}`), ["/a 3", "/c 8"]);
  deepStrictEqual(inventory.models.map(({ name }) => name).sort(), ["C", "a"]);
  deepStrictEqual(inventory.gaps.map(({ kind, file, line }) => `${kind} ${file}:${line}`), [
    "syntax app.js:2",
    "syntax package.json:2",
    "syntax schema.prisma:3",
    "syntax schema.sql:1",
  ]);
});

Deno.test("markers that a text only shows are no conflict", async () => {
  const shown = conflict("a", "b");
  const { gaps } = await scan(memoryFileSystem({
    ...service("a"),
    "a/help.js": `// Don't edit.\nconst help = \`\n${shown}\`;`,
    "help.py": `import flask\nHELP = """\n${shown}"""`,
    "help.php": `<?php $help = <<<'TEXT'\n${shown}TEXT;`,
    ".claude/agents/merge.md": `Merging\n=======\n\n\`\`\`\n${shown}\`\`\`\n>>>>>>> quoted`,
  }));
  deepStrictEqual(gaps, []);
});

Deno.test("a conflict inside a string counts while git has the file as unmerged", async () => {
  using folder = await repository();
  const query = (text) => ({ "svc/a/query.js": `const query = \`\n${text}\n\`;\n` });
  await commit(folder, query("one"));
  await git(folder.path, ["switch", "-c", "side"]);
  await commit(folder, query("two"));
  await git(folder.path, ["switch", "main"]);
  await commit(folder, query("three"));
  await runProgram(["git", "-c", "user.name=T", "-c", "user.email=t@example.com", "merge", "side"], {
    cwd: folder.path,
  });
  match((await gapsIn(folder.path)).join(), /^svc\/a\/query\.js: .* a merge conflict/);
});
