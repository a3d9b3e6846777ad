// Gives the schemas that facts use their names. Equal ones of one name are one, and others are told apart by their files.
import { withoutCredentials } from "../../inventory/credentials.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { isSuspicious } from "../../inventory/guard.ts";
import { compareText } from "../../inventory/order.ts";
import { holdersIn, namesReached, REFERENCE_PREFIX, withReferences } from "../../inventory/schemas.ts";
import type { Inventory, Schema } from "../../inventory/types.ts";
import type { Definition } from "./schema_table.ts";

const MAX_NAME_LENGTH = 120;
const MAX_ROUNDS = 12;

/** Replaces the numbers in the facts' references by names, and gives the schemas by those. */
export function nameSchemas(
  facts: Pick<Inventory, "endpoints" | "events">,
  all: Map<string, Definition>,
): Record<string, Schema> {
  const holders = [...new Set(holdersIn(facts))].filter(({ schema }) => schema);
  const used = [...namesReached(holders.map(({ schema }) => schema!), (it) => all.get(it)?.schema)]
    .map((it) => all.get(it)!).sort(byPlace);
  const kinds = [...equalOnes(used, all).values()];
  const names = new Map<Definition, string>();
  const taken = new Set<string>();
  for (const namesakes of groupBy(kinds, ([first]) => plain(first!.name)).values()) {
    for (const [index, name] of distinctNames(namesakes.map(([first]) => first!), taken).entries()) {
      for (const definition of namesakes[index]!) names.set(definition, name);
    }
  }
  const named = (schema: Schema) => withReferences(schema, (it) => REFERENCE_PREFIX + names.get(all.get(it)!));
  for (const holder of holders) holder.schema = named(holder.schema!);
  const entries = kinds.map((
    [it],
  ): [string, Schema] => [names.get(it!)!, { ...named(it!.schema ?? {}), "x-source": it!.site }]);
  return Object.fromEntries(entries.sort(([a], [b]) => compareText(a, b)));
}

function byPlace(a: Definition, b: Definition): number {
  return compareText(a.site.file, b.site.file) || a.site.line - b.site.line;
}

/** A name that OpenAPI allows for a component. No reference could lead to one that the guard withholds later. */
function plain(name: string): string {
  if (isSuspicious(name, "default")) return "Withheld";
  const letters = withoutCredentials(name).replace(/[^\w.-]+/g, "_").replace(/^_+|(?<!_)_+$/g, "");
  return letters.slice(0, MAX_NAME_LENGTH) || "Unnamed";
}

/** Groups that start by name, and split until the members of each refer to the same groups. */
function equalOnes(used: Definition[], all: Map<string, Definition>): Map<string, Definition[]> {
  let groups = groupBy(used, ({ name }) => name);
  for (let round = 0, size = -1; groups.size !== size && round < MAX_ROUNDS; round++) {
    size = groups.size;
    const numbers = new Map([...groups.values()].flatMap((group, number) => group.map((it) => [it, number] as const)));
    const crowded = new Set([...groups.values()].filter(({ length }) => length > 1).flat());
    const content = ({ schema = {} }: Definition) => withReferences(schema, (it) => String(numbers.get(all.get(it)!)));
    groups = groupBy(used, (it) => `${numbers.get(it)} ${crowded.has(it) ? JSON.stringify(content(it)) : ""}`);
  }
  return groups;
}

/** Each has as much of its path before it as tells them apart, and then a number. */
function distinctNames(namesakes: Definition[], taken: Set<string>): string[] {
  const segmentsOf = ({ site }: Definition) => site.file.replace(/\.\w+$/, "").split("/").reverse();
  const paths = namesakes.map(segmentsOf);
  const telling = [0, 1, 2, 3, 4, 5].filter((depth) => new Set(paths.map((it) => it[depth])).size > 1);
  const spelled = (count: number) =>
    namesakes.map(({ name }, n) =>
      plain([...telling.slice(0, count).reverse().flatMap((it) => paths[n]![it] ?? []), name].join("."))
    );
  const enough = [1, 2, 3].find((count) => new Set(spelled(count)).size === namesakes.length) ?? 1;
  return spelled(enough).map((name) => {
    let free = name;
    for (let number = 2; taken.has(free); number++) free = `${name}_${number}`;
    taken.add(free);
    return free;
  });
}
