import { filterInventory, isQuickEnough } from "../../answers/filter.ts";
import { gapsHiding } from "../../answers/gaps_hiding.ts";
import { InputError } from "../../inventory/input_error.ts";
import type { Inventory } from "../../inventory/types.ts";
import { listCalls, listEndpoints } from "../../output/formats/listing.ts";
import { MIN_TOKENS } from "../../output/formats/markdown.ts";
import { type Format, render } from "../../output/formats/render.ts";
import { counted } from "../../output/formats/terminal_text.ts";
import type { ExitStatus, Flags, Invocation } from "../command.ts";
import { filterOf, kindsOf } from "../filter_flags.ts";
import { quickly, read, strictStatus, unsaved } from "../scan_folder.ts";
import { printResult, wantsColor, warn } from "../terminal.ts";

/** `reposcan scan`: prints the Inventory. */
export async function run(invocation: Invocation): Promise<ExitStatus> {
  const { format, maxTokens, project, uncalled, unanswered, strict } = invocation.flags;
  if (maxTokens !== undefined && (format !== "markdown" || maxTokens < MIN_TOKENS)) {
    throw new InputError(`--max-tokens goes with --format markdown, and takes at least ${MIN_TOKENS}.`);
  }
  const needsCalls = uncalled || unanswered;
  // The summary only counts links, unless it is of one project, whose callers it names.
  const onlyCounts = format === "summary" && project === undefined;
  const kinds = kindsOf(invocation);
  const needsAllGaps = strict || kinds?.includes("gaps");
  const canBeQuick = !needsCalls && !needsAllGaps && (onlyCounts || isQuickEnough(kinds));
  const isSaved = format === "json" || format === "html";
  const wanted = isSaved ? invocation : unsaved(invocation);
  const reading = await read(canBeQuick ? quickly(wanted) : wanted);
  const inventory = isSaved && "tree" in reading
    ? await (await import("../../api/notes.ts")).withNotes(reading, reading.fileSystem)
    : reading.inventory;
  if (needsCalls) checkCalls(invocation, inventory);
  const viewer = format === "html" ? await invocation.loadViewer() : undefined;
  const shown = filterInventory(inventory, filterOf(invocation, inventory));
  const listing = format === "summary" && listingOf(shown, invocation.flags);
  printResult(
    invocation,
    listing || render(shown, format as Format, { color: wantsColor(invocation), maxTokens, viewer }),
  );
  return strictStatus(invocation, inventory.gaps);
}

/** A hidden call makes an endpoint look uncalled, and a hidden endpoint makes a call look unanswered. */
function checkCalls({ host, flags }: Invocation, inventory: Inventory): void {
  if (!inventory.calls) {
    throw new InputError("--uncalled and --unanswered need calls, which a quick scan or an old inventory lacks.");
  }
  const gaps = gapsHiding(inventory, [
    ...flags.uncalled ? ["calls" as const] : [],
    ...flags.unanswered ? ["endpoints" as const] : [],
  ]);
  if (gaps.length > 0) warn(host, `${counted(gaps.length, "gap")} could hide the other end: see "explain gaps"`);
}

/** Who asks for some endpoints or calls gets each of them, in place of the summary. */
function listingOf(inventory: Inventory, { authentication, uncalled, unanswered }: Flags): string {
  return [...authentication || uncalled ? [listEndpoints(inventory)] : [], ...unanswered ? [listCalls(inventory)] : []]
    .join("\n");
}
