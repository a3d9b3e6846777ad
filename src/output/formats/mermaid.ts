import { architectureGraph, type GraphEdge, type GraphNode } from "../../answers/architecture_graph.ts";
import type { Inventory } from "../../inventory/types.ts";
import { isCrowded, thinned } from "./crowded_graph.ts";
import { counted } from "./terminal_text.ts";

const SHAPES: Record<GraphNode["kind"], [open: string, close: string]> = {
  client: ["((", "))"],
  endpoints: ["([", "])"],
  project: ["[", "]"],
  store: ["[(", ")]"],
  broker: ["[[", "]]"],
  external: ["{{", "}}"],
};

const ARROWS: Record<GraphEdge["kind"], string> = {
  serves: "-->",
  calls: "-->",
  event: "-.->",
  uses: "---",
  imports: "-.->",
};

// With the graph's own limits, these keep a diagram under the 50,000 characters that Mermaid draws.
const MAX_NODE_TEXT = 90;
const MAX_EDGE_TEXT = 70;

/** The architecture graph as a Mermaid flowchart, without a code fence. */
export function mermaidDiagram(inventory: Inventory): string {
  const graph = architectureGraph(inventory);
  const { nodes, edges, omitted } = isCrowded(graph) ? thinned(graph) : graph;
  const lines = [...nodes.map(nodeLine), ...edges.map(edgeLine)];
  if (nodes.length === 0) lines.push(`empty["No projects found"]`);
  const left = [
    omitted.nodes > 0 && counted(omitted.nodes, "node"),
    omitted.edges > 0 && counted(omitted.edges, "link"),
  ].filter(Boolean);
  if (left.length > 0) lines.push(`omitted>"Not drawn: ${left.join(" and ")}. The HTML page has more."]`);
  return `flowchart LR\n${lines.map((line) => `  ${line}\n`).join("")}`;
}

function nodeLine({ id, kind, label, detail }: GraphNode): string {
  const [open, close] = SHAPES[kind];
  const text = (detail ? [label, detail] : [label]).map((line) => plainText(line, MAX_NODE_TEXT)).join("<br/>");
  return `${id}${open}"${text}"${close}`;
}

function edgeLine({ from, to, kind, label }: GraphEdge): string {
  const text = kind === "imports" ? "imports" : label;
  return `${from} ${ARROWS[kind]}${text ? `|"${plainText(text, MAX_EDGE_TEXT)}"|` : ""} ${to}`;
}

/** Writes all that Mermaid or HTML could act on as entity codes, and cuts the result to about `limit` characters. */
export function plainText(text: string, limit: number): string {
  let result = "";
  for (const character of text.replace(/[\s\p{C}]+/gu, " ").trim() || "?") {
    if (result.length >= limit) return `${result}…`;
    result += /[\p{L}\p{N} .,/@+_-]/u.test(character) ? character : `#${character.codePointAt(0)};`;
  }
  // Mermaid finds this statement anywhere in a line, also inside quotes.
  return result.replace(/(direction) /g, "$1#32;");
}
