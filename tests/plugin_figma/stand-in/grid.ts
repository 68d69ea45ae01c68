/** Grid auto layout, as the typings describe it: equal tracks in a frame of fixed size. */

import type { Document } from "./document";
import { translation } from "./matrix";
import type { Node } from "./node";

const SHARE_OF_SLACK = { AUTO: 0, MIN: 0, CENTER: 0.5, MAX: 1 };

/** A new child takes the first free cell. A full grid grows a row, which only automatic tracks give up again. */
export function layOutGrid(document: Document, grid: Node): void {
  const items = itemsOf(document, grid);
  if (grid.gridItemsPositioning === "ROW_AUTO_FLOW") for (const item of items) item.gridRowAnchorIndex = -1;
  for (const item of items.filter((each) => each.gridRowAnchorIndex < 0)) {
    const columns = grid.gridColumnCount;
    const at = (cell: number) => ({
      gridRowAnchorIndex: Math.floor(cell / columns),
      gridColumnAnchorIndex: cell % columns,
    });
    let cell = 0;
    while (items.some((other) => overlap(other, { ...item, ...at(cell) }))) cell++;
    Object.assign(item, at(cell));
  }
  grid.gridRowCount = Math.max(grid.gridAutoTracks === "ROWS" ? 1 : grid.gridRowCount, rowsInUse(items));
  const [width, height] = [grid.width / grid.gridColumnCount, grid.height / grid.gridRowCount];
  for (const item of items) {
    const across = SHARE_OF_SLACK[item.gridChildHorizontalAlign] * (item.gridColumnSpan * width - item.width);
    const down = SHARE_OF_SLACK[item.gridChildVerticalAlign] * (item.gridRowSpan * height - item.height);
    const [x, y] = [item.gridColumnAnchorIndex * width + across, item.gridRowAnchorIndex * height + down];
    document.setTransform(item, translation(x, y));
  }
}

/** Why Figma would refuse to change a grid, or a child of one, into `wanted`. */
export function gridRefusal(document: Document, wanted: Node, written: string[]): string | null {
  if (written.includes("gridRowCount")) {
    if (wanted.gridAutoTracks === "ROWS") return "Cannot set gridRowCount while gridAutoTracks is ROWS";
    if (wanted.gridRowCount < rowsInUse(itemsOf(document, wanted))) return "Cannot remove rows that are occupied";
  }
  if (!written.some((field) => /^grid(Row|Column)(Span|AnchorIndex)/.test(field))) return null;
  const grid = document.find(wanted.parent);
  if (grid?.layoutMode !== "GRID") return "The node is not a child of a grid";
  if (grid.gridItemsPositioning === "ROW_AUTO_FLOW") {
    return written.includes("gridRowAnchorIndex") ? "Cannot set the position of a child in ROW_AUTO_FLOW" : null;
  }
  const lastColumn = wanted.gridColumnAnchorIndex + wanted.gridColumnSpan;
  if (rowsInUse([wanted]) > grid.gridRowCount || lastColumn > grid.gridColumnCount) return "The cell is out of bounds";
  return itemsOf(document, grid).some((other) => overlap(other, wanted)) ? "The cell is occupied" : null;
}

function itemsOf(document: Document, grid: Node): Node[] {
  return document.childrenOf(grid).filter((child) => child.layoutPositioning === "AUTO");
}

function rowsInUse(items: Node[]): number {
  return Math.max(0, ...items.map((item) => item.gridRowAnchorIndex + item.gridRowSpan));
}

function overlap(placed: Node, other: Node): boolean {
  const meets = (start: "gridRowAnchorIndex" | "gridColumnAnchorIndex", span: "gridRowSpan" | "gridColumnSpan") =>
    placed[start] < other[start] + other[span] && other[start] < placed[start] + placed[span];
  if (placed.id === other.id || placed.gridRowAnchorIndex < 0) return false;
  return meets("gridRowAnchorIndex", "gridRowSpan") && meets("gridColumnAnchorIndex", "gridColumnSpan");
}
