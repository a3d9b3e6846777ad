import { plural, words } from "../../../formats/inflection.ts";

/** Laravel's inflector knows more words without a plural than those of other ORMs. These are the ones that name data. */
const UNCOUNTABLE = new Set(
  `advice aircraft art audio baggage clothing compensation education emoji evidence feedback furniture gold homework
  knowledge love luggage management music nutrition pokemon progress recommended related research spam staff talent traffic
  travel weather work`.split(/\s+/),
);
const IRREGULAR = new Map([["criterion", "criteria"], ["hero", "heroes"], ["leaf", "leaves"], ["tooth", "teeth"]]);

/** The plural of a name in snake case, as `Str::plural` gives it. */
export function pluralOf(name: string): string {
  const last = words(name).at(-1) ?? "";
  if (UNCOUNTABLE.has(last) || /.ware$/.test(last)) return name;
  return IRREGULAR.has(last) ? name.slice(0, -last.length) + IRREGULAR.get(last) : plural(name);
}

/** `Str::snake` starts a word at every capital, so `APIKey` gives `a_p_i_key`. */
export function snake(name: string): string {
  return name.replace(/(?<=.)[A-Z]/g, "_$&").toLowerCase();
}
