import type { Findings } from "../facts/findings.ts";
import type { Tree } from "../tree/tree.ts";
import type { ProjectMap } from "../projects/project_map.ts";

/** PLACEHOLDER */
export async function readApiSchemas(_tree: Tree, _map: ProjectMap, _findings: Findings): Promise<void> {}
