import type { Findings } from "../facts/findings.ts";
import { foldersUpFrom, isInside } from "../fs/paths.ts";
import { isBroker, isDataStore, isOutsideService } from "../inventory/categories.ts";
import { groupBy } from "../inventory/group_by.ts";
import type { Link, Technology } from "../inventory/types.ts";
import type { Configuration } from "../projects/configuration.ts";
import { deployments } from "../projects/containers/deployments.ts";
import type { ProjectMap } from "../projects/project_map.ts";
import { isForDevelopment } from "../projects/technologies/detect.ts";
import type { Tree } from "../tree/tree.ts";
import { AddressBook } from "./addresses.ts";
import { requestLinks, writtenLinks } from "./calls.ts";
import { configuredLinks } from "./configured.ts";
import { proxyLinks } from "./proxies.ts";

/** What the earlier steps of a scan found. */
export interface LinkInput {
  tree: Tree;
  map: ProjectMap;
  technologies: Technology[];
  configuration: Configuration;
  findings: Findings;
}

/** Joins calls, events, packages and stores across the projects. */
export function findLinks(input: LinkInput): Link[] {
  const { tree, map, configuration, findings } = input;
  const book = new AddressBook(tree, map, configuration, findings.serviceNames);
  const umbrellas = umbrellasOf(input);
  const inferred = [...configuredLinks(input, book), ...writtenLinks(input, book), ...useLinks(input)];
  return [
    ...requestLinks(input, book),
    ...inferred.filter(({ from }) => !umbrellas.has(from)),
    ...proxyLinks(input, book),
    ...eventLinks(findings.events),
    ...importLinks(map),
  ];
}

/** The folders that hold projects and run nothing themselves. Their scripts and settings are there for those projects. */
function umbrellasOf({ map, findings: { endpoints, events } }: LinkInput): Set<string> {
  const running = [
    ...[...endpoints, ...events].map(({ project }) => project),
    ...map.projects.filter((it) => it.dependencies.some(({ scope }) => scope === "runtime")).map(({ path }) => path),
  ];
  return new Set(map.projects.flatMap(({ path }) => foldersUpFrom(path).slice(1))).difference(new Set(running));
}

/** Whether a name that a consumer listens for takes in an emitted one, also through a broker's wildcards. */
function listensFor(pattern: string, name: string): boolean {
  if (pattern === name || !/[*#>]/.test(pattern)) return pattern === name;
  const [wanted, given] = [pattern.split("."), name.split(".")];
  const open = wanted.findIndex((part) => part === "#" || part === ">");
  return (open >= 0 || wanted.length === given.length) &&
    wanted.slice(0, open < 0 ? undefined : open).every((part, index) => part === "*" || part === given[index]);
}

function eventLinks(events: Findings["events"]): Link[] {
  const shared = events.filter(({ transport, uncertain }) =>
    transport !== "in-process" && !uncertain?.includes("partial")
  );
  const consumers = shared.filter(({ direction }) => direction === "consumes");
  const [byName, patterns] = [
    groupBy(consumers, ({ name }) => name),
    consumers.filter(({ name }) => /[*#>]/.test(name)),
  ];
  return shared.filter(({ direction }) => direction === "emits").flatMap((emitted) =>
    [...byName.get(emitted.name) ?? [], ...patterns.filter(({ name }) => listensFor(name, emitted.name))]
      .filter(({ project, transport }) =>
        project !== emitted.project &&
        (transport === emitted.transport || [transport, emitted.transport].includes("nestjs"))
      )
      .map((consumer): Link => ({
        from: emitted.project,
        to: consumer.project,
        kind: "event",
        via: [emitted.name],
        evidence: [emitted.evidence[0]!, consumer.evidence[0]!],
      }))
  );
}

function importLinks({ projects }: ProjectMap): Link[] {
  const keyOf = (ecosystem: string, name: string) =>
    `${ecosystem} ${ecosystem === "pypi" ? name.toLowerCase().replace(/[_.]/g, "-") : name}`;
  const providers = groupBy(
    projects.flatMap(({ path, packages }) =>
      packages.map(({ ecosystem, name }) => ({ path, key: keyOf(ecosystem, name) }))
    ),
    ({ key }) => key,
  );
  return projects.flatMap(({ path: from, dependencies }) =>
    dependencies.flatMap(({ ecosystem, name, evidence }): Link | [] => {
      const to = nearestTo(from, providers.get(keyOf(ecosystem, name))?.map(({ path }) => path) ?? []);
      return to && to !== from ? { from, to, kind: "imports", via: [name], evidence } : [];
    })
  );
}

/** Separate builds in one tree may use the same names, and each means its own. */
function nearestTo(project: string, candidates: string[]): string | undefined {
  return foldersUpFrom(project).map((folder) => candidates.find((path) => isInside(path, folder))).find(Boolean);
}

/** A folder that only holds a compose file starts the stores of others, and uses none. */
function useLinks({ tree, map, technologies }: LinkInput): Link[] {
  const withCode = new Set(
    tree.files.filter(({ role, language }) => role === "source" && language !== "Shell").map(({ path }) =>
      map.projectOf(path)
    ),
  );
  const isForOthers = startedForOthers(tree, map);
  return technologies.filter((it) => isDataStore(it) || isBroker(it) || isOutsideService(it))
    .filter((it) => withCode.has(it.project) && !isForDevelopment(it, map) && !isForOthers(it))
    .map(({ project, name, evidence }) => ({
      from: project,
      to: name,
      kind: "uses",
      via: [],
      evidence: [evidence[0]!],
    }));
}

/** Tells whether a store is only an image in files that deploy other projects too, and so may be there for those. */
function startedForOthers(tree: Tree, map: ProjectMap): (technology: Technology) => boolean {
  const byFile = groupBy(deployments(tree, map), ({ at }) => at.file);
  return ({ project, evidence }) =>
    evidence.every(({ file, line }) => {
      const together = byFile.get(file) ?? [];
      return together.some(({ image }) => image?.at.line === line) &&
        together.some((it) => it.project && !it.technology && it.project !== project);
    });
}
