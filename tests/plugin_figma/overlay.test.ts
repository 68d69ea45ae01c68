import assert from "node:assert/strict";
import { test } from "node:test";

import type { Shape } from "../../panel/src/protocol";
import { at, button, iconSvg, notesScreen, screen } from "./fixtures";
import { assertNear, layersWith, lettering, openFile, outline, runPlugin, settled } from "./session";
import type { Editor } from "./stand-in/editor";
import { multiply, rotation, translation } from "./stand-in/matrix";
import { solid, type Spec } from "./stand-in/node";

function drawn(figma: Editor) {
  const [group, ...others] = layersWith(figma, "overlay");
  assert(group);
  assert.deepEqual(others, []);
  return { group, boxes: group.children.map((id) => figma.document.boundsOf(id)) };
}

async function runWithOverlay(figma: Editor) {
  const session = await runPlugin(figma);
  const { boxOf } = await session.read("Notes");
  const draw = (layer = "Notes-add") =>
    session.canvas.drawOverlay([{ frame: "Notes", shapes: [outline(boxOf(layer))] }]);
  await draw();
  return { ...session, boxOf, draw };
}

const PLACINGS: Record<string, Spec> = {
  "on the page": notesScreen("Notes", at(-300.5, 120)),
  "in a section": { type: "SECTION", ...at(5000, -700), children: [notesScreen("Notes", at(80, 60))] },
  "in auto layout": button("Board", [notesScreen("Other"), notesScreen()], at(40, 40)),
  rotated: notesScreen("Notes", { relativeTransform: multiply(translation(200, 100), rotation(30)) }),
  "with an outside stroke": notesScreen("Notes", {
    strokes: [solid("#000000")],
    strokeWeight: 8,
    strokeAlign: "OUTSIDE",
  }),
  "with a shadow to one side": notesScreen("Notes", { shadow: [4, 0, 20, 36] }),
};

for (const [placing, layer] of Object.entries(PLACINGS)) {
  test(`the overlay lies on its icon in a frame ${placing}, whether or not the export is larger`, async (t) => {
    for (const exportsShadows of [false, true]) {
      const figma = openFile(t, [layer], { exportsShadows });
      const { tree } = await (await runWithOverlay(figma)).read("Notes");
      const frame = figma.document.get("Notes");
      const shown = exportsShadows ? figma.document.renderBounds(frame) : figma.document.bounds(frame);
      const { group, boxes } = drawn(figma);
      assert(shown && boxes[0]);
      assertNear(tree.exportArea, shown, 0.5);
      assertNear(boxes[0], figma.document.boundsOf("Notes-add"));
      assert.deepEqual([group.parent, group.locked], ["Screens", true]);
    }
  });
}

test("an export that matches neither box is taken to have an even margin", async (t) => {
  const { read } = await runPlugin(openFile(t, [screen("Home", [], at(100, 100))], { exportMarginPx: 8 }));
  assert.deepEqual((await read("Home")).tree.exportArea, { x: 92, y: 92, width: 376, height: 496 });
});

test("every kind of shape is drawn at the design's scale, however many there are", async (t) => {
  const figma = openFile(t, [notesScreen("Notes", at(100, 100))]);
  const { canvas } = await runWithOverlay(figma);
  const shapes: Shape[] = [
    { shape: "line", name: "", start: [0, 0], end: [0, 40], stroke: "#000000", stroke_width: 4, dashed: true },
    { shape: "artwork", name: "", box: [0, 0, 200, 96], svg: iconSvg("add") },
    lettering([0, 0, 80, 40], "<b>7</b>"),
    ...Array.from({ length: 250 }, () => outline([0, 0, 0, 0])),
  ];
  await canvas.drawOverlay([{ frame: "Notes", shapes }]);

  const { group, boxes } = drawn(figma);
  const [line, artwork, label] = boxes;
  const text = figma.document.childrenOf(group)[2];
  assert(line && artwork && label);
  assert.deepEqual([boxes.length, figma.page.children.length], [253, 2]);
  assertNear(line, { x: 99, y: 100, width: 0, height: 20 });
  assertNear(artwork, { x: 126, y: 100, width: 48, height: 48 });
  assert.deepEqual([label.x + label.width / 2, label.y + label.height / 2], [120, 110]);
  assert.deepEqual([text?.characters, text?.fontSize], ["<b>7</b>", 12]);
});

test("each run replaces the overlay, Clear leaves the file as it was, and neither counts as an edit", async (t) => {
  const figma = openFile(t, [notesScreen()]);
  const before = figma.document.snapshot();
  const { canvas, draw, heard } = await runWithOverlay(figma);
  await draw("Notes-home");
  assert.deepEqual(drawn(figma).boxes, [figma.document.boundsOf("Notes-home")]);
  await canvas.drawOverlay([]);
  await settled();
  assert.deepEqual(figma.document.snapshot(), before);
  assert.deepEqual(heard.edited, []);
  figma.document.undo();
  assert.deepEqual(drawn(figma).boxes, [figma.document.boundsOf("Notes-home")]);
});

test("the same overlay is not drawn again, unless its frame has moved", async (t) => {
  const figma = openFile(t, [notesScreen()]);
  const { canvas, boxOf } = await runWithOverlay(figma);
  const same = [{ frame: "Notes", shapes: [outline(boxOf("Notes-add"))] }];
  const { id } = drawn(figma).group;
  await canvas.drawOverlay(same);
  assert.equal(drawn(figma).group.id, id);
  figma.edit("Notes", at(700, 0));
  await canvas.drawOverlay(same);
  assert.deepEqual(drawn(figma).boxes, [figma.document.boundsOf("Notes-add")]);
});

test("closing removes the overlay from every page, unless it is pinned", async (t) => {
  const figma = openFile(t, [notesScreen()]);
  const first = await runWithOverlay(figma);
  figma.openPage("Components");
  first.plugin.close();
  assert.deepEqual(layersWith(figma, "overlay"), []);

  figma.openPage("Screens");
  const second = await runWithOverlay(figma);
  await second.canvas.pinOverlay(true);
  await second.draw("Notes-home");
  await second.canvas.drawRevision({ layer: "Notes-add", shapes: [outline([0, 0, 24, 24])] });
  second.plugin.close();
  assert.equal(drawn(figma).group.name, "Glyphwise overlay");

  const third = await runPlugin(figma);
  assert.equal(third.canvas.pinned, true);
  await third.canvas.pinOverlay(false);
  third.plugin.close();
  assert.deepEqual(layersWith(figma, "overlay"), []);
});

test("a teammate's overlay is left alone by a plugin that drew none", async (t) => {
  const theirs: Spec = {
    type: "GROUP",
    shared: { "glyphwise/overlay": "findings" },
    children: [{ type: "RECTANGLE" }],
  };
  const figma = openFile(t, [notesScreen(), theirs]);
  const { plugin, canvas } = await runPlugin(figma);
  await canvas.drawRevision(null);
  plugin.close();
  assert.equal(layersWith(figma, "overlay").length, 1);
});

test("the overlay is never analysed, even when it has been dragged into the frame", async (t) => {
  const figma = openFile(t, [notesScreen()]);
  const clean = await (await runPlugin(figma)).read("Notes");
  const { read, host, heard } = await runWithOverlay(figma);
  await host.selectPage?.();
  assert.equal(heard.selection?.frames.length, 1);
  assert.deepEqual((await read("Notes")).design, clean.design);

  const { group } = drawn(figma);
  figma.edit(group.id, { layoutPositioning: "ABSOLUTE" });
  figma.document.move(group, figma.document.get("Notes"));
  const { design } = await read("Notes");
  assert.deepEqual(design.data, clean.design.data);
  assert.match(design.tree, /"overlay":"findings"/);
  assert(group.visible);
});

test("revision marks lie over their icon, beside the overlay, until they are taken away", async (t) => {
  const figma = openFile(t, [notesScreen("Notes", at(50, 50))]);
  const { canvas, host } = await runWithOverlay(figma);
  const box = (await host.readIcon("Notes-home", "Notes"))?.box;
  assert(box);
  await canvas.drawRevision({ layer: "Notes-home", shapes: [outline(box)] });
  const marks = layersWith(figma, "overlay")[1];
  assert(marks);
  assertNear(figma.document.bounds(marks), figma.document.boundsOf("Notes-home"));
  await canvas.drawRevision(null);
  assert.equal(drawn(figma).group.name, "Glyphwise overlay");
});
