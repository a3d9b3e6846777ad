import { allFacts } from "../../../src/answers/facts.ts";
import { filterInventory } from "../../../src/answers/filter.ts";
import type { Evidence, Inventory } from "../../../src/inventory/types.ts";
import type { Chosen } from "../evidence.tsx";
import type { Place } from "../place.ts";

/** What every tab is given. */
export interface TabProps {
  /** Only the chosen project's facts, if one is chosen. */
  inventory: Inventory;
  whole: Inventory;
  place: Place;
  go(change: Partial<Place>): void;
  open(fact: Chosen): void;
}

/** Opens the evidence of the one fact that a part of an Inventory holds. */
export function openPart({ inventory, open }: TabProps, part: Partial<Inventory>, more?: Chosen["more"]): void {
  open({ ...allFacts({ ...filterInventory(inventory, { only: [] }), projects: [], ...part })[0]!, more });
}

/** A fact's file, without its folders, and its line. */
export function shortPlace({ evidence: [at] }: { evidence: Evidence[] }): string {
  return `${at!.file.split("/").at(-1)}:${at!.line}`;
}

/** A fact's project, where the Inventory has several. */
export function projectText({ whole }: TabProps): (fact: { project: string }) => string {
  return ({ project }) => whole.projects.length > 1 ? project : "";
}
