// The one writer behind `stack`, `context` and `index`: `--out`, `--check`, `--force` and `--format json`.
import type { DocumentOptions } from "../api/options.ts";
import { decodeText } from "../folder/decode_text.ts";
import { foldersUpFrom } from "../folder/paths.ts";
import { InputError } from "../inventory/input_error.ts";
import { authorshipOf, type DocumentFile, driftOf, type Outcome } from "../output/documents/document.ts";
import { counted, printable } from "../output/formats/terminal_text.ts";
import type { ExitStatus, Invocation } from "./command.ts";
import { optionsOf } from "./scan_folder.ts";
import { printJson, printResult, warn } from "./terminal.ts";

const MAX_LINES_SHOWN = 10;
const MAX_LINE_LENGTH = 160;

/** The text that a document has now, in the folder that is written to. Undefined when there is none. */
function readExisting(invocation: Invocation, path: string): string | undefined {
  const target = targetOf(invocation, path);
  return invocation.host.kindOf(target) ? decodeText(invocation.host.readFile(target)) : undefined;
}

/** The options under which documents are made. With `--force`, nothing that exists is built upon. */
export function documentOptions(invocation: Invocation): DocumentOptions {
  return {
    ...optionsOf(invocation),
    existing: (path) => invocation.flags.force ? undefined : readExisting(invocation, path),
  };
}

/** Writes the files, or with `--check` compares them, and prints what happened. `extra` joins the JSON result. */
export function writeDocuments(invocation: Invocation, files: DocumentFile[], extra: object = {}): ExitStatus {
  // All is read first, so that a path which is refused stops the command before anything is written.
  const existing = files.map((file) => readExisting(invocation, file.path));
  const handle = invocation.flags.check ? check : write;
  const outcomes = files.map((file, index): Outcome => ({
    path: file.path,
    ...handle(invocation, file, existing[index]),
    data: file.data,
  }));
  if (invocation.flags.format === "json") printJson(invocation, { files: outcomes, ...extra });
  else printResult(invocation, outcomes.flatMap(describe).map((line) => `${printable(line)}\n`).join(""));
  return outcomes.some(({ status }) => status === "missing" || status === "differs") ? 1 : 0;
}

function check({ flags }: Invocation, file: DocumentFile, existing?: string): Omit<Outcome, "path"> {
  if (existing === undefined) return { status: "missing" };
  const drift = driftOf(file, existing);
  if (!drift) return { status: "unchanged" };
  if (file.userMayOwn && !flags.force && authorshipOf(file, existing) !== "ours") return { status: "kept" };
  return { status: "differs", ...drift };
}

function write(invocation: Invocation, file: DocumentFile, existing?: string): Omit<Outcome, "path"> {
  const { host, flags } = invocation;
  if (existing === file.text) return { status: "unchanged" };
  const authorship = existing === undefined || flags.force ? "ours" : authorshipOf(file, existing);
  if (authorship !== "ours") {
    const reason = authorship === "edited" ? "it was edited" : "reposcan did not write it";
    warn(host, `Kept ${file.path}, because ${reason}. --force replaces it.`);
    return { status: "kept" };
  }
  host.writeFile(targetOf(invocation, file.path), file.text);
  return { status: "written" };
}

/** Where a document goes. A link on the way is refused: the scanned folder could point it anywhere. */
function targetOf({ host, flags, folder }: Invocation, path: string): string {
  const root = flags.out ?? folder;
  const rootKind = host.kindOf(root, { followLinks: true });
  if (rootKind && rootKind !== "directory") throw new InputError(`Cannot write under ${root}: it is not a folder.`);
  for (const step of foldersUpFrom(path).reverse().slice(1)) {
    const kind = host.kindOf(`${root}/${step}`);
    if (kind === undefined) break;
    if (kind === (step === path ? "file" : "directory")) continue;
    const reason = kind === "link" ? "a symbolic link" : `not a ${step === path ? "regular file" : "folder"}`;
    throw new InputError(`Cannot write ${path}: ${step} is ${reason}.`);
  }
  return `${root}/${path}`;
}

function describe({ path, status, removed = [], added = [] }: Outcome): string[] {
  return [`${status.padEnd(9)}  ${path}`, ...excerpt("-", removed), ...excerpt("+", added)];
}

function excerpt(sign: string, lines: string[]): string[] {
  const shown = lines.slice(0, MAX_LINES_SHOWN).map((line) => `  ${sign} ${line.slice(0, MAX_LINE_LENGTH)}`);
  const hidden = lines.length - shown.length;
  return hidden > 0 ? [...shown, `  ${sign} and ${counted(hidden, "more line")}`] : shown;
}
