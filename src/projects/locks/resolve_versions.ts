import type { FileSystem } from "../../folder/file_system.ts";
import { foldersUpFrom, joinPath, relativeTo } from "../../folder/paths.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { groupBy } from "../../inventory/group_by.ts";
import type { Dependency, Project, Workspace } from "../../inventory/types.ts";
import { compareVersionTexts } from "../../inventory/versions.ts";
import { localImports } from "../local_imports.ts";
import { meets } from "./constraints.ts";
import { LOCK_FORMATS } from "./formats.ts";
import { LockFiles } from "./lock_files.ts";
import type { Locked, Lookup } from "./lock_format.ts";

const MAX_NAMES_SHOWN = 3;
const VERSION_TEXT = /^[\w.+!/-]{1,128}$/;

/** A lock file that locks a manifest's dependencies. */
interface Source {
  file: string;
  command: string;
  lookup: Lookup;
}

/** The projects, with the versions that lock files give their direct dependencies. */
export async function withResolvedVersions(
  tree: Tree,
  fileSystem: FileSystem,
  projects: Project[],
  workspaces: Workspace[],
): Promise<Project[]> {
  const resolver = new Resolver(tree, new LockFiles(tree, fileSystem), projects, workspaces);
  const resolved: Project[] = [];
  for (const project of projects) resolved.push({ ...project, dependencies: await resolver.dependenciesOf(project) });
  resolver.reportStaleFiles();
  return resolved;
}

class Resolver {
  readonly #members: Set<string>;
  readonly #local: Set<Dependency>;
  readonly #stale: { source: Source; name: string }[] = [];

  constructor(
    private readonly tree: Tree,
    private readonly files: LockFiles,
    projects: Project[],
    workspaces: Workspace[],
  ) {
    this.#members = new Set(
      workspaces.flatMap(({ tool, path, members }) => members.map((it) => `${tool}\0${path}\0${it}`)),
    );
    this.#local = new Set(localImports(projects).map(({ dependency }) => dependency));
  }

  async dependenciesOf(project: Project): Promise<Dependency[]> {
    this.files.keepOnlyAbove(project.path);
    const versions = new Map<Dependency, string[]>();
    for (const [manifest, declared] of groupBy(project.dependencies, ({ evidence }) => evidence[0]!.file)) {
      const sources = await this.#sourcesFor(project, manifest, declared[0]!.ecosystem);
      for (const dependency of declared) versions.set(dependency, currentVersions(dependency, sources));
      // A package may be declared twice, as for two platforms, and be locked for one of them.
      const lockedNames = new Set(declared.filter((it) => versions.get(it)!.length > 0).map(({ name }) => name));
      for (const dependency of declared) if (!lockedNames.has(dependency.name)) this.#noteIfStale(dependency, sources);
    }
    return project.dependencies.map((dependency) => withVersions(dependency, versions.get(dependency)!));
  }

  reportStaleFiles(): void {
    for (const [file, entries] of groupBy(this.#stale, ({ source }) => source.file)) {
      const names = [...new Set(entries.map(({ name }) => name))].sort();
      const shown = names.slice(0, MAX_NAMES_SHOWN).join(", ") + (names.length > MAX_NAMES_SHOWN ? " and others" : "");
      this.tree.gap({
        kind: "mismatch",
        message: `This lock file does not fit what the manifest asks of ${shown}, so those versions are not known`,
        remedy: `Run \`${entries[0]!.source.command}\`.`,
        affects: [],
        count: entries.length,
        file,
      });
    }
  }

  /** The lock files of the nearest folder that has any for this project. */
  async #sourcesFor({ path, packages }: Project, manifest: string, ecosystem: string): Promise<Source[]> {
    const formats = LOCK_FORMATS.filter((format) => format.manifest.test(manifest));
    const name = packages.find((it) => it.ecosystem === ecosystem)?.name;
    const sources: Source[] = [];
    for (const folder of foldersUpFrom(path)) {
      for (const format of formats.filter(({ workspaceTools }) => workspaceTools || folder === path)) {
        const file = joinPath(folder, format.fileName);
        if (!this.tree.file(file) || format.isUnused?.({ tree: this.tree, folder }, manifest)) continue;
        const isMember = (format.workspaceTools ?? []).some((tool) => this.#members.has(`${tool}\0${folder}\0${path}`));
        const lookup = (await this.files.open(format, folder))({ path: relativeTo(path, folder), name, isMember });
        if (lookup) sources.push({ file, command: format.command, lookup });
      }
      if (sources.length > 0) break;
    }
    return sources;
  }

  /** Neither a peer nor a project of this tree has to be installed, so an entry of its name may be another's. */
  #noteIfStale(dependency: Dependency, sources: Source[]): void {
    if (dependency.group === "peer" || this.#local.has(dependency)) return;
    for (const source of sources) {
      const isStale = source.lookup(dependency).some((entry) => isCurrent(dependency, entry) === false);
      if (isStale) this.#stale.push({ source, name: dependency.name });
    }
  }
}

function currentVersions(dependency: Dependency, sources: Source[]): string[] {
  const entries = sources.flatMap(({ lookup }) => lookup(dependency)).filter((it) => isCurrent(dependency, it));
  return [...new Set(entries.map(({ version }) => version))].filter((it) => VERSION_TEXT.test(it));
}

/** Whether an entry belongs to the manifest's constraint; undefined when nothing tells. */
function isCurrent(
  { ecosystem, constraint }: Dependency,
  { version, specifier, verdict }: Locked,
): boolean | undefined {
  if (verdict) return verdict === "current";
  if (constraint === undefined) return true;
  const isAskedFor = specifier === undefined
    ? undefined
    : specifier === constraint || specifier.endsWith(`@${constraint}`);
  return meets(ecosystem, constraint, version) ?? isAskedFor;
}

function withVersions(dependency: Dependency, versions: string[]): Dependency {
  if (versions.length === 0) return dependency;
  const { name, constraint, ...rest } = dependency;
  const locked = versions.length === 1
    ? { resolved: versions[0] }
    : { resolvedVariants: versions.sort(compareVersionTexts) };
  return { name, constraint, ...locked, ...rest };
}
