// deno task bench:mcp FOLDER: the binary's first MCP call, which scans, beside later calls on the unchanged folder.
import { Client } from "npm:@modelcontextprotocol/sdk@1.32.3/client/index.js";
import { StdioClientTransport } from "npm:@modelcontextprotocol/sdk@1.32.3/client/stdio.js";
import { ROOT } from "./build/run.ts";

const client = new Client({ name: "bench", version: "1" });
await client.connect(new StdioClientTransport({ command: `${ROOT}dist/reposcan`, args: ["mcp", Deno.args[0] ?? "."] }));
for (const name of ["overview", "list_endpoints", "list_models", "list_events", "overview"]) {
  const start = performance.now();
  await client.callTool({ name, arguments: {} });
  console.log(`${name.padEnd(16)} ${Math.round(performance.now() - start)} ms`);
}
await client.close();
