import type { Tree } from "../../folder/tree/tree.ts";
import { Data } from "../../formats/data.ts";
import { parseDotenv } from "../../formats/properties.ts";
import type { Evidence } from "../../inventory/types.ts";

/** Values can be built from each other, and so double with each line. */
const MAX_LENGTH = 4096;
const REFERENCE = /\$\$|\$(\w+)|\$\{(\w+)(?:(:?[-+?])((?:[^${}]|\$\w|\$\{[^${}]*\})*))?\}/g;

/** Replaces `$NAME` and `${NAME:-default}` as a shell would. A variable with no known value stays as `${NAME}`. */
export function expandVariables(text: string, valueOf: (name: string) => string | undefined): string {
  const expanded = text.replace(REFERENCE, (reference, bare, braced, operator = "", word = "") => {
    if (reference === "$$") return "$";
    const value = valueOf(bare ?? braced);
    if (operator.endsWith("-")) return value || expandVariables(word, valueOf);
    if (operator.endsWith("+")) return value ? expandVariables(word, valueOf) : "";
    return value ?? `\${${bare ?? braced}}`;
  });
  return expanded.length > MAX_LENGTH ? text : expanded;
}

/** A variable that a container is given. The value may be a secret: never put it in the output. */
export interface ContainerVariable {
  name: string;
  value?: string;
  at: Evidence;
}

/** The entries of a map in a file. */
export function variablesIn(map: Data, file: string): ContainerVariable[] {
  return map.entries.map(([name, { text, line }]) => ({ name, value: text, at: { file, line } }));
}

/** The variables of a file of `NAME=value` lines, whatever it is called. */
export function variablesOfFile(tree: Tree, file: string): ContainerVariable[] {
  return variablesIn(tree.parse(file, parseDotenv) ?? Data.NONE, file);
}

/** The port in `8080` or `8080/tcp`, or the first of a range. */
export function parsePort(text: string | undefined): number | undefined {
  const port = Number(/^(\d{1,5})(-\d{1,5})?(\/\w+)?$/.exec(text ?? "")?.[1]);
  return port > 0 && port < 65536 ? port : undefined;
}
