/** Turns the companion's shapes into layers on the current page. */

import type { Line, Rectangle, Shape, Text } from "../../panel/src/protocol";
import { centredOn, centreOf, standAt } from "./geometry";
import type { Area } from "./messages";
import type { Projection } from "./projection";

/** Inter comes with Figma. */
const REGULAR: FontName = { family: "Inter", style: "Regular" };
const BOLD: FontName = { family: "Inter", style: "Bold" };

/** Figma refuses anything smaller. */
const SMALLEST_SIZE = 0.01;
const SMALLEST_FONT_SIZE = 1;

export async function loadShapeFonts(): Promise<void> {
  await Promise.all([figma.loadFontAsync(REGULAR), figma.loadFontAsync(BOLD)]);
}

/** Needs `loadShapeFonts`. */
export function createShape(shape: Shape, projection: Projection): SceneNode {
  const layer = createLayer(shape, projection);
  if (shape.name) layer.name = shape.name;
  return layer;
}

/** Imports an SVG, scaled to fit the area and centred in it. */
export function createArtwork(svg: string, area: Area): FrameNode {
  const artwork = figma.createNodeFromSvg(svg);
  artwork.fills = [];
  return fitted(artwork, area);
}

export function fitted<T extends FrameNode | InstanceNode>(artwork: T, area: Area): T {
  artwork.rescale(Math.max(SMALLEST_SIZE, Math.min(area.width / artwork.width, area.height / artwork.height)));
  standAt(artwork, centredOn(centreOf(area), artwork));
  return artwork;
}

function createLayer(shape: Shape, projection: Projection): SceneNode {
  switch (shape.shape) {
    case "rectangle":
      return createRectangle(shape, projection);
    case "line":
      return createLine(shape, projection);
    case "text":
      return createText(shape, projection);
    case "artwork":
      return createArtwork(shape.svg, projection.area(shape.box));
  }
}

function createRectangle(shape: Rectangle, projection: Projection): RectangleNode {
  const rectangle = figma.createRectangle();
  const area = projection.area(shape.box);
  rectangle.resize(Math.max(SMALLEST_SIZE, area.width), Math.max(SMALLEST_SIZE, area.height));
  rectangle.cornerRadius = projection.length(shape.radius);
  rectangle.fills = paintsOf(shape.fill);
  rectangle.strokeAlign = "CENTER";
  setStroke(rectangle, shape, projection);
  standAt(rectangle, area);
  return rectangle;
}

function createLine(shape: Line, projection: Projection): LineNode {
  const line = figma.createLine();
  const [start, end] = [projection.point(shape.start), projection.point(shape.end)];
  const angle = Math.atan2(end.y - start.y, end.x - start.x);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  line.resize(Math.max(SMALLEST_SIZE, Math.hypot(end.x - start.x, end.y - start.y)), 0);
  setStroke(line, shape, projection);
  // A line's stroke lies wholly above its axis.
  const half = projection.length(shape.stroke_width) / 2;
  line.relativeTransform = [
    [cos, -sin, start.x - half * sin],
    [sin, cos, start.y + half * cos],
  ];
  return line;
}

/** The text keeps its natural size, so it cannot wrap where Figma sets it wider than the companion reckoned. */
function createText(shape: Text, projection: Projection): TextNode {
  const text = figma.createText();
  text.fontName = shape.bold ? BOLD : REGULAR;
  text.fontSize = Math.max(SMALLEST_FONT_SIZE, projection.length(shape.size));
  text.textAutoResize = "WIDTH_AND_HEIGHT";
  text.textAlignHorizontal = shape.centred ? "CENTER" : "LEFT";
  text.characters = shape.text;
  text.fills = paintsOf(shape.fill);
  const area = projection.area(shape.box);
  const centred = centredOn(centreOf(area), text);
  standAt(text, { x: shape.centred ? centred.x : area.x, y: centred.y });
  return text;
}

function setStroke(layer: MinimalStrokesMixin, shape: Rectangle | Line, projection: Projection): void {
  const weight = projection.length(shape.stroke_width);
  layer.strokes = paintsOf(shape.stroke);
  layer.strokeWeight = weight;
  if (shape.dashed) layer.dashPattern = [3 * weight, 2 * weight];
}

function paintsOf(colour: string | null): Paint[] {
  return colour ? [figma.util.solidPaint(colour)] : [];
}
