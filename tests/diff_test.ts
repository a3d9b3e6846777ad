import { deepStrictEqual, doesNotMatch, equal, match } from "node:assert";
import { diff, memoryFileSystem, scan } from "../mod.ts";
import { TestFolder } from "./support/cli.ts";
import { parseValid } from "./support/schemas.ts";

const TOO_LARGE = "// padding\n".repeat(100_000);
const route = (path, verb = "get") => `app.${verb}("${path}", handle);`;
const app = (...lines) => ['const express = require("express");', "const app = express();", ...lines, ""].join("\n");
const manifest = (name) => JSON.stringify({ name, dependencies: { express: "^4" } });
const express = (...lines) => ({ "package.json": manifest("shop"), "app.js": app(...lines) });
const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
const service = (folder, name, ...paths) =>
  under(folder, { "package.json": manifest(name), "app.js": app(...paths.map((path) => route(path))) });
const scanned = (files) => scan(memoryFileSystem(files));
const inWords = ({ changes }) => changes.map((it) => `${it.change} ${it.name}${it.breaking ? "!" : ""}`).sort();

const ROUTER =
  'const router = require("express").Router();\nrouter.get("/orders", handle);\nmodule.exports = router;\n';
const withRouter = (...lines) => ({ ...express(route("/health"), ...lines), "orders.js": ROUTER });
const mount = (prefix) => `app.use(${prefix}, require("./orders"));`;
const WORKSPACE = { "package.json": '{"name":"shop","workspaces":["apps/*"]}' };
const SCHEMA = { "db/schema.sql": "create table orders (id int);" };
const publisher = (dependency, code) => ({
  "package.json": JSON.stringify({ dependencies: { [dependency]: "1" } }),
  "send.js": code,
});

/** Each case: the old tree, the new tree, and the changes. A breaking one ends with `!`. */
const CASES = {
  "a gap elsewhere in the file hides nothing": [
    express(route("/a"), route("/b"), "app.listen(80);"),
    express(route("/a"), "app.listen(80);", "app.get(pick(), handle);"),
    ["removed GET /b!"],
  ],
  "a gap on a removed route's line number, past its neighbour, hides nothing": [
    express("", route("/b"), route("/a")),
    express(route("/a"), "app.get(pick(), handle);"),
    ["removed GET /b!"],
  ],
  "a gap in a route's stead hides it, though the lines have shifted": [
    express(route("/a"), route("/b")),
    express("", "", route("/a"), "app.get(pick(), handle);"),
    ["hidden GET /b"],
  ],
  "one gap hides one line": [
    express(route("/a"), route("/b"), route("/c"), route("/d")),
    express(route("/a"), "app.get(pick(), handle);", route("/d")),
    ["hidden GET /b", "removed GET /c!"],
  ],
  "an unread handler does not hide the removal of its route": [
    { ...express('app.get("/a", require("./a"));'), "a.js": "module.exports = function list(q, r) {};" },
    { ...express(), "a.js": TOO_LARGE },
    ["removed GET /a!"],
  ],
  "a broken manifest hides its dependencies, and no route": [
    express(route("/a"), route("/b")),
    { ...express(route("/a")), "package.json": "{" },
    ["hidden express", "removed GET /b!"],
  ],
  "a file that the old scan could not read adds nothing": [
    express(route("/a"), TOO_LARGE),
    express(route("/a")),
    ["revealed GET /a"],
  ],
  "a router that lost its mount breaks": [withRouter(mount('"/"')), withRouter(), ["changed GET /orders!"]],
  "a router that lost its mount and prefix breaks": [withRouter(mount('"/v1"')), withRouter(), [
    "changed GET /v1/orders!",
  ]],
  "a router that gained a mount does not break": [withRouter(), withRouter(mount('"/v1"')), ["changed GET /v1/orders"]],
  "a router whose mount is in an unread file is hidden": [
    withRouter(mount('"/v1"')),
    withRouter(mount('"/v1"'), TOO_LARGE),
    ["hidden GET /health", "hidden GET /v1/orders"],
  ],
  "a path whose known pieces still fit is hidden": [
    express(route("/v1/orders")),
    express('app.get("/" + pick() + "/orders", handle);'),
    ["hidden GET /v1/orders"],
  ],
  "a path whose known pieces differ breaks": [
    express(route("/v1/orders")),
    express('app.get("/" + pick() + "/sales", handle);'),
    ["added GET /{?}/sales", "removed GET /v1/orders!"],
  ],
  "a path that gained an unknown piece breaks": [
    express(route("/orders")),
    express('app.get("/" + pick() + "/orders", handle);'),
    ["added GET /{?}/orders", "removed GET /orders!"],
  ],
  "a route that went behind a condition breaks": [
    express(route("/a")),
    express(`if (isOn()) ${route("/a")}`),
    ["changed GET /a!"],
  ],
  "ANY narrowed to a verb breaks": [express(route("/a", "all")), express(route("/a")), [
    "added GET /a",
    "removed ANY /a!",
  ]],
  "a verb widened to ANY does not break": [
    express(route("/a")),
    express(route("/a", "all")),
    ["added ANY /a", "removed GET /a"],
  ],
  "a verb that is left to its fallback breaks": [
    express(route("/a"), route("/a", "all")),
    express(route("/a", "all")),
    ["removed GET /a!"],
  ],
  "a renamed folder is no change": [service("api", undefined, "/a"), service("backend", undefined, "/a"), []],
  "a root that moved into a workspace is no change": [
    express(route("/a")),
    { ...WORKSPACE, ...service("apps/api", "api", "/a") },
    [],
  ],
  "a root that moved and left its tables behind is no change": [
    { ...express(route("/a")), ...SCHEMA },
    { ...WORKSPACE, ...SCHEMA, ...service("apps/api", "api", "/a") },
    [],
  ],
  "tables that went into an imported library do not break": [
    { ...express(route("/a")), ...SCHEMA },
    {
      ...WORKSPACE,
      ...under("apps/db", { "package.json": '{"name":"db"}', ...SCHEMA }),
      ...service("apps/api", "api", "/a"),
      "apps/api/package.json": '{"name":"api","dependencies":{"express":"^4","db":"workspace:*"}}',
    },
    ["added apps/api imports apps/db", "added db"],
  ],
  "a member that moved to the root is no change": [
    { ...WORKSPACE, ...service("apps/api", "api", "/a") },
    express(route("/a")),
    [],
  ],
  "two swapped folders are no change": [
    { ...service("a", undefined, "/health", "/a"), ...service("b", undefined, "/health", "/b") },
    { ...service("b", undefined, "/health", "/a"), ...service("a", undefined, "/health", "/b") },
    [],
  ],
  "several renames at once show only what was removed": [
    { ...service("a", "a", "/health", "/a", "/gone"), ...service("b", "b", "/health", "/b") },
    { ...service("y", "y", "/health", "/a"), ...service("x", "x", "/health", "/b") },
    ["removed GET /gone!"],
  ],
  "an unread file in a project that moved hides its routes": [
    service("api", undefined, "/a"),
    { ...service("backend", undefined), "backend/app.js": TOO_LARGE },
    ["hidden GET /a"],
  ],
  "a route that went to a neighbour breaks": [
    { ...service("a", undefined, "/health", "/x"), ...service("b", undefined, "/health") },
    { ...service("a", undefined, "/health"), ...service("b", undefined, "/health", "/x") },
    ["added GET /x", "removed GET /x!"],
  ],
  "routes that went to a new service beside the old one break": [
    service("a", "a", "/x"),
    { ...service("a", "a"), ...service("b", "b", "/x") },
    ["added GET /x", "added express", "removed GET /x!"],
  ],
  "a service that its neighbour absorbed breaks": [
    { ...service("a", "a", "/x", "/y"), ...service("b", "b", "/b") },
    service("b", "b", "/b", "/x", "/y"),
    ["added GET /x", "added GET /y", "removed GET /x!", "removed GET /y!", "removed express"],
  ],
};

for (const [name, [before, after, expected]] of Object.entries(CASES)) {
  Deno.test(`diff: ${name}`, async () => {
    deepStrictEqual(inWords(diff(await scanned(before), await scanned(after))), expected);
  });
}

Deno.test("diff: an event on another transport breaks", async () => {
  const kafka =
    'const { Kafka } = require("kafkajs");\nnew Kafka({}).producer().send({ topic: "paid", messages: [] });';
  const before = await scanned(publisher("kafkajs", kafka));
  const after = { ...before, events: before.events.map((event) => ({ ...event, transport: "nats" })) };
  deepStrictEqual(inWords(diff(before, after)), ["added emits paid", "removed emits paid!"]);
});

Deno.test("diff: a gap hides only the kinds that it affects", async () => {
  const before = await scanned(express(route("/a")));
  const behind = (affects) => ({
    ...before,
    endpoints: [],
    gaps: [{ kind: "limit", message: "Cut", file: "app.js", affects }],
  });
  deepStrictEqual(inWords(diff(before, behind(["models"]))), ["removed GET /a!"]);
  deepStrictEqual(inWords(diff(before, behind(["endpoints"]))), ["hidden GET /a"]);
});

Deno.test("diff says which folder it could not compare, on either side or on both", async () => {
  const whole = await scanned({ ...service("a", "a", "/a"), ...service("b", "b", "/b") });
  const gaps = [{ kind: "skipped", message: "Not checked out", remedy: "Check it out.", file: "b" }];
  const part = { ...await scanned(service("a", "a", "/a")), gaps };
  using folder = new TestFolder({ "whole.json": JSON.stringify(whole), "part.json": JSON.stringify(part) });
  const compare = async (...args) => (await folder.reposcan(["diff", ...args])).stdout;
  const text = await compare("part.json", "whole.json");
  doesNotMatch(text, /added/);
  match(text, /b was not read by the old scan: Not checked out\. Check it out\.[^]*a break may be missed/);
  match(await compare("part.json", "part.json", "--format", "markdown"), /`b` was not read by either scan/);
  const result = parseValid("diff", await compare("whole.json", "part.json", "--format", "json"));
  deepStrictEqual([inWords(result), result.unread[0].side], [["hidden GET /b", "hidden express"], "new"]);
});

Deno.test("diff --project follows a project that moved, under either path", async () => {
  using folder = new TestFolder({
    ...under("old", { ...service("api", undefined, "/a", "/gone"), ...service("web", undefined, "/w") }),
    ...under("new", { ...service("backend", undefined, "/a"), ...service("web", undefined) }),
  });
  for (const project of ["api", "backend"]) {
    const args = ["diff", "old", "new", "--project", project, "--format", "json", "--fail-on", "breaking"];
    const { code, stdout } = await folder.reposcan(args);
    equal(code, 1);
    deepStrictEqual(inWords(JSON.parse(stdout)), ["removed GET /gone!"]);
  }
});

Deno.test("a slash at the end is a change, but not against an inventory of the first release", async () => {
  const flask = (path) =>
    scanned({ "app.py": `from flask import Flask\napp = Flask("a")\n@app.get("${path}")\ndef teas(): pass\n` });
  const [bare, slashed] = [await flask("/teas"), await flask("/teas/")];
  deepStrictEqual(inWords(diff(bare, slashed)), ["added GET /teas/", "removed GET /teas!"]);
  deepStrictEqual(inWords(diff({ ...bare, schemas: undefined }, slashed)), []);
});
