import type { Configuration } from "../projects/configuration.ts";
import type { Tree } from "../tree/tree.ts";
import type { ProjectMap } from "../projects/project_map.ts";

/** PLACEHOLDER */
export function readConfiguration(_tree: Tree, _map: ProjectMap): Configuration {
  return { setting: () => undefined, environment: () => undefined };
}
