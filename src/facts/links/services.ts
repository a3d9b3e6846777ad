// The ends of links. Most are projects; some are programs that share one manifest, or proxies that have none.
import { baseName, folderOf, foldersUpFrom, isInside, relativeTo } from "../../folder/paths.ts";
import { hasInCode } from "../../folder/tree/code_text.ts";
import { isCode } from "../../folder/tree/roles.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { groupBy } from "../../inventory/group_by.ts";
import type { Endpoint } from "../../inventory/types.ts";
import { type Deployment, ownDeployments } from "../../projects/containers/deployments.ts";
import { looseKey } from "../../projects/containers/owners.ts";
import { localImports } from "../../projects/local_imports.ts";
import { ownFilesNamed } from "../../projects/own_files.ts";
import type { ProjectMap } from "../../projects/project_map.ts";
import type { Findings } from "../findings.ts";

const PROGRAM_FILE = /^(main\.(go|ts|py|rs)|server\.(go|[jt]s|py)|app\.py)$/;
const STARTS_A_PROJECT = /^(main\.(go|py|rs)|Program\.cs|\w{1,80}Application\.(java|kt)|Dockerfile)$/;
/** One program may start each of these, as its first argument says. */
const SERVICE_PACKAGE = /^(.*\/)?services\/[^/]+(?=\/)/;
const OWN_SETTINGS = /^(.+?)\/(?:(?:etc|configs?|conf)\/[^/]+|config\.\w+)$/;
/** The folders between a program's own and its first file. */
const INNER_FOLDERS = /(\/(src|cmd|app|server)){1,8}$/;

/** Tells which service a file or a deployment belongs to. A service is named by its folder. */
export class Services {
  /** The folders that hold projects and run nothing themselves. Their scripts and settings are there for those. */
  readonly umbrellas: Set<string>;
  /** The projects that others import, and that have no program of their own. */
  readonly neverStarted: Set<string>;
  readonly #started: Set<string>;
  readonly #programOf = new Map<Deployment, string>();
  /** The programs that are deployed or configured apart, for each project that is split into such. */
  readonly #programs = new Map<string, string[]>();

  constructor(tree: Tree, readonly map: ProjectMap, findings: Findings) {
    this.umbrellas = umbrellasOf(map, findings);
    const imported = new Set(localImports(map.projects).map(({ to }) => to));
    this.#started = new Set(ownFilesNamed(tree, STARTS_A_PROJECT).map(map.projectOf));
    this.neverStarted = new Set([...imported].filter((it) => !this.#started.has(it)));
    this.#findPrograms(tree, findings.endpoints);
  }

  #findPrograms(tree: Tree, endpoints: Findings["endpoints"]): void {
    const { map } = this;
    const byProject = (folders: string[]) =>
      groupBy([...new Set(folders)].filter((it) => map.projectOf(`${it}/.`) !== it), (it) => map.projectOf(`${it}/.`));
    const started = byProject(
      ownFilesNamed(tree, PROGRAM_FILE).map((file) => folderOf(file).replace(INNER_FOLDERS, "")),
    );
    const configured = byProject(configuredPrograms(tree));
    const deployed = ownDeployments(tree, map);
    const isAmongProjects = (folder: string) =>
      folder.includes("/") && map.projects.some(({ path }) => folderOf(path) === folderOf(folder));
    const packaged = byProject(tree.files.filter(isCode).flatMap(({ path }) => SERVICE_PACKAGE.exec(path)?.[0] ?? []));
    const servingFiles = new Set(endpoints.map(({ evidence }) => evidence.at(-1)!.file));
    const serving = new Set([...servingFiles].flatMap((file) => foldersUpFrom(folderOf(file))));
    for (const project of new Set([...started.keys(), ...configured.keys(), ...packaged.keys()])) {
      const pairs = new Map([
        ...deployedPrograms(project, packaged.get(project) ?? [], deployed.filter((it) => it.project === project)),
        ...deployedPrograms(project, started.get(project) ?? [], deployed),
      ]);
      const servers = (started.get(project) ?? []).filter((folder) => serving.has(folder));
      const undeployed = servers.length > 1 ? servers : [];
      const programs = [...new Set([...pairs.values(), ...configured.get(project) ?? [], ...undeployed])];
      if (programs.length < 2 && !programs.some(isAmongProjects)) continue;
      this.#programs.set(project, programs.sort((a, b) => b.length - a.length));
      for (const [deployment, program] of pairs) this.#programOf.set(deployment, program);
    }
  }

  /** Whether there is more than one, so that they can call each other. */
  get areSeveral(): boolean {
    return this.map.projects.length > 1 || this.#programs.size > 0;
  }

  /** Whether a project is several programs. What they share calls none of them by itself. */
  isSplit(project: string): boolean {
    return this.#programs.has(project);
  }

  isProgram(folder: string): boolean {
    return this.#programs.get(this.map.projectOf(`${folder}/.`))?.includes(folder) ?? false;
  }

  /** A program also has the folders that are named after it, as `cmd/cart` has `internal/cart`. */
  ofFile(file: string, project = this.map.projectOf(file)): string {
    const programs = this.#programs.get(project) ?? [];
    const holding = programs.find((folder) => file.startsWith(`${folder}/`));
    const named = (name: string) => {
      const [only, other] = programs.filter((folder) => baseName(folder) === name);
      return other ? undefined : only;
    };
    return holding ?? relativeTo(file, project).split("/").map(named).find(Boolean) ?? project;
  }

  /** The service that mounts an endpoint. A library that starts servers does so for the service that has the routes. */
  serving({ evidence, project }: Pick<Endpoint, "evidence" | "project">): string {
    if (!this.neverStarted.has(project)) return this.ofFile(evidence.at(-1)!.file, project);
    const inProgram = evidence.findLast(({ file }) => this.#started.has(this.map.projectOf(file)));
    return inProgram ? this.ofFile(inProgram.file) : project;
  }

  ofDeployment(deployment: Deployment): string | undefined {
    return this.#programOf.get(deployment) ?? deployment.project;
  }

  /** A proxy whose settings lie beside the projects, and in none, is the folder that holds them. */
  ofProxy(file: string): string {
    const project = this.map.projectOf(file);
    const isBeside = this.umbrellas.has(project) || this.isSplit(project);
    if (!isBeside || this.ofFile(file) !== project) return this.ofFile(file);
    return folderOf(file).replace(/(\/(conf(ig)?(\.d)?|templates|sites-\w{1,20}|dynamic)){1,8}$/, "");
  }
}

/** The folder, among those of a project's programs, that each deployment is named after. */
function deployedPrograms(project: string, folders: string[], deployed: Deployment[]): Map<Deployment, string> {
  const byName = groupBy(folders, (folder) => looseKey(baseName(folder)));
  return new Map(deployed.flatMap((deployment) => {
    const names = [...deployment.hosts, baseName(deployment.image?.name ?? "")];
    const [program, other] = names.map((name) => byName.get(looseKey(name))).find(Boolean) ?? [];
    // An image's name may have been taken for that of a project inside the program.
    const owner = deployment.project ?? project;
    return program && !other && (owner === project || isInside(owner, program)) ? [[deployment, program] as const] : [];
  }));
}

/** The folders that hold a Go program with settings of its own. */
function configuredPrograms(tree: Tree): string[] {
  const homes = ownFilesNamed(tree, /\.(ya?ml|toml)$/).flatMap((file) => OWN_SETTINGS.exec(file)?.[1] ?? []);
  return [...new Set(homes)].filter((home) =>
    [...tree.filesIn(home), ...tree.filesBelow(`${home}/cmd`)]
      .some(({ path }) => path.endsWith(".go") && hasInCode(tree, path, /^func main\(/m))
  );
}

function umbrellasOf({ projects, workspaces }: ProjectMap, { endpoints, events }: Findings): Set<string> {
  // The root of such a build lists dependencies for its modules.
  const parents = new Set(workspaces.filter(({ tool }) => /^(Maven|Gradle)$/.test(tool)).map(({ path }) => path));
  const withDependencies = projects.filter((it) => it.dependencies.some(({ scope }) => scope === "runtime"));
  const running = new Set([
    ...[...endpoints, ...events].map(({ project }) => project),
    ...withDependencies.map(({ path }) => path).filter((path) => !parents.has(path)),
  ]);
  const above = projects.flatMap(({ path }) => foldersUpFrom(path).slice(1));
  return new Set(above.filter((folder) => !running.has(folder)));
}
