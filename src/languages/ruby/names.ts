// https://github.com/fxn/zeitwerk#file-structure
import { snakeCase } from "../../formats/inflection.ts";
import { folderOf, joinPath } from "../../fs/paths.ts";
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
  "Rack",
  "Rails",
  "Sinatra",
]);

export function rubyNames(sources: Sources): Names {
  const index = new DeclarationIndex(sources, (file) => captures(sources.text(file), CONSTANT));

  /** Autoloading puts `A::B` in `a/b.rb`. Among such files, the one with the shortest path has no further module. */
  function declared(path: string[], file: string): string | undefined {
    const ending = `/${path.map(snakeCase).join("/")}.rb`;
    const candidates = index.find(path.at(-1)!, file);
    const conventional = candidates.filter((it) => `/${it}`.endsWith(ending));
    const sibling = conventional.find((it) => it !== file && folderOf(it) === folderOf(file));
    const opensAll = (it: string) => path.every((name) => sources.text(it).includes(name));
    return sibling ?? conventional.sort((a, b) => a.length - b.length)[0] ??
      (candidates.length === 1 ? candidates.find(opensAll) : undefined);
  }

  function constant(name: string, file: string): Target | undefined {
    const path = name.split(".");
    if (PATCHED_MODULES.has(path[0]!)) return undefined;
    for (let length = path.length; length > 0; length--) {
      const found = declared(path.slice(0, length), file);
      if (found) return { file: found, path: path.slice(length - 1) };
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
