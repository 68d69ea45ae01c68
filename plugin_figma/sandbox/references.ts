/** Puts a reference icon into the document, beside the designer's own or in its place. */

import type { Swap } from "../../panel/src/protocol";
import { copyAnnotations } from "./annotations";
import { exportSvg } from "./exporting";
import { boundsOf, centredOn, centreOf, hasAutoLayout, isUpright, setPageTransform, standAt } from "./geometry";
import { areaOf, wrapperOf } from "./icons";
import { inkIn, takeColour } from "./ink";
import {
  componentName,
  isFrameLike,
  isIconSized,
  isInsideInstance,
  requireLayer,
  screenOf,
  searchQuickly,
} from "./layers";
import type { Area } from "./messages";
import { takePlaceOf } from "./placing";
import { Refusal } from "./refusal";
import { createArtwork, fitted } from "./shapes";
import { read, write } from "./storage";

type Wanted = Pick<Swap, "svg" | "name" | "own">;

const DEFAULT_SIDE_PX = 24;
const GAP_PX = 24;
/** Icon sets draw in 20 of their 24 units. */
const SIDE_TO_INK = 24 / 20;

export async function insertIcon(svg: string, name: string, beside: string | null): Promise<void> {
  const area =
    beside === null
      ? centredOn(figma.viewport.center, { width: DEFAULT_SIDE_PX, height: DEFAULT_SIDE_PX })
      : freePlaceBeside(wrapperOf(await requireLayer(beside)));
  createArtwork(svg, area).name = name;
  figma.notify(beside === null ? "Inserted in the middle of the view." : "Inserted to the right of the frame.");
}

export async function swapIcon(svg: string, name: string, id: string): Promise<void> {
  const icon = wrapperOf(await requireLayer(id));
  await swapFor(icon, { svg, name, own: false }, new Components(), squareOf(icon));
}

/** Keeps the icon's place, size and colour, and its own frame or group with all that is set on it. */
export async function swapFor(icon: SceneNode, wanted: Wanted, components: Components, square: Area): Promise<void> {
  if (icon.type !== "INSTANCE" && isInsideInstance(icon)) {
    throw new Refusal("This icon is drawn inside an instance: swap it in the main component, or insert the reference.");
  }
  const ink = inkIn(icon);
  if (icon.type === "INSTANCE") {
    const { width, height } = icon;
    icon.swapComponent((await components.teams(wanted)) ?? components.made(wanted, icon));
    takeColour(icon, ink);
    if (isInsideInstance(icon)) return;
    if (Math.max(icon.width, icon.height) !== Math.max(width, height)) icon.rescale(square.width / icon.width);
    // An arrow that was turned to point its way would turn the reference too.
    if (!isUpright(icon)) standAt(icon, boundsOf(icon));
    return;
  }
  const component = icon.type === "COMPONENT" ? null : await components.teams(wanted);
  const artwork = component ? fitted(component.createInstance(), square) : createArtwork(wanted.svg, square);
  if (!component) artwork.name = wanted.name;
  takeColour(artwork, ink);
  const holds = icon.type === "GROUP" || isFrameLike(icon);
  if (holds && artwork.type === "FRAME") replaceContents(icon, artwork);
  else await replaceLayer(icon, artwork);
}

/** The components that one action swaps to, so that all the copies of an icon share one. */
export class Components {
  private readonly found = new Map<string, ComponentNode | null>();
  private readonly created = new Map<string, ComponentNode>();

  /** The team's own, where this file has it. */
  async teams({ name, svg, own }: Wanted): Promise<ComponentNode | null> {
    if (own && !this.found.has(svg)) this.found.set(svg, await findComponent(name, svg));
    return this.found.get(svg) ?? null;
  }

  /** A new one stays in sight beside the screen, so that it can be edited and used again. */
  made({ name, svg }: Wanted, icon: InstanceNode): ComponentNode {
    const known = this.created.get(svg);
    if (known) return known;
    const place = freePlaceBeside(icon);
    const artwork = createArtwork(svg, place);
    artwork.name = name;
    takeColour(artwork, inkIn(icon));
    const component = figma.createComponentFromNode(artwork);
    standAt(component, place);
    this.created.set(svg, component);
    return component;
  }
}

/** A name alone may be another variant's, or an outdated icon's, so the drawing must be the same too. */
async function findComponent(name: string, svg: string): Promise<ComponentNode | null> {
  // Loading a page is slow.
  const likely = figma.root.children.filter((page) => /icon/i.test(page.name));
  for (const page of new Set([figma.currentPage, ...likely, ...figma.root.children])) {
    await page.loadAsync();
    const components = searchQuickly(() => page.findAllWithCriteria({ types: ["COMPONENT"] }));
    const named = components.filter((one) => componentName(one).includes(name.split("/").pop() ?? name));
    for (const one of named.filter(isIconSized)) if ((await exportSvg(one)).trim() === svg.trim()) return one;
  }
  return null;
}

function replaceContents(icon: FrameNode | ComponentNode | GroupNode, artwork: FrameNode): void {
  const old = icon.children;
  // Auto layout would line the reference's paths up, so there they stay in their frame.
  if (hasAutoLayout(icon) && old[0]) {
    takePlaceOf(old[0], artwork);
  } else {
    for (const child of artwork.children) {
      const transform = child.absoluteTransform;
      icon.appendChild(child);
      setPageTransform(child, transform);
    }
    artwork.remove();
  }
  for (const child of old) if (!child.removed) child.remove();
}

async function replaceLayer(icon: SceneNode, artwork: FrameNode | InstanceNode): Promise<void> {
  if ("reactions" in icon && icon.reactions.length) await artwork.setReactionsAsync([...icon.reactions]);
  copyAnnotations(icon, artwork);
  for (const key of ["marks", "checked", "annotated", "tooltipAnchor"] as const) write(artwork, key, read(icon, key));
  const wasSelected = figma.currentPage.selection.some(({ id }) => id === icon.id);
  if ("opacity" in icon && "children" in icon) artwork.opacity = icon.opacity;
  takePlaceOf(icon, artwork);
  if (wasSelected) figma.currentPage.selection = [artwork];
}

/** The square that an icon of the same size would fill. Auto layout's padding is no part of it. */
function squareOf(icon: SceneNode): Area {
  const [content] = isFrameLike(icon) && hasAutoLayout(icon) ? icon.children : [];
  if (content) return squareOf(content);
  const bounds = areaOf(icon);
  const side = Math.max(bounds.width, bounds.height) * (isFrameLike(icon) ? 1 : SIDE_TO_INK);
  return centredOn(centreOf(bounds), { width: side, height: side });
}

/** Level with the icon and outside its screen, where it covers nothing of the design. */
function freePlaceBeside(icon: SceneNode): Area {
  const screen = boundsOf(screenOf(icon));
  const place = { ...squareOf(icon), x: screen.x + screen.width + GAP_PX };
  const taken = figma.currentPage.children.filter(isFrameLike).map(boundsOf);
  const isTaken = ({ x, y, width }: Area) => Math.hypot(x - place.x, y - place.y) < Math.min(width, place.width);
  while (taken.some(isTaken)) place.y += place.height + GAP_PX / 2;
  return place;
}
