// Joins the inventories of repositories into one. The result depends only on which of them count.
import { sha256 } from "../../inventory/content_hash.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { compareText } from "../../inventory/order.ts";
import { type Header, joinSlices, type Slice, slicesOf } from "../../inventory/sections.ts";
import type { Inventory, LanguageShare } from "../../inventory/types.ts";
import { stemCoder } from "../stem_sets.ts";
import { type Edition, editionOf, keeperOf, newestEditions, type Origin, repositoryNames } from "./identity.ts";
import { joinMembers, type Joint } from "./join.ts";
import { below, moved } from "./move.ts";
import { type Member, type Outline, outlineOf } from "./outline.ts";
import { ownInventory, sliceOf } from "./slices.ts";

/** What `merge` can be told. */
export interface MergeOptions {
  /** Is told of each inventory that is left out for a reason that the caller may not expect. */
  onWarning?(message: string): void;
}

/** A repository's inventory that was read once, and can be read again. */
export interface Entry extends Edition {
  /** As JSON, which takes a third of the memory. */
  outline: string;
  languages: LanguageShare[];
  reread(): Inventory | Promise<Inventory>;
}

/**
 * One inventory of many repositories, with the calls, events and packages between them. Each path starts with its
 * repository's name. An inventory may itself be a merged one, and of several of one repository the newest counts.
 */
export async function merge(inventories: readonly Inventory[], options: MergeOptions = {}): Promise<Inventory> {
  const entries = inventories.flatMap((given, index) => {
    const origin = { label: `Inventory ${index + 1}`, wasMerged: given.repositories !== undefined };
    return ownInventories(given).map((inventory) => entryOf(inventory, origin, () => inventory));
  });
  const { header, slices } = await mergeEntries(entries, options);
  const all: Slice[] = [];
  for await (const slice of slices) all.push(slice);
  return joinSlices(header, all);
}

/** The inventories that a merged one was made of; for any other, itself. */
export function ownInventories(inventory: Inventory): Inventory[] {
  return inventory.repositories ? slicesOf(inventory).map(ownInventory) : [inventory];
}

export function entryOf(inventory: Inventory, origin: Origin, reread: Entry["reread"]): Entry {
  return {
    ...editionOf(inventory, origin),
    outline: JSON.stringify(outlineOf(inventory)),
    languages: inventory.languages,
    reread,
  };
}

/** A merge, one repository at a time. */
export async function mergeEntries(
  entries: Entry[],
  { onWarning = () => {} }: MergeOptions,
): Promise<{ header: Header; slices: AsyncIterable<Slice> }> {
  const newest = await newestEditions(entries, digestOf, onWarning);
  const names = await repositoryNames(newest);
  const named = newest.map((entry, index) => ({ entry, name: names[index]! })).sort((a, b) =>
    compareText(a.name, b.name)
  );
  const joints = joinMembers(named.map(({ entry, name }) => memberOf(entry, name)));
  const [repositories, stemsOf] = [new Set(names), stemCoder()];
  async function* slices() {
    for (const [index, { entry }] of named.entries()) {
      yield sliceOf(await entry.reread(), joints[index]!, repositories, stemsOf);
    }
  }
  const header: Header = {
    schemaVersion: 1,
    name: "merged",
    contentHash: await sha256(
      JSON.stringify(named.map(({ entry, name }, index) => [name, entry.contentHash, factsOf(joints[index]!)])),
    ),
    languages: summedLanguages(named.flatMap(({ entry, name }) => moved(entry.languages, below(name)))),
    ...named.length > 0 && named.every(({ entry }) => entry.depth === 1) && { quick: true },
  };
  return { header, slices: slices() };
}

function memberOf(entry: Entry, name: string): Member {
  const { outline, name: ownName, source } = entry;
  return {
    ...moved(JSON.parse(outline) as Outline, below(name)),
    name,
    ownName,
    remote: source?.remote,
    keeper: keeperOf(entry),
  };
}

/** What a merge adds to a repository, without positions. */
function factsOf({ bridges, answers }: Joint): string[] {
  const links = bridges.map(({ from, to, kind, via }) => [from, to, kind, via]);
  const calls = answers.map(({ call: { project, method, path, endpoint } }) => [project, method, path, endpoint]);
  return [...new Set([...links, ...calls].map((it) => JSON.stringify(it)))].sort();
}

/** The same for an inventory and for what a merged one gives back of it. */
async function digestOf({ reread }: Entry): Promise<string> {
  const alone = { name: "alone", bridges: [], replaced: [], answers: [], peers: [], schemaNames: new Map() };
  return sha256(JSON.stringify(sliceOf(await reread(), alone, new Set())));
}

function summedLanguages(shares: LanguageShare[]): LanguageShare[] {
  const filesIn = (some: LanguageShare[]) => some.reduce((sum, { files }) => sum + files, 0);
  const total = filesIn(shares) || 1;
  return [...groupBy(shares, ({ name }) => name)].map(([name, same]) => ({
    name,
    files: filesIn(same),
    percent: Math.round(1000 * filesIn(same) / total) / 10,
    configFiles: same.flatMap(({ configFiles }) => configFiles),
  })).sort((a, b) => b.files - a.files || compareText(a.name, b.name));
}
