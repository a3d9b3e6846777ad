// What can be switched on and off in the map.
import type { Place } from "../place.ts";

export const LAYERS = {
  calls: "Calls",
  event: "Events",
  uses: "Uses",
  imports: "Imports",
  folder: "Other folders",
  library: "Libraries and tools",
  test: "Test projects",
};

export type Layer = keyof typeof LAYERS;

const listOf = (text: string) => text.split(",").filter(Boolean);

/** Every group uses much the same stores, so in a system of groups those arrows start switched off too. */
export function hiddenLayers({ show, hide }: Pick<Place, "show" | "hide">, isGrouped: boolean): Set<string> {
  const atFirst = ["library", "test", ...isGrouped ? ["uses"] : []];
  return new Set([...atFirst.filter((layer) => !listOf(show).includes(layer)), ...listOf(hide)]);
}

export function switched({ show, hide }: Place, layer: Layer, isOn: boolean): Partial<Place> {
  const edited = (text: string, isIn: boolean) =>
    [...listOf(text).filter((it) => it !== layer), ...isIn ? [layer] : []].join();
  return { show: edited(show, isOn), hide: edited(hide, !isOn) };
}
