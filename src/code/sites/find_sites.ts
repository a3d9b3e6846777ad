import { type CallNode, namePath, type Node } from "../ir/nodes.ts";
import { hintsIn } from "../symbols/renamed_imports.ts";
import { around, type Reach, type Spot, spotsIn } from "../symbols/spots.ts";
import type { Symbols } from "../symbols/symbols.ts";
import { shapeOfBranches } from "./branches.ts";
import { shapeOfCall } from "./calls.ts";
import {
  PAGES_API,
  shapeOfAnnotation,
  shapeOfClass,
  shapeOfExport,
  shapeOfRecord,
  shapeOfRow,
} from "./declarations.ts";
import { filterFor } from "./filter.ts";
import type { Shape, Site } from "./site.ts";

/** Makes a function that gives the sites of a file. A file is parsed only where its text could hold one. */
export function siteFinder(s: Symbols): (file: string) => Site[] {
  const filter = filterFor(s.language.id);
  return (file) => {
    const offsets = hintsIn(s, file, filter);
    return offsets.length > 0 || PAGES_API.test(file) ? sitesIn(s, file, around(s, file, offsets)) : [];
  };
}

/** The sites in the declarations of a file that are within reach. */
export function sitesIn(s: Symbols, file: string, reach: Reach): Site[] {
  const sites: Site[] = [];
  spotsIn(s, file, reach, (spot) => {
    const shape = shapeOf(s, spot);
    if (shape) sites.push({ ...shape, spot, at: { file, line: spot.node.line } });
  });
  return sites;
}

function shapeOf(s: Symbols, spot: Spot): Shape | undefined {
  const { node, parent, block } = spot;
  const holder = parent?.node;
  const isDeclaration = holder?.kind === "function" || holder?.kind === "class";
  if (isDeclaration && annotationsOf(holder).includes(node)) return shapeOfAnnotation(spot, holder);
  switch (node.kind) {
    case "call":
      return isInAnnotation(spot) ? undefined : shapeOfCall(spot as Spot<CallNode>);
    case "branch":
      return shapeOfBranches(spot);
    case "class":
      return shapeOfClass(node);
    case "record":
      return shapeOfRecord(node);
    case "list":
      return shapeOfRow(node);
    case "assign":
      return s.outline(block.file).exports &&
        shapeOfExport({ ...spot, node }, () => hasDefaultExport(block.statements()));
  }
}

/** A trigger of a function may be an annotation of its parameter. */
function annotationsOf(node: Extract<Node, { kind: "function" | "class" }>): Node[] {
  const params = node.kind === "function" ? node.params : [];
  return params.length > 0 ? [node, ...params].flatMap(({ annotations }) => annotations) : node.annotations;
}

function isInAnnotation({ node, parent }: Spot): boolean {
  if (!parent) return false;
  const holder = parent.node;
  if (holder.kind === "function" || holder.kind === "class") return annotationsOf(holder).includes(node);
  return holder.kind === "bind" ? holder.annotations.includes(node) : isInAnnotation(parent);
}

function hasDefaultExport(statements: Node[]): boolean {
  return statements.some((node) => node.kind === "assign" && namePath(node.target).join(".") === "exports.default");
}
