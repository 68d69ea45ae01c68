/** Exports a frame for the companion: once as PNG and once as JSON, with no walk over its layers on Figma's thread. */

import { tooltipAnnotationOf } from "./annotations";
import { bubblesBeside } from "./bubbles";
import { exportPng } from "./exporting";
import { boundsOf } from "./geometry";
import { breathe, findLayers, requireLayer } from "./layers";
import type { Capture, Exported } from "./messages";
import { withoutOverlays } from "./overlay";
import { locateExport } from "./projection";
import { findWith, read, readAll } from "./storage";

/** A 16 px icon is best read at twice its size, but a large export stalls Figma. */
const SHARP_SCALES = [2, 1.5];
const COMFORTABLE_PIXELS = 16e6;
const MOST_PIXELS = 64e6;

export async function capture(id: string): Promise<Capture> {
  const frame = await requireLayer(id);
  const scale = scaleFor(frame);
  const png = await withoutOverlays(frame, () => exportPng(frame, scale));
  const area = locateExport(frame, png, scale);
  await breathe();
  return {
    name: frame.name,
    png,
    area,
    ...(await exportTree(frame)),
    documentData: readAll(figma.root),
    bubblesBeside: await bubblesBeside(frame),
  };
}

export async function exportTrees(ids: string[]): Promise<Exported[]> {
  const trees = [];
  for (const layer of await findLayers(ids)) trees.push(await exportTree(layer));
  return trees;
}

function scaleFor(frame: SceneNode): number {
  const { width, height } = boundsOf(frame);
  const sharp = SHARP_SCALES.find((scale) => width * height * scale ** 2 <= COMFORTABLE_PIXELS);
  return sharp ?? Math.min(1, Math.sqrt(MOST_PIXELS / (width * height)));
}

async function exportTree(root: SceneNode): Promise<Exported> {
  const tree = JSON.stringify(await root.exportAsync({ format: "JSON_REST_V1" }));
  const extras: Exported["extras"] = {};
  for (const layer of [root, ...findWith(root, ["marks", "annotated", "tooltipFor", "tooltipAnchor", "overlay"])]) {
    const annotation = read(layer, "annotated") ? tooltipAnnotationOf(layer) : null;
    extras[layer.id] = { data: readAll(layer), annotation };
  }
  return { tree, extras };
}
