import { gapsOfDependencies, type PackageUse, uses } from "../../answers/uses.ts";
import { lockedVersionsOf } from "../../inventory/versions.ts";
import { counted, printable } from "../../output/formats/terminal_text.ts";
import type { ExitStatus, Invocation } from "../command.ts";
import { quickly, readInventory, unsaved } from "../scan_folder.ts";
import { printJson, printResult, warn } from "../terminal.ts";

const MAX_WARNINGS = 10;
const HEADER = ["LOCKED", "ASKS FOR", "PACKAGE", "PROJECT", "SCOPE", "DECLARED AT", "OWNERS"];

/** `reposcan uses`: lists the projects that depend on a package, with their versions of it. */
export async function run(invocation: Invocation): Promise<ExitStatus> {
  const { host, flags, operands: [name] } = invocation;
  const inventory = await readInventory(quickly(unsaved(invocation)), undefined, ["files", "projects", "gaps"]);
  const gaps = gapsOfDependencies(inventory);
  for (const { file, message } of gaps.slice(0, MAX_WARNINGS)) warn(host, file ? `${file}: ${message}` : message);
  if (gaps.length > MAX_WARNINGS) warn(host, `${counted(gaps.length - MAX_WARNINGS, "more gap")}: see "explain gaps"`);
  const found = uses(inventory, name!);
  if (flags.format === "json") printJson(invocation, found);
  else if (found.length === 0) printResult(invocation, `No project depends directly on ${printable(name!)}.\n`);
  else printResult(invocation, table([HEADER, ...found.map(rowOf)]));
  return 0;
}

function rowOf(use: PackageUse): string[] {
  const { constraint = "-", name, project, scope, owners } = use;
  const { file, line } = use.evidence[0]!;
  const locked = lockedVersionsOf(use).join(", ") || "-";
  return [locked, constraint, name, project, scope, `${file}:${line}`, owners.join(" ")].map(printable);
}

function table(rows: string[][]): string {
  const widths = HEADER.map((_, column) => rows.reduce((widest, row) => Math.max(widest, row[column]!.length), 0));
  const lineOf = (row: string[]) => row.map((cell, column) => cell.padEnd(widths[column]!)).join("  ").trimEnd();
  return rows.map((row) => `${lineOf(row)}\n`).join("");
}
