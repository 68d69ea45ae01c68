/** Where things go on the map. */

import { clamp, type Point } from "../controls/viewport";
import type { MapPoint } from "../protocol";

const SPREADING_ROUNDS = 20;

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

/** Nudges pins off each other, in place: the icons that matter most are the ones that lie on the same spot. */
export function spread(spots: Point[], side_px: number, [width, height]: Point): void {
  const room = 1.4 * side_px;
  const edge = 0.6 * side_px;
  for (let round = 0; round < SPREADING_ROUNDS; round++) {
    for (const [index, one] of spots.entries()) {
      for (const other of spots.slice(index + 1)) {
        const [across, down] = [other[0] - one[0] || Math.cos(index), other[1] - one[1] || Math.sin(index)];
        const push = Math.max(0, room / Math.hypot(across, down) - 1) / 2;
        one[0] -= across * push;
        one[1] -= down * push;
        other[0] += across * push;
        other[1] += down * push;
      }
      one[0] = clamp(one[0], edge, width - edge);
      one[1] = clamp(one[1], edge, height - edge);
    }
  }
}
