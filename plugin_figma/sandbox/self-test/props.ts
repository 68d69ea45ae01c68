/** The layers that the self-test builds on its own page, and how a step says what it expects. */

import { capture } from "../capture";
import { boundsOf, standAt } from "../geometry";
import type { Area } from "../messages";
import { projectionOf } from "../projection";
import { Refusal } from "../refusal";
import { createArtwork } from "../shapes";
import type { Box } from "../../../panel/src/protocol";

const EVENT_PATIENCE_MS = 3000;

export const INK = "#aa0000";
export const PLUS = outline("M12 4v16M4 12h16", INK);
export const ENVELOPE = outline("M3 5h18v14H3zM3 6l9 7 9-7", "currentColor");

function outline(path: string, colour: string): string {
  const drawing = `<path d="${path}" fill="none" stroke="${colour}" stroke-width="2"/>`;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24" viewBox="0 0 24 24">${drawing}</svg>`;
}

export function expect(holds: unknown, otherwise: string): asserts holds {
  if (!holds) throw new Refusal(otherwise);
}

export function expectAt(layer: SceneNode, wanted: Area, what: string): void {
  const found = boundsOf(layer);
  const sides = ["x", "y", "width", "height"] as const;
  const list = (area: Area) => sides.map((side) => area[side].toFixed(1)).join(", ");
  expect(
    sides.every((side) => Math.abs(found[side] - wanted[side]) <= 1),
    `${what} is at ${list(found)}, and not at ${list(wanted)}.`,
  );
}

/** `provoke` is given the function that Figma's event should call. */
export function expectEvent(provoke: (heard: () => void) => void): Promise<void> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Refusal("No event came.")), EVENT_PATIENCE_MS);
    provoke(() => {
      clearTimeout(timer);
      resolve();
    });
  });
}

export function newScreen(width = 240, height = 160): FrameNode {
  const screen = figma.createFrame();
  screen.resize(width, height);
  return screen;
}

export function put<T extends SceneNode>(parent: BaseNode & ChildrenMixin, layer: T, at: Vector = { x: 40, y: 40 }): T {
  parent.appendChild(layer);
  standAt(layer, at);
  return layer;
}

export function newIcon(): FrameNode {
  return createArtwork(PLUS, { x: 0, y: 0, width: 24, height: 24 });
}

/** A small square in the ink, for the iframe to look for in an export. */
export function newDot(): RectangleNode {
  const dot = figma.createRectangle();
  dot.resize(4, 4);
  dot.fills = [figma.util.solidPaint(INK)];
  return dot;
}

/** Needs `loadShapeFonts`. */
export function newText(characters: string): TextNode {
  const text = figma.createText();
  text.characters = characters;
  return text;
}

/** Exports the screen as a check does, and gives the layer's box as the companion would. */
export async function boxInExport(screen: SceneNode, layer: SceneNode): Promise<Box> {
  const { area } = await capture(screen.id);
  const scale = 1 / projectionOf(screen).length(1);
  const { x, y, width, height } = boundsOf(layer);
  return [(x - area.x) * scale, (y - area.y) * scale, width * scale, height * scale];
}
