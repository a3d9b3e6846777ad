import type { Technology } from "../../inventory/types.ts";
import type { Tree } from "../../tree/tree.ts";
import type { ProjectMap } from "../project_map.ts";

/** PLACEHOLDER */
export function detectTechnologies(_tree: Tree, _map: ProjectMap): Technology[] {
  return [];
}
