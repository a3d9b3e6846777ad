// A trait can add methods to a library's type, as `fn with_health(self) -> Self` does to a router.
import { memoized } from "../../../inventory/memoized.ts";
import type { Sources, Target } from "../../ir/language.ts";
import { captures, DeclarationIndex } from "../declaration_index.ts";

const TRAIT = /^(?:pub\S{0,16} )?trait (\w+)/gm;
const TRAIT_IMPL = /^impl(?:<[^\n]{0,120}?>)? (\w+)(?:<[^{\n]{0,60}>)? for (?:\w+::){0,4}(\w+)/gm;
const TAKES_SELF = /\bfn (\w+)(?:<[^(]{0,200})?\(\s{0,20}(?:mut )?self\b/g;

interface Extension {
  file: string;
  type: string;
  method: string;
}

/** Finds the methods of a name among the traits that a file mentions, as it must to use them. */
export function extensionFinder(sources: Sources): (name: string, file: string) => Target[] {
  const traits = new DeclarationIndex(sources, (file) => captures(sources.text(file), TRAIT));
  const inScopeOf = memoized((user) =>
    [...new Set(sources.text(user).match(/\b[A-Z]\w+/g))].flatMap((trait) => {
      const [file] = traits.find(trait, user);
      return file ? extensionsIn(file, sources.text(file), trait) : [];
    })
  );
  return (name, user) =>
    inScopeOf(user).filter(({ method }) => method === name)
      .map(({ file, type }) => ({ file, path: [`${type}.${name}`] }));
}

/** The methods that take `self` by value, where a trait's file implements it for a type from elsewhere. */
function extensionsIn(file: string, text: string, trait: string): Extension[] {
  return [...text.matchAll(TRAIT_IMPL)].flatMap(({ 1: implemented, 2: type = "", index }) => {
    if (implemented !== trait || text.includes(`struct ${type}`) || text.includes(`enum ${type}`)) return [];
    const end = text.indexOf("\n}", index);
    return captures(text.slice(index, end < 0 ? undefined : end), TAKES_SELF).map((method) => ({ file, type, method }));
  });
}
