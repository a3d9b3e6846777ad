import { indexFiles } from "../../api/index.ts";
import type { ExitStatus, Invocation } from "../command.ts";
import { scanFolder, strictStatus } from "../scan_folder.ts";
import { documentOptions, writeDocuments } from "../write_documents.ts";

/** `reposcan index`: writes the registry, and a context file for each repository. */
export async function run(invocation: Invocation): Promise<ExitStatus> {
  const scan = await scanFolder(invocation);
  const { gaps } = scan.inventory;
  return writeDocuments(invocation, await indexFiles(scan, scan.fileSystem, documentOptions(invocation)), { gaps }) ||
    strictStatus(invocation, gaps);
}
