import type { Findings } from "../facts/findings.ts";
import type { Link, Technology } from "../inventory/types.ts";
import type { Configuration } from "../projects/configuration.ts";
import type { Tree } from "../tree/tree.ts";
import type { ProjectMap } from "../projects/project_map.ts";

/** What the earlier steps of a scan found. */
export interface LinkInput {
  tree: Tree;
  map: ProjectMap;
  technologies: Technology[];
  configuration: Configuration;
  findings: Findings;
}

/** PLACEHOLDER */
export function findLinks(_input: LinkInput): Link[] {
  return [];
}
