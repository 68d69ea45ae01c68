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

/** Moves the area sideways, no further than needed, so that a screen which clips does not cut it. */
export function slidInto(screen: Area, area: Area): Area {
  return { ...area, x: Math.max(screen.x, Math.min(area.x, screen.x + screen.width - area.width)) };
}

/** The transform of what a layer's `x` and `y` are measured in, which is never a group. */
function containerTransform(layer: SceneNode): Transform {
  let container = layer.parent;
  while (container?.type === "GROUP" || container?.type === "BOOLEAN_OPERATION") container = container.parent;
  return container && "absoluteTransform" in container ? container.absoluteTransform : uprightAt({ x: 0, y: 0 });
}

/** Gives the layer a transform in page coordinates, however its parents are turned. */
export function setPageTransform(layer: SceneNode, [[e, f, x], [g, h, y]]: Transform): void {
  const [[a, b, left], [c, d, top]] = containerTransform(layer);
  const determinant = a * d - b * c;
  const across = (u: number, v: number) => (d * u - b * v) / determinant;
  const down = (u: number, v: number) => (a * v - c * u) / determinant;
  layer.relativeTransform = [
    [across(e, g), across(f, h), across(x - left, y - top)],
    [down(e, g), down(f, h), down(x - left, y - top)],
  ];
}

/** Stands the layer upright with its top left corner at a point of the page. */
export function standAt(layer: SceneNode, point: Vector): void {
  setPageTransform(layer, uprightAt(point));
}

function uprightAt({ x, y }: Vector): Transform {
  return [
    [1, 0, x],
    [0, 1, y],
  ];
}

export function isUpright(layer: SceneNode): boolean {
  const [[a], [, d]] = layer.absoluteTransform;
  return a > 0.9999 && d > 0.9999;
}

export function hasAutoLayout(node: BaseNode | null): boolean {
  return node !== null && "layoutMode" in node && node.layoutMode !== "NONE";
}
