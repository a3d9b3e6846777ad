import type { Dependency, Project, Workspace } from "../inventory/types.ts";

/** The projects of a tree, as the later steps of a scan see them. */
export interface ProjectMap {
  /** Sorted by path. */
  readonly projects: Project[];
  readonly workspaces: Workspace[];
  /** The path of the nearest project at or above a file, or `.`. */
  projectOf(file: string): string;
  /** What a project's code can import: its own dependencies, and those of a parent build or workspace root. */
  visibleDependencies(project: string): Dependency[];
}
