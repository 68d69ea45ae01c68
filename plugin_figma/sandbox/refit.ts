/** Fits a tooltip's bubble to its new text. */

import type { Refit } from "../../panel/src/protocol";
import { boundsOf, hasAutoLayout, inkOf, isUpright, slidInto, standAt } from "./geometry";
import { findLayers, isInsideInstance, parentOf, screenOf } from "./layers";
import type { Area } from "./messages";
import type { Projection } from "./projection";
import { Refusal } from "./refusal";

const TOLERANCE_PX = 2;
const SHARE_OF_SLACK = { LEFT: 0, JUSTIFIED: 0, CENTER: 0.5, RIGHT: 1 };

type Resizable = SceneNode & LayoutMixin;

/** Measures before the text changes, and returns the refit to do afterwards; null where Figma needs or allows none. */
export async function prepareRefit(
  bubble: SceneNode,
  edit: Refit,
  projection: Projection,
): Promise<(() => void) | null> {
  if (!isFree(bubble)) return null;
  const [expected, wanted] = [projection.area(edit.expected), projection.area(edit.box)];
  if (![boundsOf(bubble), inkOf(bubble)].some((box) => isNear(box, expected))) {
    throw new Refusal("A tooltip's bubble has changed since the check, so it keeps its size.");
  }
  if (hugs(bubble)) return prepareShift(bubble, expected, wanted);
  const others = await findLayers([...edit.copies, ...edit.texts]);
  const targets = [bubble, ...others].filter(isFree).map((layer) => {
    const { x, y, width, height } = boundsOf(layer);
    const area = {
      x: x + wanted.x - expected.x,
      y: y + wanted.y - expected.y,
      width: Math.max(1, width + wanted.width - expected.width),
      height: Math.max(1, height + wanted.height - expected.height),
    };
    return { layer, area };
  });

  return () => {
    for (const { layer, area } of targets) {
      if (layer.type === "TEXT") fitText(layer, area);
      else fitShape(layer, area);
    }
  };
}

/** A bubble that hugs its text grows by itself, but always right and down. It should grow as was planned. */
function prepareShift(bubble: Resizable, expected: Area, wanted: Area): (() => void) | null {
  const screen = screenOf(bubble);
  if (screen.id === bubble.id) return null;
  const before = boundsOf(bubble);
  const shareOf = (shift: number, growth: number) => (growth ? Math.max(0, Math.min(1, shift / growth)) : 0);
  const leftwards = shareOf(expected.x - wanted.x, wanted.width - expected.width);
  const upwards = shareOf(expected.y - wanted.y, wanted.height - expected.height);
  return () => {
    const { width, height } = bubble;
    const x = before.x - leftwards * (width - before.width);
    const y = before.y - upwards * (height - before.height);
    standAt(bubble, slidInto(boundsOf(screen), { x, y, width, height }));
  };
}

function fitShape(shape: Resizable, area: Area): void {
  // An instance lays out its own insides, by their constraints.
  if (shape.type === "INSTANCE") shape.resize(area.width, area.height);
  else shape.resizeWithoutConstraints(area.width, area.height);
  standAt(shape, area);
}

/** Text that sizes itself goes on doing so, unless the bubble was made taller for it to wrap. */
function fitText(text: TextNode, area: Area): void {
  const sizing = text.textAutoResize;
  if (sizing !== "WIDTH_AND_HEIGHT" || area.height > text.height + TOLERANCE_PX) {
    text.resize(area.width, area.height);
    text.textAutoResize = sizing === "WIDTH_AND_HEIGHT" ? "HEIGHT" : sizing;
  }
  standAt(text, { x: area.x + (area.width - text.width) * SHARE_OF_SLACK[text.textAlignHorizontal], y: area.y });
}

/** Whether its size and place are ours to set. */
function isFree(layer: SceneNode): layer is Resizable {
  if (!("layoutSizingHorizontal" in layer)) return false;
  const inFlow = hasAutoLayout(parentOf(layer)) && layer.layoutPositioning === "AUTO";
  return !inFlow && !isInsideInstance(layer) && isUpright(layer);
}

function hugs(layer: SceneNode): boolean {
  return layer.type === "GROUP" || hasAutoLayout(layer);
}

function isNear(one: Area, other: Area): boolean {
  return (["x", "y", "width", "height"] as const).every((side) => Math.abs(one[side] - other[side]) <= TOLERANCE_PX);
}
