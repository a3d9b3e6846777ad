import type { Tree } from "../../folder/tree/tree.ts";
import type { Technology } from "../../inventory/types.ts";
import type { Configuration } from "../../projects/configuration/configuration.ts";
import type { ProjectMap } from "../../projects/project_map.ts";
import type { Findings } from "../findings.ts";
import type { Services } from "./services.ts";

/** What the earlier steps of a scan found. */
export interface LinkInput {
  tree: Tree;
  map: ProjectMap;
  technologies: Technology[];
  configuration: Configuration;
  findings: Findings;
  quick: boolean;
  /** Whether the Inventory may be saved, and then merged with others. */
  isSaved: boolean;
}

/** What the readers of calls, routes and names work from. */
export interface LinkSources extends LinkInput {
  services: Services;
}
