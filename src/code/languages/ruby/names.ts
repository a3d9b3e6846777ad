// https://github.com/fxn/zeitwerk#file-structure
import { folderOf, joinPath } from "../../../folder/paths.ts";
import { snakeCase, words } from "../../../formats/inflection.ts";
import { memoized } from "../../../inventory/memoized.ts";
import type { Names, Sources, Target } from "../../ir/language.ts";
import { captures, DeclarationIndex } from "../declaration_index.ts";

const CONSTANT = /^[ \t]{0,12}(?:class|module) (?:\w+::){0,8}(\w+)|^([A-Z]\w*) =/gm;

/** The modules of libraries. A project that opens one only patches it, though that reads like a declaration. */
const PATCHED_MODULES = new Set([
  "ActionCable",
  "ActionController",
  "ActionDispatch",
  "ActionMailer",
  "ActionView",
  "ActiveAdmin",
  "ActiveJob",
  "ActiveModel",
  "ActiveRecord",
  "ActiveStorage",
  "ActiveSupport",
  "Grape",
  "GraphQL",
  "Hanami",
  "Rack",
  "Rails",
  "Roda",
  "Sinatra",
]);

export function rubyNames(sources: Sources): Names {
  const constantsIn = memoized((file) => captures(sources.text(file), CONSTANT));
  const index = new DeclarationIndex(sources, (file) => constantsIn(file).map((name) => name.toLowerCase()));

  /** Autoloading puts `A::B` in `a/b.rb`. Among such files, the one with the shortest path has no further module. */
  function declared(path: string[], file: string): string | undefined {
    const name = path.at(-1)!;
    const ending = `/${path.map(snakeCase).join("/")}.rb`;
    const candidates = index.find(name.toLowerCase(), file).filter((it) => spelledIn(it, name));
    const conventional = candidates.filter((it) => `/${it}`.endsWith(ending));
    const sibling = conventional.find((it) => it !== file && folderOf(it) === folderOf(file));
    const opensAll = (it: string) => path.every((name) => sources.text(it).includes(name));
    return sibling ?? conventional.sort((a, b) => a.length - b.length)[0] ??
      (candidates.length === 1 ? candidates.find(opensAll) : undefined);
  }

  /** A name of several words as a file spells it: a project's acronyms make `IpPool` its `IPPool`. */
  function spelledIn(file: string, name: string): string | undefined {
    if (constantsIn(file).includes(name)) return name;
    return words(name).length > 1 ? constantsIn(file).find((it) => it.toLowerCase() === name.toLowerCase()) : undefined;
  }

  function constant(name: string, file: string): Target | undefined {
    const path = name.split(".");
    if (PATCHED_MODULES.has(path[0]!)) return undefined;
    for (let length = path.length; length > 0; length--) {
      const found = declared(path.slice(0, length), file);
      if (found) return { file: found, path: [spelledIn(found, path[length - 1]!)!, ...path.slice(length)] };
    }
  }

  return {
    import(from, file) {
      if (!from.endsWith(".rb")) return constant(from, file) ?? { external: from };
      const module = joinPath(folderOf(file), from);
      return sources.has(module) ? { module } : undefined;
    },
    name: (name, file) => /^[A-Z]/.test(name) ? constant(name, file) : undefined,
  };
}
