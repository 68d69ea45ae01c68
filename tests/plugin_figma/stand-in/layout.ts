/** The sizes and places that Figma works out by itself: of text, groups and auto layout. */

import type { Document } from "./document";
import { layOutGrid } from "./grid";
import { around, boxOf, translation } from "./matrix";
import { isGroup, type Node } from "./node";

export const LINE_HEIGHT_EM = 1.2;

/** Close to Inter's widths. */
const ADVANCES_EM: [RegExp, number][] = [
  [/[ijl.,:;'!| ]/, 0.26],
  [/[ftr1I()-]/, 0.38],
  [/[mwMW]/, 0.88],
  [/[A-Z]/, 0.68],
];

export function layOut(document: Document, node: Node): void {
  if (node.type === "TEXT") fitText(node);
  else if (isGroup(node) && node.children.length) fitGroup(document, node);
  else if (node.layoutMode === "GRID") layOutGrid(document, node);
  else if (node.layoutMode !== "NONE") stack(document, node);
}

export function linesOf(text: Node): string[] {
  const limit = text.textAutoResize === "WIDTH_AND_HEIGHT" ? Infinity : text.width + 1;
  return text.characters.split("\n").flatMap((paragraph) => {
    const lines: string[] = [];
    for (const word of paragraph.split(" ")) {
      const last = lines.at(-1);
      if (last !== undefined && widthOf(`${last} ${word}`, text.fontSize) <= limit)
        lines.splice(-1, 1, `${last} ${word}`);
      else lines.push(word);
    }
    return lines;
  });
}

function widthOf(line: string, fontSize: number): number {
  const advances = Array.from(line, (letter) => ADVANCES_EM.find(([letters]) => letters.test(letter))?.[1] ?? 0.59);
  return fontSize * advances.reduce((sum, advance) => sum + advance, 0);
}

function fitText(text: Node): void {
  if (text.textAutoResize === "NONE") return;
  const lines = linesOf(text);
  text.height = Math.ceil(lines.length * LINE_HEIGHT_EM * text.fontSize);
  if (text.textAutoResize === "HEIGHT") return;
  text.width = Math.ceil(Math.max(...lines.map((line) => widthOf(line, text.fontSize))));
}

function fitGroup(document: Document, group: Node): void {
  const boxes = document.childrenOf(group).map((child) => boxOf(child.relativeTransform, child.width, child.height));
  const { x, y, width, height } = around(boxes);
  Object.assign(group, { relativeTransform: translation(x, y), width, height });
}

function stack(document: Document, frame: Node): void {
  const items = document.childrenOf(frame).filter((child) => child.visible && child.layoutPositioning === "AUTO");
  const isRow = frame.layoutMode === "HORIZONTAL";
  const [across, down] = frame.padding;
  const thickness = Math.max(0, ...items.map((item) => (isRow ? item.height : item.width)));
  let along = 0;
  for (const item of items) {
    const [x, y] = isRow ? [along, (thickness - item.height) / 2] : [(thickness - item.width) / 2, along];
    document.setTransform(item, translation(across + x, down + y));
    along += (isRow ? item.width : item.height) + frame.itemSpacing;
  }
  const length = Math.max(0, along - frame.itemSpacing);
  frame.width = 2 * across + (isRow ? length : thickness);
  frame.height = 2 * down + (isRow ? thickness : length);
}
