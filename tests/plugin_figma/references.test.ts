import assert from "node:assert/strict";
import { test } from "node:test";

import { at, button, grid, hoverShows, icon, iconSvg, notesScreen, screen } from "./fixtures";
import { assertNear, openFile, runPlugin } from "./session";
import { rotation } from "./stand-in/matrix";
import { solid, type Spec } from "./stand-in/node";

const REFERENCE = iconSvg("mail", "currentColor").replace('width="24" height="24"', 'width="96" height="96"');

test("inserted references stand beside the screen, at the icon's size, and not on each other", async (t) => {
  const figma = openFile(t, [notesScreen()]);
  const { canvas } = await runPlugin(figma);
  await canvas.insertIcon(REFERENCE, "mail", "Notes-add");
  await canvas.insertIcon(REFERENCE, "mail", "Notes-add");
  await canvas.insertIcon(REFERENCE, "mail", null);

  const [frame, first, second, third] = figma.page.children.map((id) => figma.document.boundsOf(id));
  assert(frame && first && second && third);
  assertNear(first, { ...figma.document.boundsOf("Notes-add"), x: frame.width + 24 });
  assert(second.y >= first.y + first.height);
  assertNear(third, { x: -12, y: -12, width: 24, height: 24 });
  assert.equal(figma.document.undoSteps, 3);
});

test("swapping keeps the icon's frame and colour, and one Undo brings the old drawing back", async (t) => {
  const figma = openFile(t, [notesScreen()]);
  const before = figma.document.snapshot();
  const { canvas } = await runPlugin(figma);
  await canvas.swapIcon(REFERENCE, "mail", "Notes-delete-vector");

  const frame = figma.document.boundsOf("Notes-delete");
  const [vector, ...others] = figma.document.childrenOf(figma.document.get("Notes-delete"));
  assert(vector);
  assertNear(figma.document.bounds(vector), { x: frame.x + 3, y: frame.y + 5, width: 18, height: 14 });
  assert.deepEqual([vector.strokes, vector.strokeWeight, others], [[solid("#d4d7dd")], 2, []]);
  assert.deepEqual(figma.page.children, ["Notes"]);
  figma.document.undo();
  assert.deepEqual(figma.document.snapshot(), before);
});

test("an instance is swapped to a new component, and its own component is left alone", async (t) => {
  const figma = openFile(t, [notesScreen()]);
  const { canvas } = await runPlugin(figma);
  await canvas.swapIcon(REFERENCE, "mail", "Notes-heart");
  const component = figma.document.get(figma.document.get("Notes-heart").main ?? "");
  assert.deepEqual([component.type, component.name, component.parent], ["COMPONENT", "mail", "Screens"]);
  assert.equal(figma.document.get("Notes-second-heart").main, "heart-component");
});

test("a bare vector gives its place in the layer list, its marks and its links to the reference", async (t) => {
  const [vector] = icon("add", { id: "bare" }).children ?? [];
  assert(vector);
  const carried = {
    shared: { "glyphwise/marks": '{"format":1,"function":"write"}' },
    reactions: hoverShows("tip"),
    annotations: [{ labelMarkdown: "Never red" }],
  };
  const figma = openFile(t, [
    screen("Home", [button("bar", [{ ...vector, ...carried }, icon("home", { id: "home" })], at(9, 9))]),
  ]);
  const { canvas } = await runPlugin(figma);
  await canvas.swapIcon(REFERENCE, "mail", "bare-vector");
  const [first, second] = figma.document.childrenOf(figma.document.get("bar"));
  assert(first);
  const { name, shared, reactions, annotations } = first;
  assert.deepEqual([name, second?.id], ["mail", "home"]);
  assert.deepEqual({ shared, reactions, annotations }, carried);
});

test("an icon drawn inside an instance is refused, and nothing is left behind", async (t) => {
  const figma = openFile(t, [screen("Home", [{ type: "INSTANCE", id: "copy", main: "download-button" }])]);
  const { canvas } = await runPlugin(figma);
  await assert.rejects(canvas.swapIcon(REFERENCE, "mail", "Icopy;download"), /swap it in the main component/);
  assert.equal(figma.document.undoSteps, 0);
});

test("a group and a frame in auto layout stay themselves, and a turned instance is stood upright", async (t) => {
  const group = { type: "GROUP", id: "group", children: icon("add").children } as const;
  const turned = { type: "INSTANCE", id: "turned", main: "heart-component", relativeTransform: rotation(90) } as const;
  const figma = openFile(t, [screen("Home", [group, button("padded", [icon("home")]), turned])]);
  const before = ["padded", "turned"].map((id) => figma.document.boundsOf(id));
  const { canvas } = await runPlugin(figma);
  for (const id of ["group", "padded", "turned"]) await canvas.swapIcon(REFERENCE, "mail", id);

  assert.deepEqual(figma.document.get("Home").children, ["group", "padded", "turned"]);
  const { width, height } = figma.document.boundsOf("group");
  assert(width > height);
  assert.deepEqual(
    ["padded", "turned"].map((id) => figma.document.boundsOf(id)),
    before,
  );
  assert.equal(figma.document.get("turned").relativeTransform[0][0], 1);
});

const [PLUS] = icon("add", {}, "#aa0000").children as [Spec];
const box = (opacity: number, type: Spec["type"]): Spec => {
  return { type, width: 24, height: 24, fills: [{ ...solid("#ffffff"), opacity }] };
};
const operand = { ...PLUS, strokes: [solid("#d9d9d9")] };

for (const [what, children, opacity] of [
  ["a bounding box at 1%", [box(0.01, "VECTOR"), PLUS], 1],
  ["a white bounding box", [box(1, "RECTANGLE"), PLUS], 1],
  [
    "a layer at 1%",
    [
      { ...box(1, "VECTOR"), opacity: 0.01 },
      { ...PLUS, opacity: 0.5 },
    ],
    0.5,
  ],
  ["a boolean operation's operand", [{ ...PLUS, type: "BOOLEAN_OPERATION", opacity: 0.5, children: [operand] }], 0.5],
] as [string, Spec[], number][]) {
  test(`a reference takes the icon's ink, and not the paint of ${what}`, async (t) => {
    const figma = openFile(t, [icon("add", { type: "COMPONENT", id: "icon", opacity: 0.8, children })]);
    await (await runPlugin(figma)).canvas.swapIcon(REFERENCE, "mail", "icon");
    const drawn = figma.document.childrenOf(figma.document.get("icon"));
    assert.deepEqual(
      drawn.map((shape) => [shape.strokes, shape.opacity]),
      [[[solid("#aa0000")], opacity]],
    );
  });
}

for (const gridItemsPositioning of ["MANUAL", "ROW_AUTO_FLOW"] as const) {
  test(`in a ${gridItemsPositioning} grid, a reference takes its icon's cell and nothing else moves`, async (t) => {
    const centred = { gridChildHorizontalAlign: "CENTER", gridChildVerticalAlign: "CENTER" } as const;
    const others = ["a", "b", "c", "d"].map((id) => icon("home", { id }));
    const cells = [...others.slice(0, 1), { ...PLUS, id: "bare", gridColumnSpan: 2, ...centred }, ...others.slice(1)];
    const figma = openFile(t, [grid("Tiles", cells, { gridItemsPositioning })]);
    const { document } = figma;
    const centres = () =>
      document.get("Tiles").children.map((id) => {
        const { x, y, width, height } = document.boundsOf(id);
        return [Math.round(x + width / 2), Math.round(y + height / 2)];
      });
    const before = centres();
    await (await runPlugin(figma)).canvas.swapIcon(REFERENCE, "mail", "bare");
    assert.deepEqual([centres(), document.get("Tiles").gridRowCount, document.find("bare")], [before, 2, undefined]);
  });
}
