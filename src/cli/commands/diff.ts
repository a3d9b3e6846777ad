import { alarmOf, filteredDiff } from "../../answers/diff/diff.ts";
import type { Change } from "../../answers/diff/types.ts";
import { isQuickEnough } from "../../answers/filter.ts";
import { mergeBasesOf, RevisionError } from "../../api/revisions.ts";
import { short } from "../../folder/git/objects.ts";
import { InputError } from "../../inventory/input_error.ts";
import type { Inventory } from "../../inventory/types.ts";
import { diffMarkdown, diffText } from "../../output/formats/diff_report.ts";
import { renderJson } from "../../output/formats/json.ts";
import type { ExitStatus, Invocation } from "../command.ts";
import { REVISION_RANGE } from "../command_list.ts";
import { filterOf, kindsOf } from "../filter_flags.ts";
import { quickly, readInventory, scanFolder, unsaved } from "../scan_folder.ts";
import { printResult, warn } from "../terminal.ts";

const FAILS = {
  any: () => true,
  breaking: (change: Change) => change.breaking,
  risky: (change: Change) => change.breaking || alarmOf(change) > 0,
};

/** `reposcan diff`: says what changed between two folders, saved inventories or revisions. */
export async function run(given: Invocation): Promise<ExitStatus> {
  const invocation = unsaved(isQuickEnough(kindsOf(given)) ? quickly(given) : given);
  const { operands, flags: { format, failOn } } = invocation;
  const [before, after] = operands.length === 1
    ? await loadRange(invocation, operands[0]!)
    : [await load(invocation, operands[0]!), await load(invocation, operands[1]!)];
  const result = filteredDiff(before, after, filterOf(invocation, before, after));
  printResult(invocation, (format === "json" ? renderJson : format === "markdown" ? diffMarkdown : diffText)(result));
  return failOn && result.changes.some(FAILS[failOn]) ? 1 : 0;
}

/** `A..B` compares two commits. `A...B` compares B with the commit where it parted from A. */
async function loadRange(invocation: Invocation, range: string): Promise<[Inventory, Inventory]> {
  const { host } = invocation;
  const [, left, dots, right] = REVISION_RANGE.exec(range)!;
  const [from, to] = [left || "HEAD", right || "HEAD"];
  const [base, ...others] = dots === "..." ? await mergeBasesOf(host.openFolder("."), from, to) : [from];
  if (others.length > 0) warn(host, `${range} has several merge bases. The newest is used, ${short(base!)}`);
  return [await loadRevision(invocation, base!), await loadRevision(invocation, to)];
}

async function loadRevision(invocation: Invocation, revision: string): Promise<Inventory> {
  return (await scanFolder(invocation, ".", revision)).inventory;
}

async function load(invocation: Invocation, path: string): Promise<Inventory> {
  const kind = invocation.host.kindOf(path, { followLinks: true });
  // In a bare repository, HEAD is a file too.
  if (kind === "file" && /^[A-Z_]*HEAD$/.test(path)) return loadRevision(invocation, path);
  if (kind === undefined) {
    return loadRevision(invocation, path).catch((error) => {
      throw error instanceof RevisionError
        ? new InputError(`There is no folder or file ${path}. ${error.message}`)
        : error;
    });
  }
  return await readInventory(invocation, path);
}
