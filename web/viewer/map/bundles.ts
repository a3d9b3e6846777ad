// An arrow that is no single link: many links between groups, or the way in for clients. Its id says what it holds.
import { endpointGroups } from "../../../src/answers/architecture_graph.ts";
import { LINK_VERBS } from "../../../src/answers/facts.ts";
import type { Endpoint, Link } from "../../../src/inventory/types.ts";
import { trailTo } from "./groups.ts";
import type { System } from "./system.ts";

export interface Bundle {
  title: string;
  links: Link[];
  endpoints: Endpoint[];
}

export function bundleId(kind: Link["kind"], from: string, to: string): string {
  return ["arrows", kind, from, to].map(encodeURIComponent).join(":");
}

/** For all of a project's endpoints, or for one group of them. */
export function entranceId(project: string, resource = ""): string {
  return ["clients", project, resource].map(encodeURIComponent).join(":");
}

export function bundleWithId(id: string, system: System): Bundle | undefined {
  // Unlike `decodeURIComponent`, this does not throw for an address that was cut short.
  const [type, ...parts] = id.split(":").map((part) => new URLSearchParams(`part=${part}`).get("part")!);
  if (type === "clients") return entrance(system, parts[0]!, parts[1]);
  const [kind, from, to] = [parts[0] as Link["kind"], endOf(system, parts[1]), endOf(system, parts[2])];
  if (type !== "arrows" || !from || !to || !Object.hasOwn(LINK_VERBS, kind)) return undefined;
  const links = system.links.filter((it) => it.kind === kind && from.ids.has(it.from) && to.ids.has(it.to));
  return { title: `${from.label} ${LINK_VERBS[kind]} ${to.label}`, links, endpoints: [] };
}

function entrance({ members }: System, project: string, resource = ""): Bundle | undefined {
  const member = members.get(project);
  const endpoints = member && (resource ? new Map(endpointGroups(member.endpoints)).get(resource) : member.endpoints);
  return endpoints && { title: `Clients call ${resource || member.label}`, links: [], endpoints };
}

function endOf({ members, root }: System, id = ""): { label: string; ids: Set<string> } | undefined {
  const member = members.get(id);
  if (member) return { label: member.label, ids: new Set([id]) };
  const group = trailTo(root, id).at(-1)!;
  return group.id === id ? { label: group.label, ids: new Set(group.members.map((it) => it.id)) } : undefined;
}
