import { impact } from "../../answers/impact/impact.ts";
import { renderImpact } from "../../output/formats/impact_tree.ts";
import type { ExitStatus, Invocation } from "../command.ts";
import { readInventory } from "../scan_folder.ts";
import { printJson, printResult } from "../terminal.ts";

/** `reposcan impact`: says what a change to a target reaches. */
export async function run(invocation: Invocation): Promise<ExitStatus> {
  const { operands: [target], flags: { format, all } } = invocation;
  const result = impact(await readInventory(invocation), target!);
  if (format === "json") printJson(invocation, result);
  else printResult(invocation, renderImpact(result, { isWhole: all }));
  return 0;
}
