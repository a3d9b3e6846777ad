// The setting `aliases`: a package that behaves like one with an adapter.
import type { Adapter } from "../../code/adapter/adapter.ts";
import type { Language, Names, Target } from "../../code/ir/language.ts";
import type { Lessons } from "../../folder/settings/lessons.ts";

/** Origins have dots where some languages write `\` or `::`. */
const asOrigin = (name: string) => name.replace(/\\|::/g, ".");

/** A language whose imports of an alias lead to its original, also where the tree holds the alias's code. */
export function withAliases(language: Language, { aliases }: Lessons): Language {
  if (aliases.length === 0) return language;
  function redirected(name: string): Target | undefined {
    const origin = asOrigin(name);
    const entry = aliases.find(([alias]) =>
      origin.startsWith(asOrigin(alias)) && /^($|[./])/.test(origin.slice(asOrigin(alias).length))
    );
    return entry && { external: asOrigin(entry[1]) + origin.slice(asOrigin(entry[0]).length) };
  }
  const renamed = (target: Target | undefined) =>
    (target && "external" in target && redirected(target.external)) || target;
  return {
    ...language,
    names(sources): Names {
      const own = language.names(sources);
      return Object.assign(
        Object.create(own),
        {
          import: (from, file, arity) => redirected(from) ?? renamed(own.import(from, file, arity)),
          name: (name, file) => renamed(own.name?.(name, file)),
        } satisfies Names,
      );
    },
  };
}

/** The adapters that the aliases in some texts stand for. */
export function adaptersAliased(texts: string[], adapters: Adapter[], lessons: Lessons): Adapter[] {
  return lessons.aliases.flatMap((entry) => {
    const [alias, original] = entry;
    const text = texts.find((it) => it.includes(alias))?.replaceAll(alias, original);
    const standsFor = ({ name, packages, imports }: Adapter) =>
      name.toLowerCase() === original.toLowerCase() || packages?.test(original) || (imports && isNewIn(text!, imports));
    const isNewIn = (changed: string, imports: RegExp) =>
      changed.split("\n").some((line) => line.includes(original) && imports.test(line));
    const found = text === undefined ? [] : adapters.filter(standsFor);
    if (found.length > 0) lessons.tick(entry);
    return found;
  });
}
