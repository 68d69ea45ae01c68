/** Makes designs of dropped files, and tells an icon from a mockup. Whether a file is sound is for the companion to say. */

import { MAX_MESSAGE_BYTES } from "../protocol";
import type { Dropped } from "./dropping";
import type { Content, FileDesign } from "./kept";

/** Gzip or markup, as exports are often misnamed. The companion chooses its reader by the content too. */
// eslint-disable-next-line no-control-regex
const SVG_START = /^(\x1f\x8b|[\xef\xbb\xbf\xff\xfe\0\s]*<)/;
const START_BYTES = 4096;
const MAX_ICON_ASPECT = 1.5;
const MAX_ICON_PICTURE_PX = 512;
const MAX_ICON_SHAPES = 16;
/** A drawing this small is an icon, however many shapes it has. */
const SURELY_ICON_PX = 128;

export function isJson(name: string): boolean {
  return /\.json$/i.test(name);
}

export function sameBytes(one: Uint8Array, other: Uint8Array): boolean {
  return one.length === other.length && one.every((byte, index) => byte === other[index]);
}

export function stemOf(name: string): string {
  return name.replace(/\.[^.]*$/, "");
}

export async function bytesOf(file: File): Promise<Uint8Array> {
  if (file.size > MAX_MESSAGE_BYTES) throw new Error(`${file.name} is larger than ${MAX_MESSAGE_BYTES / 2 ** 20} MB.`);
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new Error(`This browser cannot read ${file.name}. If it is a folder, drop the files in it.`);
  }
}

/** `sidecar` is the JSON that lies beside it. */
export async function contentOf({ file, handle, pasted }: Dropped, sidecar?: File): Promise<Content> {
  const { name, lastModified } = file;
  const data = await bytesOf(file);
  const isSvg = SVG_START.test(String.fromCharCode(...data.subarray(0, START_BYTES)));
  const tree = sidecar && !isSvg ? { sidecar: await bytesOf(sidecar) } : undefined;
  const design: FileDesign = isSvg ? { kind: "svg", name, data } : { kind: "picture", name, data, ...tree };
  const isIcon = !tree && (await looksLikeIcon(design));
  return { design, fileName: name, isIcon, looksLikeIcon: isIcon, onDisk: !pasted, handle, lastModified };
}

async function looksLikeIcon({ kind, data }: FileDesign): Promise<boolean> {
  // Decoding an SVG as an image takes a document of its own: too slow for each of a thousand icons.
  if (kind === "svg" && isPlainSquareDrawing(new TextDecoder().decode(data))) return true;
  const sides = await sidesOf(new Blob([data.slice()], { type: kind === "svg" ? "image/svg+xml" : "" }));
  if (!sides) return false;
  const long = Math.max(...sides);
  return long <= SURELY_ICON_PX || (kind !== "svg" && isSquarish(sides) && long <= MAX_ICON_PICTURE_PX);
}

function isPlainSquareDrawing(markup: string): boolean {
  const root = new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
  if (!(root instanceof SVGSVGElement) || root.querySelector("text, image, parsererror")) return false;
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

async function sidesOf(file: Blob): Promise<number[] | undefined> {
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
