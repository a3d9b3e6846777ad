import type { FindResult } from "../../answers/find.ts";
import { findInParts } from "../../answers/merge/in_parts.ts";
import { findIn } from "../../api/find.ts";
import { endOfText } from "../../formats/cut_text.ts";
import { printable } from "../../output/formats/terminal_text.ts";
import type { ExitStatus, Invocation } from "../command.ts";
import { guarded, savedFileOf, scanFolder, unsaved } from "../scan_folder.ts";
import { printJson, printResult } from "../terminal.ts";

const MAX_PROJECTS = 5;
const MAX_MATCHES = 5;
const NO_CLEAR_FIRST = "No project stands out. Add words to the ticket, or `owns` keywords to the index.";
const NEXT_STEP = "Who calls a project, and what it stores: reposcan scan --project PATH.";

/** `reposcan find`: ranks the projects for a ticket's words. */
export async function run(invocation: Invocation): Promise<ExitStatus> {
  const results = await resultsOf(invocation, invocation.operands[0]!);
  if (invocation.flags.format === "json") printJson(invocation, results);
  else printResult(invocation, `${paragraphsOf(results).join("\n\n")}\n`);
  return 0;
}

async function resultsOf(invocation: Invocation, ticket: string): Promise<FindResult[]> {
  const file = savedFileOf(invocation);
  if (!file) return await findIn(await scanFolder(unsaved(invocation)), ticket);
  const found = file.read((merged) => findInParts(merged, ticket), (inventory) => findIn({ inventory }, ticket));
  return guarded(invocation, await found);
}

function paragraphsOf(results: FindResult[]): string[] {
  if (results.length === 0) return ["No project has any of these words."];
  const doubt = results[0]!.standsOut ? [] : [NO_CLEAR_FIRST];
  return [...doubt, ...results.slice(0, MAX_PROJECTS).map(describe), NEXT_STEP];
}

function describe({ project, name, score, owners, matches }: FindResult, rank: number): string {
  const ownedBy = owners.length > 0 ? `  owners ${owners.join(" ")}` : "";
  return [
    `${rank + 1}. ${project === "." ? name : project}  score ${score}${ownedBy}`,
    ...matches.slice(0, MAX_MATCHES).map(({ kind, fact, words }) =>
      `   ${kind.padEnd(11)} ${fact.length > 70 ? `…${endOfText(fact, 69)}` : fact}  (${words.join(", ")})`
    ),
  ].map(printable).join("\n");
}
