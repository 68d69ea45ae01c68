/** One icon at a time: reading it, and keeping and marking its last checked version. */

import type { Shape } from "../../panel/src/protocol";
import { exportSvg } from "./exporting";
import { boundsOf, inkOf } from "./geometry";
import { componentName, componentOf, isFrameLike, isIconSized, layersIn, parentOf, requireLayer } from "./layers";
import { marksOf } from "./marks";
import type { Area, ExportedIcon } from "./messages";
import { replaceOverlay } from "./overlay";
import { Projection } from "./projection";
import { read, write } from "./storage";

export async function readIcon(id: string): Promise<ExportedIcon> {
  const layer = await requireLayer(id);
  const component = await componentOf(layer);
  const checked = read(layer, "checked");
  const icon = wrapperOf(layer);
  const { width, height } = areaOf(icon);
  return {
    svg: await exportSvg(icon),
    box: [0, 0, width, height],
    sources: [...layersIn(icon), ...(component ? [component] : [])].map((source) => source.id),
    name: component ? componentName(component) : layer.name,
    function: (await marksOf(layer)).function ?? null,
    lastChecked: checked ? figma.base64Decode(checked) : null,
  };
}

export async function keepChecked(id: string, snapshot: Uint8Array): Promise<void> {
  write(await requireLayer(id), "checked", figma.base64Encode(snapshot));
}

export async function drawRevision(marks: { layer: string; shapes: Shape[] } | null): Promise<void> {
  if (!marks) return replaceOverlay("revision", []);
  const area = areaOf(wrapperOf(await requireLayer(marks.layer)));
  await replaceOverlay("revision", [{ shapes: marks.shapes, projection: new Projection(area, 1) }]);
}

/** What its SVG shows. A vector's own bounds would cut its strokes in half. */
export function areaOf(icon: SceneNode): Area {
  return isFrameLike(icon) ? boundsOf(icon) : inkOf(icon);
}

/** A bare vector exports cropped to its ink, so the empty frame around it, if there is one, stands for it. */
export function wrapperOf(layer: SceneNode): SceneNode {
  const parent = parentOf(layer);
  if (isFrameLike(layer) || !isFrameLike(parent) || !isIconSized(parent)) return layer;
  const isPlate = parent.fills !== figma.mixed && parent.fills.some((paint) => paint.visible !== false);
  return isPlate || parent.children.filter((child) => child.visible).length > 1 ? layer : parent;
}
