/** The panel's Host in Figma. */

import type { Host } from "../../panel/src/host";
import type { Bridge } from "./bridge";
import { componentsAsLibrary } from "./library";
import { completeTree } from "./tree";

export async function connectHost(bridge: Bridge, companion: Host["companion"]): Promise<Host> {
  const { call } = bridge;
  /** For each frame and icon that has been read, the layers whose change would change it. */
  const sourcesOf = new Map<string, Set<string>>();
  const componentsOf = new Map<string, string[]>();
  /** Each icon as it was first seen. Looking must not change the file, so these go when the plugin closes. */
  const firstSeen = new Map<string, Uint8Array>();

  const builtFrom = (layers: string[]) =>
    [...sourcesOf].filter(([, sources]) => layers.some((id) => sources.has(id))).map(([id]) => id);

  return {
    companion,
    library: {
      label: "Use these components",
      hint: "Makes a library of the icon components in the selection or, with nothing selected, on this page",
      read: componentsAsLibrary(bridge),
    },

    watch(events) {
      bridge.onNotice = (notice) => {
        if (notice.type === "selected") events.selected(notice.selection);
        else if (notice.type === "restyled") events.edited([...sourcesOf.keys()]);
        else events.edited([...new Set([...notice.layers, ...builtFrom(notice.layers)])]);
      };
      void call("watch");
    },

    async read(frame) {
      const capture = await call("capture", frame);
      const tree = await completeTree(capture, (layers) => call("exportTrees", layers));
      sourcesOf.set(frame, tree.sources);
      componentsOf.set(frame, tree.componentKeys);
      if (tree.variables.length) await call("followVariables", tree.variables);
      return { kind: "figma", name: capture.name, data: capture.png, tree: tree.json };
    },

    async readIcon(layer) {
      const { svg, box, lastChecked, sources, ...named } = await call("readIcon", layer);
      sourcesOf.set(layer, new Set(sources));
      return {
        source: { kind: "file", data: new TextEncoder().encode(svg), ...named },
        box,
        lastChecked: lastChecked ?? firstSeen.get(layer) ?? null,
      };
    },

    restoreIgnored(frames) {
      const components = frames.flatMap((frame) => componentsOf.get(frame) ?? []);
      return call("restoreIgnored", frames, components);
    },

    selectPage: () => call("selectPage"),
    async keepChecked(layer, view, _frame, asked) {
      // It is a view into the whole reply, all of which would be kept or copied with it.
      const snapshot = view.slice();
      if (asked) await call("keepChecked", layer, snapshot);
      else firstSeen.set(layer, snapshot);
    },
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
