import { impact } from "../../answers/impact/impact.ts";
import { impactInParts } from "../../answers/merge/in_parts.ts";
import { renderImpact } from "../../output/formats/impact_tree.ts";
import type { ExitStatus, Invocation } from "../command.ts";
import { guarded, readInventory, savedFileOf, unsaved } from "../scan_folder.ts";
import { printJson, printResult } from "../terminal.ts";

/** `reposcan impact`: says what a change to a target reaches. */
export async function run(invocation: Invocation): Promise<ExitStatus> {
  const { operands: [target], flags: { format, all } } = invocation;
  const saved = await savedFileOf(invocation)?.read((it) => impactInParts(it, target!), (it) => impact(it, target!));
  const result = saved ? guarded(invocation, saved) : impact(await readInventory(unsaved(invocation)), target!);
  if (format === "json") printJson(invocation, result);
  else printResult(invocation, renderImpact(result, { isWhole: all }));
  return 0;
}
