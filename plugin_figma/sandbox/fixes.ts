/** Swaps, recolours and moves an icon, once it is known to be as the check saw it. */

import type { Box, Move, Recolour, Swap } from "../../panel/src/protocol";
import { boundsOf, centreOf, hasAutoLayout, inkOf, setPageTransform } from "./geometry";
import { wrapperOf } from "./icons";
import { repaint, scaleStrokes } from "./ink";
import { findLayer, isInsideInstance } from "./layers";
import type { Area } from "./messages";
import type { Projection } from "./projection";
import { type Components, swapFor } from "./references";
import { Refusal } from "./refusal";

const MOVED_PX = 0.75;
/** The JSON export says only roughly how far strokes reach. */
const RESIZED_PX = 2.5;

export async function swap(layer: SceneNode, edit: Swap, projection: Projection, components: Components) {
  requireUnmoved(layer, edit.expected, projection);
  if (layer.name !== edit.expected_name) throw changed(layer);
  await swapFor(wrapperOf(layer), edit, components, projection.area(edit.box));
}

export async function recolour(layer: SceneNode, edit: Recolour): Promise<void> {
  if (!repaint(layer, edit, edit.like === null ? null : await findLayer(edit.like))) {
    throw new Refusal(`“${layer.name}” has no paint in the colour that the check saw.`);
  }
}

export function move(layer: SceneNode, edit: Move, projection: Projection): void {
  requireUnmoved(layer, edit.expected, projection);
  if (isInsideInstance(layer) || !("layoutPositioning" in layer))
    throw new Refusal(`“${layer.name}” lies inside an instance: resize or move it in the main component.`);
  const [old, wanted] = [projection.area(edit.expected), projection.area(edit.box)];
  const factor = Math.max(wanted.width, wanted.height) / Math.max(old.width, old.height);
  const isResized = Math.abs(factor - 1) > 0.001;
  const isFlowing = hasAutoLayout(layer.parent) && layer.layoutPositioning !== "ABSOLUTE";
  if (isFlowing && !isResized)
    throw new Refusal(`Auto layout places “${layer.name}”: change the padding or alignment of the frame around it.`);

  const [[a, b, x], [c, d, y]] = layer.absoluteTransform;
  if (isResized) layer.rescale(factor);
  if (edit.stroke_scale !== 1) scaleStrokes(layer, edit.stroke_scale);
  if (isFlowing) return;
  setPageTransform(layer, [
    [a, b, wanted.x + (x - old.x) * factor],
    [c, d, wanted.y + (y - old.y) * factor],
  ]);
}

function requireUnmoved(layer: SceneNode, expected: Box, projection: Projection): void {
  const seen = projection.area(expected);
  const isAsSeen = (now: Area) =>
    Math.hypot(centreOf(now).x - centreOf(seen).x, centreOf(now).y - centreOf(seen).y) <= MOVED_PX &&
    Math.max(Math.abs(now.width - seen.width), Math.abs(now.height - seen.height)) <= RESIZED_PX;
  if (![boundsOf(layer), inkOf(layer)].some(isAsSeen)) throw changed(layer);
}

function changed(layer: SceneNode): Refusal {
  return new Refusal(`“${layer.name}” has changed since the check.`);
}
