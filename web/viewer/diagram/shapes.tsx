/** @jsx h */
import { printable } from "../../../src/output/formats/terminal_text.ts";
import { h } from "../preact.ts";
import type { End } from "./drawing.ts";
import type { PlacedArrow, PlacedBox, Point } from "./layout.ts";
import { drawnText, headHeight, PADDING, ROW_HEIGHT } from "./measure.ts";

const CORNER_RADIUS = 8;

/** Each points right, and ends at the origin. */
export const END_SHAPES: Record<End, string> = {
  arrow: "M-8 -3.5L-1 0L-8 3.5z",
  one: "M-8 -4.5V4.5",
  many: "M0 -4.5L-10 0L0 4.5",
};

function asButton(onPress: () => void) {
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    onPress();
  };
  return { role: "button" as const, tabindex: 0, onClick: onPress, onKeyDown };
}

function towards(from: Point, to: Point, distance: number): string {
  return `${from.x + Math.sign(to.x - from.x) * distance} ${from.y + Math.sign(to.y - from.y) * distance}`;
}

/** A line of level and upright stretches, with round corners. */
function pathThrough(points: Point[]): string {
  const apart = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
  return points.map((point, index) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    if (!before || !after) return `${before ? "L" : "M"}${point.x} ${point.y}`;
    const radius = Math.min(CORNER_RADIUS, apart(before, point) / 2, apart(point, after) / 2);
    return `L${towards(point, before, radius)}Q${point.x} ${point.y} ${towards(point, after, radius)}`;
  }).join("");
}

function EndMark({ end, at, before }: { end: End; at: Point; before: Point }) {
  const angle = Math.round(Math.atan2(at.y - before.y, at.x - before.x) * 180 / Math.PI);
  return (
    <path
      class={`end ${end}-end`}
      d={END_SHAPES[end]}
      transform={`translate(${at.x} ${at.y}) rotate(${angle})`}
    />
  );
}

/** The line can be clicked too. For the keyboard, and by name, the arrow is its `Handle`. */
export function Line({ arrow: { points, head, tail, name }, onOpen }: { arrow: PlacedArrow; onOpen(): void }) {
  const path = pathThrough(points);
  return (
    <g aria-hidden="true" onClick={onOpen}>
      <title>{printable(name)}</title>
      <path class="reach" d={path} />
      <path class="line" d={path} />
      {tail && <EndMark end={tail} at={points[0]!} before={points[1]!} />}
      <EndMark end={head} at={points.at(-1)!} before={points.at(-2)!} />
    </g>
  );
}

export function Handle({ arrow: { handle, label, name }, onOpen }: { arrow: PlacedArrow; onOpen(): void }) {
  const { x, y, width, height } = handle;
  return (
    <g
      class="handle"
      aria-label={printable(label && !name.includes(label) ? `${name}, ${label}` : name)}
      {...asButton(onOpen)}
    >
      <title>{printable(name)}</title>
      <rect {...handle} rx={height / 2} />
      {label && <text x={x + width / 2} y={y + 13}>{drawnText(label)}</text>}
    </g>
  );
}

export function BoxShape({ box, onChoose }: { box: PlacedBox; onChoose(): void }) {
  const { kind, label, detail, rows = [], isChosen, x, y, width, height } = box;
  const head = headHeight(box);
  const top = rows.length > 0 ? 0 : (height - head) / 2;
  const name = detail ? `${label}: ${detail}` : label;
  return (
    <g
      class={`box ${kind}${isChosen ? " chosen" : ""}`}
      transform={`translate(${x} ${y})`}
      aria-pressed={isChosen}
      {...asButton(onChoose)}
    >
      <title>{printable(name)}</title>
      {kind === "group" && <path class="stack" d={`M6 0v-1q0 -3 4 -3H${width - 10}q4 0 4 3v1`} />}
      <rect width={width} height={height} rx={/store|broker|client/.test(kind) ? 16 : 7} />
      <text class="label" x={width / 2} y={top + 20.5}>{drawnText(label)}</text>
      {detail && <text x={width / 2} y={top + 36}>{drawnText(detail)}</text>}
      {rows.length > 0 && <path class="rule" d={`M1 ${head}H${width - 1}`} />}
      {rows.map(([name, note], index) => [
        <text class="name" x={PADDING} y={head + (index + 1) * ROW_HEIGHT}>{drawnText(name)}</text>,
        <text class="note" x={width - PADDING} y={head + (index + 1) * ROW_HEIGHT}>{drawnText(note)}</text>,
      ])}
    </g>
  );
}
