// Seeded and quick. FUZZ_RUNS and FUZZ_SEED make a longer search.
import { deepStrictEqual, equal } from "node:assert";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import * as fc from "npm:fast-check@5.0.1";
import { components, indexDocuments, memoryFileSystem, scan } from "../mod.ts";
import { TestFolder } from "./support/cli.ts";
import { commit, git } from "./support/git.ts";
import { SAMPLES } from "./support/samples.ts";
import { parseValid } from "./support/schemas.ts";

const RUNS = { seed: Number(Deno.env.get("FUZZ_SEED") ?? 1), numRuns: Number(Deno.env.get("FUZZ_RUNS") ?? 25) };
const SOUND = { "sound/app.js": 'const app = require("express")();\napp.get("/sound", h);\napp.listen(80);' };
const MARKS = [..."({[]})\"'`<>\n;,.:=*/\\#$@\0", "", "__proto__", "constructor", "null", "-1", "${", "\ud800"];

/** Cuts a piece out, and puts a mark or another piece of the text in its place. */
const edit = fc.record({ at: fc.nat(), length: fc.nat(30), put: fc.oneof(fc.constantFrom(...MARKS), fc.nat()) });

function edited(text, { at, length, put }) {
  const start = at % (text.length + 1);
  const inserted = typeof put === "string" ? put : text.slice(put % (text.length + 1)).slice(0, 40);
  return text.slice(0, start) + inserted + text.slice(start + length);
}

for (const [name, sample] of Object.entries(SAMPLES)) {
  Deno.test(`no damage to ${name} ends a scan, trips the scanner or breaks the schema`, async () => {
    // Damaged settings are refused, as they should be.
    const { "reposcan.yaml": _, ...files } = sample;
    const damage = fc.array(fc.tuple(fc.constantFrom(...Object.keys(files).sort()), edit), { minLength: 1 });
    const survives = async (edits) => {
      const damaged = { ...SOUND, ...files };
      for (const [path, change] of edits) damaged[path] = edited(damaged[path], change);
      const { endpoints, gaps } = parseValid("inventory", JSON.stringify(await scan(memoryFileSystem(damaged))));
      equal(endpoints.some(({ path }) => path === "/sound"), true);
      deepStrictEqual(gaps.filter(({ kind }) => kind === "internal"), []);
    };
    await fc.assert(fc.asyncProperty(damage, survives), RUNS);
  });
}

Deno.test("no damage to git's files ends a command", async () => {
  using folder = new TestFolder({ "package.json": "{}" });
  for (const n of [1, 2, 3, 4, 5]) {
    await commit(folder, { [`.claude/agents/a${n}.md`]: "Text." });
    if (n === 4) await git(folder.path, ["gc"]);
  }
  await git(folder.path, ["update-index", "--index-version=4"]);
  const files = Object.fromEntries(
    readdirSync(folder.path, { recursive: true, withFileTypes: true }).filter((it) => it.isFile())
      .map((it) => join(it.parentPath, it.name)).map((path) => [relative(folder.path, path), readFileSync(path)]),
  );
  const targets = Object.keys(files).filter((path) => /^\.git\/(index|HEAD|packed-refs|refs|objects)/.test(path))
    .sort();
  const pathsOf = (documents) => documents.map(({ path }) => path);
  const written = pathsOf(await indexDocuments(memoryFileSystem(files)));
  const damage = [fc.constantFrom(...targets), fc.nat(), fc.uint8Array({ maxLength: 6 }), fc.boolean()];
  const survives = async (path, at, bytes, isCut) => {
    const start = at % files[path].length;
    const rest = isCut ? [] : files[path].subarray(start + bytes.length);
    const disk = memoryFileSystem({
      ...files,
      [path]: Uint8Array.of(...files[path].subarray(0, start), ...bytes, ...rest),
    });
    deepStrictEqual([(await components(disk)).length, pathsOf(await indexDocuments(disk))], [5, written]);
  };
  await fc.assert(fc.asyncProperty(...damage, survives), { ...RUNS, numRuns: RUNS.numRuns * 8 });
});
