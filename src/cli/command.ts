// What a file in `commands/` is. It exports one function, and is loaded only when its command is used:
//
//     export async function run(invocation: Invocation): Promise<ExitStatus>
//
// Its arguments and flags are declared in `command_list.ts` and checked before it runs. For wrong usage or unreadable
// input it throws an `InputError`, which the user sees as one line, with exit status 2.
import type { Workers } from "../facts/from_code/workers/workers.ts";
import type { Host } from "../hosts/host.ts";
import type { AgentComponent, Authentication } from "../inventory/types.ts";

/** 0 when done, 1 when a check failed. */
export type ExitStatus = 0 | 1;

/** The value of every flag, under its name in camel case. A command sees only those that it declares. */
export interface Flags {
  /** One of the command's formats; the first of them unless the user chose. */
  format: string;
  output?: string;
  ref?: string;
  include?: string[];
  exclude?: string[];
  guard?: "strict";
  strict?: boolean;
  quick?: boolean;
  project?: string;
  /** As typed: kinds of fact, with commas between them. */
  only?: string;
  authentication?: Authentication["state"];
  uncalled?: boolean;
  unanswered?: boolean;
  all?: boolean;
  maxTokens?: number;
  out?: string;
  check?: boolean;
  force?: boolean;
  yes?: boolean;
  correct?: string[];
  seed?: string;
  search?: string;
  type?: AgentComponent["type"][];
  tag?: string[];
  tool?: string[];
  failOn?: "any" | "breaking" | "risky";
}

/** What an entry point hands to the commands. */
export interface Surroundings {
  host: Host;
  workers: Workers;
  /** The built viewer, for output in HTML. */
  loadViewer(): Promise<string>;
}

/** One use of a command. */
export interface Invocation extends Surroundings {
  /** The required arguments, in order, such as TEXT, or OLD and NEW. */
  operands: string[];
  /** DIR as the user typed it, or `.`. */
  folder: string;
  flags: Flags;
  /** False where the Inventory is not printed whole, so that what only a merge needs can be left out. */
  isSaved?: boolean;
}

/** A command as the argument reader and the help know it. */
export interface CommandDefinition {
  name: string;
  description: string;
  /** Names of the required arguments. */
  operands?: string[];
  /** Tells an argument that stands for all of them, as `A...B` does. */
  isWholeOperand?(word: string): boolean;
  /** True where the last may be given many times. */
  repeatsOperand?: true;
  /** False where it reads saved inventories alone. */
  scans?: false;
  /** False when no optional DIR follows them. */
  takesFolder?: false;
  /** The values of `--format`, the default first. */
  formats: string[];
  /** Its flags, besides those that every command takes. */
  flags: (keyof Flags)[];
  load(): Promise<{ run(invocation: Invocation): ExitStatus | Promise<ExitStatus> }>;
}
