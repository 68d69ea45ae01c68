/** Tells the iframe what the designer selects and edits. */

import type { Selection } from "../../panel/src/host";
import { lineageOf } from "./layers";
import type { Notice } from "./messages";
import { isOverlay, wasOverlay } from "./overlay";
import { currentSelection } from "./selection";

/** Properties that change nothing that the companion sees, or that the panel itself has just written. */
const UNSEEN: NodeChangeProperty[] = ["pluginData", "locked", "expanded", "exportSettings", "guides", "layoutGrids"];

export function watch(notify: (notice: Notice) => void): void {
  let latest: Promise<Selection>;
  const onSelection = () => {
    const asked = (latest = currentSelection());
    void asked.then((selection) => {
      if (asked === latest) notify({ type: "selected", selection });
    });
  };
  const onChange = ({ nodeChanges }: NodeChangeEvent) => {
    const layers = [...new Set(nodeChanges.flatMap(layersTouchedBy))];
    if (layers.length) notify({ type: "edited", layers });
  };

  // `documentchange` would need every page loaded.
  let page = figma.currentPage;
  page.on("nodechange", onChange);
  figma.on("currentpagechange", () => {
    if (!page.removed) page.off("nodechange", onChange);
    page = figma.currentPage;
    page.on("nodechange", onChange);
    onSelection();
  });
  figma.on("stylechange", ({ styleChanges }) => {
    if (styleChanges.some(({ type }) => type === "STYLE_PROPERTY_CHANGE")) notify({ type: "restyled" });
  });
  figma.on("selectionchange", onSelection);
  onSelection();
}

function layersTouchedBy(change: NodeChange): string[] {
  const { node } = change;
  if (change.type === "PROPERTY_CHANGE" && change.properties.every((name) => UNSEEN.includes(name))) return [];
  if (node.removed) return wasOverlay(node.id) ? [] : [node.id];
  const lineage = lineageOf(node);
  if (lineage.some(isOverlay)) return [];
  // Frames move with their section, and Figma reports only the section.
  const carried = node.type === "SECTION" ? node.children : [];
  return [...lineage, ...carried].map((layer) => layer.id);
}
