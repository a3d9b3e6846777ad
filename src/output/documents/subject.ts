import type { Inventory } from "../../inventory/types.ts";

/** What documents call the scanned folder. */
export function subjectName({ projects, name }: Inventory): string {
  return projects.find(({ path }) => path === ".")?.name ?? name;
}

/** Where no manifest names the folder, documents keep the name that they have: a clone's folder can have any. */
export function underName(inventory: Inventory, name: string | undefined): Inventory {
  const root = inventory.projects.find(({ path }) => path === ".");
  const isNamedByManifest = root && (root.name !== inventory.name || root.packages.some((it) => it.name === root.name));
  if (name === undefined || isNamedByManifest) return inventory;
  return { ...inventory, name, projects: inventory.projects.map((it) => it === root ? { ...it, name } : it) };
}
