/** The reference icons on the map: dots from afar, and drawings from close by. */

import { useMemo } from "preact/hooks";

import { groupsOf } from "../collections";
import { Drawing } from "../controls/parts";
import type { Point, Viewport } from "../controls/viewport";
import type { MapPoint } from "../protocol";
import { isWithin, positioned } from "./map-layout";

type Colours = Map<string, string>;

const DRAWINGS_FROM_ZOOM = 3;
const DRAWING_ROOM_PX = 28;

/** For the functions of the designer's icons. Golden sections keep the hues apart, and red is left to close pairs. */
export function functionColours(points: MapPoint[]): Colours {
  const functions = new Set(points.filter(({ top }) => top).map((point) => point.function));
  return new Map([...functions].map((name, order) => [name, `hsl(${40 + ((170 + order * 173) % 280)} 65% 52%)`]));
}

/** One path of round dots for each colour keeps thousands of points cheap to zoom. */
export function ReferenceDots({
  points,
  colours,
  transform,
}: {
  points: MapPoint[];
  colours: Colours;
  transform: string;
}) {
  const paths = useMemo(() => {
    const dots = (points: MapPoint[]) => points.map(({ x, y }) => `M${x} ${y}h0`).join("");
    const isColoured = (point: MapPoint) => point.top && colours.has(point.function);
    const best = points.filter(isColoured);
    return (
      <>
        <path class="other" d={dots(points.filter((point) => !isColoured(point)))} />
        <path class="ring" d={dots(best)} />
        {groupsOf(best, (point) => point.function).map((same) => (
          <path key={same[0].function} class="top" stroke={colours.get(same[0].function)} d={dots(same)} />
        ))}
      </>
    );
  }, [points, colours]);
  return (
    <g class="dots" transform={transform}>
      {paths}
    </g>
  );
}

/** As many as there is room for between the `taken` spots, the best first. */
export function ReferenceDrawings(props: { points: MapPoint[]; colours: Colours; viewport: Viewport; taken: Point[] }) {
  const { points, colours, viewport } = props;
  if (viewport.zoom < DRAWINGS_FROM_ZOOM) return null;
  const taken = [...props.taken];
  const drawings = [];
  for (const point of [...points].sort((one, other) => Number(other.top) - Number(one.top))) {
    const spot = viewport.project([point.x, point.y]);
    const isFree = ([x, y]: Point) => Math.max(Math.abs(x - spot[0]), Math.abs(y - spot[1])) >= DRAWING_ROOM_PX;
    if (!point.svg || !isWithin(spot, viewport.size) || !taken.every(isFree)) continue;
    taken.push(spot);
    const colour = point.top ? colours.get(point.function) : undefined;
    drawings.push(
      <span key={`${point.set} ${point.name}`} class="landmark" style={{ ...positioned(spot), "--function": colour }}>
        <Drawing svg={point.svg} />
      </span>,
    );
  }
  return <>{drawings}</>;
}
