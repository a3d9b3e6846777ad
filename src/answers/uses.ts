import { compareText } from "../inventory/order.ts";
import { normalPackageName } from "../inventory/package_names.ts";
import type { Dependency, Gap, Inventory } from "../inventory/types.ts";
import { compareVersionTexts, lockedVersionsOf } from "../inventory/versions.ts";

/** A project's direct dependency on a package. */
export interface PackageUse extends Dependency {
  /** The project's path. */
  project: string;
  owners: string[];
}

/**
 * The projects that depend directly on a package: the oldest locked version first, and those without one last.
 * The name may be in any case, an alias, or a Maven artifact without its group.
 */
export function uses({ projects }: Inventory, packageName: string): PackageUse[] {
  const oldestOf = (use: PackageUse) => lockedVersionsOf(use)[0] ?? "";
  return projects
    .flatMap(({ path: project, owners, dependencies }) =>
      dependencies.filter((it) => isNamed(it, packageName)).map((it) => ({ project, ...it, owners }))
    )
    .sort((a, b) =>
      compareText(a.ecosystem, b.ecosystem) || compareVersionTexts(oldestOf(a), oldestOf(b)) ||
      compareText(a.project, b.project)
    );
}

/** The gaps behind which a use or its version may lie. */
export function gapsOfDependencies({ files, gaps }: Inventory): Gap[] {
  const declaring = new Set(files.filter(({ role }) => role === "manifest" || role === "lock").map(({ path }) => path));
  return gaps.filter(({ file, affects }) => affects?.includes("dependencies") || declaring.has(file ?? ""));
}

function isNamed({ ecosystem, name, alias }: Dependency, wanted: string): boolean {
  const normal = (text: string) => normalPackageName(ecosystem, text).toLowerCase();
  const artifact = ecosystem === "maven" ? name.split(":").at(-1) : undefined;
  return [name, alias, artifact].some((it) => it !== undefined && normal(it) === normal(wanted));
}
