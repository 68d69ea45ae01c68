import assert from "node:assert/strict";
import { test } from "node:test";

import type { Box, Move, Recolour, Swap } from "../../panel/src/protocol";
import { at, icon, iconSvg, notesScreen, screen } from "./fixtures";
import { assertNear, openFile, runPlugin } from "./session";
import { solid } from "./stand-in/node";

function swap(layer: string, name: string, box: Box, extra: Partial<Swap> = {}): Swap {
  const artwork = { name: "mail", svg: iconSvg("mail", "currentColor"), own: false };
  return { edit: "swap", layer, expected: box, expected_name: name, box, ...artwork, ...extra };
}

function recolour(layer: string, expected: string, like: string | null = null): Recolour {
  return { edit: "recolour", layer, expected, backdrop: "#ffffff", colour: "#202735", like };
}

function move(layer: string, expected: Box, box: Box, stroke_scale = 1): Move {
  return { edit: "move", layer, expected, box, stroke_scale };
}

test("copies of an instance are swapped to one new component, in one undo step", async (t) => {
  const figma = openFile(t, [notesScreen()]);
  const before = figma.document.snapshot();
  const { canvas, read } = await runPlugin(figma);
  const { boxOf } = await read("Notes");
  const hearts = ["Notes-heart", "Notes-second-heart"];
  const edits = hearts.map((id) => swap(id, figma.document.get(id).name, boxOf(id)));
  assert.deepEqual(await canvas.apply([{ frame: "Notes", edits }]), { applied: 2, skipped: [] });

  const [, component, ...others] = figma.page.children;
  assert.deepEqual([...hearts.map((id) => figma.document.get(id).main), others], [component, component, []]);
  figma.document.undo();
  assert.deepEqual(figma.document.snapshot(), before);
});

test("a detached icon becomes an instance of the team's component, in its place and colour", async (t) => {
  const figma = openFile(t, [notesScreen()]);
  const { canvas, host, read } = await runPlugin(figma);
  const { boxOf } = await read("Notes");
  const place = figma.document.boundsOf("Notes-delete");
  const svg = new TextDecoder().decode((await host.readIcon("heart-component", null))?.source.data);
  const edits = [
    swap("Notes-delete", "Frame 12", boxOf("Notes-delete"), { name: "heart", own: true, svg }),
    swap("Notes-add", "Frame 12", boxOf("Notes-add"), { name: "heart", own: true }),
  ];
  assert.deepEqual(await canvas.apply([{ frame: "Notes", edits }]), { applied: 2, skipped: [] });
  assert.equal(figma.document.get("Notes-add").type, "FRAME", "A component of another drawing is not the library's.");

  const [instance] = figma.document.childrenOf(figma.document.get("Notes-delete-button"));
  assert.equal(instance?.main, "heart-component");
  assertNear(figma.document.bounds(instance), place);
  assert.deepEqual(figma.document.childrenOf(instance)[0]?.strokes, [solid("#d4d7dd")]);
});

test("a faded icon takes the very paint of the icon whose colour was chosen", async (t) => {
  const icons = [
    icon("add", { id: "faded", opacity: 0.2, ...at(20, 20) }),
    icon("home", { id: "home", ...at(60, 20) }),
  ];
  const figma = openFile(t, [screen("Bar", icons)]);
  const { canvas } = await runPlugin(figma);
  await canvas.apply([{ frame: "Bar", edits: [recolour("faded", "#d6d7da", "home")] }]);
  assert.deepEqual(figma.document.get("faded-vector").strokes, [solid("#1d2433")]);
  assert.equal(figma.document.get("faded").opacity, 1);
});

test("an icon is scaled and moved, with its strokes as the edit says", async (t) => {
  const figma = openFile(t, [screen("Bar", [icon("add", { id: "add", ...at(20, 20) })], at(500, 300))]);
  const { canvas, read } = await runPlugin(figma);
  const { boxOf, scale } = await read("Bar");
  const box: Box = [26 * scale, 30 * scale, 12 * scale, 12 * scale];
  await canvas.apply([{ frame: "Bar", edits: [move("add", boxOf("add"), box, 2)] }]);
  assertNear(figma.document.boundsOf("add"), { x: 526, y: 330, width: 12, height: 12 });
  assert.equal(figma.document.get("add-vector").strokeWeight, 2);
});

test("stale fixes, and a move that auto layout would undo, are skipped with their reasons", async (t) => {
  const figma = openFile(t, [notesScreen()]);
  const { canvas, read } = await runPlugin(figma);
  const { boxOf } = await read("Notes");
  const lower = ([x, y, width, height]: Box): Box => [x, y + 6, width, height];
  const edits = [
    swap("Notes-add", "An earlier name", boxOf("Notes-add")),
    swap("Notes-home", "Frame 12", lower(boxOf("Notes-home"))),
    recolour("Notes-menu", "#d4d7dd"),
    move("Notes-search", boxOf("Notes-search"), lower(boxOf("Notes-search"))),
  ];
  const before = figma.document.snapshot();
  const { applied, skipped } = await canvas.apply([{ frame: "Notes", edits }]);
  assert.equal(applied, 0);
  assert.match(skipped.map(({ reason }) => reason).join("\n"), /changed.*\n.*changed.*\n.*no paint.*\nAuto layout/);
  assert.deepEqual(figma.document.snapshot(), before);
});
