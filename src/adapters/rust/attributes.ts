// The attributes by which derive macros, such as Serde's, are configured.
import type { Args, Declaration, Operand } from "../../code/adapter/views.ts";
import { camelCase, pascalCase } from "../../formats/inflection.ts";

export interface Options {
  /** Whether an option is given, alone or with a value. */
  has(option: string): boolean;
  /** The value of the first of these options that has one. */
  word(...options: string[]): string | undefined;
  value(...options: string[]): Operand | undefined;
  /** The arguments of an option that has its own, as `length` does in `length(min = 1)`. */
  inner(option: string): Args | undefined;
}

/** Each capital of a variant starts a word. */
function underscored(name: string): string {
  return name.replace(/(?<=.)[A-Z]/g, "_$&").toLowerCase();
}

const STYLES = new Map<string | undefined, (name: string) => string>([
  ["lowercase", (name) => name.toLowerCase()],
  ["UPPERCASE", (name) => name.toUpperCase()],
  ["snake_case", underscored],
  ["camelCase", (name) => /^[A-Z]/.test(name) ? name[0]!.toLowerCase() + name.slice(1) : camelCase(name)],
  ["PascalCase", (name) => /^[A-Z]/.test(name) ? name : pascalCase(name)],
  ["kebab-case", (name) => underscored(name).replaceAll("_", "-")],
  ["SCREAMING-KEBAB-CASE", (name) => underscored(name).replaceAll("_", "-").toUpperCase()],
  ["SCREAMING_SNAKE_CASE", (name) => underscored(name).toUpperCase()],
]);

/** The options in all attributes of some names, as in `#[serde(default, rename = "q")]`. */
export function attributeOptions(target: Declaration, ...names: string[]): Options {
  const attributes = target.annotated(...names);
  return {
    has: (option) => attributes.some((it) => it.at(option).exists || it.positional.some(({ name }) => name === option)),
    word: (...options) => attributes.map((it) => it.at(...options).word).find(Boolean),
    value: (...options) => attributes.map((it) => it.at(...options)).find(({ exists }) => exists),
    inner: (option) => attributes.flatMap((it) => it.positional).find(({ name }) => name === option)?.call,
  };
}

/** The name of a field or a variant in the style that `rename_all` asks for. */
export function renamed(field: string, style: string | undefined): string {
  return STYLES.get(style)?.(field) ?? field;
}
