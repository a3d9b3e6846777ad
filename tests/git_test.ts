import { deepStrictEqual, equal, match } from "node:assert";
import { createHash } from "node:crypto";
import * as fc from "npm:fast-check@5.0.1";
import { components, indexDocuments, openFolder, scan } from "../mod.ts";
import { openWithSettings } from "../src/scan.ts";
import { TestFolder } from "./support/cli.ts";
import { commit, git } from "./support/git.ts";

const [REVIEWER, PLANNER] = [".claude/agents/reviewer.md", ".claude/agents/planner.md"];
const now = new Date("2024-03-10T00:00:00Z");
const sha256 = (text) => `sha256:${createHash("sha256").update(text).digest("hex")}`;
const fingerprintOf = async (path) => (await indexDocuments(openFolder(path)))[0].data.repos[0].fingerprint;

async function signalsOf(path, options) {
  const found = await components(openFolder(path), { now, ...options });
  return found.map((it) => [it.path, it.last_updated, it.commit_count, it.commit_frequency_30d]);
}

/** The same signals, as git gives them. */
function signalsByGit(path) {
  return Promise.all([PLANNER, REVIEWER].map(async (file) => {
    const times = (await git(path, ["log", "--format=%ct", "--", file])).split("\n").map((time) => time * 1000);
    const recent = times.filter((time) => time >= now.getTime() - 30 * 86_400_000).length;
    const last = new Date(Math.max(...times)).toISOString().replace(".000", "");
    return [file, last, times.length, Number((recent / 30).toFixed(2))];
  }));
}

async function folderWithMerge() {
  const folder = new TestFolder();
  await commit(folder, { "package.json": "{}", [REVIEWER]: "One", [PLANNER]: "One" });
  await git(folder.path, ["switch", "-c", "side"]);
  await commit(folder, { [PLANNER]: "Two" }, "2024-02-01T00:00:00Z");
  await git(folder.path, ["switch", "main"]);
  await commit(folder, { [REVIEWER]: "Two" }, "2024-03-01T00:00:00Z");
  await git(folder.path, ["merge", "--no-edit", "side"]);
  await commit(folder, { [REVIEWER]: "Three" }, "2024-03-05T00:00:00Z");
  return folder;
}

Deno.test("git signals equal git's own: loose, packed and in a worktree", async () => {
  using folder = await folderWithMerge();
  const expected = [[PLANNER, "2024-02-01T00:00:00Z", 2, 0], [REVIEWER, "2024-03-05T00:00:00Z", 3, 0.07]];
  deepStrictEqual([await signalsOf(folder.path), await signalsByGit(folder.path)], [expected, expected]);
  await git(folder.path, ["gc", "--aggressive"]);
  await git(folder.path, ["worktree", "add", "../linked", "side"]);
  for (const name of ["shop", "linked"]) {
    const path = Deno.realPathSync(`${folder.path}/../${name}`);
    deepStrictEqual(await signalsOf(path), await signalsByGit(path), name);
  }
});

Deno.test("a shallow clone gives only the changes that it shows, with a warning", async () => {
  using folder = new TestFolder();
  await commit(folder, { [REVIEWER]: "One", [PLANNER]: "One" });
  await commit(folder, { "a.txt": "" }, "2024-02-01T00:00:00Z");
  await commit(folder, { [REVIEWER]: "Two" }, "2024-03-05T00:00:00Z");
  const cloned = async (depth) => {
    await git(folder.path, ["clone", `--depth=${depth}`, `file://${folder.path}`, `../${depth}`]);
    const warnings = [];
    const path = Deno.realPathSync(`${folder.path}/../${depth}`);
    return [await signalsOf(path, { onWarning: (it) => warnings.push(it) }), /shallow/.test(warnings.join())];
  };
  deepStrictEqual(await cloned(1), [[[PLANNER, null, 0, 0], [REVIEWER, null, 0, 0]], true]);
  equal((await folder.reposcan(["components", "../1", "--strict"])).code, 0);
  deepStrictEqual(await cloned(2), [[[PLANNER, null, 0, 0], [REVIEWER, "2024-03-05T00:00:00Z", 1, 0.03]], true]);
  deepStrictEqual(await cloned(3), [await signalsByGit(folder.path), false]);
});

Deno.test("outside git, and before the first commit, there are no signals and the manifest is the fingerprint", async () => {
  using folder = new TestFolder({ "package.json": "{}", [REVIEWER]: "One" });
  const expected = [[[REVIEWER, null, 0, 0]], sha256("{}")];
  deepStrictEqual([await signalsOf(folder.path), await fingerprintOf(folder.path)], expected);
  await git(folder.path, ["init"]);
  deepStrictEqual([await signalsOf(folder.path), await fingerprintOf(folder.path)], expected);
});

Deno.test("the fingerprint is that of HEAD, the tracked files and the manifest's time, in each version of the index", async () => {
  using folder = await folderWithMerge();
  Deno.utimeSync(`${folder.path}/package.json`, 1_700_000_000, 1_700_000_000);
  const expected = sha256(`${await git(folder.path, ["rev-parse", "HEAD"])}:3:1700000000000`);
  for (const option of ["--index-version=2", "--index-version=4", "--split-index"]) {
    await git(folder.path, ["update-index", option]);
    equal(await fingerprintOf(folder.path), expected, option);
  }
});

Deno.test("an ID names the remote's owner and repository", async () => {
  using folder = await folderWithMerge();
  await git(folder.path, ["remote", "add", "origin", "git@git.example.com:acme/tools.git"]);
  equal((await components(openFolder(folder.path)))[0].id, "acme/tools/agent/planner");
  await git(folder.path, ["remote", "set-url", "origin", "https://git.example.com/corp/acme/_git/tools"]);
  equal((await components(openFolder(folder.path)))[0].id, "acme/tools/agent/planner");
});

Deno.test("refs in a reftable are a warning, and not an empty history", async () => {
  using folder = new TestFolder({
    [REVIEWER]: "One",
    ".git/HEAD": "ref: refs/heads/.invalid\n",
    ".git/config": "[extensions]\n\trefstorage = reftable\n",
  });
  const warnings = [];
  await signalsOf(folder.path, { onWarning: (it) => warnings.push(it) });
  match(warnings.join(), /reftable/);
});

Deno.test("a damaged pack is a warning, and the components are still listed", async () => {
  using folder = await folderWithMerge();
  await git(folder.path, ["gc"]);
  const pack = [...Deno.readDirSync(`${folder.path}/.git/objects/pack`)].find(({ name }) => name.endsWith(".pack"));
  Deno.removeSync(`${folder.path}/.git/objects/pack/${pack.name}`);
  folder.write(`.git/objects/pack/${pack.name}`, new Uint8Array(4000).fill(0xe7));
  const warnings = [];
  const signals = await signalsOf(folder.path, { onWarning: (it) => warnings.push(it) });
  deepStrictEqual(signals, [[PLANNER, null, 0, 0], [REVIEWER, null, 0, 0]]);
  match(warnings.join(), /damaged/);
});

Deno.test("a folder that a nearer ignore file includes again is scanned, as git lists it", async () => {
  using folder = new TestFolder({
    ".gitignore": "lib/\n*.log\n",
    "lib/built.js": "",
    "web/.gitignore": "!lib/\n",
    "web/lib/kept.js": "",
    "web/lib/run.log": "",
  });
  await git(folder.path, ["init"]);
  const listed = await git(folder.path, ["ls-files", "--others", "--exclude-standard"]);
  deepStrictEqual((await scan(openFolder(folder.path))).files.map(({ path }) => path), listed.split("\n"));
});

Deno.test("random ignore files leave the files that git lists", async () => {
  const names = ["a", "b", "ab", "a.js", "b.js", "a.b.js", "c d", "é", "(a)", "#a", "!a", "a+"];
  const wild = ["*", "**", "*.js", "a*", "*b*", "?", "?.js", "[ab]", "[!a]", "[a-c].js", "\\#a", "\\!a", "{a,b}"];
  const pathOf = (parts) =>
    fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength: 3 }).map((it) => it.join("/"));
  const pattern = fc.tuple(
    fc.constantFrom("", "", "!", "/", "!/"),
    pathOf([...names, ...wild]),
    fc.constantFrom("", "", "/", " "),
  );
  const ignoreFile = fc.array(pattern.map((it) => it.join("")), { maxLength: 8 }).map((it) => it.join("\n"));
  const paths = await fc.sample(pathOf(names), { seed: 1, numRuns: 200 });
  const files = paths.filter((path) => !/^[ab]$/.test(path) && !paths.some((it) => it.startsWith(`${path}/`)));
  using folder = new TestFolder(Object.fromEntries(files.map((path) => [path, ""])));
  await git(folder.path, ["init"]);
  for (const texts of await fc.sample(fc.tuple(ignoreFile, ignoreFile, ignoreFile), { seed: 2, numRuns: 100 })) {
    [".", "a", "b"].forEach((path, index) => folder.write(`${path}/.gitignore`, texts[index]));
    const listed = (await git(folder.path, ["ls-files", "-z", "--others", "--exclude-standard"])).split("\0");
    const { tree } = await openWithSettings(openFolder(folder.path), {});
    deepStrictEqual(tree.files.map(({ path }) => path), listed.filter(Boolean).sort(), JSON.stringify(texts));
  }
});
