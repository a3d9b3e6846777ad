import type { Tree } from "../tree/tree.ts";
import type { ProjectMap } from "./project_map.ts";

/** PLACEHOLDER */
export function findProjects(_tree: Tree): ProjectMap {
  return { projects: [], workspaces: [], projectOf: () => ".", visibleDependencies: () => [], plugins: () => [] };
}
