/** The plugin's window, which takes the size it last had on this computer. */

import { PANEL_SIZE_PX } from "./messages";

type Size = [width: number, height: number];

export async function openWindow(): Promise<void> {
  figma.showUI(__html__, { width: PANEL_SIZE_PX.width, height: PANEL_SIZE_PX.height, themeColors: true });
  // Dev Mode shows the plugin in its own side panel.
  if (figma.editorType === "dev") return;
  const size = (await figma.clientStorage.getAsync("size")) as Size | undefined;
  if (size) figma.ui.resize(...size);
}

export async function resizeWindow(...size: Size): Promise<void> {
  figma.ui.resize(...size);
  await figma.clientStorage.setAsync("size", size);
}
