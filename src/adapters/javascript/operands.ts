// Ways in which JavaScript gives a value, whatever the library.
import type { Args, Operand } from "../../code/adapter/views.ts";

/** A module's default export, or the value itself where it is no module. */
export function defaultOf(value: Operand): Operand {
  return value.kind === "object" ? value.get("default") : value;
}

/** The names of a chain, in which a field of the object at hand counts as a variable. */
export function withoutThis(path: string[]): string[] {
  return path[0] === "this" ? path.slice(1) : path;
}

/** Whether a value is given by one name: a variable's, or that of a field of the object at hand. */
export function isVariable({ isName, path }: Operand): boolean {
  return isName && withoutThis(path).length <= 1;
}

/** A value that may also be given as a function that makes it. */
export function valueOrResult(given: Operand): Operand {
  return given.kind === "function" ? given.invoke() : given;
}

/** The first argument of each step of a chain that has one of some names. */
export function argumentsOf(steps: Args[], ...names: string[]): Operand[] {
  return steps.filter(({ name }) => names.includes(name)).map((step) => step.at(0));
}
