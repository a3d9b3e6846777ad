// What goes to a worker and what comes back. Both are plain data.
import { Lessons } from "../../../folder/settings/lessons.ts";
import type { Settings } from "../../../folder/settings/types.ts";
import { treeOfCopy } from "../../../folder/tree/folder_tree.ts";
import type { TreeCopy } from "../../../folder/tree/tree.ts";
import type { ScanGap } from "../../../inventory/gaps.ts";
import type { Technology } from "../../../inventory/types.ts";
import { readConfiguration } from "../../../projects/configuration/read_configuration.ts";
import { findProjects } from "../../../projects/find_projects.ts";
import { declaredServices } from "../../endpoints/protobuf.ts";
import { type LanguageFacts, readLanguage } from "../read_language.ts";

export interface Job {
  tree: TreeCopy;
  settings: Settings;
  technologies: Technology[];
  quick: boolean;
  /** Indexes into the list of languages. */
  languages: number[];
}

/** The facts, with what reading them left in the worker's own tree and lessons. */
export interface Report {
  languages: LanguageFacts[];
  gaps: readonly ScanGap[];
  /** The warnings about the settings that still stand. */
  warnings: string[];
}

export async function runJob({ settings, technologies, quick, ...job }: Job): Promise<Report> {
  const tree = treeOfCopy(job.tree);
  const map = findProjects(tree);
  const lessons = new Lessons(settings);
  const configuration = readConfiguration(tree, map, lessons);
  const known = { tree, map, technologies, configuration, lessons, quick, services: declaredServices(tree) };
  // The scan's own thread has reported the gaps of the steps so far.
  const reported = tree.gaps.length;
  const languages: LanguageFacts[] = [];
  for (const index of job.languages) languages.push(await readLanguage(index, known));
  return { languages, gaps: tree.gaps.slice(reported), warnings: lessons.warnings };
}
