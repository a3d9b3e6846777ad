// The settings that teach. What each makes of code is in `forms/settings.txt`.
import { deepStrictEqual, equal, match, rejects } from "node:assert";
import { explain, memoryFileSystem, scan } from "../mod.ts";
import { TestFolder } from "./support/cli.ts";

const EXPRESS = { "package.json": '{ "dependencies": { "express": "5" } }' };
const pathsOf = ({ endpoints }) => endpoints.map(({ path, uncertain = [] }) => [path, ...uncertain].join(" "));

const gapsOf = async (folder) => JSON.parse((await folder.reposcan(["scan", "--format", "json"])).stdout).gaps;

/** The setting in a remedy, with its placeholders filled. */
const settingIn = ({ remedy }) => /`(".*)`/.exec(remedy)[1].replace(/\/?(PREFIX|VALUE)\b(?=")(?!":)/, "/v9");

const GAPS = {
  "an unmounted router": ['exports.teas = require("express").Router().get("/teas", show);', "/v9/teas"],
  "an unknown library": ['const router = require("odd").router();\nrouter.get("/teas", (request) => 1);', "/v9/teas"],
  "an unknown prefix": ['const e = require("express");\ne().use(`/${x.y()}`, e.Router().get("/teas", f));', "/v9/teas"],
  "an unknown variable": ['require("express")().get(`/a/${process.env.STAGE}/teas`, show);', "/a/v9/teas"],
};

for (const [cause, [code, path]] of Object.entries(GAPS)) {
  Deno.test(`the remedy for ${cause} closes it, pasted into either kind of file`, async () => {
    const files = { ...EXPRESS, "src/[a] b.js": code };
    const setting = settingIn((await scan(memoryFileSystem(files))).gaps[0]);
    for (const settings of [{ "reposcan.yaml": setting }, { "reposcan.json": `{ ${setting} }` }]) {
      const taught = await scan(memoryFileSystem({ ...files, ...settings }), { onWarning: (it) => equal(it, "") });
      deepStrictEqual([pathsOf(taught), taught.gaps], [[path], []]);
    }
  });
}

Deno.test("an accepted gap is still listed, and does not fail --strict", async () => {
  using folder = new TestFolder({ "mix.exs": "", "sub/mix.exs": "" });
  const [first, second] = await gapsOf(folder);
  folder.write("reposcan.yaml", settingIn(second));
  deepStrictEqual(await gapsOf(folder), [first, { ...second, accepted: true }]);
  equal((await folder.reposcan(["scan", "--strict"])).code, 1);
  folder.write("reposcan.yaml", "acceptedGaps: [{ kind: unsupported }]");
  equal((await folder.reposcan(["scan", "--strict"])).code, 0);
});

Deno.test("a misspelt setting is an error that names the nearest word", async () => {
  const faults = {
    "mount: []": /reposcan.yaml:1: "mount" is not a setting. Did you mean "mounts"/,
    "mounts:\n- { files: a, prefx: /a }": /:2: "prefx" is not a key of a mount. Did you mean "prefix"/,
    "mounts: [{ files: a }]": /needs the key "prefix"/,
    "rules: [{ call: a.b, gives: emit, name: 0 }]": /Did you mean "emits"/,
    "rules: [{ call: a.b, gives: endpoint, method: GTE, path: 0 }]": /Did you mean "GET"/,
    "acceptedGaps: [{ kind: skiped }]": /Did you mean "skipped"/,
    "values: [a]": /"values" must be a map/,
    "colour: red": /It can be: include, exclude/,
  };
  for (const [text, message] of Object.entries(faults)) {
    await rejects(scan(memoryFileSystem({ "reposcan.yaml": text })), message);
  }
});

Deno.test("each setting that matches nothing is a warning", async () => {
  using folder = new TestFolder({
    ...EXPRESS,
    "main.js": 'require("express")().get("/teas", show);',
    "reposcan.json": JSON.stringify({
      aliases: { absent: "express" },
      rules: [{ call: "bus.send", gives: "emits", name: 0 }],
      mounts: [{ files: "plugins/**", prefix: "/a" }],
      values: { UNREAD: "1" },
      acceptedGaps: [{ kind: "limit" }],
    }),
  });
  const { code, stderr } = await folder.reposcan(["scan", "--strict"]);
  equal(code, 0);
  for (const name of ["absent", "bus.send", "plugins/", "UNREAD", "limit"]) match(stderr, new RegExp(name));
});

Deno.test("explain says what became of a line that gives no endpoint", async () => {
  const disk = memoryFileSystem({
    ...EXPRESS,
    "main.js": `const app = require("express")();
      app.get(
        "/teas", show);
      await axios.get("/teas", options);
      if (false) app.put("/never", show);
      const odd = require("odd").router();
      odd.post("/cups", (request) => 1);
      const port = 80;`,
    "main.test.js": 'app.get("/in-a-test", show);',
  });
  const answerFor = async (place) => (await explain(disk, place)).at(-1);
  const states = await Promise.all([3, 4, 5, 7].map(async (line) => (await answerFor(`main.js:${line}`)).state));
  deepStrictEqual(states, ["claimed", "dismissed", "dismissed", "degraded"]);
  match((await answerFor("main.js:5")).detail, /cannot run/);
  match((await answerFor("main.test.js:1")).title, /taken for a test/);
  match((await answerFor("absent.js:1")).title, /No such file/);
  match((await explain(disk, "main.js:8"))[0].title, /Nothing here is shaped/);
});
