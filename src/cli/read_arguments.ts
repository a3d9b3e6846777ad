import arg from "npm:arg@5.0.2";
import { InputError } from "../inventory/input_error.ts";
import type { CommandDefinition, Flags, Invocation, Surroundings } from "./command.ts";
import { type FlagDefinition, flagsOf } from "./command_list.ts";
import { usageOf } from "./help.ts";

/** Reads and checks what follows a command's name. */
export function readArguments(command: CommandDefinition, words: string[]): Omit<Invocation, keyof Surroundings> {
  const definitions = flagsOf(command);
  const spec: arg.Spec = Object.fromEntries(definitions.map((flag) => [flag.name, readerOf(flag)]));
  const given = parse(command, spec, words);
  const values = definitions.filter(({ name }) => name in given).map(({ key, name }) => [key, given[name]]);
  const flags: Flags = { format: command.formats[0], ...Object.fromEntries(values) };

  if (flags.ref !== undefined && command.flags.includes("out") && flags.out === undefined) {
    throw new InputError("A commit cannot be written to: with --ref, name a folder for the documents with --out.");
  }

  const required = command.operands ?? [];
  const missing = required[given._.length];
  const isWhole = given._.length === 1 && command.isWholeOperand?.(given._[0]!);
  if (missing && !isWhole) throw new InputError(`${missing} is missing. Usage: reposcan ${usageOf(command)}`);
  if (command.repeatsOperand) return { operands: given._, folder: ".", flags };
  const extra = given._[required.length + (command.takesFolder === false ? 0 : 1)];
  if (extra !== undefined) {
    throw new InputError(`"${extra}" is one argument too many. Usage: reposcan ${usageOf(command)}`);
  }
  return { operands: given._.slice(0, required.length), folder: given._[required.length] ?? ".", flags };
}

function parse(command: CommandDefinition, spec: arg.Spec, words: string[]): arg.Result<arg.Spec> {
  try {
    return arg(spec, { argv: words });
  } catch (error) {
    if (!(error instanceof arg.ArgError)) throw error;
    throw new InputError(`${error.message}. See "reposcan ${command.name} --help".`);
  }
}

function readerOf(flag: FlagDefinition): arg.Spec[string] {
  if (flag.choices) return flag.repeatable ? [choiceOf(flag.choices)] : choiceOf(flag.choices);
  if (flag.isCount) return readCount;
  if (flag.repeatable) return [String];
  return flag.value ? String : Boolean;
}

function choiceOf(choices: string[]): arg.Handler<string> {
  return (value, name) => {
    if (choices.includes(value)) return value;
    throw new InputError(`${name} cannot be "${value}". It takes: ${choices.join(", ")}.`);
  };
}

function readCount(value: string, name: string): number {
  if (/^[1-9]\d*$/.test(value)) return Number(value);
  throw new InputError(`${name} takes a whole number above zero, not "${value}".`);
}
