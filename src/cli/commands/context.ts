import { contextFiles } from "../../api/context.ts";
import { decodeText } from "../../folder/decode_text.ts";
import type { Host } from "../../hosts/host.ts";
import { InputError } from "../../inventory/input_error.ts";
import { isApproval } from "../../output/documents/context/corrections.ts";
import { detectedArchitecture } from "../../output/documents/context/stack_lines.ts";
import type { ExitStatus, Invocation } from "../command.ts";
import { saveCorrections } from "../save_corrections.ts";
import { scanFolder, strictStatus } from "../scan_folder.ts";
import { warn } from "../terminal.ts";
import { documentOptions, writeDocuments } from "../write_documents.ts";

/** `reposcan context`: shows what was detected, takes corrections, and writes `docs/context`. */
export async function run(invocation: Invocation): Promise<ExitStatus> {
  const { host, flags } = invocation;
  const seed = flags.seed === undefined ? undefined : { name: flags.seed, text: readSeed(host, flags.seed) };
  const [scan, viewer] = await Promise.all([scanFolder(invocation), invocation.loadViewer()]);
  const build = (corrections: string[]) =>
    contextFiles(scan, scan.fileSystem, viewer, { ...documentOptions(invocation), corrections, seed });
  const saved = scan.settings.corrections ?? [];
  const corrections = (flags.correct ?? []).filter((it) => !isApproval(it) && !saved.includes(it));
  let result = await build(corrections);

  if (result.isReused) {
    host.stderr.write("The context is under 7 days old and the facts have not changed, so it is reused.\n");
  } else if (!flags.check) host.stderr.write(`${detectedArchitecture(result.context)}\n`);
  const isAtTerminal = host.stdin.isTerminal && host.stderr.isTerminal;
  const isSettled = result.isReused || flags.yes || flags.check || flags.correct;
  const mayAsk = isAtTerminal && !isSettled;
  for await (const answer of mayAsk ? answers(host) : []) {
    if (isApproval(answer)) break;
    try {
      result = await build([...corrections, answer]);
      corrections.push(answer);
      host.stderr.write(`\n${detectedArchitecture(result.context)}\n`);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      warn(host, error.message);
    }
  }
  if (corrections.length > 0 && flags.ref !== undefined) warn(host, "Corrections are not saved in a commit's settings");
  else if (corrections.length > 0 && !flags.check) await saveCorrections(invocation, corrections);
  const { gaps } = scan.inventory;
  return writeDocuments(invocation, result.files, { context: result.context, gaps }) || strictStatus(invocation, gaps);
}

function readSeed(host: Host, path: string): string {
  if (host.kindOf(path, { followLinks: true }) !== "file") throw new InputError(`There is no seed file ${path}.`);
  return decodeText(host.readFile(path));
}

/** Asks, and gives each line that the user types. A terminal delivers whole lines. */
async function* answers(host: Host): AsyncGenerator<string> {
  const ask = () => host.stderr.write("Changes? (approve with ok, or specify corrections) ");
  ask();
  for await (const chunk of host.stdin.chunks()) {
    yield* decodeText(chunk).trimEnd().split("\n");
    ask();
  }
}
