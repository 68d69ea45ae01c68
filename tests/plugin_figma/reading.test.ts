import assert from "node:assert/strict";
import { test } from "node:test";

import { at, button, icon, notesScreen, screen, text, tooltipsScreen } from "./fixtures";
import { assertNear, openFile, runPlugin, settled, until } from "./session";
import { solid, type Spec } from "./stand-in/node";

const section = (id: string, children: Spec[]): Spec => ({ type: "SECTION", id, width: 900, height: 600, children });
const ids = (items: { id: string }[] = []) => items.map(({ id }) => id);

test("a selection stands for its frames, and a section or page for all that are shown in it", async (t) => {
  const figma = openFile(t, [
    notesScreen("Loose"),
    text("A heading"),
    icon("add", { id: "leftover" }),
    section("Flow", [
      notesScreen("First"),
      section("Inner", [notesScreen("Second")]),
      screen("Old", [], { visible: false }),
    ]),
  ]);
  const { heard, host } = await runPlugin(figma);
  const select = async (...layers: string[]) => {
    figma.select(...layers);
    await settled();
    return ids(heard.selection?.frames);
  };

  assert.deepEqual(heard.selection, { frames: [], picked: [] });
  assert.deepEqual(await select("Loose", "First"), ["Loose", "First"]);
  assert.deepEqual(await select("Flow"), ["First", "Second"]);
  assert.deepEqual(await select("Second-add", "Second-home"), ["Second"]);
  assert.deepEqual(heard.selection.picked[0], {
    id: "Second-add",
    name: "Frame 12",
    frame: "Second",
    relatives: ["Second-add-button", "Second-add-vector"],
  });
  await host.selectPage?.();
  assert.deepEqual(ids(heard.selection.frames), ["Loose", "First", "Second"]);
  assert.deepEqual(heard.selection.picked, []);
});

test("icons on their own are picked, also by one of their paths or by their section", async (t) => {
  const figma = openFile(t, [section("Set", [icon("add", { id: "add" }), icon("home", { id: "home" })])]);
  const { heard } = await runPlugin(figma);
  figma.select("add-vector");
  await settled();
  assert.deepEqual(heard.selection, {
    frames: [],
    picked: [{ id: "add", name: "add", frame: null, relatives: ["add-vector"] }],
  });
  figma.select("Set");
  await settled();
  assert.deepEqual(ids(heard.selection.picked), ["add", "home"]);
});

test("a selected text layer is offered for a tip", async (t) => {
  const figma = openFile(t, [screen("Chat", [text("Archive chat", { id: "label" })])]);
  figma.select("label");
  const { heard } = await runPlugin(figma);
  assert.deepEqual(heard.selection?.text, { id: "label", characters: "Archive chat", frame: "Chat" });
});

test("a frame is read with its hover overlays and its hidden tooltips, in Dev Mode too", async (t) => {
  const { read } = await runPlugin(openFile(t, tooltipsScreen(), { editorType: "dev" }));
  const { design, tree, scale } = await read("Invoices");
  assert.equal(scale, 2);
  assert.deepEqual(ids(tree.hoverTargets as { id: string }[]), ["hover-tip"]);
  assert.match(design.tree, /"characters":"Tooltip text"/);
});

test("5,000 layers cost one PNG, one JSON export and no walk in the sandbox", async (t) => {
  const cells = Array.from({ length: 2500 }, (_, index): Spec => {
    return { type: "FRAME", ...at(index % 50, index / 50), children: [{ type: "RECTANGLE" }] };
  });
  const figma = openFile(t, [screen("Crowd", cells)]);
  const { read } = await runPlugin(figma);
  figma.nodeReads = 0;
  await read("Crowd");
  assert.deepEqual(figma.exports, ["PNG Crowd", "JSON_REST_V1 Crowd"]);
  assert(figma.nodeReads < 50, `${figma.nodeReads} reads`);
});

test("5,000 layers that are each selected are looked at a few at a time", async (t) => {
  const dots = Array.from({ length: 5000 }, (_, index) => ({ type: "ELLIPSE", id: `dot${index}` }) as const);
  const figma = openFile(t, [screen("Crowd", dots)]);
  const { heard } = await runPlugin(figma);
  figma.select(...ids(dots));
  while (!heard.selection?.picked.length) {
    figma.nodeReads = 0;
    await figma.later();
    assert(figma.nodeReads < 5000, `${figma.nodeReads} reads in one turn`);
  }
  assert.equal(heard.selection.picked.length, 5000);
});

test("a very large frame is exported at a lower scale", async (t) => {
  const { read } = await runPlugin(openFile(t, [screen("Long", [], { width: 1440, height: 5000 })]));
  assert.equal((await read("Long")).scale, 1);
});

test("a frame that is hidden, empty or gone gets a sentence", async (t) => {
  const figma = openFile(t, [screen("Hidden", [], { visible: false }), screen("Empty", [], { fills: [] })]);
  const { host } = await runPlugin(figma);
  await assert.rejects(host.read("Hidden"), { message: "“Hidden” is hidden: show it to check it." });
  await assert.rejects(host.read("Empty"), { message: "“Empty” has nothing visible in it." });
  await assert.rejects(host.read("Gone"), { message: "That layer is no longer in the file." });
  await assert.rejects(host.readIcon("Empty", null), /nothing visible/);
});

test("a bare vector is read with its frame, but not with a button's plate", async (t) => {
  const [vector] = icon("menu", { id: "bare" }).children ?? [];
  assert(vector);
  const plate = button("plate", [vector], { fills: vector.strokes });
  const { host } = await runPlugin(openFile(t, [screen("Home", [icon("menu", { id: "menu" }), plate])]));
  assert.deepEqual((await host.readIcon("menu-vector", "Home"))?.box, [0, 0, 24, 24]);
  assert.deepEqual((await host.readIcon("bare-vector", "Home"))?.box, [0, 0, 19, 14]);
});

test("edits name their frame: a change, a deletion, and a change to a main component or hover overlay", async (t) => {
  const component = icon("mail", { type: "COMPONENT", id: "local" });
  const user = screen("User", [{ type: "INSTANCE", main: "local" }]);
  const figma = openFile(t, [component, user, notesScreen(), ...tooltipsScreen()]);
  const { heard, read } = await runPlugin(figma);
  const frames = ["User", "Notes", "Invoices"];
  for (const frame of frames) await read(frame);
  const editedBy = async (edit: () => void) => {
    heard.edited = [];
    edit();
    await settled();
    return frames.filter((frame) => heard.edited.includes(frame));
  };

  assert.deepEqual(await editedBy(() => figma.edit("Notes-add-vector", { opacity: 0.5 })), ["Notes"]);
  assert(heard.edited.includes("Notes-add"));
  assert.deepEqual(await editedBy(() => figma.document.remove(figma.document.get("Notes-home"))), ["Notes"]);
  assert.deepEqual(await editedBy(() => figma.edit("local-vector", { opacity: 0.5 })), ["User"]);
  assert.deepEqual(await editedBy(() => figma.edit("hover-text", { characters: "Edit" })), ["Invoices"]);
  assert.deepEqual(await editedBy(() => figma.edit("Notes-add", { locked: true })), []);
});

test("a change to a style, or to a variable behind an alias, is an edit of the frames", async (t) => {
  const alias = (id: string) => ({ type: "VARIABLE_ALIAS", id }) as const;
  const fills = [{ ...solid("#ffffff"), boundVariables: { color: alias("VariableID:1:1") } }];
  const figma = openFile(t, [screen("Bound", [], { fills }), screen("Plain", [])]);
  figma.variables.set("VariableID:1:1", { light: alias("VariableID:1:2") });
  figma.variables.set("VariableID:1:2", { light: solid("#ffffff").color });
  const { heard, read, plugin } = await runPlugin(figma);
  t.after(() => plugin.close());
  for (const frame of ["Bound", "Plain"]) await read(frame);

  figma.variables.set("VariableID:1:2", { light: solid("#000000").color });
  await until(() => heard.edited.includes("Bound"));
  assert(!heard.edited.includes("Plain"));
  figma.editStyle();
  await until(() => heard.edited.includes("Plain"));
});

test("deleting one path of an icon is an edit of that icon", async (t) => {
  const figma = openFile(t, [icon("add", { id: "add" })]);
  const { heard, host } = await runPlugin(figma);
  await host.readIcon("add", null);
  figma.document.remove(figma.document.get("add-vector"));
  await settled();
  assert(heard.edited.includes("add"));
});

test("edits are followed on whichever page is open", async (t) => {
  const figma = openFile(t, [notesScreen()]);
  const { heard } = await runPlugin(figma);
  figma.openPage("Components");
  await settled();
  figma.edit("Notes-add", { opacity: 0.5 });
  figma.edit("heart-component", { opacity: 0.5 });
  await settled();
  assert.deepEqual(heard.edited, ["heart-component"]);
});

test("revealing selects and zooms, and zooms to an icon that has no layer", async (t) => {
  const figma = openFile(t, [notesScreen("Notes", at(1000, 500))]);
  const { canvas, read } = await runPlugin(figma);
  const { boxOf } = await read("Notes");
  const assertCentredOn = (id: string) => {
    const bounds = figma.document.boundsOf(id);
    assertNear({ ...bounds, x: figma.viewport.center.x - 12, y: figma.viewport.center.y - 12 }, bounds);
  };

  await canvas.reveal([{ frame: "Notes", layer: "Notes-add", box: boxOf("Notes-add") }]);
  assert.deepEqual(ids(figma.selectionOn(figma.page)), ["Notes-add"]);
  assertCentredOn("Notes-add");
  assert(figma.viewport.zoom > 2 && figma.viewport.zoom < 4);
  await canvas.reveal([{ frame: "Notes", layer: null, box: boxOf("Notes-menu") }]);
  assertCentredOn("Notes-menu");
});
