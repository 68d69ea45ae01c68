/** Puts a layer into a parent without disturbing the parent's auto layout, be that a flow or a grid. */

import { boundsOf, hasAutoLayout, standAt } from "./geometry";
import { parentOf } from "./layers";

type Parent = BaseNode & ChildrenMixin;

/** On top of the parent's other layers, and outside its auto layout. */
export function addFloating(parent: Parent, layer: InstanceNode | GroupNode): void {
  keepingRows(parent, () => {
    parent.appendChild(layer);
    if (hasAutoLayout(parent)) layer.layoutPositioning = "ABSOLUTE";
  });
}

/** Removes the old layer, and gives the new one its place in the layer list, in a flow or in a grid's cell. */
export function takePlaceOf(old: SceneNode, layer: FrameNode | InstanceNode): void {
  const parent = parentOf(old);
  const place = boundsOf(layer);
  const index = parent.children.findIndex((child) => child.id === old.id);
  const cell = isGrid(parent) ? cellOf(old) : null;
  keepingRows(parent, () => {
    parent.insertChild(index, layer);
    if (hasAutoLayout(parent) && "layoutPositioning" in old) layer.layoutPositioning = old.layoutPositioning;
    if ("constraints" in old) layer.constraints = old.constraints;
    standAt(layer, place);
    old.remove();
    if (cell && isGrid(parent)) occupy(parent, cell, layer);
  });
}

function isGrid(node: BaseNode): node is FrameNode {
  return "layoutMode" in node && node.layoutMode === "GRID";
}

/** A full grid grows a row for any new child, and keeps that row when the child has left it. */
function keepingRows(parent: Parent, work: () => void): void {
  if (!isGrid(parent)) {
    work();
    return;
  }
  const rows = parent.gridRowCount;
  work();
  if (parent.gridRowCount !== rows && parent.gridAutoTracks !== "ROWS") parent.gridRowCount = rows;
}

function cellOf(layer: SceneNode) {
  if (!("gridRowSpan" in layer) || layer.layoutPositioning === "ABSOLUTE") return null;
  const { gridRowSpan, gridColumnSpan, gridChildHorizontalAlign, gridChildVerticalAlign } = layer;
  return {
    row: layer.gridRowAnchorIndex,
    column: layer.gridColumnAnchorIndex,
    settings: { gridRowSpan, gridColumnSpan, gridChildHorizontalAlign, gridChildVerticalAlign },
  };
}

function occupy(grid: FrameNode, cell: NonNullable<ReturnType<typeof cellOf>>, layer: FrameNode | InstanceNode): void {
  // A grid that places its children itself goes by the layer list, and throws when it is told a cell.
  const isManual = grid.gridItemsPositioning !== "ROW_AUTO_FLOW";
  // With automatic rows, the last has gone if the old layer was alone in it.
  if (isManual && cell.row < grid.gridRowCount) layer.setGridChildPosition(cell.row, cell.column);
  Object.assign(layer, cell.settings);
}
