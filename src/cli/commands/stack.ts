import { stackFiles } from "../../api/stack.ts";
import { checklist } from "../../output/documents/stack/checklist.ts";
import type { ExitStatus, Invocation } from "../command.ts";
import { quickly, scanFolder, strictStatus, unsaved } from "../scan_folder.ts";
import { warn } from "../terminal.ts";
import { documentOptions, writeDocuments } from "../write_documents.ts";

/** `reposcan stack`: writes the stack inventory. An unmet check of its list is a gap. */
export async function run(invocation: Invocation): Promise<ExitStatus> {
  const scan = await scanFolder(quickly(unsaved(invocation)));
  const unmet = checklist(scan.inventory).filter(({ missing }) => missing.length > 0)
    .map(({ text, missing }) => ({ kind: "checklist", message: `${text}: not met for ${missing.join(", ")}` }));
  for (const { message } of unmet) warn(invocation.host, message);
  const gaps = [...scan.inventory.gaps, ...unmet];
  return writeDocuments(invocation, await stackFiles(scan, scan.fileSystem, documentOptions(invocation)), { gaps }) ||
    strictStatus(invocation, gaps);
}
