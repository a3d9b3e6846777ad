// deno task bench:mcp FOLDER FILE: the binary's first MCP call, which scans, beside later ones, and those after an edit.
import { cpSync } from "node:fs";
import { Client } from "npm:@modelcontextprotocol/sdk@1.32.3/client/index.js";
import { StdioClientTransport } from "npm:@modelcontextprotocol/sdk@1.32.3/client/stdio.js";
import { ROOT } from "./build/run.ts";

const EDITS = 5;

const [folder, file] = Deno.args;
if (!folder || !file) throw new Error("Usage: deno task bench:mcp FOLDER FILE. FILE is edited in a copy of FOLDER.");
const copy = Deno.makeTempDirSync();
cpSync(Deno.realPathSync(folder), copy, { recursive: true, verbatimSymlinks: true });

const client = new Client({ name: "bench", version: "1" });
await client.connect(new StdioClientTransport({ command: `${ROOT}dist/reposcan`, args: ["mcp", copy] }));

async function time(occasion: string, name: string): Promise<void> {
  const start = performance.now();
  await client.callTool({ name, arguments: {} });
  console.log(`${occasion.padEnd(14)} ${name.padEnd(16)} ${Math.round(performance.now() - start)} ms`);
}

// The first needs a quick scan, and the second a full one.
for (const name of ["list_endpoints", "list_links"]) {
  await time("first", name);
  await time("unchanged", name);
  for (let edit = 0; edit < EDITS; edit++) {
    Deno.writeTextFileSync(`${copy}/${file}`, "\n", { append: true });
    await time("after an edit", name);
  }
}
await client.close();
Deno.removeSync(copy, { recursive: true });
