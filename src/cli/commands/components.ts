import { components } from "../../api/components.ts";
import { counted, printable } from "../../output/formats/terminal_text.ts";
import type { ExitStatus, Invocation } from "../command.ts";
import { openUserFolder, optionsOf, strictStatus } from "../scan_folder.ts";
import { printJson, printResult, warn } from "../terminal.ts";

/** `reposcan components`: lists the agent components, with their history. */
export async function run(invocation: Invocation): Promise<ExitStatus> {
  const { host, flags, folder } = invocation;
  const gaps: { kind: string; message: string }[] = [];
  const onWarning = (message: string) => (gaps.push({ kind: "component", message }), warn(host, message));
  const found = await components(await openUserFolder(host, folder, flags.ref), {
    ...optionsOf(invocation),
    onWarning,
  });
  const width = Math.min(40, found.reduce((widest, { name }) => Math.max(widest, name.length), 0));
  const lines = found.map(({ type, name, path, last_updated }) =>
    printable(`${type.padEnd(8)} ${name.padEnd(width)}  ${(last_updated?.slice(0, 10) ?? "-").padEnd(10)}  ${path}`)
  );
  if (flags.format === "json") printJson(invocation, found);
  else printResult(invocation, `${[...lines, counted(found.length, "agent component")].join("\n")}\n`);
  return strictStatus(invocation, gaps);
}
