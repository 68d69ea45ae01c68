/**
 * What we draw over a design: one locked group for findings and one for revision marks.
 *
 * Both lie directly on the page, so no auto layout moves them, no frame clips them and no export shows them.
 * Showing and clearing are undo steps. Redrawing, which follows the designer's own edits, commits none.
 */

import type { Shape } from "../../panel/src/protocol";
import { asUndoStep, whyReadOnly } from "./actions";
import { breathe, findLayer, isOnCurrentPage } from "./layers";
import { type Projection, projectionOf } from "./projection";
import { createShape, loadShapeFonts } from "./shapes";
import { findWith, read, write } from "./storage";

const NAMES = { findings: "Glyphwise overlay", revision: "Glyphwise revision marks" };
const SHAPES_AT_A_TIME = 100;

type Kind = keyof typeof NAMES;

interface Drawing {
  shapes: Shape[];
  projection: Projection;
}

const pagesDrawnOn = new Set<PageNode>();
const overlayIds = new Set<string>();
let pinned = false;

export function isOverlay(layer: SceneNode): boolean {
  return layer.type === "GROUP" && read(layer, "overlay") !== "";
}

/** For a deleted layer, of which only the id is left. */
export function wasOverlay(id: string): boolean {
  return overlayIds.has(id);
}

/** Takes over the pin of an overlay that was left in the file. */
export function adoptPin(): boolean {
  pinned = overlaysOn(figma.currentPage, "findings").some((group) => read(group, "pinned"));
  return pinned;
}

export function pinOverlay(pin: boolean): void {
  pinned = pin;
  pagesDrawnOn.add(figma.currentPage);
  for (const group of ourOverlays("findings")) write(group, "pinned", pin ? "yes" : "");
}

export async function drawOverlay(asked: { frame: string; shapes: Shape[] }[]): Promise<void> {
  const drawings: Drawing[] = [];
  for (const { frame: id, shapes } of asked) {
    const frame = await findLayer(id);
    if (frame && isOnCurrentPage(frame)) drawings.push({ shapes, projection: projectionOf(frame) });
  }
  // An answer that comes after a change of page must not clear the new page's overlay.
  if (asked.length && !drawings.length) return;
  const replace = () => replaceOverlay("findings", drawings);
  const isRedrawing = drawings.length > 0 && overlaysOn(figma.currentPage, "findings").length > 0;
  await (isRedrawing ? replace() : asUndoStep(replace));
}

export async function replaceOverlay(kind: Kind, drawings: Drawing[]): Promise<void> {
  await loadShapeFonts();
  const page = figma.currentPage;
  const digest = hash(JSON.stringify(drawings));
  const present = overlaysOn(page, kind);
  // Redrawing the same would empty the designer's Redo list after each Undo.
  if (present.length === 1 && present.every((group) => read(group, "digest") === digest)) return;
  present.forEach(remove);

  const waiting = drawings.flatMap(({ shapes, projection }) => shapes.map((shape) => ({ shape, projection })));
  const createSome = () =>
    waiting.splice(0, SHAPES_AT_A_TIME).map(({ shape, projection }) => createShape(shape, projection));
  if (!waiting.length) return;
  pagesDrawnOn.add(page);
  const group = createGroup(createSome(), page, kind);
  while (waiting.length) {
    await breathe();
    if (group.removed) return;
    for (const layer of createSome()) group.appendChild(layer);
  }
  write(group, "digest", digest);
}

/** Synchronous, as it runs while the plugin closes. */
export function removeUnpinnedOverlays(): void {
  for (const group of ourOverlays()) if (!read(group, "pinned")) remove(group);
}

/** Hides any overlay that the designer has dragged into the frame, for as long as the work takes. */
export async function withoutOverlays<T>(frame: SceneNode, work: () => Promise<T>): Promise<T> {
  const strays = whyReadOnly() ? [] : findWith(frame, ["overlay"]).filter((group) => group.visible);
  for (const group of strays) group.visible = false;
  try {
    return await work();
  } finally {
    for (const group of strays) if (!group.removed) group.visible = true;
  }
}

function createGroup(layers: SceneNode[], page: PageNode, kind: Kind): GroupNode {
  const group = figma.group(layers, page);
  overlayIds.add(group.id);
  write(group, "overlay", kind);
  if (pinned && kind === "findings") write(group, "pinned", "yes");
  group.name = NAMES[kind];
  group.locked = true;
  group.expanded = false;
  return group;
}

function remove(group: SceneNode): void {
  overlayIds.add(group.id);
  group.remove();
}

function overlaysOn(page: PageNode, kind?: Kind): SceneNode[] {
  return findWith(page, ["overlay"]).filter((group) => !kind || read(group, "overlay") === kind);
}

function ourOverlays(kind?: Kind): SceneNode[] {
  return [...pagesDrawnOn].flatMap((page) => (page.removed ? [] : overlaysOn(page, kind)));
}

/** FNV-1a. The sandbox has no `crypto`. */
function hash(text: string): string {
  let value = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) value = Math.imul(value ^ text.charCodeAt(index), 0x01000193);
  return (value >>> 0).toString(16);
}
