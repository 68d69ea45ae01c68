/** Where things go on the map. */

import type { Point } from "../controls/viewport";
import type { MapPoint } from "../protocol";

/** From one pin to the next, in pins. The gap shows the line between a pair. */
const PITCH = 1.3;
const CELLS_A_PIN = 1.6;
const LEAST_PIN_PX = 20;

export function positioned([x, y]: Point) {
  return { left: `${x}px`, top: `${y}px` };
}

export function isWithin([x, y]: Point, [width, height]: Point): boolean {
  return x >= 0 && y >= 0 && x <= width && y <= height;
}

export function nearest(points: MapPoint[], [x, y]: Point, within: number): MapPoint | undefined {
  let found;
  for (const point of points) {
    const distance = Math.hypot(point.x - x, point.y - y);
    if (distance < within) [found, within] = [point, distance];
  }
  return found;
}

/** Pins shrink to make room for each other, but only while their drawings still show. */
export function pinSide(count: number, largest_px: number, [width, height]: Point): number {
  const fitting_px = Math.sqrt((width * height) / (CELLS_A_PIN * count)) / PITCH;
  return Math.round(Math.min(largest_px, Math.max(LEAST_PIN_PX, fitting_px)));
}

/**
 * The free cell of a grid that is nearest to each spot in view, by the spot's index, so that no pin hides another.
 * The `marked` choose first, and so a pair ends up side by side. Where there is no room for all, only they get a cell.
 * The grid moves with `origin`.
 */
export function pinned(spots: Point[], marked: Set<number>, side_px: number, size: Point, origin: Point) {
  const pitch = PITCH * side_px;
  const lines = (from: number, length: number) => {
    const first = from + Math.ceil((pitch / 2 - from) / pitch) * pitch;
    return Array.from({ length: Math.floor((length - first) / pitch + 0.5) }, (_, step) => first + step * pitch);
  };
  const free = new Set(lines(origin[0], size[0]).flatMap((x) => lines(origin[1], size[1]).map((y): Point => [x, y])));
  const isCrowded = spots.filter((spot) => isWithin(spot, size)).length > free.size;
  const pins = new Map<number, Point>();
  for (const index of isCrowded ? marked : new Set([...marked, ...spots.keys()])) {
    const spot = spots[index];
    if (!spot || !isWithin(spot, size)) continue;
    let reach = Infinity;
    for (const cell of free) {
      const distance = Math.hypot(cell[0] - spot[0], cell[1] - spot[1]);
      if (distance >= reach) continue;
      reach = distance;
      pins.set(index, cell);
    }
    const taken = pins.get(index);
    if (taken) free.delete(taken);
  }
  return pins;
}
