// All that the map can draw: the projects, and the other ends of their links.
import { kindOf, projectDetail } from "../../../src/answers/architecture_graph.ts";
import { testProjects } from "../../../src/answers/project_kinds.ts";
import { groupBy } from "../../../src/inventory/group_by.ts";
import type { Endpoint, FileEntry, Inventory, Link, Project } from "../../../src/inventory/types.ts";
import { type Group, groupOf } from "./groups.ts";
import { forEach, type Work } from "../sliced.ts";

export interface Member {
  /** As the end of a link names it. */
  id: string;
  /** A `folder` is a program within a project, or a proxy's settings. */
  kind: "service" | "library" | "test" | "folder" | "store" | "broker" | "external";
  label: string;
  detail?: string;
  owners: string[];
  endpoints: Endpoint[];
}

export interface System {
  members: Map<string, Member>;
  links: Link[];
  /** All members that lie in the scanned folder. */
  root: Group;
}

export function isOutside({ kind }: Member): boolean {
  return kind === "store" || kind === "broker" || kind === "external";
}

export function* buildSystem(inventory: Inventory, files: Map<string, FileEntry[]>): Work<System> {
  const { projects, links } = inventory;
  const endpoints = groupBy(inventory.endpoints, ({ project }) => project);
  const technologies = groupBy(inventory.technologies, ({ project }) => project);
  yield;
  // A few files of each role say as much about a project as all of them.
  const samples: FileEntry[] = [];
  yield* forEach(files.values(), (own) => samples.push(...new Map(own.map((file) => [file.role, file])).values()));
  const tests = testProjects({ ...inventory, files: samples });
  const libraries = librariesOf(projects, links.filter(({ from }) => !tests.has(from)), endpoints);
  const namesakes = groupBy(projects, ({ name }) => name);
  const members = new Map<string, Member>();
  yield* forEach(projects, ({ path, name, owners }) => {
    const served = endpoints.get(path) ?? [];
    members.set(path, {
      id: path,
      kind: tests.has(path) ? "test" : libraries.has(path) ? "library" : "service",
      label: namesakes.get(name)!.length > 1 && path !== "." ? path : name,
      ...projectDetail(technologies.get(path) ?? [], served, 1),
      owners,
      endpoints: served,
    });
  });
  const ends = yield* otherEnds(inventory, members);
  for (const end of ends) members.set(end.id, end);
  yield;
  const inside = [...members.values()].filter((member) => !isOutside(member));
  return { members, links, root: groupOf(inside, ({ kind }) => kind === "service" || kind === "folder") };
}

/** The projects that do not run: those that others import, and tools, which do nothing but import. */
function librariesOf(projects: Project[], links: Link[], endpoints: Map<string, Endpoint[]>): Set<string> {
  const imported = new Set(links.filter(({ kind }) => kind === "imports").map(({ to }) => to));
  const talking = new Set(
    links.filter(({ kind }) => kind === "calls" || kind === "event").flatMap((it) => [it.from, it.to]),
  );
  const using = new Set(links.filter(({ kind }) => kind === "uses").map(({ from }) => from));
  const importing = new Set(links.filter(({ kind }) => kind === "imports").map(({ from }) => from));
  const runs = ({ path, entryPoints }: Project) =>
    endpoints.has(path) || entryPoints.some(({ type }) => type !== "cli");
  const actsAlone = (path: string) => talking.has(path) || (using.has(path) && !importing.has(path));
  const isLibrary = ({ path }: Project) => imported.has(path) || !actsAlone(path);
  // Where nothing runs, the libraries are the system.
  if (!projects.some(runs)) return new Set();
  return new Set(projects.filter((it) => !runs(it) && isLibrary(it)).map(({ path }) => path));
}

function* otherEnds({ links, technologies, files, name }: Inventory, projects: Map<string, Member>): Work<Member[]> {
  const ids = new Set(links.flatMap(({ from, to }) => [from, to]).filter((id) => !projects.has(id)));
  const folders = new Set(links.map(({ from }) => from));
  const maybeFolders = new Set(links.filter(({ kind, to }) => kind !== "uses" && ids.has(to)).map(({ to }) => to));
  yield* forEach(maybeFolders.size > 0 ? files : [], ({ path }) => {
    for (let end = path.indexOf("/"); end > 0; end = path.indexOf("/", end + 1)) {
      if (maybeFolders.has(path.slice(0, end))) folders.add(path.slice(0, end));
    }
  });
  const categories = new Map(technologies.map(({ name, category }) => [name, category]));
  return [...ids].map((id): Member => {
    const bare = { id, owners: [], endpoints: [] };
    if (!folders.has(id)) return { ...bare, kind: kindOf(categories.get(id)), label: id };
    if (id === ".") return { ...bare, kind: "folder", label: name, detail: "the root folder" };
    return { ...bare, kind: "folder", label: id.split("/").at(-1)!, detail: `${id}/` };
  });
}
