/** The panel's Host in Figma. */

import type { Host } from "../../panel/src/host";
import type { Bridge } from "./bridge";
import { completeTree } from "./tree";

export async function connectHost(bridge: Bridge, companion: Host["companion"]): Promise<Host> {
  const { call } = bridge;
  /** For each frame and icon that has been read, the layers whose change would change it. */
  const sourcesOf = new Map<string, Set<string>>();
  const componentsOf = new Map<string, string[]>();

  const builtFrom = (layers: string[]) =>
    [...sourcesOf].filter(([, sources]) => layers.some((id) => sources.has(id))).map(([id]) => id);

  return {
    companion,

    watch(events) {
      bridge.onNotice = (notice) => {
        if (notice.type === "selected") events.selected(notice.selection);
        else events.edited([...new Set([...notice.layers, ...builtFrom(notice.layers)])]);
      };
      void call("watch");
    },

    async read(frame) {
      const capture = await call("capture", frame);
      const { json, sources, componentKeys } = await completeTree(capture, (layers) => call("exportTrees", layers));
      sourcesOf.set(frame, sources);
      componentsOf.set(frame, componentKeys);
      return { kind: "figma", name: capture.name, data: capture.png, tree: json };
    },

    async readIcon(layer) {
      const { svg, box, lastChecked, sources, ...named } = await call("readIcon", layer);
      sourcesOf.set(layer, new Set(sources));
      return { source: { kind: "file", data: new TextEncoder().encode(svg), ...named }, box, lastChecked };
    },

    restoreIgnored(frames) {
      const components = frames.flatMap((frame) => componentsOf.get(frame) ?? []);
      return call("restoreIgnored", frames, components);
    },

    selectPage: () => call("selectPage"),
    // The snapshot is a view into the whole reply, all of which would be copied with it.
    keepChecked: (layer, snapshot) => call("keepChecked", layer, snapshot.slice()),
    mark: (targets, change) => call("mark", targets, change),

    canvas: {
      ...(await call("start")),
      reveal: (places) => call("reveal", places),
      drawOverlay: (drawings) => call("drawOverlay", drawings),
      pinOverlay: (pinned) => call("pinOverlay", pinned),
      drawRevision: (marks) => call("drawRevision", marks),
      apply: (batches) => call("apply", batches),
      insertIcon: (svg, name, beside) => call("insertIcon", svg, name, beside),
      swapIcon: (svg, name, layer) => call("swapIcon", svg, name, layer),
    },
  };
}
