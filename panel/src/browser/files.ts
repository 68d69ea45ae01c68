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

export async function looksLikeIcon({ kind, data }: Design, file: File): Promise<boolean> {
  // Decoding an SVG as an image takes a document of its own: too slow for each of a thousand icons.
  if (kind === "svg" && isPlainSquareDrawing(new TextDecoder().decode(data))) return true;
  const sides = await sidesOf(file);
  if (!sides) return false;
  const long = Math.max(...sides);
  return long <= SURELY_ICON_PX || (kind !== "svg" && isSquarish(sides) && long <= MAX_ICON_PICTURE_PX);
}

function isPlainSquareDrawing(markup: string): boolean {
  const root = new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
  if (!(root instanceof SVGSVGElement) || root.querySelector("text, image")) return false;
  const view = root
    .getAttribute("viewBox")
    ?.trim()
    .split(/[\s,]+/);
  const sides = view?.slice(2) ?? [root.getAttribute("width") ?? "1", root.getAttribute("height") ?? "1"];
  const shapes = root.querySelectorAll("path, rect, circle, ellipse, line, polyline, polygon, use");
  return shapes.length <= MAX_ICON_SHAPES && isSquarish(sides.map(parseFloat));
}

function isSquarish(sides: number[]): boolean {
  return Math.max(...sides) <= MAX_ICON_ASPECT * Math.min(...sides);
}

async function sidesOf(file: File): Promise<number[] | undefined> {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  try {
    await image.decode();
    return [image.naturalWidth, image.naturalHeight];
  } catch {
    return undefined;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}
