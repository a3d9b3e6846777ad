import { foldersUpFrom, isInside } from "../folder/paths.ts";
import { groupBy } from "../inventory/group_by.ts";
import { normalPackageName } from "../inventory/package_names.ts";
import type { Dependency, Project } from "../inventory/types.ts";

/** A dependency of one project on a package that another project of the tree makes. */
export interface LocalImport {
  from: string;
  to: string;
  dependency: Dependency;
}

export type PackageHolder = Pick<Project, "path" | "packages" | "dependencies">;

export function localImports(projects: PackageHolder[]): LocalImport[] {
  const packages = projects.flatMap(({ path, packages }) => packages.map((it) => ({ ...it, path })));
  const providers = groupBy(packages, packageKey);
  return projects.flatMap(({ path: from, dependencies }) =>
    dependencies.flatMap((dependency) => {
      const candidates = providers.get(packageKey(dependency));
      const to = candidates && nearestTo(from, candidates.map(({ path }) => path));
      return to && to !== from ? { from, to, dependency } : [];
    })
  );
}

/** The imports that others have of each project at run time. */
export function runtimeImports(projects: Project[]): Map<string, LocalImport[]> {
  return groupBy(localImports(projects).filter((it) => it.dependency.scope === "runtime"), ({ to }) => to);
}

/** Some projects, and all that have one of them at run time, directly or through others. */
export function withImporters(paths: Set<string>, imports: Map<string, LocalImport[]>): Set<string> {
  const all = new Set(paths);
  for (const path of all) imports.get(path)?.forEach(({ from }) => all.add(from));
  return all;
}

/** The same for a package and for each dependency on it. */
export function packageKey({ ecosystem, name }: Pick<Dependency, "ecosystem" | "name">): string {
  return `${ecosystem} ${normalPackageName(ecosystem, name)}`;
}

/** Separate builds in one tree may use the same names, and each means its own. */
function nearestTo(project: string, candidates: string[]): string | undefined {
  return foldersUpFrom(project).map((folder) => candidates.find((path) => isInside(path, folder))).find(Boolean);
}
