/** Makes designs of dropped files, and tells an icon from a mockup. Whether a file is sound is for the companion to say. */

import { type Design, MAX_MESSAGE_BYTES } from "../protocol";

const SVG_NAME = /\.svgz?$/i;
const TREE_NAME = /\.json$/i;
const MAX_ICON_ASPECT = 1.5;
const MAX_ICON_PICTURE_PX = 512;
const MAX_ICON_SHAPES = 16;
/** A drawing this small is an icon, however many shapes it has. */
const SURELY_ICON_PX = 128;

export function isTree(file: File): boolean {
  return TREE_NAME.test(file.name);
}

export function stemOf(name: string): string {
  return name.replace(/\.[^.]*$/, "");
}

/** `tree` is the layer tree that lies beside a picture. */
export async function designOf(file: File, tree: File | undefined): Promise<Design> {
  const { name } = file;
  if (file.size > MAX_MESSAGE_BYTES) throw new Error(`${name} is larger than ${MAX_MESSAGE_BYTES / 2 ** 20} MB.`);
  const data = new Uint8Array(await file.arrayBuffer());
  if (SVG_NAME.test(name)) return { kind: "svg", name, data };
  return tree ? { kind: "figma", name, data, tree: await tree.text() } : { kind: "picture", name, data };
}

export async function looksLikeIcon(file: File): Promise<boolean> {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  try {
    await image.decode();
  } catch {
    return false;
  } finally {
    URL.revokeObjectURL(image.src);
  }
  const sides = [image.naturalWidth, image.naturalHeight];
  const long = Math.max(...sides);
  if (long <= SURELY_ICON_PX) return true;
  if (long > MAX_ICON_ASPECT * Math.min(...sides)) return false;
  if (!SVG_NAME.test(file.name)) return long <= MAX_ICON_PICTURE_PX;
  const drawing = new DOMParser().parseFromString(await file.text(), "image/svg+xml");
  const shapes = drawing.querySelectorAll("path, rect, circle, ellipse, line, polyline, polygon, use");
  return shapes.length <= MAX_ICON_SHAPES && !drawing.querySelector("text, image");
}
