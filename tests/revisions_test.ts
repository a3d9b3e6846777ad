import { deepStrictEqual, equal, match, notEqual, ok, rejects } from "node:assert";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import * as fc from "npm:fast-check@5.0.1";
import { components, InputError, memoryFileSystem, openFolder, openRevision, render, scan } from "../mod.ts";
import { mergeBasesOf } from "../src/api/revisions.ts";
import { runProgram, TestFolder } from "./support/cli.ts";
import { commit, git } from "./support/git.ts";
import { parseValid } from "./support/schemas.ts";

const app = (...paths) =>
  `const app = require("express")();\n${paths.map((path) => `app.get("${path}", h);\n`).join("")}app.listen(80);\n` +
  "// Enough equal text that git stores one version as a delta of another.\n".repeat(9);
const MANIFEST = '{ "dependencies": { "express": "4" } }';
const beside = (folder, name) => join(dirname(folder.path), name);
const scanAt = async (path, revision) => scan(await openRevision(openFolder(path), revision));
const pathsAt = async (path, revision) => (await scanAt(path, revision)).endpoints.map(({ path }) => path);
const isRefusal = (message) => (error) => (match(error.message, message), error instanceof InputError);

/** `main` has three commits and a merge of `side`. */
async function history() {
  const folder = new TestFolder();
  await commit(folder, { "api/package.json": MANIFEST, "api/app.js": app("/one"), ".claude/agents/a.md": "One" });
  await git(folder.path, ["tag", "-a", "v1", "-m", "First"]);
  await git(folder.path, ["switch", "-c", "side"]);
  await commit(folder, { "api/side.js": app("/side") }, "2024-01-02T00:00:00Z");
  await git(folder.path, ["switch", "main"]);
  await commit(folder, { "api/app.js": app("/one", "/two"), ".claude/agents/a.md": "Two" }, "2024-01-03T00:00:00Z");
  await git(folder.path, ["merge", "--no-edit", "side"]);
  await commit(folder, { "api/app.js": app("/one", "/three") }, "2024-01-05T00:00:00Z");
  return folder;
}

function filesIn(path) {
  return Object.fromEntries(
    readdirSync(path, { recursive: true, withFileTypes: true }).filter((it) => it.isFile())
      .map((it) => join(it.parentPath, it.name)).map((file) => [relative(path, file), readFileSync(file)]),
  );
}

Deno.test("a commit gives the bytes of its checkout, however it is stored", async () => {
  using folder = await history();
  const files = {
    ".gitignore": "*.gen.js\nbuild/\n",
    "api/kept.gen.js": app("/tracked"),
    "api/empty.js": "",
    "api/huge.js": app("/huge") + Array.from({ length: 150_000 }, (_, n) => `// ${n}\n`).join(""),
    "api/large.js": `version https://git-lfs.github.com/spec/v1\noid sha256:${"4d".repeat(32)}\nsize 12345\n`,
    "api/é ü.js": app("/named"),
    "old/app.js": app("/excluded"),
    "reposcan.yaml": "exclude: [old]\n",
  };
  for (const [path, text] of Object.entries(files)) folder.write(path, text);
  Deno.symlinkSync("app.js", `${folder.path}/api/link.js`);
  Deno.mkdirSync(`${folder.path}/plugin`);
  await git(folder.path, ["add", "--force", "."]);
  await git(folder.path, ["update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},plugin`]);
  await git(folder.path, ["commit", "-m", "All kinds"]);
  const checkout = await scan(openFolder(folder.path));
  deepStrictEqual(checkout.gaps.map(({ file }) => file), ["api/huge.js", "api/large.js", "api/link.js", "plugin"]);
  const [whole, part] = [render(checkout, "json"), render(await scan(openFolder(`${folder.path}/api`)), "json")];
  const jsonOf = async (path) => render(await scanAt(path, "main"), "json");

  folder.write("reposcan.yaml", "exclude: [api]\n");
  equal(await jsonOf(folder.path), whole, "loose");
  await git(folder.path, ["-c", "repack.useDeltaBaseOffset=false", "repack", "-adf"]);
  equal(await jsonOf(folder.path), whole, "deltas by name");
  await git(folder.path, ["gc", "--aggressive"]);
  await git(folder.path, ["clone", "--bare", "--shared", ".", "../shop.git"]);
  await git(folder.path, ["clone", "--shared", "--no-checkout", "../shop.git", "../twice/shop"]);
  await git(folder.path, ["worktree", "add", "../linked/shop", "side"]);
  for (const name of ["shop", "shop/.git", "shop.git", "twice/shop", "linked/shop"]) {
    equal(await jsonOf(beside(folder, name)), whole, name);
  }
  equal(await jsonOf(`${folder.path}/api`), part);
  equal((await folder.reposcan(["scan", "../shop.git/api", "--ref", "main", "--format", "json"])).stdout, part);
  deepStrictEqual(await pathsAt(beside(folder, "linked/shop"), "HEAD"), ["/one", "/side"]);

  const disk = memoryFileSystem(filesIn(folder.path), "shop");
  const later = (method) => async (...args) => await disk[method](...args);
  const browser = {
    name: "shop",
    ...Object.fromEntries(["list", "read", "readRange", "stat"].map((it) => [it, later(it)])),
  };
  equal(render(await scan(await openRevision(browser, "main")), "json"), whole, "asynchronous");
});

Deno.test("a repository of SHA-256 is read", async () => {
  using folder = new TestFolder();
  await git(folder.path, ["init", "--object-format=sha256"]);
  await commit(folder, { "app.js": app("/one") });
  await git(folder.path, ["gc"]);
  deepStrictEqual(await scanAt(folder.path, "HEAD"), await scan(openFolder(folder.path)));
});

Deno.test("a revision means the commit that git takes it for", async () => {
  using origin = await history();
  await git(origin.path, ["clone", ".", "../clone"]);
  const path = beside(origin, "clone");
  const hash = await git(path, ["rev-parse", "HEAD~2"]);
  await git(path, ["tag", "-a", "nested", "-m", "A tag of a tag", "v1"]);
  await git(path, ["branch", "v1", "HEAD~1"]);
  await git(path, ["branch", hash.slice(0, 6), "HEAD"]);
  await git(path, ["fetch", "origin", "side"]);
  const revisions = [
    ..."HEAD @ main HEAD~2 HEAD~ HEAD^^2 HEAD~1^2~1 @^0 v1 heads/v1 v1^{} nested^{commit} origin origin/side".split(
      " ",
    ),
    ...["refs/remotes/origin/main", "FETCH_HEAD", hash, hash.slice(0, 7).toUpperCase(), hash.slice(0, 6)],
    await git(path, ["describe", "--match=v1"]),
  ];
  for (const step of [["status"], ["gc"]]) {
    await git(path, step);
    for (const revision of revisions) {
      equal(
        (await scanAt(path, revision)).source.commit,
        await git(path, ["rev-parse", `${revision}^{commit}`]),
        revision,
      );
    }
  }
});

Deno.test("a revision that means no single commit is refused, with the reason", async () => {
  using folder = await history();
  const tree = await git(folder.path, ["rev-parse", "HEAD^{tree}"]);
  const texts = new Map();
  for (let n = 0, twin; !twin; n++) {
    const text = `tree ${tree}\nauthor A <a@b> 1 +0000\ncommitter A <a@b> 1 +0000\n\n${n}\n`;
    const start = createHash("sha1").update(`commit ${text.length}\0${text}`).digest("hex").slice(0, 4);
    twin = texts.get(start);
    texts.set(start, text);
    for (const stdin of twin ? [text, twin] : []) {
      await runProgram(["git", "hash-object", "-w", "-t", "commit", "--stdin"], { cwd: folder.path, stdin });
      texts.set("ambiguous", start);
    }
  }
  const refusals = [
    ["mian", /no revision "mian"/],
    ["config", /no revision/],
    ["f".repeat(40), /no revision/],
    ["HEAD~9", /no such parent/],
    ["HEAD^2", /no such parent/],
    [tree, /names no commit/],
    [texts.get("ambiguous"), /ambiguous/],
    ...["", "HEAD@{1}", "HEAD:api", "../HEAD", "HEAD^{tree}"].map((it) => [it, /form of the revision/]),
  ];
  for (const [revision, message] of refusals) await rejects(scanAt(folder.path, revision), isRefusal(message));
  await rejects(openRevision(memoryFileSystem({}), "HEAD"), isRefusal(/no git repository/));
  await rejects(openRevision(openFolder(folder.path), "HEAD", "web"), isRefusal(/has no folder web/));
});

Deno.test("what a shallow or a partial clone lacks is an error or a gap, with a remedy", async () => {
  using folder = await history();
  await git(folder.path, ["config", "uploadpack.allowFilter", "true"]);
  const cloned = async (name, ...flags) => {
    await git(folder.path, ["clone", "--bare", ...flags, `file://${folder.path}`, `../${name}`]);
    return beside(folder, name);
  };
  const shallow = await cloned("shallow", "--depth=1", "--no-single-branch");
  deepStrictEqual(await pathsAt(shallow, "HEAD"), ["/one", "/side", "/three"]);
  await rejects(scanAt(shallow, "HEAD~1"), isRefusal(/shallow.*--unshallow/));
  await rejects(mergeBasesOf(openFolder(shallow), "main", "side"), isRefusal(/shallow.*--unshallow/));
  const { gaps } = await scanAt(await cloned("small", "--filter=blob:limit=200"), "HEAD");
  deepStrictEqual(gaps.filter(({ message }) => /partial clone/.test(message)).map(({ file }) => file), [
    "api/app.js",
    "api/side.js",
  ]);
  const flat = await scanAt(await cloned("flat", "--filter=tree:1"), "HEAD");
  match(flat.gaps.find(({ file }) => file === "api").remedy, /--filter/);
  await rejects(scanAt(await cloned("treeless", "--filter=tree:0"), "HEAD"), isRefusal(/partial clone/));
  await commit(folder, { "reposcan.json": "{}" });
  await rejects(scanAt(await cloned("blobless", "--filter=blob:none"), "HEAD"), isRefusal(/partial clone/));
});

Deno.test("damage to the objects changes no fact without an error or a gap", async () => {
  using folder = await history();
  await git(folder.path, ["gc"]);
  await commit(folder, { "api/more.js": app("/more") });
  const files = filesIn(`${folder.path}/.git`);
  const scanOf = async (files) => scan(await openRevision(memoryFileSystem(files), "HEAD"));
  const sound = await scanOf(files);
  const targets = Object.keys(files).filter((path) => /^objects\/(\w\w\/|.*\.(pack|idx)$)/.test(path)).sort();
  const isNoticed = async (path, at, mask, isCut) => {
    const bytes = Uint8Array.from(files[path]);
    bytes[at % bytes.length] ^= mask;
    const result = await scanOf({ ...files, [path]: isCut ? bytes.subarray(0, at % bytes.length) : bytes }).catch((
      it,
    ) => it);
    if (result instanceof Error) isRefusal(/damaged|absent/)(result) || ok(false, result.stack);
    else if (!result.gaps.some(({ message }) => /damaged|absent/.test(message))) {
      // An earlier commit that cannot be read only ends the count of those before this one.
      deepStrictEqual({ ...result, source: result.source.commit }, { ...sound, source: sound.source.commit });
    }
  };
  const damage = [fc.constantFrom(...targets), fc.nat(), fc.integer({ min: 1, max: 255 }), fc.boolean()];
  await fc.assert(fc.asyncProperty(...damage, isNoticed), {
    seed: 1,
    numRuns: Number(Deno.env.get("FUZZ_RUNS") ?? 25) * 8,
  });
});

Deno.test("merge bases equal git's in random histories, also with wrong clocks", async () => {
  using folder = new TestFolder();
  await git(folder.path, ["init"]);
  const shape = fc.record({ back: fc.uniqueArray(fc.nat(4), { minLength: 1, maxLength: 2 }), skew: fc.nat(5) });
  const commits = (await fc.sample(shape, { seed: 3, numRuns: 40 })).map(({ back, skew }, n) => {
    const parents = back.filter((it) => it < n).map((it, at) => `${at ? "merge" : "from"} :${n - it}\n`).join("");
    return `commit refs/heads/b${n}\nmark :${n + 1}\ncommitter A <a@b> ${
      1000 + n - skew
    } +0000\ndata 0\n${parents}M 644 inline f${n}\ndata 0\n\n`;
  });
  await runProgram(["git", "fast-import"], { cwd: folder.path, stdin: commits.join("") });
  let several = 0;
  for (let n = 10; n < 39; n++) {
    const [one, other] = [`b${n}`, `b${n + 1}`];
    const { stdout } = await runProgram(["git", "merge-base", "--all", one, other], { cwd: folder.path });
    const expected = stdout.match(/\w+/g) ?? [];
    deepStrictEqual((await mergeBasesOf(openFolder(folder.path), one, other).catch(() => [])).sort(), expected.sort());
    if (expected.length > 1) several++;
  }
  ok(several > 0);
});

Deno.test("diff takes revisions, the folder, and a range from the merge base", async () => {
  using folder = await history();
  await git(folder.path, ["clone", "--bare", ".", "../shop.git"]);
  folder.write("api/side.js", app("/edited"));
  const changes = async (args, cwd = folder.path) => {
    const { stdout, stderr } = await folder.reposcan(["diff", ...args, "--format", "json"], { cwd });
    return stderr || JSON.parse(stdout).changes.map(({ change, name }) => `${change} ${name}`).sort().join(", ");
  };
  equal(await changes(["side", "HEAD"], beside(folder, "shop.git")), "added GET /three");
  equal(await changes(["main", "."], `${folder.path}/api`), "added GET /edited, removed GET /side");
  equal(await changes(["main~2...side"]), "added GET /side");
  equal(await changes(["main~2..side"]), "added GET /side, removed GET /two");
  equal(await changes(["v1..."]), "added GET /side, added GET /three");
  equal(await changes(["...side"]), "");
  match(await changes(["mian", "."]), /no folder or file mian.*no revision/);
  match(await changes(["../shop"]), /NEW is missing/);
});

Deno.test("the other commands read a commit too", async () => {
  using folder = await history();
  const { stdout } = await folder.reposcan(["explain", "GET /two", "--ref", "HEAD~1"]);
  match(stdout, /app\.get\("\/two"/);
  const countAt = async (revision) =>
    (await components(await openRevision(openFolder(folder.path), revision)))[0].commit_count;
  deepStrictEqual([await countAt("v1"), await countAt("main")], [1, 2]);
  match((await folder.reposcan(["index", "--ref", "v1"])).stderr, /--out/);
  equal((await folder.reposcan(["index", "--ref", "v1", "--out", "../out"])).code, 0);
  const { repos } = JSON.parse(folder.read("../out/.repo-orchestrator/registry.json"));
  deepStrictEqual(repos.map(({ name, endpoints }) => [name, endpoints]), [["shop", ["GET /one"]]]);
});

Deno.test("the source names the commit and the remote, without credentials, and is no fact", async () => {
  using folder = await history();
  const before = await scan(openFolder(folder.path));
  await git(folder.path, ["remote", "add", "origin", "x"]);
  const urls = [
    "https://me:p@ss/w0rd@Git.example.com:8443/acme/shop.git/",
    "git@git.example.com:acme/shop.git",
    "ssh://git@git.example.com:22/acme/shop",
    "https://git.example.com/acme/shop?token=abc",
  ];
  for (const url of urls) {
    await git(folder.path, ["remote", "set-url", "origin", url]);
    const { source, contentHash } = parseValid("inventory", render(await scan(openFolder(folder.path)), "json"));
    deepStrictEqual({ remote: source.remote, commit: source.commit }, {
      remote: "git.example.com/acme/shop",
      commit: await git(folder.path, ["rev-parse", "HEAD"]),
    });
    equal(contentHash, before.contentHash);
  }
  folder.write("untracked/app.js", app("/a"));
  equal((await scan(openFolder(`${folder.path}/untracked`))).source, undefined);
  equal((await scan(openFolder(`${folder.path}/api`))).source.folder, "api");
});

Deno.test("committing the documents changes none of them", async () => {
  using folder = await history();
  const write = async () => {
    await folder.reposcan(["context", "--yes", "--force"], { env: { SOURCE_DATE_EPOCH: "1700000000" } });
    return filesIn(`${folder.path}/docs`);
  };
  const before = await write();
  notEqual(before["context/design.html"], undefined);
  await commit(folder, {});
  equal((await folder.reposcan(["context", "--check"])).code, 0);
  deepStrictEqual(await write(), before);
});
