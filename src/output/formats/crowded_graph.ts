// A drawing on a page cannot be zoomed or filtered, so that of a large system has to say less.
import type { ArchitectureGraph, GraphEdge, GraphNode } from "../../answers/architecture_graph.ts";
import { groupBy } from "../../inventory/group_by.ts";

const CROWDED_EDGES = 30;
const MAX_EDGES = 70;
/** More lines than this into one box hide the others. */
const MAX_LINES_INTO_NODE = 6;
const SAID_INSTEAD: Record<GraphEdge["kind"], string> = {
  serves: "served to",
  calls: "called by",
  event: "gets events from",
  uses: "used by",
  imports: "imported by",
};

export function isCrowded({ edges }: ArchitectureGraph): boolean {
  return edges.length > CROWDED_EDGES;
}

/** The graph without labels on its arrows, and with a count in place of the arrows to what many projects share. */
export function thinned(graph: ArchitectureGraph): ArchitectureGraph {
  const { nodes, edges, omitted } = withoutImports(graph);
  const bundles = [...groupBy(edges, ({ to, kind }) => `${to} ${kind}`).values()]
    .filter((same) => same.length > MAX_LINES_INTO_NODE && same[0]!.kind !== "serves");
  const counted = new Set(bundles.flat());
  const fromClients = edges.filter(({ kind }) => kind === "serves");
  // An arrow from the clients to each of many services says nothing that their counts of endpoints do not.
  const drawsClients = fromClients.length <= MAX_LINES_INTO_NODE || nodes.some(isGroup);
  const telling = edges.filter((edge) => !counted.has(edge) && (edge.kind !== "serves" || drawsClients));
  const drawn = telling.slice(0, MAX_EDGES).map(({ from, to, kind }) => ({ from, to, kind }));
  const withCounts = (node: GraphNode): GraphNode => {
    const counts = bundles.filter(([edge]) => edge!.to === node.id)
      .map((same) => `${SAID_INSTEAD[same[0]!.kind]} ${same.length} projects`);
    return counts.length > 0 ? { ...node, detail: counts.join(", ") } : node;
  };
  return {
    nodes: nodes.filter(({ id, kind }) => kind !== "client" || drawn.some(({ from }) => from === id)).map(withCounts),
    edges: drawn,
    omitted: { ...omitted, edges: omitted.edges + telling.length - drawn.length },
  };
}

/** What runs says more than what is compiled together, unless imports are nearly all that there is. */
function withoutImports(graph: ArchitectureGraph): ArchitectureGraph {
  const edges = graph.edges.filter(({ kind }) => kind !== "imports");
  if (!edges.some(({ kind }) => kind === "calls" || kind === "event")) return graph;
  const endsOf = (some: GraphEdge[]) => new Set(some.flatMap(({ from, to }) => [from, to]));
  const [linked, running] = [endsOf(graph.edges), endsOf(edges)];
  const nodes = graph.nodes.filter(({ id }) => running.has(id) || !linked.has(id));
  const omitted = {
    nodes: graph.omitted.nodes + graph.nodes.length - nodes.length,
    edges: graph.omitted.edges + graph.edges.length - edges.length,
  };
  return { nodes, edges, omitted };
}

function isGroup({ kind }: GraphNode): boolean {
  return kind === "endpoints";
}
