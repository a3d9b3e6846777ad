import { McpServer } from "npm:@modelcontextprotocol/sdk@1.32.3/server/mcp.js";
import manifest from "../../../package.json" with { type: "json" };
import type { ExitStatus, Invocation } from "../command.ts";
import { freshScans } from "../mcp/fresh_scans.ts";
import { HostTransport } from "../mcp/host_transport.ts";
import { registerTools } from "../mcp/tools.ts";
import { openUserFolder, optionsOf } from "../scan_folder.ts";

/** `reposcan mcp`: serves the facts until standard input ends. */
export async function run(invocation: Invocation): Promise<ExitStatus> {
  const server = new McpServer({ name: "reposcan", version: manifest.version });
  registerTools(server, freshScans(openUserFolder(invocation.host, invocation.folder), optionsOf(invocation)));
  const transport = new HostTransport(invocation.host);
  await server.connect(transport);
  await transport.serve();
  return 0;
}
