import assert from "node:assert/strict";
import { test } from "node:test";

import type { Box, Edit } from "../../panel/src/protocol";
import { at, grid, icon, iconSvg, notesScreen, screen, text, tooltipsScreen } from "./fixtures";
import { assertNear, layersWith, lettering, openFile, outline, runPlugin } from "./session";
import type { Editor } from "./stand-in/editor";
import { multiply, rotation, translation } from "./stand-in/matrix";
import type { Spec } from "./stand-in/node";

const setText = (layer: string, expected: string, text: string): Edit => ({ edit: "set-text", layer, expected, text });
const rename = (layer: string, expected: string, name: string): Edit => ({ edit: "rename", layer, expected, name });

function describe(layer: string, title: string, expected = "", description: string | null = null): Edit {
  return { edit: "describe", layer, expected, title, description };
}

function bubbleUnder(layer: string, [x, y, , height]: Box): Edit {
  const box: Box = [x - 40, y + height + 8, 128, 40];
  return { edit: "add-bubble", layer, text: "Add note", box, shapes: [outline(box), lettering(box, "Add note")] };
}

async function editing(figma: Editor, frame: string) {
  const session = await runPlugin(figma);
  const { boxOf } = await session.read(frame);
  return { ...session, boxOf, apply: (...edits: Edit[]) => session.canvas.apply([{ frame, edits }]) };
}

function onlyBubble(figma: Editor) {
  const [bubble, ...others] = layersWith(figma, "tooltipFor");
  assert(bubble);
  assert.deepEqual(others, []);
  const texts = figma.document.below(bubble).filter((node) => node.type === "TEXT" && node.visible);
  return { bubble, bounds: figma.document.bounds(bubble), words: texts.map((node) => node.characters) };
}

function withoutTooltipComponents(figma: Editor): Editor {
  for (const id of ["download-button", "tooltip-content", "property-tooltip"])
    figma.document.remove(figma.document.get(id));
  return figma;
}

test("text goes into a property, a hidden nested layer and a hover overlay in mixed fonts, as one undo step", async (t) => {
  const figma = openFile(t, tooltipsScreen());
  const { apply } = await editing(figma, "Invoices");
  await apply(rename("search", "search", "Find"));
  const before = figma.document.snapshot();

  const outcome = await apply(
    setText("Isearch-tip;title", "Title", "Search invoices"),
    setText("Ihidden;content;nested-text", "Tooltip text", "Download"),
    setText("hover-text", "Lorem ipsum", "Edit draft"),
  );
  assert.deepEqual(outcome, { applied: 3, skipped: [] });
  assert.equal(figma.document.get("search-tip").componentProperties["Title#1:0"]?.value, "Search invoices");
  assert.equal(figma.document.get("Ihidden;content;nested-text").characters, "Download");
  assert.equal(figma.document.get("hover-text").characters, "Edit draft");
  figma.document.undo();
  assert.deepEqual(figma.document.snapshot(), before);
});

test("a missing font, changed text and a deleted layer are skipped with their reasons, and the rest goes on", async (t) => {
  const figma = openFile(t, tooltipsScreen());
  const { apply } = await editing(figma, "Invoices");
  const { applied, skipped } = await apply(
    setText("missing-font", "Tooltip", "Mail"),
    setText("real-text", "Tooltip", "Home"),
    setText("gone", "Tooltip", "Gone"),
    setText("drawn-text", "Tooltip", "Delete"),
  );
  assert.equal(applied, 1);
  assert.deepEqual(skipped, [
    { layer: "missing-font", reason: "A tooltip was left as it is, because its font (Brand Sans) is missing." },
    { layer: "real-text", reason: "A tooltip's text has changed since the check." },
    { layer: "gone", reason: "That layer is no longer in the file." },
  ]);
  assert.equal(figma.document.get("real-text").characters, "Back to the start");
});

test("a bubble drawn by hand is refitted around its text, but not when the text was skipped", async (t) => {
  const figma = openFile(t, tooltipsScreen());
  const { apply, boxOf } = await editing(figma, "Invoices");
  const expected = boxOf("drawn-bubble");
  const [x, y, width, height] = expected;
  const refit: Edit = {
    edit: "refit",
    layer: "drawn-bubble",
    expected,
    box: [x, y, width + 80, height],
    texts: ["drawn-text"],
    copies: [],
  };

  await apply(setText("drawn-text", "Stale", "Delete invoice"), refit);
  assert.deepEqual(boxOf("drawn-bubble"), expected);
  await apply(setText("drawn-text", "Tooltip", "Delete invoice"), refit);
  const [bubble, words] = [figma.document.boundsOf("drawn-bubble"), figma.document.boundsOf("drawn-text")];
  assertNear(bubble, { x: 66, y: 282, width: 96, height: 23 });
  assert(Math.abs(words.x + words.width / 2 - (bubble.x + bubble.width / 2)) < 1);
});

test("a new tooltip is an instance of the file's plainest one, outside auto layout, and is not added twice", async (t) => {
  const figma = openFile(t, [notesScreen("Notes", at(300, 300))]);
  const { apply, boxOf } = await editing(figma, "Notes");
  const [frame, control] = [figma.document.boundsOf("Notes"), figma.document.boundsOf("Notes-add")];
  await apply(bubbleUnder("Notes-add", boxOf("Notes-add")));
  const again = await apply(bubbleUnder("Notes-add", boxOf("Notes-add")));

  const { bubble, bounds, words } = onlyBubble(figma);
  assert.deepEqual([bubble.main, bubble.parent, bubble.layoutPositioning], ["tooltip-content", "Notes", "ABSOLUTE"]);
  assert.deepEqual(words, ["Add note"]);
  assert.deepEqual([bounds.x + bounds.width / 2, bounds.y], [control.x + 12, control.y + 28]);
  assert.deepEqual([figma.document.boundsOf("Notes"), figma.document.boundsOf("Notes-add")], [frame, control]);
  assert.equal(again.applied, 0);
});

test("the tooltip component in use on the page wins, and its second text is switched off", async (t) => {
  const figma = openFile(t, [notesScreen(), { type: "INSTANCE", main: "property-tooltip", ...at(500, 0) }]);
  const { apply, boxOf } = await editing(figma, "Notes");
  await apply(bubbleUnder("Notes-add", boxOf("Notes-add")));
  const { bubble, words } = onlyBubble(figma);
  assert.deepEqual(words, ["Add note"]);
  assert.equal(bubble.componentProperties["Has Body#1:2"]?.value, false);
});

test("a plain bubble is drawn when the component's font is missing, and is placed rightly in a rotated frame", async (t) => {
  const figma = openFile(t, [notesScreen("Notes", { relativeTransform: multiply(translation(500, 0), rotation(90)) })]);
  figma.edit("nested-text", { fonts: [{ family: "Brand Sans", style: "Regular" }] });
  const { apply, boxOf } = await editing(figma, "Notes");
  await apply(bubbleUnder("Notes-add", boxOf("Notes-add")));
  const { bubble, bounds, words } = onlyBubble(figma);
  const control = figma.document.boundsOf("Notes-add");
  assert.deepEqual([bubble.type, words, figma.page.children], ["GROUP", ["Add note"], ["Notes"]]);
  assertNear(bounds, { x: control.x - 20, y: control.y + 28, width: 64, height: 20 });
});

test("the tooltip of a screen that is an instance lies beside it, and is read with it", async (t) => {
  const template = screen("Template", [icon("add", { id: "add", ...at(100, 100) })], { type: "COMPONENT" });
  const figma = withoutTooltipComponents(
    openFile(t, [template, { type: "INSTANCE", id: "Copy", main: "Template", ...at(400, 0) }]),
  );
  const { apply, boxOf, read } = await editing(figma, "Copy");
  await apply(bubbleUnder("ICopy;add", boxOf("ICopy;add")));
  const { bubble, bounds } = onlyBubble(figma);
  assert.deepEqual([bubble.parent, bounds.x, bounds.y], ["Screens", 480, 128]);
  assert.match(JSON.stringify((await read("Copy")).tree.hoverTargets), /"tooltipFor":"ICopy;add"/);
  assert.deepEqual((await read("Template")).tree.hoverTargets, []);
});

test("an annotation joins the designer's own, goes inside a group, and is read back", async (t) => {
  const theirs = { labelMarkdown: "**Never** red", categoryId: "7" };
  const group = { type: "GROUP", id: "group", children: icon("home", { id: "home" }).children } as const;
  const figma = openFile(t, [screen("Home", [icon("add", { id: "add", annotations: [theirs] }), group])]);
  const { apply, read } = await editing(figma, "Home");
  await apply(describe("add", "Add", "", "Starts a note."), describe("group", "Home"));
  await apply(describe("add", "New note", "Add"));
  const stale = await apply(describe("add", "Create", "Add"));

  assert.deepEqual(figma.document.get("add").annotations, [theirs, { label: "Tooltip: New note\nStarts a note." }]);
  assert.deepEqual(figma.document.get("home-vector").annotations, [{ label: "Tooltip: Home" }]);
  assert.equal(stale.applied, 0);
  assert.match((await read("Home")).design.tree, /"annotations":\[\{"label":"Tooltip: Home"\}\]/);
});

test("where Figma allows no annotations, the reason points to the other way", async (t) => {
  const { apply } = await editing(openFile(t, [notesScreen()], { allowsAnnotations: false }), "Notes");
  const { skipped } = await apply(describe("Notes-add", "Add"));
  assert.match(skipped[0]?.reason ?? "", /create a tooltip on the canvas instead/);
});

test("renaming leaves instances, their insides and layers renamed since alone", async (t) => {
  const figma = openFile(t, [notesScreen()]);
  const { apply } = await editing(figma, "Notes");
  const { applied, skipped } = await apply(
    rename("Notes-add", "Frame 12", "icon/add"),
    rename("Notes-home", "Frame 11", "icon/home"),
    rename("Notes-heart", "heart", "icon/heart"),
    rename("INotes-heart;heart-component-vector", "Vector", "icon/heart"),
  );
  assert.deepEqual([applied, skipped.length], [1, 3]);
  assert.equal(figma.document.get("Notes-add").name, "icon/add");
});

test("in Dev Mode every edit is refused with the reason, and marks still work", async (t) => {
  const figma = openFile(t, [screen("Home", [icon("add", { id: "add" }), text("Title")])], { editorType: "dev" });
  const { apply, canvas, host, plugin } = await editing(figma, "Home");
  const refusal = { message: canvas.readOnly };
  assert.match(canvas.readOnly ?? "", /Dev Mode/);
  await assert.rejects(apply(rename("add", "add", "plus")), refusal);
  await assert.rejects(canvas.drawOverlay([]), refusal);
  await assert.rejects(canvas.swapIcon(iconSvg("home"), "home", "add"), refusal);
  await host.mark([{ frame: "Home", layer: "add" }], { function: "new note" });
  plugin.close();
  assert.equal(layersWith(figma, "marks").length, 1);
});

test("a new tooltip takes no cell of a full grid, and leaves it no extra row", async (t) => {
  const cells = ["a", "b", "c", "d", "e", "f"];
  const figma = openFile(t, [
    grid(
      "Tiles",
      cells.map((id) => icon("add", { id })),
    ),
  ]);
  const { apply, boxOf } = await editing(figma, "Tiles");
  const before = cells.map(boxOf);
  await apply(bubbleUnder("e", boxOf("e")));
  assert.deepEqual([cells.map(boxOf), figma.document.get("Tiles").gridRowCount], [before, 2]);
  assert.equal(onlyBubble(figma).bounds.y, figma.document.boundsOf("e").y + 28);
});

test("a tooltip that is duplicated with the instance it lies on belongs to the duplicate", async (t) => {
  const template = screen("Template", [icon("add", { id: "add", ...at(100, 100) })], { type: "COMPONENT" });
  const figma = openFile(t, [template, { type: "INSTANCE", id: "First", main: "Template", ...at(400, 0) }]);
  const { apply, boxOf, read, canvas } = await editing(figma, "First");
  await apply(bubbleUnder("IFirst;add", boxOf("IFirst;add")));
  const { bubble, bounds } = onlyBubble(figma);
  const second = figma.document.duplicate(figma.document.get("First"), figma.page).id;
  const copy = figma.document.duplicate(bubble, figma.page).id;
  figma.edit(second, at(800, 0));
  figma.edit(copy, at(bounds.x + 400, bounds.y));

  const tooltipsOf = async (frame: string) => ((await read(frame)).tree.hoverTargets as Spec[]).map(({ id }) => id);
  assert.deepEqual([await tooltipsOf("First"), await tooltipsOf(second)], [[bubble.id], [copy]]);
  const { skipped } = await canvas.apply([{ frame: second, edits: [bubbleUnder(`I${second};add`, [0, 0, 1, 1])] }]);
  assert.match(skipped[0]?.reason ?? "", /has a tooltip already/);
});
