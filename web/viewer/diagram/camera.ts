import { select } from "npm:d3-selection@3.0.1";
import { zoom, zoomIdentity } from "npm:d3-zoom@3.0.1";
import type { Layout } from "./layout.ts";

const MAX_FIRST_SCALE = 1.15;
/** Below this, text cannot be read, so a diagram starts cropped instead. */
const MIN_FIRST_SCALE = 0.62;
/** It may shrink a little further where that shows it whole. */
const MIN_WHOLE_SCALE = 0.48;
/** A diagram shrinks this far to fit the window's height, and beyond that makes the page longer. */
const MIN_SCALE_FOR_HEIGHT = 0.85;
const HEIGHTS = { least: 220, most: 2400, aboveDiagram: 215 };
const ZOOM_STEP = 1.3;
const PAN_STEP = 60;
const PAN_KEYS: Record<string, [number, number]> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

const clamp = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);

/** Moves and zooms a diagram. The wheel zooms only with Ctrl or Command, which is also what a pinch sends. */
export class Camera {
  readonly #zoom = zoom().scaleExtent([0.05, 4]).clickDistance(4)
    .filter((event: WheelEvent) => event.type === "wheel" ? event.ctrlKey || event.metaKey : !event.button)
    .wheelDelta(({ deltaY, deltaMode }: WheelEvent) => clamp(-deltaY * (deltaMode ? 0.1 : 0.01), -0.4, 0.4));
  #scale = 1;

  constructor(private readonly svg: SVGSVGElement, private readonly layout: Layout) {
    this.#zoom.on("zoom", ({ transform }: { transform: { k: number } }) => {
      this.#scale = transform.k;
      svg.querySelector(".canvas")!.setAttribute("transform", String(transform));
    });
    select(svg).call(this.#zoom).on("dblclick.zoom", null);
  }

  /** Sizes the frame, and shows as much as can be read, around the chosen box or else the busiest. */
  start(): void {
    const { layout, svg } = this;
    const width = svg.clientWidth;
    const windowHeight = Math.max(innerHeight - HEIGHTS.aboveDiagram, HEIGHTS.least);
    const forHeight = Math.max(windowHeight / layout.height, MIN_SCALE_FOR_HEIGHT);
    const whole = Math.min(width / layout.width, forHeight, MAX_FIRST_SCALE);
    const scale = whole >= MIN_WHOLE_SCALE ? whole : MIN_FIRST_SCALE;
    // A finger on the diagram moves it, so one that is cropped leaves room to scroll the page.
    const isCropped = layout.width * scale > width + 1;
    const height = clamp(layout.height * scale, HEIGHTS.least, isCropped ? windowHeight : HEIGHTS.most);
    svg.style.height = `${height}px`;
    // A box grows with its arrows.
    const first = layout.boxes.find(({ isChosen }) => isChosen) ??
      layout.boxes.reduce((a, b) => b.height > a.height ? b : a);
    const offset = (room: number, extent: number, middle: number) =>
      extent * scale <= room ? (room - extent * scale) / 2 : clamp(room / 2 - middle * scale, room - extent * scale, 0);
    const x = offset(width, layout.width, first.x + first.width / 2);
    this.#show(x, offset(height, layout.height, first.y + first.height / 2), scale);
  }

  fit(): void {
    const { svg: { clientWidth: width, clientHeight: height }, layout } = this;
    const scale = Math.min(MAX_FIRST_SCALE, width / layout.width, height / layout.height);
    this.#show((width - layout.width * scale) / 2, (height - layout.height * scale) / 2, scale);
  }

  zoomBy(steps: number): void {
    select(this.svg).call(this.#zoom.scaleBy, ZOOM_STEP ** steps);
  }

  /** Brings an element that lies outside the frame to its middle. */
  reveal(element: Element): void {
    const [frame, it] = [this.svg.getBoundingClientRect(), element.getBoundingClientRect()];
    if (it.left >= frame.left && it.right <= frame.right && it.top >= frame.top && it.bottom <= frame.bottom) return;
    this.#pan((frame.left + frame.right - it.left - it.right) / 2, (frame.top + frame.bottom - it.top - it.bottom) / 2);
  }

  press(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const direction = PAN_KEYS[event.key];
    if (direction) this.#pan(direction[0] * PAN_STEP, direction[1] * PAN_STEP);
    else if (event.key === "+" || event.key === "=") this.zoomBy(1);
    else if (event.key === "-") this.zoomBy(-1);
    else if (event.key === "0") this.fit();
    else return;
    event.preventDefault();
  }

  #pan(x: number, y: number): void {
    select(this.svg).call(this.#zoom.translateBy, x / this.#scale, y / this.#scale);
  }

  #show(x: number, y: number, scale: number): void {
    select(this.svg).call(this.#zoom.transform, zoomIdentity.translate(x, y).scale(scale));
  }
}
