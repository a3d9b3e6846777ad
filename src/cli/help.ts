import type { CommandDefinition } from "./command.ts";
import { COMMANDS, flagsOf } from "./command_list.ts";

/** The command with its arguments, such as `find TEXT [DIR]`. */
export function usageOf(command: CommandDefinition): string {
  const folder = command.takesFolder === false ? [] : ["[DIR]"];
  return [command.name, ...command.operands ?? [], ...folder].join(" ") + (command.repeatsOperand ? "…" : "");
}

/** The text of `reposcan --help`. */
export function generalHelp(): string {
  return `reposcan says what a repository holds, each fact with its file and line.

Usage: reposcan COMMAND [ARGUMENTS] [FLAGS]

Commands:
${columns(COMMANDS.map((command) => [usageOf(command), command.description]))}

Flags:
${columns([["-h, --help", "Show this help, or a command's"], ["-V, --version", "Show the version"]])}

DIR is the current folder unless given. Where a command only reads, it may be a saved inventory.
Exit status: 0 done, 1 a check failed, 2 wrong usage or unreadable input.
`;
}

/** The text of `reposcan COMMAND --help`. */
export function commandHelp(command: CommandDefinition): string {
  const rows = flagsOf(command).map((flag): [string, string] => [
    `${flag.name} ${flag.value ?? flag.choices?.join("|") ?? ""}`,
    flag.repeatable ? `${flag.description} (repeatable)` : flag.description,
  ]);
  return `${command.description}.\n\nUsage: reposcan ${usageOf(command)} [FLAGS]\n\nFlags:\n${columns(rows)}\n`;
}

function columns(rows: [string, string][]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`).join("\n");
}
