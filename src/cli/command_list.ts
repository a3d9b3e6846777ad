import type { CommandDefinition, Flags } from "./command.ts";

/** A flag as the argument reader and the help know it. One with neither `value` nor `choices` is a switch. */
export interface FlagDefinition {
  description: string;
  /** The name of its value in the help. */
  value?: string;
  choices?: string[];
  repeatable?: true;
  isCount?: true;
}

/** Every flag but `--format`, whose choices differ by command. */
const FLAGS: Record<Exclude<keyof Flags, "format">, FlagDefinition> = {
  output: { value: "FILE", description: "Write to this file instead of standard output" },
  ref: { value: "REVISION", description: "Read this commit of DIR's git repository, without a checkout" },
  include: { value: "GLOB", repeatable: true, description: "Scan only the files that match" },
  exclude: { value: "GLOB", repeatable: true, description: "Leave out the files that match" },
  guard: { choices: ["strict"], description: "Redact every value with a word that could instruct a model" },
  strict: { description: "Exit with 1 when there are gaps" },
  quick: { description: "Leave out schemas, effects and calls" },
  project: { value: "PATH", description: "Keep only this project's facts" },
  only: { value: "KINDS", description: "Keep only these kinds of fact, such as endpoints,models" },
  authentication: {
    value: "STATE",
    choices: ["required", "optional", "none", "unknown"],
    description: "List the endpoints in this state: required, optional, none or unknown",
  },
  uncalled: { description: "List the endpoints that nothing in the folder calls" },
  unanswered: { description: "List the calls that nothing in the folder answers" },
  all: { description: "Show the whole tree, not only the nearest screen of it" },
  maxTokens: { value: "N", isCount: true, description: "Fit the markdown format into this many tokens" },
  out: { value: "FOLDER", description: "Write under this folder instead of DIR" },
  check: { description: "Write nothing; say what differs, and exit with 1 if anything does" },
  force: { description: "Write anew, even over a file that a person wrote or edited" },
  yes: { description: "Do not ask for confirmation" },
  correct: { value: "TEXT", repeatable: true, description: 'Correct a finding: "X is Y", "add Y" or "remove Y"' },
  seed: { value: "FILE", description: "Describe a planned project from this file" },
  search: { value: "WORDS", description: "Keep the components whose name, description or tags have these words" },
  type: {
    value: "TYPE",
    choices: ["agent", "skill", "command", "hook", "setting", "mcp", "sandbox", "rule"],
    repeatable: true,
    description: "Keep this type: agent, skill, command, hook, setting, mcp, sandbox or rule",
  },
  tag: { value: "TAG", repeatable: true, description: "Keep the components with this tag" },
  tool: { value: "TOOL", repeatable: true, description: "Keep the components that name this tool" },
  failOn: {
    choices: ["any", "breaking", "risky"],
    description: "Exit with 1 on such a change; risky adds lost authentication to breaking",
  },
};

/** The flags of every command that scans. */
const SHARED_FLAGS: (keyof Flags)[] = ["ref", "include", "exclude", "guard"];

const WRITING_FLAGS: (keyof Flags)[] = ["out", "check", "force", "strict"];

/** `A..B` or `A...B`. Either side may be empty, and no ref's name starts or ends with a dot or a slash. */
export const REVISION_RANGE = /^(?!\.\.$)([^./]\S{0,255}?)??(?<![./])(\.{2,3})(?![./])(\S{0,256})$/;

/** The commands, in the order of the help. */
export const COMMANDS: CommandDefinition[] = [
  {
    name: "scan",
    description: "Print what a folder holds",
    formats: ["summary", "json", "markdown", "html", "mermaid", "csv", "openapi", "backstage"],
    flags: ["output", "project", "only", "authentication", "uncalled", "unanswered", "maxTokens", "quick", "strict"],
    load: () => import("./commands/scan.ts"),
  },
  {
    name: "stack",
    description: "Write the stack inventory, specs/docs/technology/stack.md",
    formats: ["text", "json"],
    flags: WRITING_FLAGS,
    load: () => import("./commands/stack.ts"),
  },
  {
    name: "context",
    description: "Write the project context in docs/context",
    formats: ["text", "json"],
    flags: ["yes", "correct", "seed", ...WRITING_FLAGS],
    load: () => import("./commands/context.ts"),
  },
  {
    name: "index",
    description: "Index a repository, or a folder of them, in .repo-orchestrator",
    formats: ["text", "json"],
    flags: WRITING_FLAGS,
    load: () => import("./commands/index.ts"),
  },
  {
    name: "components",
    description: "List the agents, skills, commands and hooks of coding agents",
    formats: ["text", "json"],
    flags: ["search", "type", "tag", "tool", "strict"],
    load: () => import("./commands/components.ts"),
  },
  {
    name: "find",
    description: "Rank the projects for the words of a ticket",
    operands: ["TEXT"],
    formats: ["text", "json"],
    flags: [],
    load: () => import("./commands/find.ts"),
  },
  {
    name: "explain",
    description: "Show each line that led to a fact",
    operands: ["QUERY"],
    formats: ["text", "json"],
    flags: [],
    load: () => import("./commands/explain.ts"),
  },
  {
    name: "impact",
    description: "Show what a change to an endpoint, a model, a column, a schema, an event or a file reaches",
    operands: ["TARGET"],
    formats: ["text", "json"],
    flags: ["all"],
    load: () => import("./commands/impact.ts"),
  },
  {
    name: "uses",
    description: "List the projects that depend on a package, and their versions of it",
    operands: ["PACKAGE"],
    formats: ["text", "json"],
    flags: [],
    load: () => import("./commands/uses.ts"),
  },
  {
    name: "diff",
    description: "Show what changed between two folders, saved inventories or revisions, or in A...B",
    operands: ["OLD", "NEW"],
    isWholeOperand: (word) => REVISION_RANGE.test(word),
    takesFolder: false,
    formats: ["text", "json", "markdown"],
    flags: ["failOn", "project", "only", "quick", "output"],
    load: () => import("./commands/diff.ts"),
  },
  {
    name: "merge",
    description: "Join saved inventories, or folders of them, into one, with the links between them",
    operands: ["INVENTORY"],
    repeatsOperand: true,
    takesFolder: false,
    scans: false,
    formats: ["json"],
    flags: ["output"],
    load: () => import("./commands/merge.ts"),
  },
  {
    name: "mcp",
    description: "Serve the facts over MCP, on standard input and output",
    formats: [],
    flags: [],
    load: () => import("./commands/mcp.ts"),
  },
];

/** A command's flags in the order of its help, each with its name as typed. */
export function flagsOf(command: CommandDefinition): (FlagDefinition & { key: keyof Flags; name: string })[] {
  const format = { choices: command.formats, value: "FORMAT", description: command.formats.join(", ") };
  const keys: (keyof Flags)[] = [...command.flags, ...command.scans === false ? ["guard" as const] : SHARED_FLAGS];
  if (command.formats.length > 0) keys.unshift("format");
  return keys.map((key) => ({
    ...(key === "format" ? format : FLAGS[key]),
    key,
    name: `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`,
  }));
}
