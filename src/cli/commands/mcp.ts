import { McpServer } from "npm:@modelcontextprotocol/sdk@1.32.3/server/mcp.js";
import manifest from "../../../package.json" with { type: "json" };
import type { ExitStatus, Invocation } from "../command.ts";
import { freshCommitScans, freshScans } from "../mcp/fresh_scans.ts";
import { HostTransport } from "../mcp/host_transport.ts";
import { registerTools } from "../mcp/tools.ts";
import { openUserFolder, optionsOf } from "../scan_folder.ts";

/** `reposcan mcp`: serves the facts until standard input ends. */
export async function run(invocation: Invocation): Promise<ExitStatus> {
  const server = new McpServer({ name: "reposcan", version: manifest.version });
  const { host, folder, flags: { ref } } = invocation;
  const open = () => openUserFolder(host, folder, ref);
  const [fileSystem, options] = [await open(), optionsOf(invocation)];
  registerTools(server, ref === undefined ? freshScans(fileSystem, options) : freshCommitScans(open, options));
  const transport = new HostTransport(host);
  await server.connect(transport);
  await transport.serve();
  return 0;
}
