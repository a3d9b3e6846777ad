import { filteredDiff } from "../../answers/diff/diff.ts";
import { decodeText } from "../../folder/decode_text.ts";
import { InputError } from "../../inventory/input_error.ts";
import { InventoryError, parseInventory } from "../../inventory/parse_inventory.ts";
import type { Inventory } from "../../inventory/types.ts";
import { diffMarkdown, diffText } from "../../output/formats/diff_report.ts";
import { renderJson } from "../../output/formats/json.ts";
import type { ExitStatus, Invocation } from "../command.ts";
import { filterOf, scanFolder } from "../scan_folder.ts";
import { printResult } from "../terminal.ts";

/** `reposcan diff`: says what changed between two folders or saved inventories. */
export async function run(invocation: Invocation): Promise<ExitStatus> {
  const { operands: [oldPath, newPath], flags: { format, failOn } } = invocation;
  const [before, after] = [await load(invocation, oldPath!), await load(invocation, newPath!)];
  const result = filteredDiff(before, after, filterOf(invocation, before, after));
  printResult(invocation, (format === "json" ? renderJson : format === "markdown" ? diffMarkdown : diffText)(result));
  return result.changes.some(({ breaking }) => failOn === "any" || (failOn === "breaking" && breaking)) ? 1 : 0;
}

async function load(invocation: Invocation, path: string): Promise<Inventory> {
  const kind = invocation.host.kindOf(path, { followLinks: true });
  if (kind === undefined) throw new InputError(`There is no folder or file ${path}.`);
  if (kind === "directory") return (await scanFolder(invocation, path)).inventory;
  try {
    return await parseInventory(decodeText(invocation.host.readFile(path)));
  } catch (error) {
    throw error instanceof InventoryError ? new InputError(`${path} is ${error.message}.`) : error;
  }
}
