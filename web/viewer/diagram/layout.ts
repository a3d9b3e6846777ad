// Gives a drawing its positions. https://eclipse.dev/elk/reference/algorithms/org-eclipse-elk-layered.html
import { groupBy } from "../../../src/inventory/group_by.ts";
import type { ElkNode, LayoutEngine } from "../workers/layout_engine.ts";
import type { Arrow, Box, Drawing } from "./drawing.ts";
import { Ruler, type Size } from "./measure.ts";

export interface Point {
  x: number;
  y: number;
}

export type Area = Point & Size;
export type PlacedBox = Box & Area;
/** `handle` is where its button lies. */
export type PlacedArrow = Arrow & { points: Point[]; handle: Area };

export interface Layout extends Size {
  boxes: PlacedBox[];
  arrows: PlacedArrow[];
}

const ARROW_SPACING = 12;
const DOT_SIZE = 8;
/** The tidiest placement takes seconds with more arrows than this. */
const MAX_TIDY_ARROWS = 100;

export async function layOut(drawing: Drawing, engine: LayoutEngine): Promise<Layout> {
  const { width = 0, height = 0, children = [], edges = [] } = await engine.layOut(graphOf(drawing));
  const areaOf = ({ x = 0, y = 0, width = 0, height = 0 }: Partial<Area>): Area => ({ x, y, width, height });
  const boxes = drawing.boxes.map((box, index) => ({ ...box, ...areaOf(children[index]!) }));
  const arrows = drawing.arrows.map((arrow, index) => {
    const { sections, labels: [label] = [] } = edges[index]!;
    const { startPoint, bendPoints = [], endPoint } = sections![0]!;
    const points = [startPoint, ...bendPoints, endPoint];
    return { ...arrow, points, handle: label ? areaOf(label) : dotOn(points) };
  });
  // The order in which the keyboard visits them.
  return { width, height, boxes: boxes.sort((a, b) => a.x - b.x || a.y - b.y), arrows };
}

function graphOf({ boxes, arrows }: Drawing): ElkNode {
  const ruler = new Ruler();
  const ids = new Map(boxes.map(({ id }, index) => [id, `box${index}`]));
  const sides = [groupBy(arrows, ({ from }) => from), groupBy(arrows, ({ to }) => to)];
  const children = boxes.map((box) => {
    const { width, height } = ruler.box(box);
    const ends = Math.max(...sides.map((side) => side.get(box.id)?.length ?? 0));
    return { id: ids.get(box.id)!, width, height: Math.max(height, (ends + 1) * ARROW_SPACING) };
  });
  const edges = arrows.map(({ from, to, label, kind }, index) => ({
    id: `arrow${index}`,
    sources: [ids.get(from)!],
    targets: [ids.get(to)!],
    // Where arrows form a circle, requests keep their direction and events run backwards.
    layoutOptions: { "elk.layered.priority.direction": kind === "event" ? "0" : "5" },
    labels: label ? [{ text: label, ...ruler.label(label), layoutOptions: { "elk.edgeLabels.inline": "true" } }] : [],
  }));
  return { id: "root", children, edges, layoutOptions: optionsFor(arrows) };
}

function optionsFor(arrows: Arrow[]): Record<string, string> {
  const isTidy = arrows.length <= MAX_TIDY_ARROWS;
  return {
    "elk.algorithm": "layered",
    "elk.direction": "RIGHT",
    "elk.edgeRouting": "ORTHOGONAL",
    "elk.aspectRatio": innerWidth > innerHeight ? "2" : "0.5",
    "elk.padding": "[top=20,left=20,bottom=20,right=20]",
    "elk.spacing.nodeNode": "18",
    "elk.spacing.componentComponent": "24",
    "elk.spacing.edgeNode": "14",
    "elk.spacing.edgeEdge": String(ARROW_SPACING),
    "elk.spacing.nodeSelfLoop": "24",
    "elk.layered.spacing.nodeNodeBetweenLayers": arrows.some(({ label }) => label) ? "30" : "56",
    "elk.layered.spacing.edgeNodeBetweenLayers": "22",
    "elk.layered.spacing.edgeEdgeBetweenLayers": "8",
    "elk.layered.thoroughness": isTidy ? "30" : "3",
    "elk.layered.nodePlacement.strategy": isTidy ? "NETWORK_SIMPLEX" : "BRANDES_KOEPF",
  };
}

/** A dot in the middle of the longest level stretch. Those lie further apart than a dot is wide. */
function dotOn(points: Point[]): Area {
  const stretches = points.slice(1).map((end, index) => ({ end, length: end.x - points[index]!.x }));
  const { end, length } = stretches.reduce((best, it) => Math.abs(it.length) > Math.abs(best.length) ? it : best);
  return { x: end.x - length / 2 - DOT_SIZE / 2, y: end.y - DOT_SIZE / 2, width: DOT_SIZE, height: DOT_SIZE };
}
