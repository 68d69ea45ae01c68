/** Panning and zooming over a picture, for the mockup and the map. */

import type { TargetedPointerEvent, TargetedWheelEvent } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import type { Box } from "../protocol";
import { GlyphButton } from "./glyph";

export type Point = [number, number];

/** The point in the middle, and the zoom over fitting the whole. */
interface Camera {
  x: number;
  y: number;
  zoom: number;
}

const GLIDE_MS = 220;
const MARGIN_PX = 24;
const DRAG_PX = 4;
const MAX_ZOOM = 200;

export type Viewport = ReturnType<typeof useViewport>;

export function useViewport([left, top, width, height]: Box, maxFit = Infinity) {
  const whole: Camera = { x: left + width / 2, y: top + height / 2, zoom: 1 };
  const ref = useRef<HTMLDivElement>(null);
  const [[across, down], setSize] = useState<Point>([0, 0]);
  const [camera, setCamera] = useState(whole);
  const glide = useRef(0);
  const grip = useRef<{ at: Point; camera: Camera } | null>(null);

  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return undefined;
    const observer = new ResizeObserver(() => setSize([element.clientWidth, element.clientHeight]));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  useEffect(() => jumpTo(whole), [left, top, width, height]);

  const fit = Math.max(1e-6, Math.min((across - 2 * MARGIN_PX) / width, (down - 2 * MARGIN_PX) / height, maxFit));
  const scale = fit * camera.zoom;
  const project = ([x, y]: Point): Point => [(x - camera.x) * scale + across / 2, (y - camera.y) * scale + down / 2];
  const pointed = ({ clientX, clientY }: MouseEvent): Point => {
    const { x, y } = ref.current?.getBoundingClientRect() ?? { x: 0, y: 0 };
    return [(clientX - x - across / 2) / scale + camera.x, (clientY - y - down / 2) / scale + camera.y];
  };

  function jumpTo({ x, y, zoom }: Camera) {
    cancelAnimationFrame(glide.current);
    // The picture stays in the middle until it overflows, and then its edges stay near the window's.
    const slack = (side: number, side_px: number) =>
      Math.max(0, side / 2 - (side_px / 2 - 2 * MARGIN_PX) / (fit * zoom));
    const [dx, dy] = zoom === 1 ? [0, 0] : [slack(width, across), slack(height, down)];
    setCamera({ x: clamp(x, whole.x - dx, whole.x + dx), y: clamp(y, whole.y - dy, whole.y + dy), zoom });
  }

  function glideTo(target: Camera) {
    const to = target.zoom <= 1 ? whole : { ...target, zoom: Math.min(target.zoom, MAX_ZOOM) };
    const duration_ms = matchMedia("(prefers-reduced-motion: reduce)").matches ? 1 : GLIDE_MS;
    const start = performance.now();
    const step = () => {
      const share = 1 - (1 - Math.min(1, (performance.now() - start) / duration_ms)) ** 3;
      const between = (from: number, to: number) => from * (1 - share) + to * share;
      // Moving the visible width evenly, and not the zoom, keeps the target on a straight path.
      jumpTo({
        x: between(camera.x, to.x),
        y: between(camera.y, to.y),
        zoom: 1 / between(1 / camera.zoom, 1 / to.zoom),
      });
      if (share < 1) glide.current = requestAnimationFrame(step);
    };
    step();
  }

  const surface = {
    ref,
    onDblClick: () => glideTo(whole),
    onPointerDown: ({ clientX, clientY }: PointerEvent) => (grip.current = { at: [clientX, clientY], camera }),
    onPointerUp: () => (grip.current = null),
    onPointerMove: ({ clientX, clientY, buttons, currentTarget, pointerId }: TargetedPointerEvent<HTMLElement>) => {
      if (!grip.current || !buttons || camera.zoom === 1) return;
      const { at, camera: from } = grip.current;
      if (Math.hypot(clientX - at[0], clientY - at[1]) < DRAG_PX) return;
      currentTarget.setPointerCapture(pointerId);
      jumpTo({ ...from, x: from.x - (clientX - at[0]) / scale, y: from.y - (clientY - at[1]) / scale });
    },
    // As on Figma's canvas: a pinch, or the wheel with Ctrl or Cmd, zooms, and the wheel alone pans.
    onWheel: (event: TargetedWheelEvent<HTMLElement>) => {
      const zooming = event.ctrlKey || event.metaKey;
      if (!zooming && camera.zoom === 1) return;
      event.preventDefault();
      const zoom = zooming
        ? clamp(camera.zoom * Math.exp(-clamp(event.deltaY, -30, 30) / 100), 1, MAX_ZOOM)
        : camera.zoom;
      const [x, y] = pointed(event);
      const kept = camera.zoom / zoom;
      if (zoom === 1) jumpTo(whole);
      else if (zooming) jumpTo({ x: x + (camera.x - x) * kept, y: y + (camera.y - y) * kept, zoom });
      else jumpTo({ x: camera.x + event.deltaX / scale, y: camera.y + event.deltaY / scale, zoom });
    },
  };

  return {
    surface,
    size: [across, down] as Point,
    centre: [camera.x, camera.y] as Point,
    zoom: camera.zoom,
    fit,
    scale,
    transform: `translate(${project([0, 0]).join(" ")}) scale(${scale})`,
    project,
    pointed,
    zoomTo: ([x, y]: Point, zoom: number) => glideTo({ x, y, zoom }),
  };
}

export function ZoomButtons({ viewport: { centre, zoom, zoomTo } }: { viewport: Viewport }) {
  return (
    <>
      <GlyphButton glyph="less" label="Zoom out" onClick={() => zoomTo(centre, zoom / 2)} />
      <GlyphButton glyph="add" label="Zoom in" onClick={() => zoomTo(centre, zoom * 2)} />
      <GlyphButton glyph="fit" label="Show all" onClick={() => zoomTo(centre, 1)} />
    </>
  );
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}
