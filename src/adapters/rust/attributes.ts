// The attributes by which derive macros, such as Serde's, are configured.
import type { Declaration } from "../../code/adapter/views.ts";
import { camelCase, kebabCase, pascalCase } from "../../formats/inflection.ts";

interface Options {
  /** Whether an option is given, alone or with a value. */
  has(option: string): boolean;
  /** The value of the first of these options that has one. */
  word(...options: string[]): string | undefined;
}

const STYLES = new Map<string | undefined, (name: string) => string>([
  ["camelCase", camelCase],
  ["PascalCase", pascalCase],
  ["kebab-case", kebabCase],
  ["SCREAMING-KEBAB-CASE", (name) => kebabCase(name).toUpperCase()],
  ["SCREAMING_SNAKE_CASE", (name) => name.toUpperCase()],
]);

/** The options in all attributes of some names, as in `#[serde(default, rename = "q")]`. */
export function attributeOptions(target: Declaration, ...names: string[]): Options {
  const attributes = target.annotated(...names);
  return {
    has: (option) => attributes.some((it) => it.at(option).exists || it.positional.some(({ name }) => name === option)),
    word: (...options) => attributes.map((it) => it.at(...options).word).find(Boolean),
  };
}

/** A field's name in the style that `rename_all` asks for. */
export function renamed(field: string, style: string | undefined): string {
  return STYLES.get(style)?.(field) ?? field;
}
