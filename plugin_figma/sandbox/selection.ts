/** What the designer's selection stands for, and moving it to what they click in the panel. */

import type { PickedLayer, Place, Selection } from "../../panel/src/host";
import { boundsOf, centreOf } from "./geometry";
import {
  ancestorsOf,
  breathe,
  findLayer,
  isIconSized,
  isOnCurrentPage,
  layersIn,
  requireLayer,
  screenOf,
} from "./layers";
import type { Area } from "./messages";
import { isOverlay } from "./overlay";
import { projectionOf } from "./projection";
import { Refusal } from "./refusal";

const CONTAINERS: NodeType[] = ["FRAME", "COMPONENT", "COMPONENT_SET", "INSTANCE", "GROUP"];
const DRAWINGS: NodeType[] = ["VECTOR", "BOOLEAN_OPERATION"];

/** How much is left in view on each side of what is revealed, so that it is seen in its context. */
const CONTEXT_PX = 120;
const LAYERS_AT_A_TIME = 100;

export async function currentSelection(): Promise<Selection> {
  const { selection } = figma.currentPage;
  const described = await describe(selection);
  const [only] = selection;
  if (selection.length > 1 || only?.type !== "TEXT") return described;
  return { ...described, text: { id: only.id, characters: only.characters, frame: described.frames[0]?.id ?? null } };
}

export function pageSelection(): Promise<Selection> {
  return describeContents(figma.currentPage);
}

export async function reveal(places: Place[]): Promise<void> {
  const layers: SceneNode[] = [];
  const areas: Area[] = [];
  for (const place of places) {
    const layer = place.layer === null ? null : await findLayer(place.layer);
    const anchor = layer ?? (await requireLayer(place.frame ?? ""));
    if (!isOnCurrentPage(anchor)) throw new Refusal(`“${anchor.name}” is on another page.`);
    if (layer) layers.push(layer);
    areas.push(layer || !place.box ? boundsOf(anchor) : projectionOf(anchor).area(place.box));
  }
  if (areas.length) zoomTo(areas);
  if (layers.length) figma.currentPage.selection = layers;
}

async function describe(layers: readonly SceneNode[]): Promise<Selection> {
  const parts: Selection[] = [];
  for (const [index, layer] of layers.entries()) {
    if (index && index % LAYERS_AT_A_TIME === 0) await breathe();
    if (!layer.removed) parts.push(layer.type === "SECTION" ? await describeContents(layer) : describeLayer(layer));
  }
  return {
    frames: distinct(parts.flatMap((part) => part.frames)),
    picked: distinct(parts.flatMap((part) => part.picked)),
  };
}

/** Loose icons count only where there are no frames: beside screens, they are leftovers. */
async function describeContents(parent: PageNode | SectionNode): Promise<Selection> {
  const isDesign = (layer: SceneNode) =>
    layer.type === "SECTION" ||
    CONTAINERS.includes(layer.type) ||
    (DRAWINGS.includes(layer.type) && isIconSized(layer));
  const contents = await describe(parent.children.filter((layer) => layer.visible && isDesign(layer)));
  return contents.frames.length ? { frames: contents.frames, picked: [] } : contents;
}

function describeLayer(layer: SceneNode): Selection {
  const screen = screenOf(layer);
  if (isOverlay(screen) || screen.type === "SLICE" || screen.type === "TEXT") return { frames: [], picked: [] };
  if (isIconSized(screen) && screen.type !== "COMPONENT_SET") {
    return { frames: [], picked: [pick(screen, null)] };
  }
  const picked = layer !== screen && isIconSized(layer) ? [pick(layer, screen.id)] : [];
  return { frames: [{ id: screen.id, name: screen.name }], picked };
}

function pick(layer: SceneNode, frame: string | null): PickedLayer {
  const relatives = [...ancestorsOf(layer).filter(isIconSized), ...layersIn(layer).slice(1)];
  return { id: layer.id, name: layer.name, frame, relatives: relatives.map((relative) => relative.id) };
}

function distinct<T extends { id: string }>(items: T[]): T[] {
  return [...new Map(items.map((item) => [item.id, item])).values()];
}

/** `scrollAndZoomIntoView` would fill the window with a 16 px icon, and cannot show one that has no layer. */
function zoomTo(areas: Area[]): void {
  const x = Math.min(...areas.map((area) => area.x)) - CONTEXT_PX;
  const y = Math.min(...areas.map((area) => area.y)) - CONTEXT_PX;
  const width = Math.max(...areas.map((area) => area.x + area.width)) + CONTEXT_PX - x;
  const height = Math.max(...areas.map((area) => area.y + area.height)) + CONTEXT_PX - y;
  const { bounds, zoom } = figma.viewport;
  figma.viewport.zoom = zoom * Math.min(bounds.width / width, bounds.height / height);
  figma.viewport.center = centreOf({ x, y, width, height });
}
