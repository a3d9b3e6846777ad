// The facts as a user's corrections have them. Every document is made from these.
import { CATEGORY, isBroker, isDataStore, isOutsideService } from "../../../inventory/categories.ts";
import { contentHashOf } from "../../../inventory/content_hash.ts";
import { schemasUsedBy } from "../../../inventory/schemas.ts";
import type { Endpoint, Evidence, Inventory, Technology } from "../../../inventory/types.ts";
import { technologyNamed } from "../../../projects/technologies/table.ts";
import { type Correction, correctStack, isSameEndpoint, isSameName, valueOf } from "./corrections.ts";
import { mainProjects, techStack } from "./slots.ts";

const PROTOCOLS: Record<string, Endpoint["protocol"]> = {
  QUERY: "graphql",
  MUTATION: "graphql",
  SUBSCRIPTION: "graphql",
  RPC: "grpc",
  WS: "websocket",
};

/** What only a correction names cites `file`, which holds the corrections. */
export async function correctedInventory(
  scanned: Inventory,
  corrections: Correction[],
  file: string,
): Promise<Inventory> {
  if (corrections.length === 0) return scanned;
  const evidence = [{ file, line: 1 }];
  const stack = techStack(scanned);
  const { frontend, backend = scanned.projects[0]?.path ?? "." } = mainProjects(scanned);
  let inventory = scanned;
  for (const correction of corrections) {
    switch (correction.kind) {
      case "add endpoint":
        inventory = withEndpoint(inventory, correction, backend, evidence);
        break;
      case "remove endpoint":
        inventory = withoutEndpoint(inventory, correction);
        break;
      case "remove":
        inventory = without(inventory, correction.name);
        break;
      case "add": {
        const { name, purpose } = correction;
        const known = technologyNamed(name);
        const role = purpose ?? known?.role ?? "Named in a correction";
        const category = known?.category ?? CATEGORY.library;
        inventory = withTechnology(inventory, { name, category, role, project: backend, evidence });
        break;
      }
      case "set": {
        const { name, part } = correction;
        const project = part.section === "frontend" ? frontend ?? backend : backend;
        const replaced = valueOf(stack, part);
        // A choice among technologies that were all found denies none of them.
        const isChoice = inventory.technologies.some((it) => isSameName(it.name, name));
        if (replaced && !isChoice) inventory = without(inventory, replaced, [project, "."]);
        const role = technologyNamed(name)?.role ?? "Named in a correction";
        inventory = withTechnology(inventory, { name, category: part.category, role, project, evidence });
      }
    }
    correctStack(stack, correction);
  }
  return { ...inventory, contentHash: await contentHashOf(inventory) };
}

/** Without a technology in some projects, or in all. */
function without(inventory: Inventory, name: string, projects?: string[]): Inventory {
  const isMeant = (project: string, its: string) => isSameName(its, name) && (projects?.includes(project) ?? true);
  return {
    ...inventory,
    technologies: inventory.technologies.filter((it) => !isMeant(it.project, it.name)),
    links: inventory.links.filter(({ from, to, kind }) => kind !== "uses" || !isMeant(from, to)),
  };
}

function withTechnology(inventory: Inventory, technology: Technology): Inventory {
  const { project, evidence } = technology;
  const same = inventory.technologies.filter((it) => isSameName(it.name, technology.name));
  if (same.some((it) => it.project === project)) return inventory;
  const name = same[0]?.name ?? technology.name;
  const isLinked = inventory.links.some(({ from, to }) => from === project && to === name);
  const runsElsewhere = isDataStore(technology) || isBroker(technology) || isOutsideService(technology);
  const link = { from: project, to: name, kind: "uses" as const, via: [], evidence };
  return {
    ...inventory,
    technologies: [...inventory.technologies, { ...technology, name }],
    links: runsElsewhere && !isLinked ? [...inventory.links, link] : inventory.links,
  };
}

/** Nothing answers its calls, and the schemas that only it used go with it. */
function withoutEndpoint(inventory: Inventory, removed: { method: string; path: string }): Inventory {
  const endpoints = inventory.endpoints.filter((it) => !isSameEndpoint(it, removed));
  const calls = inventory.calls?.map(({ endpoint, ...call }) =>
    endpoint && !isSameEndpoint(endpoint, removed) ? { ...call, endpoint } : call
  );
  return { ...inventory, endpoints, ...calls && { calls, schemas: schemasUsedBy({ ...inventory, endpoints }) } };
}

/** An added endpoint belongs to the project whose paths start most like its own. */
function withEndpoint(
  inventory: Inventory,
  { method, path, description }: { method: string; path: string; description: string },
  backend: string,
  evidence: Evidence[],
): Inventory {
  if (inventory.endpoints.some((it) => isSameEndpoint(it, { method, path }))) return inventory;
  const segments = path.split("/").filter(Boolean);
  const sharedWith = (other: Endpoint) => {
    const theirs = other.path.split("/").filter(Boolean);
    const fork = segments.findIndex((segment, index) => segment !== theirs[index]);
    return fork < 0 ? segments.length : fork;
  };
  const [nearest] = inventory.endpoints.filter((it) => sharedWith(it) > 0).sort((a, b) =>
    sharedWith(b) - sharedWith(a) || Number(b.project === backend) - Number(a.project === backend)
  );
  const endpoint: Endpoint = {
    protocol: PROTOCOLS[method] ?? "http",
    method,
    path,
    project: nearest?.project ?? backend,
    guards: [],
    ...description && { description },
    parameters: [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => ({ name: name!, in: "path", required: true })),
    evidence,
  };
  return { ...inventory, endpoints: [...inventory.endpoints, endpoint] };
}
