import { deepStrictEqual, equal, match, ok } from "node:assert";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { memoryFileSystem } from "../mod.ts";
import { scanTree } from "../src/scan.ts";
import { TestFolder } from "./support/cli.ts";
import { FIXTURES } from "./support/fixtures.ts";

const many = (count, name, text) => Array.from({ length: count }, (_, n) => [name.replace("N", n), text]);

/** A server in Python with so many files that its thread is not the scan's own. */
const twoLanguages = (count) => ({
  ...Object.fromEntries([...many(count + 9, "web/fN.js", "let a;"), ...many(count, "api/fN.py", "a = 1")]),
  "web/package.json": '{ "dependencies": { "express": "4" } }',
  "web/app.js": 'const app = require("express")();\napp.get("/web", () => {});\napp.listen(1);',
  "api/requirements.txt": "flask",
  "api/app.py": 'import os, flask\napp = flask.Flask("a")\n@app.get(os.environ["ROOT"] + "/api")\ndef api(): pass',
});

Deno.test("the bytes of a scan do not depend on the number of workers", async () => {
  using folder = new TestFolder();
  for (const copy of "ab") cpSync(FIXTURES, join(folder.path, copy), { recursive: true });
  const scanWith = (count) => folder.reposcan(["scan", "--format", "json"], { env: { REPOSCAN_WORKERS: count } });
  const alone = await scanWith("0");
  match(alone.stdout, /"\/gin\/items\/\{id\}"/);
  deepStrictEqual(await scanWith("3"), alone);
});

Deno.test("a setting applies in a worker, and is not said to match nothing", async () => {
  using folder = new TestFolder({ ...twoLanguages(70), "reposcan.yaml": "values: { ROOT: /v2, OTHER: x }" });
  const { stdout, stderr } = await folder.reposcan(["explain", "api"], { env: { REPOSCAN_WORKERS: "1" } });
  match(stdout, /GET \/v2\/api/);
  match(stderr, /OTHER/);
  ok(!stderr.includes("ROOT"));
});

Deno.test("a worker that dies is a gap, and a small folder starts none", async () => {
  let started = 0;
  const start = () => (started++, Promise.resolve({ run: () => Promise.reject(new Error("died")), stop() {} }));
  const scanOf = async (count) =>
    (await scanTree(memoryFileSystem(twoLanguages(count)), {}, { workers: { count: 1, start } })).inventory;
  equal((await scanOf(5)).endpoints.length, 2);
  equal(started, 0);
  const { endpoints, gaps } = await scanOf(70);
  deepStrictEqual(endpoints.map(({ path }) => path), ["/web"]);
  match(gaps.find(({ kind }) => kind === "internal").message, /thread that read Python ended early/);
});

Deno.test("a worker that cannot be started costs nothing", async () => {
  const workers = { count: 1, start: () => Promise.reject(new Error("forbidden")) };
  const { inventory } = await scanTree(memoryFileSystem(twoLanguages(70)), {}, { workers });
  equal(inventory.endpoints.length, 2);
});
