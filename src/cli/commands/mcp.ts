import manifest from "../../../package.json" with { type: "json" };
import { rescanner } from "../../api/rescans.ts";
import type { ScanOptions } from "../../scan.ts";
import type { ExitStatus, Invocation } from "../command.ts";
import { freshCommitScans, freshReads, freshScans } from "../mcp/fresh_scans.ts";
import { HostTransport } from "../mcp/host_transport.ts";
import { McpServer, serveStdio } from "../mcp/sdk.ts";
import { type Readers, registerTools } from "../mcp/tools.ts";
import { openUserFolder, optionsOf, read, savedFileOf } from "../scan_folder.ts";

/** `reposcan mcp`: serves the facts until standard input ends. */
export async function run(invocation: Invocation): Promise<ExitStatus> {
  const readers = await readersOf(invocation);
  const transport = new HostTransport(invocation.host);
  // The client's first message says which revision it speaks, and the SDK then asks for a server.
  const connection = serveStdio(() => {
    const capabilities = { tools: { listChanged: false } };
    const server = new McpServer({ name: "reposcan", version: manifest.version }, { capabilities });
    registerTools(server, readers);
    return server;
  }, { transport });
  await transport.serve();
  await connection.close();
  return 0;
}

/** What cannot be read is refused before the server starts. */
async function readersOf(invocation: Invocation): Promise<Readers> {
  const { host, folder, flags: { ref } } = invocation;
  const file = savedFileOf(invocation);
  if (file) {
    const current = freshReads(() => file.savedAt(), () => read(invocation));
    await current();
    return { full: current, quick: current };
  }
  const open = () => openUserFolder(host, folder, ref);
  const [fileSystem, options, rescan] = [await open(), optionsOf(invocation), rescanner()];
  const scansWith = (options: ScanOptions) =>
    ref === undefined ? freshScans(fileSystem, options, rescan) : freshCommitScans(open, options, rescan);
  return { full: scansWith(options), quick: scansWith({ ...options, quick: true }) };
}
