import type { Findings } from "../facts/findings.ts";
import type { DataModel } from "../inventory/types.ts";
import type { Tree } from "../tree/tree.ts";
import type { ProjectMap } from "../projects/project_map.ts";

/** PLACEHOLDER */
export function readDataModels(_tree: Tree, _map: ProjectMap, findings: Findings): DataModel[] {
  return findings.entities;
}
