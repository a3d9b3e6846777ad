/** @jsx h */
import { groupBy } from "../../../src/inventory/group_by.ts";
import { h, useMemo, useRef, useState } from "../preact.ts";
import { useView } from "../view.ts";
import type { Box } from "./drawing.ts";
import type { Layout, PlacedArrow } from "./layout.ts";
import { BoxShape, Handle, Line } from "./shapes.tsx";

interface Props {
  layout: Layout;
  /** How many of the boxes are drawn, each with the arrows that leave it. */
  painted: number;
  onChoose(box: Box): void;
}

/** The shapes of a diagram. Pointing at a box or an arrow fades the arrows that have nothing to do with it. */
export function Canvas({ layout, painted, onChoose }: Props) {
  const { go } = useView();
  const [pointedAt, point] = useState<string | PlacedArrow>();
  const choose = useRef(onChoose);
  choose.current = onChoose;
  const shapes = useMemo(() => {
    const arrows = layout.arrows.map((arrow) => {
      const props = { arrow, onOpen: () => go({ fact: arrow.fact }) };
      return { arrow, line: <Line {...props} />, handle: <Handle {...props} /> };
    });
    const leaving = groupBy(arrows, ({ arrow }) => arrow.from);
    return layout.boxes.map((box) => (
      {
        id: box.id,
        shape: <BoxShape box={box} onChoose={() => choose.current(box)} />,
        leaving: leaving.get(box.id) ?? [],
      }
    ));
  }, [layout]).slice(0, painted);

  const pointing = (at: string | PlacedArrow) => {
    const [enter, leave] = [() => point(at), () => point(undefined)];
    const onFocusIn = ({ target }: FocusEvent) => (target as Element).matches(":focus-visible") && enter();
    // Listening for focus would make it a stop of the Tab key.
    return { tabindex: -1, onPointerEnter: enter, onPointerLeave: leave, onFocusIn, onFocusOut: leave };
  };
  const isLit = (arrow: PlacedArrow) => [arrow, arrow.from, arrow.to].includes(pointedAt!);
  const isAnyLit = layout.arrows.some(isLit);
  const classOf = (arrow: PlacedArrow) => `arrow ${arrow.kind}${isAnyLit && !isLit(arrow) ? " faded" : ""}`;
  return (
    <g class="canvas">
      <g>
        {shapes.flatMap(({ leaving }) => leaving).map(({ arrow, line }) => (
          <g class={classOf(arrow)} {...pointing(arrow)}>{line}</g>
        ))}
      </g>
      {shapes.map(({ id, shape, leaving }) => (
        // Each box is followed by the arrows that leave it, which is the keyboard's order.
        <g key={id}>
          <g {...pointing(id)}>{shape}</g>
          {leaving.map(({ arrow, handle }) => <g class={classOf(arrow)} {...pointing(arrow)}>{handle}</g>)}
        </g>
      ))}
    </g>
  );
}
