import { isInside, relativeTo } from "../folder/paths.ts";
import { languageShares } from "../folder/tree/languages.ts";
import { schemasUsedBy } from "../inventory/schemas.ts";
import type { Inventory } from "../inventory/types.ts";

const PATH_FIELDS = new Set(["file", "project", "from", "to"]);

/** The facts inside a folder, with paths that are relative to it. */
export function within(inventory: Inventory, folder: string, name: string): Inventory {
  const owned = <T extends { project: string }>(facts: T[]) => facts.filter(({ project }) => isInside(project, folder));
  const moved = (path: string) => isInside(path, folder) ? relativeTo(path, folder) : path;
  const placed = <T extends { path: string }>(items: T[]) =>
    items.filter(({ path }) => isInside(path, folder)).map((it) => ({ ...it, path: moved(it.path) }));
  const [files, endpoints, events] = [placed(inventory.files), owned(inventory.endpoints), owned(inventory.events)];
  const facts = {
    projects: placed(inventory.projects).map((it) => ({ ...it, manifests: it.manifests.map(moved) })),
    technologies: owned(inventory.technologies),
    endpoints,
    models: owned(inventory.models),
    events,
    schemas: schemasUsedBy({ ...inventory, endpoints, events }),
    calls: inventory.calls && owned(inventory.calls),
    envVars: owned(inventory.envVars),
    links: inventory.links.filter(({ from }) => isInside(from, folder)),
    gaps: inventory.gaps.filter(({ file }) => file && isInside(file, folder)),
  };
  // A schema may have a property with the name of one of these fields.
  const rebase = (key: string, value: unknown) =>
    PATH_FIELDS.has(key) && typeof value === "string" ? moved(value) : value;
  const rebased = JSON.parse(JSON.stringify(facts), rebase);
  const languages = languageShares(files);
  return { ...inventory, ...rebased, name, files, languages, workspaces: [], agentComponents: [] };
}
