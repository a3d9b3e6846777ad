import { plural, words } from "../../../formats/inflection.ts";

/** Laravel's inflector knows more words without a plural than those of other ORMs. These are the ones that name data. */
const UNCOUNTABLE = new Set(
  `advice aircraft art audio baggage clothing compensation education emoji evidence feedback furniture gold homework
  knowledge love luggage management music nutrition pokemon progress recommended related research spam staff talent traffic
  travel weather work`.split(/\s+/),
);
/** Where it differs from the others. Each entry is a singular and its plural. */
const IRREGULAR = new Map(
  `atlas:atlases canvas:canvases criterion:criteria epoch:epochs foot:feet gas:gases genus:genera goose:geese
  leaf:leaves lens:lenses loaf:loaves safe:safes cafe:cafes taxon:taxa thief:thieves tooth:teeth`
    .split(/\s+/).map((pair) => pair.split(":") as [string, string]),
);
const ENDS_IN_OES = /(domino|echo|hero|motto|potato|tornado|volcano)$/;
const LATIN = /(alumn|cact|foc|fung|nucle|radi|stimul|syllab|termin|vir)us$/;

/** The plural of a name in snake case, as `Str::plural` gives it. */
export function pluralOf(name: string): string {
  const last = words(name).at(-1) ?? "";
  if (UNCOUNTABLE.has(last) || /.ware$/.test(last)) return name;
  if (IRREGULAR.has(last)) return name.slice(0, -last.length) + IRREGULAR.get(last);
  if (LATIN.test(last)) return name.replace(/us$/, "i");
  // A name such as `menus` is a plural already.
  return ENDS_IN_OES.test(last) || /(?<!men)us$/.test(last) ? `${name}es` : plural(name);
}

/** `Str::snake` starts a word at every capital, so `APIKey` gives `a_p_i_key`. */
export function snake(name: string): string {
  return name.replace(/(?<=.)[A-Z]/g, "_$&").toLowerCase();
}
