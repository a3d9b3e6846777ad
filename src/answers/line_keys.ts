import type { Evidence } from "../inventory/types.ts";

export function lineKey({ file, line }: Evidence): string {
  return `${line} ${file}`;
}

/** For each line its last item, in the order in which the lines were met. */
export function oneForEachLine<T>(items: T[], placeOf: (item: T) => Evidence): T[] {
  return [...new Map(items.map((item) => [lineKey(placeOf(item)), item])).values()];
}
