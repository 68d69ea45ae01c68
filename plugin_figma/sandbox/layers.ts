/** Finding one's way in the document. */

import { Refusal } from "./refusal";

const LARGEST_ICON_PX = 128;

type FrameLike = FrameNode | ComponentNode | InstanceNode;

export function isFrameLike(node: BaseNode): node is FrameLike {
  return node.type === "FRAME" || node.type === "COMPONENT" || node.type === "INSTANCE";
}

function isLayer(node: BaseNode): node is SceneNode {
  return node.type !== "PAGE" && node.type !== "DOCUMENT";
}

export function isIconSized(layer: SceneNode): boolean {
  return layer.type !== "SECTION" && Math.max(layer.width, layer.height) <= LARGEST_ICON_PX;
}

/** A deleted main component can still be looked up, but has no parent. */
export async function findLayer(id: string): Promise<SceneNode | null> {
  const node = await figma.getNodeByIdAsync(id);
  return node && !node.removed && node.parent && isLayer(node) ? node : null;
}

export async function findLayers(ids: readonly string[]): Promise<SceneNode[]> {
  return (await Promise.all(ids.map(findLayer))).filter((layer) => layer !== null);
}

export async function requireLayer(id: string): Promise<SceneNode> {
  const layer = await findLayer(id);
  if (!layer) throw new Refusal("That layer is no longer in the file.");
  return layer;
}

/** Nearest first, without the page. */
export function ancestorsOf(layer: SceneNode): SceneNode[] {
  const ancestors: SceneNode[] = [];
  for (let node = layer.parent; node && isLayer(node); node = node.parent) ancestors.push(node);
  return ancestors;
}

export function lineageOf(layer: SceneNode): SceneNode[] {
  return [layer, ...ancestorsOf(layer)];
}

/** The layer and all below it. */
export function layersIn(layer: SceneNode): SceneNode[] {
  return "findAll" in layer ? [layer, ...layer.findAll()] : [layer];
}

export function textsIn(layer: SceneNode): TextNode[] {
  return layersIn(layer).filter((node) => node.type === "TEXT");
}

export function isShown(layer: SceneNode): boolean {
  return lineageOf(layer).every((node) => node.visible && !("opacity" in node && node.opacity === 0));
}

export function isInsideInstance(layer: SceneNode): boolean {
  return ancestorsOf(layer).some((node) => node.type === "INSTANCE");
}

export function isOnCurrentPage(layer: SceneNode): boolean {
  return (ancestorsOf(layer).pop() ?? layer).parent?.id === figma.currentPage.id;
}

/** The outermost layer around this one, sections apart: as a rule, a screen. */
export function screenOf(layer: SceneNode): SceneNode {
  const outermost = ancestorsOf(layer).filter((node) => node.type !== "SECTION");
  return outermost.pop() ?? layer;
}

export function parentOf(layer: SceneNode): BaseNode & ChildrenMixin {
  if (!layer.parent) throw new Refusal("That layer is no longer in the file.");
  return layer.parent;
}

export async function componentOf(layer: SceneNode): Promise<ComponentNode | null> {
  if (layer.type === "INSTANCE") return layer.getMainComponentAsync();
  return layer.type === "COMPONENT" ? layer : null;
}

/** A variant's own name is only its properties, such as "Size=24". */
export function componentName(component: ComponentNode): string {
  return component.parent?.type === "COMPONENT_SET" ? component.parent.name : component.name;
}

/**
 * Searches without the hidden insides of instances, which is up to hundreds of times faster.
 * The flag cannot stay on: hidden tooltips are just such layers.
 */
export function searchQuickly<T>(search: () => T): T {
  figma.skipInvisibleInstanceChildren = true;
  try {
    return search();
  } finally {
    figma.skipInvisibleInstanceChildren = false;
  }
}

/** Lets Figma paint and answer the designer. */
export function breathe(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, 0));
}
