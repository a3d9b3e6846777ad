/** @jsx h */
import dagre from "npm:@dagrejs/dagre@3.1.5";
import { select } from "npm:d3-selection@3.0.1";
import { curveBasis, line } from "npm:d3-shape@3.2.1";
import { zoom, zoomIdentity } from "npm:d3-zoom@3.0.1";
import { h, useLayoutEffect, useMemo, useRef } from "./preact.ts";

export interface Box {
  id: string;
  kind: string;
  label: string;
  detail?: string;
  isChosen?: boolean;
  onChoose?(): void;
}

export interface Arrow {
  from: string;
  to: string;
  kind: string;
  label?: string;
}

interface Point {
  x: number;
  y: number;
}

const FONTS = { label: "600 13px system-ui, sans-serif", small: "11px system-ui, sans-serif" };
const MARGIN = 16;
/** With more arrows than this, their labels would crowd the drawing, and are shown on hover instead. */
const MAX_LABELLED_ARROWS = 14;

function widthOf(text: string | undefined, font: string): number {
  const context = ruler ??= document.createElement("canvas").getContext("2d")!;
  context.font = font;
  return Math.ceil(context.measureText(text ?? "").width);
}
let ruler: CanvasRenderingContext2D | undefined;

function layOut(boxes: Box[], arrows: Arrow[]) {
  const graph = new dagre.graphlib.Graph({ multigraph: true }).setGraph({
    rankdir: "LR",
    nodesep: 14,
    edgesep: 8,
    ranksep: 64,
    marginx: MARGIN,
    marginy: MARGIN,
    ranker: "tight-tree",
  });
  for (const { id, label, detail } of boxes) {
    graph.setNode(id, {
      width: Math.max(widthOf(label, FONTS.label), widthOf(detail, FONTS.small)) + 28,
      height: detail ? 46 : 32,
    });
  }
  const isLabelled = arrows.filter(({ label }) => label).length <= MAX_LABELLED_ARROWS;
  arrows.forEach(({ from, to, label }, index) =>
    graph.setEdge(
      from,
      to,
      label && isLabelled ? { width: widthOf(label, FONTS.small) + 8, height: 14, labelpos: "c" } : {},
      String(index),
    )
  );
  dagre.layout(graph);
  const { width = 0, height = 0 } = graph.graph() as { width?: number; height?: number };
  return {
    width,
    height,
    boxAt: (id: string) => graph.node(id) as Point & { width: number; height: number },
    arrowAt: ({ from, to }: Arrow, index: number) =>
      graph.edge(from, to, String(index)) as Partial<Point> & { points: Point[]; width?: number },
  };
}

/** Boxes and arrows, laid out from left to right, which the user can move and zoom. */
export function Diagram({ label, boxes, arrows }: { label: string; boxes: Box[]; arrows: Arrow[] }) {
  const layout = useMemo(() => layOut(boxes, arrows), [boxes.map(({ id, label }) => id + label).join(), arrows.length]);
  const svg = useRef<SVGSVGElement>(null);
  const zooming = useMemo(() => zoom().scaleExtent([0.1, 4]), []);
  function fit() {
    const { width, height } = svg.current!.getBoundingClientRect();
    const scale = Math.min(1.15, width / layout.width, height / layout.height);
    select(svg.current).call(
      zooming.transform,
      zoomIdentity.translate((width - layout.width * scale) / 2, (height - layout.height * scale) / 2).scale(scale),
    );
  }
  useLayoutEffect(() => {
    const follow = ({ transform }: { transform: unknown }) =>
      svg.current!.querySelector(".canvas")!.setAttribute("transform", String(transform));
    select(svg.current).call(zooming.on("zoom", follow)).on("dblclick.zoom", null);
    fit();
  }, [layout]);

  const curve = line().x(({ x }: Point) => x).y(({ y }: Point) => y).curve(curveBasis);
  const drawArrow = (arrow: Arrow, index: number) => {
    const { points, x, y, width } = layout.arrowAt(arrow, index);
    return (
      <g class={`arrow ${arrow.kind}`}>
        <path d={curve(points)} marker-end="url(#head)">
          <title>{arrow.label ?? arrow.kind}</title>
        </path>
        {width ? <text x={x} y={y! + 4}>{arrow.label}</text> : undefined}
      </g>
    );
  };
  return (
    <div class="diagram">
      <svg ref={svg} role="group" aria-label={label}>
        <marker id="head" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="7" markerHeight="7" orient="auto">
          <path d="M0 0L8 4L0 8z" />
        </marker>
        <g class="canvas">
          {arrows.map(drawArrow)}
          {boxes.map((box) => <DrawnBox box={box} {...layout.boxAt(box.id)} />)}
        </g>
      </svg>
      <div class="zoom">
        <button type="button" aria-label="Zoom in" onClick={() => select(svg.current).call(zooming.scaleBy, 1.3)}>
          +
        </button>
        <button type="button" aria-label="Zoom out" onClick={() => select(svg.current).call(zooming.scaleBy, 1 / 1.3)}>
          −
        </button>
        <button type="button" onClick={fit}>Fit</button>
      </div>
    </div>
  );
}

function DrawnBox(
  { box: { kind, label, detail, isChosen, onChoose }, x, y, width, height }:
    & { box: Box; width: number; height: number }
    & Point,
) {
  const onKeyDown = (event: KeyboardEvent) => /^(Enter| )$/.test(event.key) && (event.preventDefault(), onChoose!());
  const button = onChoose &&
    { role: "button" as const, tabindex: 0, "aria-pressed": isChosen, onClick: onChoose, onKeyDown };
  return (
    <g class={`box ${kind}${isChosen ? " chosen" : ""}`} transform={`translate(${x},${y})`} {...button}>
      <rect
        x={-width / 2}
        y={-height / 2}
        width={width}
        height={height}
        rx={/store|broker|client/.test(kind) ? 16 : 6}
      />
      <text y={detail ? -3 : 4.5}>{label}</text>
      {detail && <text class="detail" y={13}>{detail}</text>}
    </g>
  );
}
