/** Boxes and positions on the page. */

import type { Area } from "./messages";

export function boundsOf(layer: SceneNode): Area {
  const [[, , x], [, , y]] = layer.absoluteTransform;
  return layer.absoluteBoundingBox ?? { x, y, width: layer.width, height: layer.height };
}

/** With strokes and shadows. */
export function inkOf(layer: SceneNode): Area {
  return ("absoluteRenderBounds" in layer ? layer.absoluteRenderBounds : null) ?? boundsOf(layer);
}

export function centreOf(area: Area): Vector {
  return { x: area.x + area.width / 2, y: area.y + area.height / 2 };
}

export function centredOn(centre: Vector, { width, height }: Pick<Area, "width" | "height">): Area {
  return { x: centre.x - width / 2, y: centre.y - height / 2, width, height };
}

/** The transform of what a layer's `x` and `y` are measured in, which is never a group. */
function containerTransform(layer: SceneNode): Transform {
  let container = layer.parent;
  while (container?.type === "GROUP" || container?.type === "BOOLEAN_OPERATION") container = container.parent;
  if (container && "absoluteTransform" in container) return container.absoluteTransform;
  return [
    [1, 0, 0],
    [0, 1, 0],
  ];
}

/** Stands the layer upright with its top left corner at a point of the page, however its parents are turned. */
export function standAt(layer: SceneNode, point: Vector): void {
  const [[a, b, left], [c, d, top]] = containerTransform(layer);
  const determinant = a * d - b * c;
  const [across, down] = [point.x - left, point.y - top];
  layer.relativeTransform = [
    [d / determinant, -b / determinant, (d * across - b * down) / determinant],
    [-c / determinant, a / determinant, (a * down - c * across) / determinant],
  ];
}

export function isUpright(layer: SceneNode): boolean {
  const [[a], [, d]] = layer.absoluteTransform;
  return a > 0.9999 && d > 0.9999;
}

export function hasAutoLayout(node: BaseNode | null): boolean {
  return node !== null && "layoutMode" in node && node.layoutMode !== "NONE";
}
