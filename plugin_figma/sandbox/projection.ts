/** From the pixels of an export, in which the companion answers, back to the page. */

import type { Box } from "../../panel/src/protocol";
import { boundsOf, centredOn, centreOf, inkOf } from "./geometry";
import type { Area } from "./messages";
import { Refusal } from "./refusal";

/** Figma rounds an export outwards to whole pixels. */
const ROUNDING_PX = 2;

export class Projection {
  constructor(
    private readonly origin: Vector,
    private readonly scale: number,
  ) {}

  length(pixels: number): number {
    return pixels / this.scale;
  }

  point([x, y]: readonly [number, number]): Vector {
    return { x: this.origin.x + this.length(x), y: this.origin.y + this.length(y) };
  }

  area([x, y, width, height]: Readonly<Box>): Area {
    return { ...this.point([x, y]), width: this.length(width), height: this.length(height) };
  }
}

/** By frame id. The offset is from the frame's corner, so that it holds when the frame is moved. */
const lastExports = new Map<string, { offset: Vector; scale: number }>();

/**
 * Works out which part of the page a PNG shows, and remembers it.
 * Figma does not say, and an export may or may not take in strokes and shadows, so its size has to tell.
 */
export function locateExport(frame: SceneNode, png: Uint8Array, scale: number): Area {
  const header = new DataView(png.buffer, png.byteOffset);
  const size = { width: header.getUint32(16) / scale, height: header.getUint32(20) / scale };
  const misfitPx = (box: Area) =>
    scale * Math.max(Math.abs(box.width - size.width), Math.abs(box.height - size.height));

  const [bounds, ink] = [boundsOf(frame), inkOf(frame)];
  const nearest = misfitPx(bounds) <= misfitPx(ink) ? bounds : ink;
  const area = misfitPx(nearest) <= ROUNDING_PX ? { ...nearest, ...size } : centredOn(centreOf(bounds), size);
  lastExports.set(frame.id, { offset: { x: area.x - bounds.x, y: area.y - bounds.y }, scale });
  return area;
}

export function projectionOf(frame: SceneNode): Projection {
  const exported = lastExports.get(frame.id);
  if (!exported) throw new Refusal(`“${frame.name}” has not been checked yet.`);
  const { x, y } = boundsOf(frame);
  return new Projection({ x: x + exported.offset.x, y: y + exported.offset.y }, exported.scale);
}
