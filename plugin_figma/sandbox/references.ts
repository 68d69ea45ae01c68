/** Puts a reference icon into the document, beside the designer's own or in its place. */

import { copyAnnotations } from "./annotations";
import { boundsOf, centredOn, centreOf, hasAutoLayout, isUpright, setPageTransform, standAt } from "./geometry";
import { areaOf, wrapperOf } from "./icons";
import { takeColour } from "./ink";
import { isFrameLike, isInsideInstance, requireLayer, screenOf } from "./layers";
import type { Area } from "./messages";
import { takePlaceOf } from "./placing";
import { Refusal } from "./refusal";
import { createArtwork } from "./shapes";
import { read, write } from "./storage";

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

/** Keeps the icon's place, size and colour, and its own frame or group with all that is set on it. */
export async function swapIcon(svg: string, name: string, id: string): Promise<void> {
  const icon = wrapperOf(await requireLayer(id));
  if (icon.type !== "INSTANCE" && isInsideInstance(icon)) {
    throw new Refusal("This icon is drawn inside an instance: swap it in the main component, or insert the reference.");
  }
  const artwork = createArtwork(svg, squareOf(icon));
  artwork.name = name;
  takeColour(artwork, icon);
  if (icon.type === "INSTANCE") swapInstance(icon, artwork);
  else if (icon.type === "GROUP" || isFrameLike(icon)) replaceContents(icon, artwork);
  else await replaceLayer(icon, artwork);
}

/** The new component stays in sight beside the screen, so that it can be edited and used again. */
function swapInstance(icon: InstanceNode, artwork: FrameNode): void {
  const place = freePlaceBeside(icon);
  const component = figma.createComponentFromNode(artwork);
  standAt(component, place);
  icon.swapComponent(component);
  // An arrow that was turned to point its way would turn the reference too.
  if (!isUpright(icon) && !isInsideInstance(icon)) standAt(icon, boundsOf(icon));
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

async function replaceLayer(icon: SceneNode, artwork: FrameNode): Promise<void> {
  if ("reactions" in icon && icon.reactions.length) await artwork.setReactionsAsync([...icon.reactions]);
  copyAnnotations(icon, artwork);
  for (const key of ["marks", "checked", "annotated", "tooltipAnchor"] as const) write(artwork, key, read(icon, key));
  takePlaceOf(icon, artwork);
  figma.currentPage.selection = [artwork];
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
