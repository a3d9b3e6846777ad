import { filterInventory } from "../../answers/filter.ts";
import { InputError } from "../../inventory/input_error.ts";
import { MIN_TOKENS } from "../../output/formats/markdown.ts";
import { type Format, render } from "../../output/formats/render.ts";
import type { ExitStatus, Invocation } from "../command.ts";
import { filterOf, scanFolder, strictStatus } from "../scan_folder.ts";
import { printResult, wantsColor } from "../terminal.ts";

/** `reposcan scan`: prints the Inventory. */
export async function run(invocation: Invocation): Promise<ExitStatus> {
  const { format, maxTokens } = invocation.flags;
  if (maxTokens !== undefined && (format !== "markdown" || maxTokens < MIN_TOKENS)) {
    throw new InputError(`--max-tokens goes with --format markdown, and takes at least ${MIN_TOKENS}.`);
  }
  const { inventory } = await scanFolder(invocation);
  const viewer = format === "html" ? await invocation.loadViewer() : undefined;
  const shown = filterInventory(inventory, filterOf(invocation, inventory));
  printResult(
    invocation,
    render(shown, format as Format, { color: wantsColor(invocation), maxTokens, viewer }),
  );
  return strictStatus(invocation, inventory.gaps);
}
