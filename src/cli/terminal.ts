// What commands say to the user. Results go to standard output; all else goes to standard error.
import type { Host } from "../hosts/host.ts";
import { withoutCredentials } from "../inventory/credentials.ts";
import { renderJson } from "../output/formats/json.ts";
import { printable } from "../output/formats/terminal_text.ts";
import type { Invocation } from "./command.ts";

/** Prints a command's result, or writes it to the file of `--output`. */
export function printResult({ host, flags }: Invocation, text: string): void {
  if (flags.output === undefined) return host.stdout.write(text);
  host.writeFile(flags.output, text);
}

/** Prints a command's result as JSON. */
export function printJson(invocation: Invocation, value: unknown): void {
  printResult(invocation, renderJson(value));
}

/** One line on standard error. The message may hold scanned text. */
export function warn(host: Host, message: string): void {
  host.stderr.write(`warning: ${printable(withoutCredentials(message))}\n`);
}

/** Whether the result goes to a terminal whose user has not turned colour off. */
export function wantsColor({ host, flags }: Invocation): boolean {
  return host.stdout.isTerminal && flags.output === undefined && !host.env("NO_COLOR") && host.env("TERM") !== "dumb";
}

/** Replaces the line of progress on a terminal; empty text removes it. Elsewhere it does nothing. */
export function showProgress(host: Host, text: string): void {
  if (host.stderr.isTerminal && host.env("TERM") !== "dumb") host.stderr.write(`\r\x1b[K${printable(text)}`);
}
