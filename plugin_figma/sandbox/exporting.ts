/** A layer's picture, or the reason why it has none. */

import { isFrameLike, isShown } from "./layers";
import { Refusal } from "./refusal";

export function exportPng(frame: SceneNode, scale: number): Promise<Uint8Array> {
  const constraint = { type: "SCALE", value: scale } as const;
  return ifVisible(frame, () =>
    frame.exportAsync({ format: "PNG", constraint, useAbsoluteBounds: true, colorProfile: "SRGB" }),
  );
}

export function exportSvg(icon: SceneNode): Promise<string> {
  return ifVisible(icon, () =>
    icon.exportAsync({ format: "SVG_STRING", useAbsoluteBounds: isFrameLike(icon), colorProfile: "SRGB" }),
  );
}

async function ifVisible<T>(layer: SceneNode, work: () => Promise<T>): Promise<T> {
  if (!isShown(layer)) throw new Refusal(`“${layer.name}” is hidden: show it to check it.`);
  try {
    return await work();
  } catch (thrown) {
    throw String(thrown).includes("visible layers")
      ? new Refusal(`“${layer.name}” has nothing visible in it.`)
      : thrown;
  }
}
