// From a repository's own inventory to its slice of a merged one, and back without loss, so that merges can be merged.
import { mergeLinks } from "../../inventory/finish.ts";
import { repositoryOf, type Slice } from "../../inventory/sections.ts";
import type { Gap, Inventory, Link, Schema } from "../../inventory/types.ts";
import { stemCoder } from "../stem_sets.ts";
import type { Joint } from "./join.ts";
import { lookupOf } from "./lookup.ts";
import { below, moved, outOf, type Rename } from "./move.ts";
import { insideTest } from "./outline.ts";

const WITHOUT_CALLS: Gap = {
  kind: "skipped",
  message: "The inventory of this repository holds no schemas, effects or calls, so some of its links may be missing",
  remedy: "Scan it with this release and without --quick, and merge again.",
  affects: ["schemas", "calls", "links"],
};

/** `repositories` are the names of all that are merged. */
export function sliceOf(
  inventory: Inventory,
  joint: Joint,
  repositories: ReadonlySet<string>,
  stemsOf = stemCoder(),
): Slice {
  const { name, answers, peers, schemaNames } = joint;
  const schemaNameOf = (own: string) => schemaNames.get(own) ?? own;
  const placed = moved({ ...inventory, schemas: undefined }, below(name), schemaNameOf);
  const { contentHash, source, quick, languages, ends, calls = [] } = placed;
  const answered = new Map(answers.map(({ number, call }) => [number, call]));
  const schemas = movedSchemas(inventory.schemas ?? {}, below(name), schemaNameOf);
  return {
    ...factsOf(placed),
    repositories: [{
      name,
      own: {
        name: placed.name,
        contentHash,
        ...source && { source },
        ...quick && { quick },
        languages,
        ...ends && { ends },
      },
      hasCalls: inventory.calls !== undefined,
      ownLinks: placed.links,
      ownCalls: calls.filter((_, number) => answered.has(number)),
      ownSchemaNames: [...schemaNames].map(([own, merged]) => [merged, own]),
      peers,
      lookup: lookupOf({ ...placed, schemas }, [...schemaNames.keys()], stemsOf),
    }],
    schemas,
    calls: [
      ...calls.map((call, number) => answered.get(number) ?? call),
      ...answers.filter(({ number }) => number === undefined).map(({ call }) => call),
    ],
    links: linksOf(placed.links, insideTest(inventory), joint, repositories),
    gaps: [...inventory.calls ? [] : [WITHOUT_CALLS], ...placed.gaps].map((gap) => ({
      ...gap,
      file: gap.file ?? name,
    })),
  };
}

/** The inventory that a slice was made of. */
export function ownInventory(slice: Slice): Inventory {
  const { name, own, hasCalls, ownLinks: links, ownCalls, ownSchemaNames } = slice.repositories[0]!;
  const ownNames = new Map(ownSchemaNames);
  const schemaNameOf = (merged: string) => ownNames.get(merged) ?? merged;
  let restored = 0;
  // The answered guesses come last, and have no call to go back to.
  const calls = slice.calls.flatMap((call) =>
    call.endpoint && repositoryOf(call.endpoint.project) !== name ? ownCalls[restored++] ?? [] : call
  );
  const gaps = slice.gaps.filter(({ message }) => message !== WITHOUT_CALLS.message);
  const facts = { schemaVersion: 1 as const, ...own, ...factsOf(slice), ...hasCalls && { calls }, links, gaps };
  return {
    ...moved(facts, outOf(name), schemaNameOf),
    ...hasCalls && { schemas: movedSchemas(slice.schemas, outOf(name), schemaNameOf) },
  };
}

/** The lists that a merge only moves. */
function factsOf(inventory: Slice | Inventory) {
  const { files, projects, workspaces, technologies, endpoints, models, events, envVars, agentComponents } = inventory;
  const { notes = [] } = inventory;
  return { files, projects, workspaces, technologies, endpoints, models, events, envVars, agentComponents, notes };
}

/** A schema's place says which repository it belongs to, so each has one. */
function movedSchemas(schemas: Record<string, Schema>, pathOf: Rename, nameOf: Rename): Record<string, Schema> {
  const placed = (schema: Schema) => ({ ...schema, "x-source": schema["x-source"] ?? { file: ".", line: 1 } });
  const entries = Object.entries(schemas).map(([name, it]) =>
    [nameOf(name), moved(placed(it), pathOf, nameOf)] as const
  );
  return Object.fromEntries(entries.sort(([a], [b]) => a < b ? -1 : 1));
}

function linksOf(
  own: Link[],
  isInside: (link: Link) => boolean,
  { name, bridges, replaced }: Joint,
  repositories: ReadonlySet<string>,
): Link[] {
  const pathOf = below(name);
  const bridged = new Set(replaced.map(({ from, to }) => `${from}\0${to}`));
  const kept = own.flatMap((link) => {
    const from = pathOf(link.from);
    if (isInside(link)) return { ...link, from, to: pathOf(link.to) };
    if (link.kind === "calls" && bridged.has(`${from}\0${link.to}`)) return [];
    // What is outside must not be taken for a repository of its name.
    return { ...link, from, to: repositories.has(link.to) ? `${link.to} (outside)` : link.to };
  });
  return mergeLinks([...kept, ...bridges]).map(({ uncertain, ...link }) => ({
    ...link,
    ...uncertain && { uncertain },
  }));
}
