import { folderOf, preferInside } from "../folder/paths.ts";
import type { Tree } from "../folder/tree/tree.ts";
import { isServerFramework } from "../inventory/categories.ts";
import { groupBy } from "../inventory/group_by.ts";
import type { Endpoint, MessageEvent, Project, Schedule, Technology } from "../inventory/types.ts";
import { ownersOf } from "./code_owners.ts";
import { folderCommands } from "./commands/folder_commands.ts";
import { type Configuration, configuredPorts } from "./configuration/configuration.ts";
import { type Deployment, deployments } from "./containers/deployments.ts";
import { dockerfiles } from "./containers/dockerfile.ts";
import { storeIn } from "./containers/image_reference.ts";
import { entryAt, EntryContext } from "./entry_points/context.ts";
import { findEntryPoints } from "./entry_points/find_entry_points.ts";
import { runtimeImports, withImporters } from "./local_imports.ts";
import type { ProjectMap } from "./project_map.ts";
import { pinnedRuntimes } from "./tool_files.ts";

/** What the rest of a scan found that says how a project starts. */
export interface ProjectFacts {
  technologies: Technology[];
  configuration: Configuration;
  endpoints: Endpoint[];
  events: MessageEvent[];
  schedules: (Schedule & { project: string })[];
}

/** Listening on these starts no work of its own. */
const LOCAL_TRANSPORTS = ["in-process", "socket.io", "websocket"];

/** The projects with what their manifests do not say: entry points, images, ports, schedules and owners. */
export function completeProjects(tree: Tree, map: ProjectMap, facts: ProjectFacts): Project[] {
  const byProject = <T>(items: readonly T[], projectOf: (item: T) => string) => {
    const groups = groupBy(items, projectOf);
    return (path: string) => groups.get(path) ?? [];
  };
  const sourcesOf = byProject(tree.files.filter(({ role }) => role === "source"), ({ path }) => map.projectOf(path));
  const buildsOf = byProject(dockerfiles(tree), ({ file }) => map.projectOf(file));
  const deployedOf = byProject(deployments(tree, map), ({ project, at }) => project ?? map.projectOf(at.file));
  const technologiesOf = byProject(facts.technologies, ({ project }) => project);
  const consumersOf = byProject(facts.events.filter(isBrokerConsumer), ({ project }) => project);
  const schedulesOf = byProject(facts.schedules, ({ project }) => project);
  const serving = new Set(
    [...facts.endpoints, ...facts.technologies.filter(isServerFramework)].map((it) => it.project),
  );
  const holdingServer = withImporters(serving, runtimeImports(map.projects));
  // Spring Boot starts any server that it finds among its dependencies, and has a port only for that.
  const bootsServer = (path: string) =>
    technologiesOf(path).some(({ name }) => name === "Spring Boot") &&
    (holdingServer.has(path) || facts.configuration.setting(path, "server.port") !== undefined);

  return map.projects.map((project) => {
    const { path } = project;
    const cx = new EntryContext(
      tree,
      project,
      sourcesOf(path),
      technologiesOf(path),
      serving.has(path) || bootsServer(path),
    );
    const own = deployedOf(path).filter((deployment) => deployment.project === path);
    const schedules = [...schedulesOf(path).map(({ project: _, ...schedule }) => schedule), ...own.flatMap(cronJobOf)];
    const listeners = [...consumersOf(path), ...schedules].flatMap(({ evidence }) => {
      // A listener may subscribe through a base class in a shared package.
      const at = preferInside(evidence, path);
      return entryAt(at.file, "worker", undefined, at.line);
    });
    // The recipe for a database's image may lie among a project's files, and says nothing of its ports.
    const builds = buildsOf(path).filter(({ file, base }) => folderOf(file) === path || !storeIn(base));
    return {
      ...project,
      entryPoints: findEntryPoints(cx, builds, listeners),
      runtimes: [...project.runtimes, ...pinnedRuntimes(tree, path)],
      commands: [...project.commands, ...folderCommands(tree, map, path)],
      images: [
        ...buildsOf(path).flatMap(({ images }) => images),
        ...deployedOf(path).flatMap(({ image }) => image ?? []),
      ]
        .map(({ name, tag, at }) => ({ name, tag, evidence: [at] })),
      ports: [
        ...[...builds, ...own.filter(isForUsers)].flatMap(({ ports }) => ports),
        ...configuredPorts(facts.configuration, path),
      ]
        .map(({ port, at }) => ({ port, evidence: [at] })),
      schedules,
      owners: ownersOf(tree, project),
    };
  });
}

function isBrokerConsumer({ direction, transport }: MessageEvent): boolean {
  return direction === "consumes" && !LOCAL_TRANSPORTS.includes(transport);
}

/** A project's browser tests may have a container of their own, with a port for their report. */
function isForUsers({ hosts }: Deployment): boolean {
  return !hosts.some((name) => /^(playwright|cypress|e2e)\b/.test(name));
}

function cronJobOf({ schedule, hosts }: Deployment): Schedule[] {
  return schedule ? [{ expression: schedule.expression, handler: hosts.at(-1), evidence: [schedule.at] }] : [];
}
