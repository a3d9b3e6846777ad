import { baseName, folderOf, foldersUpFrom, joinPath } from "../folder/paths.ts";
import { globMatcher } from "../folder/tree/glob.ts";
import type { Tree } from "../folder/tree/tree.ts";
import { groupBy } from "../inventory/group_by.ts";
import { memoized } from "../inventory/memoized.ts";
import { compareText } from "../inventory/order.ts";
import type { Dependency, Project, Workspace } from "../inventory/types.ts";
import { containerProjects } from "./containers/container_projects.ts";
import type { Manifest } from "./manifests/manifest.ts";
import { MANIFEST_READERS } from "./manifests/readers.ts";
import { reportUnreadManifests } from "./manifests/unread_manifests.ts";
import { ownFiles } from "./own_files.ts";
import type { ProjectMap } from "./project_map.ts";

type FoundManifest = Manifest & { file: string; folder: string; onlyGroups?: true };

/** Finds the projects of a tree, with what their manifests say. */
export function findProjects(tree: Tree): ProjectMap {
  const found = readManifests(tree);
  reportUnreadManifests(tree);
  const manifests = groupBy(found.filter(({ onlyGroups }) => !onlyGroups), ({ folder }) => folder);
  for (const folder of containerProjects(tree, new Set(manifests.keys()))) manifests.set(folder, []);
  const projectAt: (folder: string) => string = memoized((folder) =>
    folder === "." || manifests.has(folder) ? folder : projectAt(folderOf(folder))
  );
  const projectOf = (file: string) => projectAt(folderOf(file));
  // Code with no manifest anywhere is a project all the same.
  if (manifests.size === 0 && tree.files.some(({ role }) => role === "source")) manifests.set(".", []);

  const projects = [...manifests].map(([path, own]) => toProject(path, own, tree)).sort((a, b) =>
    compareText(a.path, b.path)
  );
  const paths = projects.map(({ path }) => path);
  return {
    projects,
    workspaces: found.flatMap((manifest) => toWorkspace(manifest, paths)),
    projectOf,
    visibleDependencies: (project) => visibleDependencies(project, manifests),
    plugins: (project) => manifests.get(project)?.flatMap(({ plugins }) => plugins ?? []) ?? [],
  };
}

function readManifests(tree: Tree): FoundManifest[] {
  const candidates = ownFiles(tree).filter(({ role }) => role === "manifest" || role === "config");
  const byName = groupBy(candidates, ({ path }) => baseName(path));
  return MANIFEST_READERS.flatMap(({ fileName, onlyGroups, read }) =>
    [...byName].filter(([name]) => fileName.test(name)).flatMap(([, files]) => files).flatMap(({ path: file }) => {
      const manifest = read(tree, file);
      return manifest ? { ...manifest, file, folder: manifest.folder ?? folderOf(file), onlyGroups } : [];
    })
  );
}

function toProject(path: string, manifests: FoundManifest[], tree: Tree): Project {
  const all = <T>(pick: (manifest: Manifest) => T | T[] | undefined) => manifests.flatMap((it) => pick(it) ?? []);
  return {
    path,
    name: all((it) => it.name || undefined)[0] ?? (path === "." ? tree.name : baseName(path)),
    description: all((it) => it.description?.trim() || undefined)[0],
    manifests: manifests.map(({ file }) => file),
    packages: all((it) => it.package),
    dependencies: all((it) => it.dependencies),
    entryPoints: all((it) => it.entryPoints),
    runtimes: all((it) => it.runtimes),
    commands: all((it) => it.commands),
    images: [],
    ports: [],
    schedules: [],
    owners: [],
  };
}

function toWorkspace({ workspace, file, folder }: FoundManifest, projects: string[]): Workspace[] {
  if (!workspace) return [];
  const matcher = (negated: boolean) => {
    const patterns = workspace.patterns.filter((pattern) => pattern.startsWith("!") === negated)
      .map((pattern) => joinPath(folder, pattern.replace(/^!/, "")));
    const literal = new Set(patterns);
    const matches = globMatcher(patterns.filter((pattern) => /[*?{]/.test(pattern)));
    return (path: string) => literal.has(path) || matches(path);
  };
  const [isListed, isRemoved] = [matcher(false), matcher(true)];
  const members = projects.filter((path) => isListed(path) && !isRemoved(path));
  return members.length > 0
    ? [{ tool: workspace.tool, path: folder, members, evidence: [{ file, line: workspace.line }] }]
    : [];
}

/** Node finds packages in every folder above, and a Gradle build can declare them for its subprojects. */
function visibleDependencies(project: string, manifests: Map<string, FoundManifest[]>): Dependency[] {
  return foldersUpFrom(project).flatMap((folder) =>
    (manifests.get(folder) ?? []).flatMap(({ file, dependencies = [], inherited = [] }) => {
      if (folder === project) return [...dependencies, ...inherited];
      return /(package\.json|deno\.jsonc?|\.gradle(\.kts)?)$/.test(file) ? dependencies : [];
    })
  );
}
