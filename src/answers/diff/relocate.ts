// Puts the facts of an old inventory under the paths that their projects have in a new one.
import { groupBy } from "../../inventory/group_by.ts";
import type { Dependency, Inventory, Link } from "../../inventory/types.ts";
import { importsIn, nearestProject } from "../project_reach.ts";
import type { Moves } from "./moved_projects.ts";
import * as rules from "./rules.ts";

/** Gives the path that a file or a folder of one inventory has in the other. */
export type PathMap = (path: string) => string;

/** Each direct dependency, with its project's path. */
export function dependenciesOf({ projects }: Inventory): (Dependency & { project: string })[] {
  return projects.flatMap(({ path, dependencies }) => dependencies.map((item) => ({ ...item, project: path })));
}

/** A file follows its project, unless it is still where it was, in a folder that no other project took. */
export function pathMap(from: Inventory, to: Inventory, moves: Moves): PathMap {
  const projects = new Set(from.projects.map(({ path }) => path));
  const files = new Set(to.files.map(({ path }) => path));
  return (path) => {
    const project = nearestProject(path, projects);
    const destination = moves.get(project);
    if (destination === undefined) return path;
    const inside = project === "." ? path : path.slice(project.length + 1);
    const moved = [destination, inside].filter((part) => part !== "." && part !== "").join("/") || ".";
    return files.has(path) && !files.has(moved) ? path : moved;
  };
}

/** The old inventory with the new project paths. Its evidence stays that of the old tree. */
export function relocated(before: Inventory, after: Inventory, moves: Moves): Inventory {
  const destinations = new Set(moves.values());
  // A root that becomes a workspace may keep a part of what it had, such as its tools or its migrations.
  const homesOf = (path: string) => [moves.get(path) ?? path, ...destinations.has(path) ? [] : [path]];

  function move<T extends { project: string }>(
    old: T[],
    current: T[],
    nameOf: (fact: T) => string,
    homes = homesOf,
  ): T[] {
    const formsOf = (fact: T) => homes(fact.project).map((project) => ({ ...fact, project }));
    return asFoundIn(current, old.map(formsOf), (fact) => `${fact.project}\0${nameOf(fact)}`);
  }

  // A model that went into a library is still that of the project which imports it.
  const librariesOf = importsIn(after);
  const modelHomesOf = (path: string) => homesOf(path).flatMap((home) => [home, ...librariesOf(home)]);
  const linkForms = (link: Link) =>
    homesOf(link.from).flatMap((from) => homesOf(link.to).map((to) => ({ ...link, from, to })));
  const dependencies = groupBy(
    move(dependenciesOf(before), dependenciesOf(after), rules.DEPENDENCY.name),
    ({ project }) => project,
  );
  const projects = new Map(before.projects.flatMap((project) => homesOf(project.path).map((path) => [path, project])));
  const newPathOf = pathMap(before, after, moves);
  const componentForms = before.agentComponents.map((it) => [it, { ...it, path: newPathOf(it.path) }]);
  return {
    ...before,
    projects: [...projects].map(([path, project]) => ({
      ...project,
      path,
      dependencies: dependencies.get(path) ?? [],
    })),
    endpoints: move(before.endpoints, after.endpoints, rules.ENDPOINT.name),
    calls: before.calls?.map((call) => ({
      ...call,
      project: homesOf(call.project)[0]!,
      endpoint: call.endpoint && { ...call.endpoint, project: homesOf(call.endpoint.project)[0]! },
    })),
    models: move(before.models, after.models, rules.MODEL.name, modelHomesOf),
    events: move(before.events, after.events, rules.EVENT.name),
    envVars: move(before.envVars, after.envVars, rules.ENV_VAR.name),
    links: asFoundIn(after.links, before.links.map(linkForms), rules.LINK.name),
    agentComponents: asFoundIn(after.agentComponents, componentForms, ({ path }) => path),
  };
}

/** Of the forms that each fact may have, the first that is among the current facts, else the first. */
function asFoundIn<T>(current: T[], formsOfEach: T[][], keyOf: (fact: T) => string): T[] {
  const keys = new Set(current.map(keyOf));
  return formsOfEach.map((forms) => forms.find((form) => keys.has(keyOf(form))) ?? forms[0]!);
}
