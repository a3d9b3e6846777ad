// https://docs.pydantic.dev/latest/concepts/pydantic_settings/
import type { Tree } from "../../folder/tree/tree.ts";
import { lineFinder } from "../../formats/lines.ts";
import type { EnvVar } from "../../inventory/types.ts";
import { sourceFiles } from "../source_search.ts";

/** A top-level class: its name, its bases, and its indented lines. */
const CLASS = /^class (\w+)\(([^()]{1,500})\):.*((?:\n(?:[ \t#].*)?(?=\n|$))*)/gm;
const DOCSTRING = /"""[^]*?(?:"""|$)/g;
const PREFIX = /\benv_prefix ?= ?(?:["'](\w*)["'])?/;
const ALIAS = /\b(?:validation_alias|alias|env)=(?:AliasChoices\(\s{0,40})?["'](\w+)/;
/** A value, unless it is a `Field` without a default. */
const DEFAULT = / = (?!Field\()|Field\(\s{0,40}(?!\w+=|\.\.\.|[\s)])|\bdefault(_factory)?=(?!\.\.\.)/;

/** The variables behind the fields of each settings class. */
export function pydanticSettings(tree: Tree): Omit<EnvVar, "project">[] {
  return sourceFiles(tree, "Python").flatMap((file) => {
    const source = tree.text(file, { quietly: true }) ?? "";
    if (!source.includes("BaseSettings")) return [];
    const text = source.replace(DOCSTRING, (it) => it.replace(/[^\n]/g, " "));
    const lineAt = lineFinder(text);
    /** The prefix of each settings class so far; undefined where it is computed. */
    const prefixes = new Map<string, string | undefined>([["BaseSettings", ""]]);
    return [...text.matchAll(CLASS)].flatMap(({ 0: whole, 1: name, 2: bases, 3: body, index }) => {
      const base = bases!.match(/\w+/g)?.find((it) => prefixes.has(it));
      if (!base) return [];
      const own = PREFIX.exec(whole);
      const prefix = own ? own[1] : prefixes.get(base);
      prefixes.set(name!, prefix);
      return fieldsIn(body!).flatMap(({ field, definition, offset }) => {
        const variable = ALIAS.exec(definition)?.[1] ?? (prefix === undefined ? undefined : prefix + field);
        const evidence = [{ file, line: lineAt(index + whole.length - body!.length + offset) }];
        return variable ? { name: variable.toUpperCase(), hasDefault: DEFAULT.test(definition), evidence } : [];
      });
    });
  });
}

/** Each annotated name at the indentation of a class's body, with the lines that continue it. */
function fieldsIn(body: string): { field: string; definition: string; offset: number }[] {
  const indentation = /^[ \t]+(?=\S)/m.exec(body)?.[0] ?? "";
  const field = new RegExp(`^${indentation}([A-Za-z]\\w*): (.*(?:\\n${indentation}[ \\t)\\]].*)*)`, "gm");
  return [...body.matchAll(field)]
    .map(({ 1: field, 2: definition, index }) => ({ field: field!, definition: definition!, offset: index }))
    .filter(({ field, definition }) => field !== "model_config" && !definition.includes("ClassVar"));
}
