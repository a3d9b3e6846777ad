// What a field or a variable holds before any code gives it a value. Taking one for empty is wrong where unseen code fills it.
import { type BindNode, lastName } from "../../ir/nodes.ts";
import { field, type Syntax } from "../lowerer.ts";
import type { GoLowerer } from "./go_lowerer.ts";

/** Such structs are filled by reflection, which no assignment shows. */
const SETTINGS = /(conf|config|configuration|settings)$/i;
const OPTIONS = /(options|opts)$/i;
const ASSIGNMENT = /\.(\w+)(?:, \w+)? \+?= (["A-Z]?)/g;
const ADDRESS = /&(?:\w+\.){0,4}(\w+)[,)]/g;
const RECEIVER = /^func \((?:\w+ )?\*(\w+)/gm;

/** What a file does to names. */
export interface Changes {
  /** The fields that are assigned a constant. */
  fixed: Set<string>;
  /** The fields that are assigned anything else, and the fields and variables whose address is taken. */
  open: Set<string>;
  /** The types whose methods can change them. */
  mutable: Set<string>;
}

export function changesIn(code: string): Changes {
  const namesBy = (pattern: RegExp) => new Set([...code.matchAll(pattern)].map(([, name]) => name!));
  const changes = { fixed: new Set<string>(), open: namesBy(ADDRESS), mutable: namesBy(RECEIVER) };
  for (const [, name, constant] of code.matchAll(ASSIGNMENT)) changes[constant ? "fixed" : "open"].add(name!);
  return changes;
}

/** The modifiers that say what a literal which leaves a field out puts there. */
export function zeroOfField(l: GoLowerer, { name, type, annotations }: BindNode, struct: string): string[] {
  const isOptionalRouter = OPTIONS.test(struct) && /Router|Mux/.test(lastName(type));
  const isString = type?.kind === "name" && type.name === "string" && !type.isPointer;
  if ((!isString && !isOptionalRouter) || annotations.length > 0 || SETTINGS.test(struct)) return [];
  const { fixed, open, mutable } = l.changes();
  const isOpenToOtherPackages = /^[A-Z]/.test(name) && mutable.has(struct);
  if (open.has(name) || isOpenToOtherPackages) return [];
  return [isOptionalRouter ? "starts-null" : "starts-empty", ...fixed.has(name) ? ["assigned"] : []];
}

/** Whether a local variable that is declared without a value is an empty string. */
export function startsEmpty(l: GoLowerer, spec: Syntax, name: string): boolean {
  return l.text(field(spec, "type")) === "string" && !l.changes().open.has(name);
}
