import { useEffect, useRef, useState } from "preact/hooks";

import type { Point, Viewport } from "../controls/viewport";
import type { Box } from "../protocol";

const FIRST_SIDE_PX = 32;
const STEP_PX = 4;
const ARROWS: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Takes a box over the mockup, by dragging or from the keyboard. It finishes with null on Escape. */
export function BoxDrawer({ viewport, finish }: { viewport: Viewport; finish: (box: Box | null) => void }) {
  const { centre, scale, pointed, project } = viewport;
  const step = STEP_PX / scale;
  const side = FIRST_SIDE_PX / scale;
  const [box, setBox] = useState<Box>([centre[0] - side / 2, centre[1] - side / 2, side, side]);
  const start = useRef<Point | null>(null);
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => element.current?.focus(), []);

  const dragged = (event: PointerEvent, [x, y]: Point): Box => {
    const [toX, toY] = pointed(event);
    return [Math.min(x, toX), Math.min(y, toY), Math.abs(toX - x), Math.abs(toY - y)];
  };

  function onKeyDown(event: KeyboardEvent) {
    const [x, y, width, height] = box;
    const arrow = ARROWS[event.key];
    if (event.key === "Enter") finish(box);
    if (event.key === "Escape") finish(null);
    if (!arrow) return;
    event.preventDefault();
    const [across, down] = [arrow[0] * step, arrow[1] * step];
    if (event.shiftKey) setBox([x, y, Math.max(step, width + across), Math.max(step, height + down)]);
    else setBox([x + across, y + down, width, height]);
  }

  const [left, top] = project([box[0], box[1]]);
  return (
    <div
      ref={element}
      class="surface drawer"
      role="application"
      aria-label="Box around the icon"
      tabIndex={0}
      onKeyDown={onKeyDown}
      onPointerDown={(event) => {
        start.current = pointed(event);
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={(event) => start.current && setBox(dragged(event, start.current))}
      onPointerUp={(event) => {
        const drawn = start.current && dragged(event, start.current);
        start.current = null;
        if (drawn && Math.min(drawn[2], drawn[3]) >= step) finish(drawn);
      }}
    >
      <i style={{ left: `${left}px`, top: `${top}px`, width: `${box[2] * scale}px`, height: `${box[3] * scale}px` }} />
      <p class="toast">Drag a box around the icon, or use the arrow keys, Shift and Enter.</p>
    </div>
  );
}
