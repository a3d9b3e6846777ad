// The one writer behind `stack`, `context` and `index`: `--out`, `--check`, `--force` and `--format json`.
import type { DocumentOptions } from "../api/options.ts";
import { decodeText } from "../folder/decode_text.ts";
import { foldersUpFrom, joinPath } from "../folder/paths.ts";
import { startOfText } from "../formats/cut_text.ts";
import { InputError } from "../inventory/input_error.ts";
import type { DocumentFile, Outcome } from "../output/documents/document.ts";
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

/** The options under which documents are made. */
export function documentOptions(invocation: Invocation): DocumentOptions {
  const { force, check } = invocation.flags;
  return {
    ...optionsOf(invocation),
    existing: (path) => readExisting(invocation, path),
    force: force && !check,
    location: locationOf(invocation),
  };
}

/** The scanned folder's path from `--out`, or `.` where documents are written inside it. */
function locationOf({ host, flags, folder }: Invocation): string {
  const stepsOf = (path: string) => joinPath(host.resolve(path).replaceAll("\\", "/")).split("/");
  const [scanned, out] = [stepsOf(folder), stepsOf(flags.out ?? folder)];
  const fork = scanned.findIndex((step, index) => step !== out[index]);
  return fork < 0 ? "." : [...out.slice(fork).map(() => ".."), ...scanned.slice(fork)].join("/");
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
  if (file.isOptional) return { status: "unchanged" };
  if (!existing?.trim()) return { status: "missing" };
  if (file.drift || (file.status === "kept" && flags.force)) return { status: "differs", ...file.drift };
  return { status: file.status === "kept" ? "kept" : "unchanged" };
}

function write(invocation: Invocation, file: DocumentFile, existing?: string): Omit<Outcome, "path"> {
  for (const notice of file.notices ?? []) warn(invocation.host, `${file.path}: ${notice}`);
  if (file.status !== "written") return { status: file.status };
  if (existing === file.text) return { status: "unchanged" };
  invocation.host.writeFile(targetOf(invocation, file.path), file.text);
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
  const shown = lines.slice(0, MAX_LINES_SHOWN).map((line) =>
    `  ${sign} ${startOfText(line.replace(/\s+/g, " "), MAX_LINE_LENGTH)}`
  );
  const hidden = lines.length - shown.length;
  return hidden > 0 ? [...shown, `  ${sign} and ${counted(hidden, "more line")}`] : shown;
}
