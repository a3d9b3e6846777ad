import { CATEGORY } from "../../inventory/categories.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { compareText } from "../../inventory/order.ts";
import type { Technology } from "../../inventory/types.ts";

/** A technology with each project's use of it. */
export type Uses = [Technology, ...Technology[]];

export const CATEGORY_ORDER: string[] = Object.values(CATEGORY);

/** The rows of a table of technologies: by category, then by name. */
export function usesInOrder(technologies: Technology[]): Uses[] {
  const rankOf = ({ category }: Technology) => CATEGORY_ORDER.indexOf(category);
  const uses = [...groupBy(technologies, ({ name }) => name).values()] as Uses[];
  return uses.sort(([a], [b]) => rankOf(a) - rankOf(b) || compareText(a.name, b.name));
}
