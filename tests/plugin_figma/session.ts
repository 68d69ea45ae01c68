/** The built sandbox code in the stand-in, behind the real Host, with no browser and no companion. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import type { TestContext } from "node:test";
import { setImmediate, setTimeout } from "node:timers/promises";

import type { Selection } from "../../panel/src/host";
import type { Box, Shape } from "../../panel/src/protocol";
import type { Area, FromSandbox } from "../../plugin_figma/sandbox/messages";
import { Bridge } from "../../plugin_figma/ui/bridge";
import { connectHost } from "../../plugin_figma/ui/host";
import { componentsPage, page } from "./fixtures";
import { Editor, type Options } from "./stand-in/editor";
import type { Node, Spec } from "./stand-in/node";
import { Plugin } from "./stand-in/plugin";

export const BUNDLE = "companion_server/bundles/figma";
const PATIENCE_MS = 30_000;

/** A file whose open page holds these layers. The test fails if the plugin misuses Figma, even inside a `catch`. */
export function openFile(t: TestContext, layers: Spec[], options: Partial<Options> = {}): Editor {
  const editor = new Editor([componentsPage(), page("Screens", layers)], "Screens", options);
  t.after(() => assert.deepEqual(editor.misuses.all, []));
  return editor;
}

export async function runPlugin(editor: Editor) {
  const plugin = new Plugin(editor, readFileSync(`${BUNDLE}/code.js`, "utf8"));
  const bridge = new Bridge((call) => plugin.receive(call));
  plugin.on("message", (message) => bridge.receive(message as FromSandbox));
  const { canvas, ...host } = await connectHost(bridge, { port: 0, key: "" });
  assert(canvas);

  const heard = { selection: undefined as Selection | undefined, edited: [] as string[] };
  host.watch({
    selected: (selection) => (heard.selection = selection),
    edited: (layers) => heard.edited.push(...layers),
  });

  /** The frame as the companion gets it, and where the companion would see a layer in it. */
  async function read(frame: string) {
    const design = await host.read(frame);
    assert(design.kind === "figma");
    const tree = JSON.parse(design.tree) as { exportArea: Area } & Record<string, unknown>;
    const scale = Buffer.from(design.data).readUInt32BE(16) / tree.exportArea.width;
    const boxOf = (id: string): Box => {
      const { x, y, width, height } = editor.document.boundsOf(id);
      return [(x - tree.exportArea.x) * scale, (y - tree.exportArea.y) * scale, width * scale, height * scale];
    };
    return { design, tree, scale, boxOf };
  }

  await settled();
  return { plugin, host, canvas, heard, read };
}

/** Waits for Figma's events to be delivered. */
export async function settled(): Promise<void> {
  for (let turn = 0; turn < 5; turn++) await setImmediate();
}

export async function until(holds: () => unknown): Promise<void> {
  for (const deadline = Date.now() + PATIENCE_MS; !holds();) {
    assert(Date.now() < deadline, `It never happened: ${holds.toString()}`);
    await setTimeout(20);
  }
}

export function outline(box: Box): Shape {
  return {
    shape: "rectangle",
    name: "",
    box,
    radius: 0,
    fill: null,
    stroke: "#ff0000",
    stroke_width: 1,
    dashed: false,
  };
}

export function lettering(box: Box, text: string): Shape {
  return { shape: "text", name: "", box, text, size: 24, fill: "#000000", bold: true, centred: true };
}

export function layersWith({ document }: Editor, key: string): Node[] {
  return document.below(document.root).filter((node) => `glyphwise/${key}` in node.shared);
}

export function assertNear(actual: Area, expected: Area, tolerance = 0.01): void {
  const sides = ["x", "y", "width", "height"] as const;
  const isNear = sides.every((side) => Math.abs(actual[side] - expected[side]) <= tolerance);
  assert(isNear, `${JSON.stringify(actual)} is not at ${JSON.stringify(expected)}`);
}
