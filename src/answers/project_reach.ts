// Which project holds a file, and which projects another is built with.
import { groupBy } from "../inventory/group_by.ts";
import type { Inventory } from "../inventory/types.ts";

/** Gives the paths of the projects that one imports directly. */
export type Imports = (project: string) => string[];

/** The path of the innermost project that holds a file or a folder. */
export function nearestProject(file: string, projects: Set<string>): string {
  for (let end = file.length; end > 0; end = file.lastIndexOf("/", end - 1)) {
    if (projects.has(file.slice(0, end))) return file.slice(0, end);
  }
  return ".";
}

export function importsIn({ links }: Inventory): Imports {
  const byImporter = groupBy(links.filter(({ kind }) => kind === "imports"), ({ from }) => from);
  return (project) => byImporter.get(project)?.map(({ to }) => to) ?? [];
}

/** Some projects, then those that they import at any depth. */
export function importClosure(projects: string[], importsOf: Imports): Set<string> {
  const reached = new Set(projects);
  for (const project of reached) for (const library of importsOf(project)) reached.add(library);
  return reached;
}
