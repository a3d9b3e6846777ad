// The columns that several tables have.
import type { Fact } from "../../../src/inventory/types.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { Column } from "./table.tsx";
import { shortPlace } from "./text.ts";

export const PLACE_COLUMN: Column<Fact> = { title: "Declared at", text: shortPlace, look: "code quiet source" };

/** Empty, and so left out, where the Inventory has one project. */
export function projectColumn(catalog: Catalog): Column<{ project?: string }> {
  return {
    title: "Project",
    text: ({ project }) => project && catalog.projects.size > 1 ? catalog.nameOf(project) : "",
  };
}
