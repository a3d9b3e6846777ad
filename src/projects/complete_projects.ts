import { preferInside } from "../fs/paths.ts";
import { isServerFramework } from "../inventory/categories.ts";
import { groupBy } from "../inventory/group_by.ts";
import type { Endpoint, EntryPoint, MessageEvent, Project, Schedule, Technology } from "../inventory/types.ts";
import type { Tree } from "../tree/tree.ts";
import { ownersOf } from "./code_owners.ts";
import { type Deployment, deployments } from "./containers/deployments.ts";
import { type Dockerfile, dockerfiles } from "./containers/dockerfile.ts";
import { compiledEntryPoints, dotnetEntryPoints } from "./entry_points/compiled.ts";
import { entryAt, EntryContext } from "./entry_points/context.ts";
import { conventionalEntryPoints, serverlessEntryPoints } from "./entry_points/conventional.ts";
import { fileRunBy, javascriptEntryPoints } from "./entry_points/javascript.ts";
import { pythonEntryPoints } from "./entry_points/python.ts";
import type { Configuration } from "./configuration.ts";
import type { ProjectMap } from "./project_map.ts";
import { pinnedRuntimes, taskCommands } from "./tool_files.ts";

/** What the rest of a scan found that says how a project starts. */
export interface ProjectFacts {
  technologies: Technology[];
  configuration: Configuration;
  endpoints: Endpoint[];
  events: MessageEvent[];
  schedules: (Schedule & { project: string })[];
}

const FINDERS = [
  javascriptEntryPoints,
  pythonEntryPoints,
  compiledEntryPoints,
  dotnetEntryPoints,
  conventionalEntryPoints,
  serverlessEntryPoints,
];
const PORT_SETTINGS = ["server.port", "quarkus.http.port", "micronaut.server.port", "ktor.deployment.port"];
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

  return map.projects.map((project) => {
    const { path } = project;
    const cx = new EntryContext(tree, project, sourcesOf(path), technologiesOf(path), serving.has(path));
    const own = deployedOf(path).filter((deployment) => deployment.project === path);
    const schedules = [...schedulesOf(path).map(({ project: _, ...schedule }) => schedule), ...own.flatMap(cronJobOf)];
    const workers = [...consumersOf(path), ...schedules].flatMap(({ evidence }) => {
      // A listener may subscribe through a base class in a shared package.
      const at = preferInside(evidence, path);
      return entryAt(at.file, "worker", undefined, at.line);
    });
    const configuredPorts = PORT_SETTINGS.flatMap((key) => facts.configuration.setting(path, key) ?? [])
      .map(({ value, at }) => ({ port: Number(value), at })).filter(({ port }) => port > 0);
    return {
      ...project,
      entryPoints: [...entryPointsOf(cx, buildsOf(path)), ...workers],
      runtimes: [...project.runtimes, ...pinnedRuntimes(tree, path)],
      commands: [...project.commands, ...taskCommands(tree, path)],
      images: [
        ...buildsOf(path).flatMap(({ images }) => images),
        ...deployedOf(path).flatMap(({ image }) => image ?? []),
      ]
        .map(({ name, tag, at }) => ({ name, tag, evidence: [at] })),
      ports: [...[...buildsOf(path), ...own].flatMap(({ ports }) => ports), ...configuredPorts]
        .map(({ port, at }) => ({ port, evidence: [at] })),
      schedules,
      owners: ownersOf(tree, project),
    };
  });
}

function isBrokerConsumer({ direction, transport }: MessageEvent): boolean {
  return direction === "consumes" && !LOCAL_TRANSPORTS.includes(transport);
}

function cronJobOf({ schedule, hosts }: Deployment): Schedule[] {
  return schedule ? [{ expression: schedule.expression, handler: hosts.at(-1), evidence: [schedule.at] }] : [];
}

function entryPointsOf(cx: EntryContext, builds: Dockerfile[]): EntryPoint[] {
  const found = [...cx.project.entryPoints, ...FINDERS.flatMap((find) => find(cx))];
  const started = builds.flatMap(({ entrypoint, command }): EntryPoint | [] => {
    const line = [entrypoint?.text, command?.text].filter(Boolean).join(" ");
    const file = fileRunBy(line, cx) ?? cx.firstFile(...line.match(/\b\w[\w/-]{0,200}\.(py|rb|php)\b/g) ?? []);
    if (!file || found.some((it) => it.file === file)) return [];
    return { file, type: cx.serves ? "server" : "cli", command: line, evidence: [(entrypoint ?? command)!.at] };
  });
  return [...found, ...started];
}
