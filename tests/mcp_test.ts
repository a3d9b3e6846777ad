import { doesNotMatch, equal, match } from "node:assert";
import { Client } from "npm:@modelcontextprotocol/sdk@1.32.3/client/index.js";
import { StdioClientTransport } from "npm:@modelcontextprotocol/sdk@1.32.3/client/stdio.js";
import { BINARY, MISSING_BINARY, TestFolder } from "./support/cli.ts";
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
      equal((await client.listTools()).tools.length, 8);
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
