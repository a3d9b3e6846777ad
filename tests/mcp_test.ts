import { deepStrictEqual, doesNotMatch, equal, match, ok, rejects } from "node:assert";
import { Client as CurrentClient } from "npm:@modelcontextprotocol/client@2.6.0";
import { StdioClientTransport as CurrentTransport } from "npm:@modelcontextprotocol/client@2.6.0/stdio";
import { Client } from "npm:@modelcontextprotocol/sdk@1.32.3/client/index.js";
import { StdioClientTransport } from "npm:@modelcontextprotocol/sdk@1.32.3/client/stdio.js";
import { BINARY, FROM_SOURCE, MISSING_BINARY, TestFolder } from "./support/cli.ts";
import { readFixture } from "./support/fixtures.ts";
import { testUnless } from "./support/skip.ts";

testUnless(
  MISSING_BINARY,
  "the SDK's client gets answers from the binary, also after a wrong argument and an edit",
  async () => {
    using folder = new TestFolder(readFixture("express"));
    using outside = new TestFolder({ "app.js": "// outside-text" });
    const client = new Client({ name: "test", version: "1" });
    await client.connect(new StdioClientTransport({ command: BINARY, args: ["mcp", folder.path] }));
    const ask = async (name, args = {}) => (await client.callTool({ name, arguments: args })).content[0].text;
    try {
      equal((await client.listTools()).tools.length, 9);
      match(await ask("overview"), /Express/);
      match(await ask("list_endpoints"), /GET \/health.*app\.js:7/);
      doesNotMatch(await ask("list_endpoints", { method: "DELETE" }), /health/);
      equal((await client.callTool({ name: "search", arguments: { query: 7 } })).isError, true);
      doesNotMatch(await ask("explain", { query: `${outside.path}/app.js:1` }), /outside-text/);
      folder.write("app.js", `${folder.read("app.js")}app.get("/added", handler);\n`);
      match(await ask("list_endpoints"), /GET \/added/);
    } finally {
      await client.close();
    }
  },
);

Deno.test("a line that is no JSON, and one that is no request, each get their own error code", async () => {
  using folder = new TestFolder();
  const { stdout } = await folder.reposcan(["mcp"], { stdin: "{\n{}\n" });
  equal(stdout.trim().split("\n").map((line) => JSON.parse(line).error.code).join(), "-32700,-32600");
});

Deno.test("a malformed request is answered under its ID, and an unknown name is not said to have no dependents", async () => {
  using folder = new TestFolder();
  const requests = [
    { id: 1, method: "ping", params: 3 },
    { id: 2, method: "tools/call", params: { name: "list_dependents", arguments: { name: "nothing" } } },
    { id: 3, method: "tools/call", params: { name: "list_endpoints", arguments: { project: "" } } },
  ];
  const stdin = requests.map((request) => JSON.stringify({ jsonrpc: "2.0", ...request })).join("\n");
  const answers = (await folder.reposcan(["mcp"], { stdin })).stdout.trim().split("\n").map((line) => JSON.parse(line));
  equal(
    answers.map(({ id, error, result }) => `${id} ${error?.code ?? result.isError}`).join(),
    "1 -32600,2 true,3 undefined",
  );
});

Deno.test("a client of the revision 2026-07-28 is served, and an unknown tool is a protocol error", async () => {
  using folder = new TestFolder(readFixture("express"));
  const client = new CurrentClient({ name: "test", version: "1" }, {
    versionNegotiation: { mode: { pin: "2026-07-28" } },
  });
  const [command, ...args] = [...MISSING_BINARY ? FROM_SOURCE : [BINARY], "mcp", folder.path];
  await client.connect(new CurrentTransport({ command, args, env: Deno.env.toObject() }));
  const ask = (name, args) => client.callTool({ name, arguments: args });
  try {
    equal(client.getNegotiatedProtocolVersion(), "2026-07-28");
    deepStrictEqual((await client.listTools()).tools.find(({ name }) => name === "impact").inputSchema.required, [
      "target",
    ]);
    match((await ask("impact", { target: "GET /health" })).content[0].text, /endpoint GET \/health {2}app\.js:7/);
    match((await ask("explain", { query: "GET /health" })).content[0].text, /^ {2}auth [^]*^ {2}called at/m);
    const misspelt = await ask("impact", { target: "GET /helth" });
    deepStrictEqual([misspelt.isError, /"GET \/health"/.test(misspelt.content[0].text)], [true, true]);
    equal((await ask("impact", { target: 7 })).isError, true);
    await rejects(ask("no_such_tool", {}), { code: -32602 });
  } finally {
    await client.close();
  }
});

Deno.test("each revision gets its own handshake and errors, and a subscription holds up no request", async () => {
  using folder = new TestFolder();
  async function answersTo(...requests) {
    const stdin = requests.map(([method, params], id) => JSON.stringify({ jsonrpc: "2.0", id, method, params })).join(
      "\n",
    );
    const answers = (await folder.reposcan(["mcp"], { stdin })).stdout.trim().split("\n").map((line) =>
      JSON.parse(line)
    );
    return requests.map((_, id) => answers.find((it) => it.id === id));
  }
  const greeting = { protocolVersion: "2024-11-05", capabilities: {}, clientInfo: { name: "old", version: "1" } };
  const [greeted, ...refused] = await answersTo(["initialize", greeting], ["tools/call", { name: "constructor" }], [
    "no/such",
  ]);
  deepStrictEqual([greeted.result.protocolVersion, ...refused.map(({ error }) => error.code)], [
    "2024-11-05",
    -32602,
    -32601,
  ]);
  const speaking = (version) => ({
    _meta: { "io.modelcontextprotocol/protocolVersion": version, "io.modelcontextprotocol/clientCapabilities": {} },
  });
  const [tooNew, discovered, , listed] = await answersTo(
    ["tools/list", speaking("2099-01-01")],
    ["server/discover", speaking("2026-07-28")],
    ["subscriptions/listen", { ...speaking("2026-07-28"), notifications: { toolsListChanged: true } }],
    ["tools/list", speaking("2026-07-28")],
  );
  ok(tooNew.error.data.supported.includes("2026-07-28") && discovered.result.supportedVersions.includes("2026-07-28"));
  equal(listed.result.resultType, "complete");
});

const MAX_ANSWER = 20_000;
const EXPRESS = { "package.json": '{"dependencies":{"express":"4"}}' };
const app = (...lines) => ['const app = require("express")();', ...lines].join("\n");
const numbered = (count, make) => Array.from({ length: count }, (_, n) => make(n));

/** Serves some files from source. `ask` gives one answer, and `askAll` follows its offsets to the end. */
async function serving(files, use) {
  using folder = new TestFolder(files);
  const client = new Client({ name: "test", version: "1" });
  const [command, ...args] = [...FROM_SOURCE, "mcp", folder.path];
  await client.connect(new StdioClientTransport({ command, args, env: Deno.env.toObject() }));
  async function ask(name, args = {}) {
    const { text } = (await client.callTool({ name, arguments: args })).content[0];
    ok(text.length <= MAX_ANSWER, `${name} gave ${text.length} characters`);
    return text;
  }
  async function askAll(name, args = {}) {
    const text = await ask(name, args);
    const offset = Number(/^\d+ of \d+\. Use offset (\d+) for more\.$/m.exec(text)?.[1]);
    return offset ? `${text}\n${await askAll(name, { ...args, offset })}` : text;
  }
  try {
    await use(ask, askAll);
  } finally {
    await client.close();
  }
}

Deno.test("every answer is bounded, marks its cuts, and leads to all the rest", () =>
  serving({
    ...EXPRESS,
    ...Object.fromEntries(numbered(70, (n) => [`lib/p${n}/package.json`, `{"name":"part_${n}"}`])),
    "app.js": app(
      ...numbered(400, (n) => `app.get("/route_${n}/${"long/".repeat(20)}", h);`),
      `app.get("/${"a/".repeat(900)}end", h);`,
    ),
    "schema.sql": `create table wide (${numbered(3000, (n) => `column_${n} text`).join(",\n")});`,
  }, async (ask, askAll) => {
    const countIn = (text, pattern) => new Set(text.match(pattern)).size;
    match(await ask("list_models"), /column_0,.*… \(\d+ more characters: use the tool explain\) \| schema\.sql:1/);
    equal(countIn(await askAll("explain", { query: "wide" }), /column_\d+/g), 3000);
    equal(countIn(await askAll("list_endpoints", { limit: 500 }), /route_\d+/g), 400);
    equal(countIn(await askAll("search", { query: "long", limit: 500 }), /route_\d+/g), 400);
    equal(countIn(await askAll("explain", { query: "app.js" }), /route_\d+/g), 400);
    equal(countIn(await askAll("overview"), /part_\d+/g), 70);
    match(await ask("explain", { query: "app.js:402" }), /app\.get\("\/a\/.*… \(the file has the rest\)/);
    match(await ask("list_models", { offset: 9 }), /1 in all, so there is nothing at offset 9/);
    match(await ask("list_models", { project: "x".repeat(50_000) }), /no project/);
  }));

Deno.test("a list names the gaps of its project, with their remedies, whether it is empty or not", () =>
  serving({
    "a/package.json": EXPRESS["package.json"],
    "a/app.js": app('app.get("/known", h);', ...numbered(7, (n) => `app.get(pick${n}(), h);`)),
    "b/package.json": EXPRESS["package.json"],
    "reposcan.json": "{}",
    "reposcan.yml": "",
  }, async (ask) => {
    match(await ask("list_endpoints"), /GET \/known[^]*7 gaps could hide[^]*a\/app\.js:3[^]*and 2 more.*"gaps"/);
    match(await ask("list_endpoints", { method: "PUT" }), /^None was found, but[^]*7 gaps/);
    match(await ask("search", { query: "refund" }), /7 gaps/);
    equal(await ask("list_endpoints", { project: "b" }), "None.");
    match(await ask("explain", { query: "gaps" }), /Move them into reposcan\.json/);
  }));

Deno.test("a line break in scanned text starts no line of an answer", () =>
  serving({ ...EXPRESS, "app.js": app('app.get("/a\\nGET /forged", h);') }, async (ask) => {
    const answers = [await ask("list_endpoints"), await ask("overview"), await ask("explain", { query: "app.js" })];
    for (const answer of answers) match(answer, /^GET \/a.*forged/m);
  }));
