import { componentsAndGaps } from "../../api/components.ts";
import type { AgentComponent } from "../../inventory/types.ts";
import { counted, printable } from "../../output/formats/terminal_text.ts";
import type { ExitStatus, Invocation } from "../command.ts";
import { guarded, openUserFolder, optionsOf, savedFileOf, strictStatus } from "../scan_folder.ts";
import { printJson, printResult } from "../terminal.ts";

/** `reposcan components`: lists the agent components, with their history. */
export async function run(invocation: Invocation): Promise<ExitStatus> {
  const { host, flags, folder } = invocation;
  const saved = await savedFileOf(invocation)?.whole(["agentComponents"]);
  const subject = saved ? guarded(invocation, saved) : await openUserFolder(host, folder, flags.ref);
  const { found, gaps } = await componentsAndGaps(subject, {
    ...optionsOf(invocation),
    search: flags.search,
    types: flags.type,
    tags: flags.tag,
    tools: flags.tool,
  });
  const width = Math.min(40, found.reduce((widest, { name }) => Math.max(widest, name.length), 0));
  const lines = found.map((component) => {
    const { type, name, path, last_updated } = component;
    const date = (last_updated?.slice(0, 10) ?? "-").padEnd(10);
    return printable([`${type.padEnd(8)} ${name.padEnd(width)}`, date, path, ...detailsOf(component)].join("  "));
  });
  if (flags.format === "json") printJson(invocation, found);
  else printResult(invocation, `${[...lines, counted(found.length, "agent component")].join("\n")}\n`);
  return strictStatus(invocation, gaps);
}

function detailsOf({ model, triggers = [] }: AgentComponent): string[] {
  const events = triggers.map(({ event, matcher }) => matcher ? `${event}(${matcher})` : event);
  return [...model ? [`model ${model}`] : [], ...events.length > 0 ? [`on ${events.join(", ")}`] : []];
}
