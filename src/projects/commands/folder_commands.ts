import type { Tree } from "../../folder/tree/tree.ts";
import type { Command } from "../../inventory/types.ts";
import type { ProjectMap } from "../project_map.ts";
import { ciCommands } from "./ci.ts";
import { taskCommands } from "./task_runners.ts";

/** The commands that no manifest has: the tasks of a folder's runners, and what CI runs there. */
export function folderCommands(tree: Tree, map: ProjectMap, folder: string): Command[] {
  return [...taskCommands(tree, folder), ...ciCommands(tree, map, folder)];
}
