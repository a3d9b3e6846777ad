// Marks the strings that code binds to a secret's name, so that a path or an event shows the name in their place.
import { isSecret, secrecyOf } from "../../inventory/secrets/names.ts";
import { type Arg, lastName, type Node } from "./nodes.ts";
import type { Text } from "./text.ts";

/** These take a variable's name and then its default. */
const READS_WITH_DEFAULT = /^(?:get|getenv|env|fetch|config|getProperty|getOrDefault)\w{0,16}$/i;
/** These give back the string that they are given, or are called on. */
const KEEPS_STRING = /^(?:from|String|str|freeze|to_string|to_owned|into|unwrap_or|orElse|strip|trim)$/;

/** The value that a name is given, with each string in it marked that is a secret under that name. */
export function boundTo<T extends Node | undefined>(name: string, value: T): T {
  return value && secrecyOf(name) ? marked(name, value) as T : value;
}

/** An entry or an argument, with its value bound to its key. */
export function boundToKey(arg: Arg): Arg {
  const value = arg.key?.kind === "literal" ? boundTo(lastName(arg.key), arg.value) : arg.value;
  return value === arg.value ? arg : { ...arg, value };
}

/** A string's text. A secret is a hole that bears its name, and only what asks for the default sees the value. */
export function textOfLiteral(value: string, { secretName }: { secretName?: string }): Text {
  return secretName ? [{ variable: secretName, fallback: [value] }] : [value];
}

function marked(name: string, node: Node): Node {
  const mark = (child: Node) => marked(name, child);
  const markArgs = (args: Arg[], from: number) =>
    args.map((arg, index) => index < from ? arg : { ...arg, value: mark(arg.value) });
  switch (node.kind) {
    case "literal":
      if (typeof node.value !== "string" || node.isSymbol) return node;
      return isSecret(name, node.value) ? { ...node, secretName: name } : node;
    case "op":
      return node.op === "either" || node.op === "concat" ? { ...node, operands: node.operands.map(mark) } : node;
    case "branch":
      return { ...node, then: node.then.map(mark), else: node.else.map(mark) };
    case "cast":
      return { ...node, value: mark(node.value) };
    case "list":
      return { ...node, items: markArgs(node.items, 0) };
    case "member":
      return KEEPS_STRING.test(lastName(node)) ? { ...node, of: mark(node.of) } : node;
    case "call":
      if (READS_WITH_DEFAULT.test(lastName(node))) return { ...node, args: markArgs(node.args, 1) };
      if (!KEEPS_STRING.test(lastName(node))) return node;
      return { ...node, callee: mark(node.callee), args: markArgs(node.args, 0) };
    default:
      return node;
  }
}
