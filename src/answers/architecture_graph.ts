// The graph that the Mermaid format and the context documents draw. The viewer's map describes its boxes alike.
import { isBroker, isDataStore, isFramework, isLanguage, isServerFramework } from "../inventory/categories.ts";
import { groupBy } from "../inventory/group_by.ts";
import type { Endpoint, Inventory, Link, Project, Technology } from "../inventory/types.ts";
import { testProjects } from "./project_kinds.ts";
import { isHealthCheck, resourceOf } from "./resources.ts";

export interface GraphNode {
  /** Letters and digits only, so it is safe in any diagram language. */
  id: string;
  /** `endpoints` is a group of routes, drawn only when a single project serves any. */
  kind: "client" | "endpoints" | "project" | "store" | "broker" | "external";
  /** Text from the scanned folder: escape it. */
  label: string;
  /** A second line, such as the frameworks or a count. Escape it too. */
  detail?: string;
  /** The path of the project that the node is, or belongs to. */
  project?: string;
}

export interface GraphEdge {
  /** Node ids. */
  from: string;
  to: string;
  /** `serves` leads from the clients to endpoints, and from those to their project. */
  kind: Link["kind"] | "serves";
  label?: string;
}

export interface ArchitectureGraph {
  nodes: GraphNode[];
  edges: GraphEdge[];
  /** What did not fit. A drawing should say so when either is above zero. */
  omitted: { nodes: number; edges: number };
}

// Past these a diagram is unreadable, and Mermaid refuses more than 500 edges.
const MAX_NODES = 80;
const MAX_EDGES = 240;
const MAX_GROUPS = 10;
const EDGE_PRIORITY: GraphEdge["kind"][] = ["serves", "calls", "event", "uses", "imports"];

/** The projects, what they use and how they are linked. The same Inventory gives the same graph. */
export function architectureGraph(whole: Inventory): ArchitectureGraph {
  const inventory = withoutTests(whole);
  const nodes = new Map<string, GraphNode>();
  const add: AddNode = (key, node) => {
    if (!nodes.has(key)) nodes.set(key, { id: `n${nodes.size + 1}`, ...node });
    return nodes.get(key)!.id;
  };
  const endpoints = groupBy(inventory.endpoints, (endpoint) => endpoint.project);
  const shareOf = ({ name }: Technology) => inventory.languages.find((it) => it.name === name)?.percent ?? 0;
  const byShare = inventory.technologies.toSorted((a, b) => shareOf(b) - shareOf(a));
  const technologies = groupBy(byShare, (technology) => technology.project);
  const projectIds = new Map<string, string>();
  for (const { path, name } of shownProjects(inventory, endpoints)) {
    const detail = projectDetail(technologies.get(path) ?? [], endpoints.get(path) ?? []);
    projectIds.set(path, add(`project ${path}`, { kind: "project", label: name, project: path, ...detail }));
  }
  const edges = [...clientEdges(inventory, endpoints, projectIds, add), ...linkEdges(inventory, projectIds, add)];
  return withinLimits([...nodes.values()], edges);
}

function withoutTests(inventory: Inventory): Inventory {
  const tests = testProjects(inventory);
  if (tests.size === inventory.projects.length) return inventory;
  return {
    ...inventory,
    projects: inventory.projects.filter(({ path }) => !tests.has(path)),
    links: inventory.links.filter(({ from, to }) => !tests.has(from) && !tests.has(to)),
  };
}

/** Adds a node once for each key, and gives its id. */
type AddNode = (key: string, node: Omit<GraphNode, "id">) => string;

/** Clients reach a lone server through its groups of endpoints, and of many servers those that no project calls. */
function clientEdges(
  { links }: Inventory,
  endpoints: Map<string, Endpoint[]>,
  projectIds: Map<string, string>,
  add: AddNode,
): GraphEdge[] {
  const called = new Set(links.filter((link) => link.kind === "calls").map((link) => link.to));
  const clients = () => add("clients", { kind: "client", label: "Clients" });
  return [...endpoints].flatMap(([path, served]): GraphEdge[] => {
    const project = projectIds.get(path);
    if (!project) return [];
    const isInternal = called.has(path) || served.every((it) => isHealthCheck(it.path));
    if (endpoints.size > 1) return isInternal ? [] : [{ from: clients(), to: project, kind: "serves" }];
    return endpointGroups(served).flatMap(([label, { length }]) => {
      const group = add(`group ${label}`, { kind: "endpoints", label, detail: endpointCount(length), project: path });
      return [{ from: clients(), to: group, kind: "serves" }, { from: group, to: project, kind: "serves" }];
    });
  });
}

function linkEdges({ links, technologies }: Inventory, projectIds: Map<string, string>, add: AddNode): GraphEdge[] {
  const categories = new Map(technologies.map(({ name, category }) => [name, category]));
  const other = (name: string) => add(`other ${name}`, { kind: kindOf(categories.get(name)), label: name });
  // Deployment files outside every project say what the whole system uses, which is no box of its own.
  return links.filter(({ from }) => from !== "." || projectIds.has(from)).map(({ from, to, kind, via }) => ({
    from: projectIds.get(from) ?? other(from),
    to: (kind === "uses" ? undefined : projectIds.get(to)) ?? other(to),
    kind,
    ...((kind === "calls" || kind === "event") && via.length > 0 ? { label: firstFew(via, 2) } : {}),
  }));
}

/** Projects that run or are linked; all of them when none does. */
function shownProjects({ projects, links }: Inventory, endpoints: Map<string, Endpoint[]>): Project[] {
  const linked = new Set(links.flatMap((link) => link.kind === "uses" ? [link.from] : [link.from, link.to]));
  const active = projects.filter(({ path, entryPoints }) =>
    linked.has(path) || endpoints.has(path) || entryPoints.some(({ type }) => type !== "cli")
  );
  return active.length > 0 ? active : projects;
}

/** A project's first frameworks or languages, and its count of endpoints. */
export function projectDetail(technologies: Technology[], endpoints: Endpoint[], most = 2): { detail?: string } {
  const frameworks = technologies.filter(isFramework)
    .sort((a, b) => Number(isServerFramework(b)) - Number(isServerFramework(a)));
  const stack = [...frameworks, ...technologies.filter(isLanguage)].slice(0, most).map(({ name }) => name);
  const detail = [...stack, ...(endpoints.length > 0 ? [endpointCount(endpoints.length)] : [])].join(", ");
  return detail ? { detail } : {};
}

/** What a technology of some category is drawn as. */
export function kindOf(category = ""): "broker" | "store" | "external" {
  if (isBroker({ category })) return "broker";
  return isDataStore({ category }) ? "store" : "external";
}

/** The largest groups by name, then the rest as one. */
export function endpointGroups(endpoints: Endpoint[]): [string, Endpoint[]][] {
  const groups = [...groupBy(endpoints, resourceOf)].sort((a, b) =>
    b[1].length - a[1].length || (a[0] < b[0] ? -1 : 1)
  );
  if (groups.length <= MAX_GROUPS) return groups;
  const rest = groups.splice(MAX_GROUPS - 1);
  return [...groups, [`${rest.length} more groups`, rest.flatMap(([, members]) => members)]];
}

/** Keeps the best connected nodes and the most telling edges. */
function withinLimits(allNodes: GraphNode[], allEdges: GraphEdge[]): ArchitectureGraph {
  const weights = new Map<string, number>();
  for (const { from, to, kind } of allEdges) {
    for (const id of [from, to]) weights.set(id, (weights.get(id) ?? 0) + (kind === "imports" ? 1 : 20));
  }
  const byWeight = [...allNodes].sort((a, b) => (weights.get(b.id) ?? 0) - (weights.get(a.id) ?? 0));
  const kept = new Set(byWeight.slice(0, MAX_NODES).map(({ id }) => id));
  const nodes = allNodes.filter(({ id }) => kept.has(id));
  const edges = allEdges.filter(({ from, to }) => kept.has(from) && kept.has(to))
    .sort((a, b) => EDGE_PRIORITY.indexOf(a.kind) - EDGE_PRIORITY.indexOf(b.kind)).slice(0, MAX_EDGES);
  return { nodes, edges, omitted: { nodes: allNodes.length - nodes.length, edges: allEdges.length - edges.length } };
}

function endpointCount(count: number): string {
  return `${count} ${count === 1 ? "endpoint" : "endpoints"}`;
}

function firstFew(names: string[], count: number): string {
  return names.slice(0, count).join(", ") + (names.length > count ? ` and ${names.length - count} more` : "");
}
