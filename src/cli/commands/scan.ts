import { type Format, render } from "../../render/render.ts";
import type { ExitStatus, Invocation } from "../command.ts";
import { scanFolder, strictStatus } from "../scan_folder.ts";
import { printResult, wantsColor } from "../terminal.ts";

/** `reposcan scan`: prints the Inventory. */
export async function run(invocation: Invocation): Promise<ExitStatus> {
  const inventory = await scanFolder(invocation);
  printResult(invocation, render(inventory, invocation.flags.format as Format, { color: wantsColor(invocation) }));
  return strictStatus(invocation, inventory.gaps);
}
