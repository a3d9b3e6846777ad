// https://guides.rubyonrails.org/active_support_core_extensions.html#inflections
import type { Context } from "../../code/adapter/adapter.ts";
import { plural } from "../../formats/inflection.ts";
import { remembered } from "../shared/remembered.ts";

type Plurals = [singular: string, plural: string][];

const pluralsOf = remembered(ownPlurals);

/** The words that a project's initializers add. A later one outranks an earlier one, and so comes first. */
function ownPlurals(project: string, cx: Context): Plurals {
  const calls = cx.programIn(project).within((file) => file.includes("config/")).callsOf("irregular uncountable");
  return calls.flatMap(({ name, positional }): Plurals => {
    const words = positional.flatMap(({ words }) => words).map((word) => word.toLowerCase());
    if (name === "uncountable") return words.map((word) => [word, word]);
    return words.length === 2 ? [[words[0]!, words[1]!]] : [];
  }).reverse();
}

/** The plural of a name in snake case, as the project of a file spells it. */
export function pluralIn(file: string, name: string, cx: Context): string {
  // An uncountable word has to be whole, and an underscore does not end one.
  const own = pluralsOf(cx.projectOf(file), cx).find(([one, many]) => one === many ? name === one : name.endsWith(one));
  return own ? name.slice(0, -own[0].length) + own[1] : plural(name);
}
