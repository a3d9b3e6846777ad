/** @jsx h */
import { download } from "../download.ts";
import { type ComponentChildren, h, useEffect, useLayoutEffect, useRef, useState } from "../preact.ts";
import { useView } from "../view.ts";
import { Camera } from "./camera.ts";
import { Canvas } from "./canvas.tsx";
import type { Box, Drawing } from "./drawing.ts";
import { type Layout, layOut } from "./layout.ts";
import { pictureOf } from "./picture.ts";

interface Props {
  label: string;
  /** The end of the saved picture's name. */
  fileName: string;
  drawing: Drawing;
  onChoose(box: Box): void;
  /** What stands above the diagram, and the note below it. */
  controls: ComponentChildren;
  note?: string;
}

/** Painting more boxes in one task would block the page. */
const BOXES_AT_ONCE = 40;

/** The layout of a drawing, and how many of its boxes to paint yet. Until it is ready, the one before it stands. */
function useLayout(drawing: Drawing): { layout?: Layout; painted: number; isBusy: boolean } {
  const { engine } = useView();
  const [done, setDone] = useState<{ drawing?: Drawing; layout?: Layout; painted: number }>({ painted: 0 });
  useEffect(() => {
    let isWanted = true;
    layOut(drawing, engine).catch(() => undefined).then((layout) =>
      isWanted && setDone({ drawing, layout, painted: BOXES_AT_ONCE })
    );
    return () => void (isWanted = false);
  }, [drawing]);
  const hasMore = done.painted < (done.layout?.boxes.length ?? 0);
  useEffect(() => {
    if (hasMore) setDone((it) => ({ ...it, painted: it.painted + BOXES_AT_ONCE }));
  }, [done]);
  return { ...done, isBusy: done.drawing !== drawing || hasMore };
}

/** Boxes and arrows, laid out from left to right, which the user can open, move, zoom and save. */
export function Diagram({ label, fileName, drawing, onChoose, controls, note }: Props) {
  const { catalog } = useView();
  const { layout, painted, isBusy } = useLayout(drawing);
  const svg = useRef<SVGSVGElement>(null);
  const camera = useRef<Camera | undefined>(undefined);
  const isDrawn = layout !== undefined && layout.boxes.length > 0;
  useLayoutEffect(() => {
    camera.current = isDrawn ? new Camera(svg.current!, layout) : undefined;
    camera.current?.start();
    let width = innerWidth;
    // A phone's window changes its height as it scrolls.
    const onResize = () => width !== innerWidth && (width = innerWidth, camera.current?.start());
    addEventListener("resize", onResize);
    return () => removeEventListener("resize", onResize);
  }, [layout]);

  const save = () => download(`${catalog.whole.name}-${fileName}.svg`, pictureOf(svg.current!, layout!));
  const onFocus = ({ target }: FocusEvent) => {
    if ((target as Element).matches("g:focus-visible")) camera.current!.reveal(target as Element);
  };
  const whyNot = isBusy
    ? "Laying out…"
    : layout
    ? "All that could be drawn is switched off."
    : "This could not be laid out.";
  return (
    <div class="diagram" aria-busy={isBusy}>
      <div class="controls">{controls}</div>
      {isDrawn
        ? (
          <svg
            ref={svg}
            role="group"
            aria-label={label}
            tabindex={0}
            onKeyDown={(event) => camera.current!.press(event)}
            onFocusIn={onFocus}
          >
            <Canvas layout={layout} painted={painted} onChoose={onChoose} />
          </svg>
        )
        : <p class="empty">{whyNot}</p>}
      <div class="foot">
        <small>
          {note} Drag to move. <span class="hint">Ctrl and the wheel zoom.</span>
        </small>
        {isDrawn && (
          <div class="tools">
            <button type="button" aria-label="Zoom out" onClick={() => camera.current!.zoomBy(-1)}>−</button>
            <button type="button" aria-label="Zoom in" onClick={() => camera.current!.zoomBy(1)}>+</button>
            <button type="button" onClick={() => camera.current!.fit()}>Fit</button>
            <button type="button" onClick={save}>Save as SVG</button>
          </div>
        )}
      </div>
    </div>
  );
}
