import manifest from "../../package.json" with { type: "json" };
import { InputError } from "../inventory/input_error.ts";
import { printable } from "../output/formats/terminal_text.ts";
import type { CommandDefinition, Surroundings } from "./command.ts";
import { COMMANDS } from "./command_list.ts";
import { commandHelp, generalHelp } from "./help.ts";
import { readArguments } from "./read_arguments.ts";

const WRONG_USAGE_OR_INPUT = 2;

/** Runs the command that the words name, and gives the exit status. It never throws. */
export async function runCli(words: string[], surroundings: Surroundings): Promise<number> {
  const { host } = surroundings;
  try {
    return await dispatch(words, surroundings);
  } catch (error) {
    host.stderr.write(`reposcan: ${printable(error instanceof Error ? error.message : String(error))}\n`);
    if (error instanceof Error && host.env("REPOSCAN_DEBUG")) host.stderr.write(`${error.stack}\n`);
    return WRONG_USAGE_OR_INPUT;
  }
}

async function dispatch([name, ...words]: string[], surroundings: Surroundings): Promise<number> {
  const { host } = surroundings;
  const print = (text: string) => (host.stdout.write(text), 0);
  if (name === undefined) {
    host.stderr.write(generalHelp());
    return WRONG_USAGE_OR_INPUT;
  }
  if (name === "--version" || name === "-V") return print(`reposcan ${manifest.version}\n`);
  if (name === "help" || isHelpFlag(name)) return print(words[0] ? commandHelp(commandNamed(words[0])) : generalHelp());
  const isFolder = !COMMANDS.some((it) => it.name === name) && host.kindOf(name, { followLinks: true }) === "directory";
  if (isFolder) throw new InputError(`"${name}" is not a command. To scan that folder: reposcan scan ${name}`);
  const command = commandNamed(name);
  if (words.some(isHelpFlag)) return print(commandHelp(command));
  const invocation = { ...surroundings, ...readArguments(command, words) };
  return await (await command.load()).run(invocation);
}

function isHelpFlag(word: string): boolean {
  return word === "--help" || word === "-h";
}

function commandNamed(name: string): CommandDefinition {
  const command = COMMANDS.find((command) => command.name === name);
  if (command) return command;
  throw new InputError(`"${name}" is not a command. The commands are: ${COMMANDS.map(({ name }) => name).join(", ")}.`);
}
