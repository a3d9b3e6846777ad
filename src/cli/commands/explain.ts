import { explainIn } from "../../api/explain.ts";
import { renderExplanations } from "../../output/formats/explanations.ts";
import type { ExitStatus, Invocation } from "../command.ts";
import { read, unsaved } from "../scan_folder.ts";
import { printJson, printResult } from "../terminal.ts";

const MAX_SHOWN = 50;
const NOTHING = 'No fact matches. A query is a name such as "GET /users", a file, file:line, or "gaps".\n';

/** `reposcan explain`: shows each line that led to the facts that a query means. */
export async function run(invocation: Invocation): Promise<ExitStatus> {
  const explanations = await explainIn(await read(unsaved(invocation)), invocation.operands[0]!);
  if (invocation.flags.format === "json") printJson(invocation, explanations);
  else printResult(invocation, explanations.length > 0 ? renderExplanations(explanations, MAX_SHOWN) : NOTHING);
  return 0;
}
