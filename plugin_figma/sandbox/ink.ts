/** Which paint an icon is drawn in, and changing it. */

import type { Recolour } from "../../panel/src/protocol";
import { boundsOf } from "./geometry";
import { isFrameLike, isShown, layersIn, lineageOf } from "./layers";

type Drawn = SceneNode & GeometryMixin & MinimalBlendMixin;

interface Ink {
  paint: SolidPaint;
  opacity: number;
}

/** In shares of a channel's range. */
const SAME_COLOUR = 0.04;
/** How much of its colour a thin line may lose in an export. */
const THINNING = 0.45;

/** Paints a one-colour reference as the icon was, with any variable bound to that paint. */
export function takeColour(artwork: SceneNode, ink: Ink | undefined): void {
  const shapes = drawnIn(artwork);
  const colours = new Set(shapes.flatMap(solidPaintsOf).map(({ color }) => JSON.stringify(color)));
  // An instance that has the paint already gets no override.
  if (!ink || colours.size > 1 || JSON.stringify(inkIn(artwork)) === JSON.stringify(ink)) return;
  for (const shape of shapes) {
    if (shape.fills !== figma.mixed && shape.fills.length) shape.fills = [ink.paint];
    if (shape.strokes.length) shape.strokes = [ink.paint];
    if (ink.opacity < 1) shape.opacity *= ink.opacity;
  }
}

/** Repaints the parts that show as the check saw the icon. False when none does. */
export function repaint(icon: SceneNode, edit: Recolour, like: SceneNode | null): boolean {
  const [expected, backdrop, wanted] = [channelsOf(edit.expected), channelsOf(edit.backdrop), channelsOf(edit.colour)];
  const shownAs = (paint: SolidPaint, shape: Drawn) => {
    const alpha = (paint.opacity ?? 1) * opacityOf(lineageOf(shape));
    return channelsOf(paint).map((own, at) => own * alpha + (backdrop[at] ?? 0) * (1 - alpha));
  };
  const shapes = drawnIn(icon);
  const [nearest] = shapes
    .flatMap((shape) => solidPaintsOf(shape).map((paint) => shownAs(paint, shape)))
    .sort((one, other) => difference(one, expected) - difference(other, expected));
  const isAsSeen = (colour: number[], seen: number[]) =>
    difference(colour, seen) <= Math.max(SAME_COLOUR, THINNING * difference(colour, backdrop));
  if (!nearest || !isAsSeen(nearest, expected)) return false;

  const lent = like && inkIn(like);
  const isLent = lent && lent.opacity * (lent.paint.opacity ?? 1) === 1 && isAsSeen(channelsOf(lent.paint), wanted);
  const paint = isLent ? lent.paint : figma.util.solidPaint(edit.colour);
  const faded = shapes.flatMap((shape) => {
    const isInk = (one: Paint) => one.type === "SOLID" && difference(shownAs(one, shape), nearest) <= SAME_COLOUR;
    const repainted = (paints: readonly Paint[]) => paints.map((one) => (isInk(one) ? paint : one));
    if (!solidPaintsOf(shape).some(isInk)) return [];
    if (shape.fills !== figma.mixed && shape.fills.some(isInk)) shape.fills = repainted(shape.fills);
    if (shape.strokes.some(isInk)) shape.strokes = repainted(shape.strokes);
    return lineageOf(shape).slice(0, lineageOf(shape).length - lineageOf(icon).length + 1);
  });
  for (const layer of faded) if ("opacity" in layer && layer.opacity < 1) layer.opacity = 1;
  return true;
}

export function scaleStrokes(icon: SceneNode, factor: number): void {
  for (const shape of drawnIn(icon)) if (shape.strokeWeight !== figma.mixed) shape.strokeWeight *= factor;
}

function channelsOf(paint: SolidPaint | string): number[] {
  const { r, g, b } = (typeof paint === "string" ? figma.util.solidPaint(paint) : paint).color;
  return [r, g, b];
}

function difference(one: number[], other: number[]): number {
  return Math.max(...one.map((channel, at) => Math.abs(channel - (other[at] ?? 0))));
}

function opacityOf(layers: SceneNode[]): number {
  return layers.reduce((product, layer) => product * ("opacity" in layer ? layer.opacity : 1), 1);
}

/** The strongest paint. Many icons begin with a bounding box, in white or at 1%, and that is never the ink. */
export function inkIn(icon: SceneNode): Ink | undefined {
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
  return opacityOf(lineage.slice(0, Math.max(1, depth)));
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
