import type { Dependency, Fact, Project, Workspace } from "../inventory/types.ts";

/** Something that a build is made with, and that the code does not import. */
export interface Plugin extends Fact {
  /**
   * `group:artifact` of a Maven parent, plugin or imported BOM, or of a Gradle classpath entry; a Gradle plugin's id;
   * a .NET `Sdk` or `FrameworkReference`; a Python build requirement.
   */
  name: string;
  version?: string;
  /** `maven`, `gradle`, `nuget` or `pypi`. */
  ecosystem: string;
}

/** The projects of a tree, as the later steps of a scan see them. */
export interface ProjectMap {
  /** Sorted by path. */
  readonly projects: Project[];
  readonly workspaces: Workspace[];
  /** The path of the nearest project at or above a file, or `.`. */
  projectOf(file: string): string;
  /** What a project's code can import: its own dependencies, and those of a parent build or workspace root. */
  visibleDependencies(project: string): Dependency[];
  /** The plugins of a project's build, with the Maven parents that it has through other projects. */
  plugins(project: string): Plugin[];
}
