import type { Findings } from "../facts/findings.ts";
import type { Technology } from "../inventory/types.ts";
import type { Configuration } from "../projects/configuration.ts";
import type { ProjectMap } from "../projects/project_map.ts";
import type { Tree } from "../tree/tree.ts";

/** What reading the code needs from the earlier steps of a scan. */
export interface CodeInput {
  tree: Tree;
  map: ProjectMap;
  technologies: Technology[];
  configuration: Configuration;
  findings: Findings;
  /** Awaited between pieces of work, so that the caller can report progress, and cancel by throwing. */
  checkpoint?: (done: number, total: number) => void | Promise<void>;
}

/** PLACEHOLDER */
export async function readCode(_input: CodeInput): Promise<void> {}
