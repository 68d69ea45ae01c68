/** Which paint an icon is drawn in. */

import { boundsOf } from "./geometry";
import { isFrameLike, isShown, layersIn, lineageOf } from "./layers";

type Drawn = SceneNode & GeometryMixin & MinimalBlendMixin;

/** Paints a one-colour reference as the icon was, with any variable bound to that paint. */
export function takeColour(artwork: FrameNode, icon: SceneNode): void {
  const ink = inkIn(icon);
  const shapes = drawnIn(artwork);
  const colours = new Set(shapes.flatMap(solidPaintsOf).map(({ color }) => JSON.stringify(color)));
  if (!ink || colours.size > 1) return;
  for (const shape of shapes) {
    if (shape.fills !== figma.mixed && shape.fills.length) shape.fills = [ink.paint];
    if (shape.strokes.length) shape.strokes = [ink.paint];
    shape.opacity *= ink.opacity;
  }
}

/** The strongest paint. Many icons begin with a bounding box, in white or at 1%, and that is never the ink. */
function inkIn(icon: SceneNode): { paint: SolidPaint; opacity: number } | undefined {
  const shapes = drawnIn(icon);
  const figures = shapes.filter((shape) => !fillsOut(shape, icon));
  const inks = (figures.length ? figures : shapes).flatMap((shape) =>
    solidPaintsOf(shape).map((paint) => ({ paint, opacity: opacityWithin(shape, icon) })),
  );
  const strengths = inks.map(({ paint, opacity }) => (paint.opacity ?? 1) * opacity);
  const strongest = Math.max(...strengths);
  return strongest > 0 ? inks[strengths.indexOf(strongest)] : undefined;
}

function fillsOut(shape: SceneNode, icon: SceneNode): boolean {
  const [own, whole] = [boundsOf(shape), boundsOf(icon)];
  return shape.type === "RECTANGLE" && own.width >= whole.width - 1 && own.height >= whole.height - 1;
}

/** An icon's own frame or group stays through a swap, and with it its opacity. */
function opacityWithin(shape: Drawn, icon: SceneNode): number {
  const lineage = lineageOf(shape);
  const depth = lineage.findIndex((layer) => layer.id === icon.id);
  const replaced = lineage.slice(0, Math.max(1, depth));
  return replaced.reduce((product, layer) => product * ("opacity" in layer ? layer.opacity : 1), 1);
}

/** Masks, frames and the operands of a boolean operation are left out: their paint is not the icon's ink. */
function drawnIn(icon: SceneNode): Drawn[] {
  const shapes = layersIn(icon).filter((layer) => "strokeCap" in layer && "fills" in layer);
  const isOperand = (shape: SceneNode) => shape.id !== icon.id && shape.parent?.type === "BOOLEAN_OPERATION";
  return shapes.filter((shape) => !isFrameLike(shape) && !shape.isMask && !isOperand(shape) && isShown(shape));
}

/** Topmost first. */
function solidPaintsOf({ fills, strokes }: GeometryMixin): SolidPaint[] {
  const paints = [...strokes, ...(fills === figma.mixed ? [] : fills)].reverse();
  return paints.filter((paint) => paint.type === "SOLID").filter((paint) => paint.visible !== false);
}
