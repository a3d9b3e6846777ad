import { foldersUpFrom } from "../../folder/paths.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { isBroker, isDataStore, isOutsideService } from "../../inventory/categories.ts";
import { groupBy } from "../../inventory/group_by.ts";
import type { Link, Technology } from "../../inventory/types.ts";
import type { Configuration } from "../../projects/configuration/configuration.ts";
import { deployments } from "../../projects/containers/deployments.ts";
import { localImports } from "../../projects/local_imports.ts";
import type { ProjectMap } from "../../projects/project_map.ts";
import { isForDevelopment } from "../../projects/technologies/detect.ts";
import type { Findings } from "../findings.ts";
import { AddressBook } from "./addresses.ts";
import { requestLinks, writtenLinks } from "./calls.ts";
import { configuredLinks } from "./configured.ts";
import { eventLinks } from "./events.ts";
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
  const running = new Set([
    ...[...endpoints, ...events].map(({ project }) => project),
    ...map.projects.filter((it) => it.dependencies.some(({ scope }) => scope === "runtime")).map(({ path }) => path),
  ]);
  const above = map.projects.flatMap(({ path }) => foldersUpFrom(path).slice(1));
  return new Set(above.filter((folder) => !running.has(folder)));
}

function importLinks({ projects }: ProjectMap): Link[] {
  return localImports(projects).map(({ from, to, dependency: { name, evidence } }) => (
    { from, to, kind: "imports", via: [name], evidence }
  ));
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
