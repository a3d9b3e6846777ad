import type { Evidence, Inventory } from "../../src/inventory/types.ts";
import type { Catalog } from "./catalog/catalog.ts";
import type { Comparison } from "./comparison.ts";
import type { Go, Place } from "./place.ts";
import { createContext, useContext } from "./preact.ts";
import type { LayoutEngine } from "./workers/layout_engine.ts";

/** Gives the source lines around each place, with secrets masked. Only a page that has the folder can. */
export type ReadLines = (places: Evidence[]) => Promise<{ line: number; text: string }[][]>;

/** What every part of the viewer can ask for. */
export interface View {
  catalog: Catalog;
  /** Only the chosen project's facts, if one is chosen. */
  inventory: Inventory;
  place: Place;
  go: Go;
  engine: LayoutEngine;
  comparison: Comparison;
  readLines?: ReadLines;
}

export const ViewContext = createContext<View | undefined>(undefined);

export function useView(): View {
  return useContext(ViewContext)!;
}
