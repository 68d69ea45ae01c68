/** Figma's plugin windows have no way to be resized but the one that a plugin draws. */

import "./resize-corner.css";

import { PANEL_SIZE_PX } from "../sandbox/messages";

/** From the pointer, which holds the middle of the corner, to the window's edge. */
const GRIP_PX = 6;

export function addResizeCorner(resize: (width: number, height: number) => void): void {
  const corner = document.createElement("div");
  corner.className = "resize-corner";
  corner.onpointerdown = ({ pointerId }) => corner.setPointerCapture(pointerId);
  corner.onpointermove = ({ pointerId, clientX, clientY }) => {
    if (!corner.hasPointerCapture(pointerId)) return;
    const width = Math.max(PANEL_SIZE_PX.minWidth, Math.round(clientX + GRIP_PX));
    const height = Math.max(PANEL_SIZE_PX.minHeight, Math.round(clientY + GRIP_PX));
    resize(width, height);
  };
  document.body.append(corner);
}
