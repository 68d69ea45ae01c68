/** The self-test's steps on what the plugin writes. They call the code that the panel calls. */

import type { Edit, Shape } from "../../../panel/src/protocol";
import { asUndoStep } from "../actions";
import { tooltipAnnotationOf } from "../annotations";
import { addBubble, tooltipsIn } from "../bubbles";
import { apply } from "../edits";
import { boundsOf, standAt } from "../geometry";
import { textsIn } from "../layers";
import { mark, marksOf } from "../marks";
import { drawOverlay } from "../overlay";
import { projectionOf } from "../projection";
import { swapIcon } from "../references";
import { findWith } from "../storage";
import { boxInExport, ENVELOPE, expect, expectAt, INK, newIcon, newScreen, newText, put } from "./props";
import type { Steps } from "./run";

const PLATE = {
  shape: "rectangle",
  name: "",
  radius: 0,
  fill: INK,
  stroke: null,
  stroke_width: 1,
  dashed: false,
} as const;

async function applyOne(screen: SceneNode, edit: Edit): Promise<void> {
  const [skipped] = (await apply([{ frame: screen.id, edits: [edit] }])).skipped;
  expect(!skipped, skipped?.reason ?? "");
}

/** A plain bubble over the icon, since looking for a tooltip component would read the designer's pages. */
async function addTooltip(screen: FrameNode, icon: SceneNode): Promise<void> {
  const box = await boxInExport(screen, icon);
  const shapes: Shape[] = [{ ...PLATE, box }];
  await addBubble(icon, { edit: "add-bubble", layer: icon.id, text: "", box, shapes }, projectionOf(screen), null);
}

function screenOfTwo(layoutMode: "VERTICAL" | "GRID", first: SceneNode = newIcon()): [FrameNode, SceneNode] {
  const screen = newScreen();
  screen.layoutMode = layoutMode;
  if (layoutMode === "GRID") Object.assign(screen, { gridRowCount: 2, gridColumnCount: 1 });
  const second = newIcon();
  screen.appendChild(first);
  screen.appendChild(second);
  return [screen, second];
}

async function tooltipMovesNothing(layoutMode: "VERTICAL" | "GRID"): Promise<void> {
  const [screen, icon] = screenOfTwo(layoutMode);
  const [frame, place] = [boundsOf(screen), boundsOf(icon)];
  await addTooltip(screen, icon);
  const [tooltip] = await tooltipsIn(screen);
  expect(tooltip, "There is no tooltip.");
  expectAt(screen, frame, "The frame");
  expectAt(icon, place, "The icon");
  expectAt(tooltip.bubble, place, "The tooltip");
}

function componentAround(layer: SceneNode): ComponentNode {
  const frame = newScreen(96, 96);
  put(frame, layer);
  return figma.createComponentFromNode(frame);
}

export const EDITING: Steps = {
  async "The overlay lies on its icon, and is cleared"() {
    const screen = newScreen();
    const icon = put(screen, newIcon());
    await drawOverlay([{ frame: screen.id, shapes: [{ ...PLATE, box: await boxInExport(screen, icon) }] }]);
    const [overlay] = findWith(figma.currentPage, ["overlay"]);
    expect(overlay, "It was not drawn.");
    expectAt(overlay, boundsOf(icon), "It");
    await drawOverlay([]);
    expect(overlay.removed, "It was not cleared.");
  },

  async "A mark on an instance, or on an icon inside one, holds for the next instance"() {
    const component = componentAround(newIcon());
    const [one, other] = [component.createInstance(), component.createInstance()];
    for (const [marked, twin] of [
      [one, other],
      [one.children[0], other.children[0]],
    ]) {
      expect(marked && twin, "An instance has no layers.");
      const targets = [{ frame: null, layer: marked.id }];
      await mark(targets, { name: "plus" });
      const { name } = await marksOf(twin).finally(() => mark(targets, { name: null }));
      expect(name === "plus", `It does not hold for the ${twin.type}.`);
    }
  },

  async "A hidden text in an instance is filled"() {
    const placeholder = newText("Tooltip");
    placeholder.visible = false;
    const instance = componentAround(placeholder).createInstance();
    const [text] = textsIn(instance);
    expect(text, "It was not found.");
    await applyOne(instance, { edit: "set-text", layer: text.id, expected: "Tooltip", text: "Add" });
  },

  "A new tooltip moves nothing in a flow": () => tooltipMovesNothing("VERTICAL"),
  "A new tooltip moves nothing in a grid": () => tooltipMovesNothing("GRID"),

  async "A duplicated screen keeps its tooltip"() {
    const screen = newScreen();
    await addTooltip(screen, put(screen, newIcon()));
    const copy = screen.clone();
    standAt(copy, { x: 400, y: 0 });
    const [tooltip] = await tooltipsIn(copy);
    expect(tooltip?.control.parent?.id === copy.id, "The tooltip does not find its control.");
  },

  async "An annotation is written"() {
    const icon = newIcon();
    await applyOne(icon, { edit: "describe", layer: icon.id, expected: "", title: "Add", description: null });
    expect(tooltipAnnotationOf(icon) === "Tooltip: Add", "It reads back differently.");
  },

  async "A swapped icon keeps its size and colour"() {
    const icon = put(newScreen(), newIcon());
    await swapIcon(ENVELOPE, "mail", icon.id);
    const [drawing] = icon.children;
    expect(drawing?.type === "VECTOR", "The reference is no vector.");
    expectAt(drawing, { x: 43, y: 45, width: 18, height: 14 }, "The reference");
    const [paint] = drawing.strokes;
    const wanted = figma.util.solidPaint(INK).color;
    expect(paint?.type === "SOLID" && Math.abs(paint.color.r - wanted.r) < 0.01, "It has another colour.");
  },

  async "A swap moves nothing else in a grid"() {
    const [vector] = newIcon().children;
    expect(vector, "The icon has no vector.");
    const [screen, neighbour] = screenOfTwo("GRID", vector);
    const place = boundsOf(neighbour);
    await swapIcon(ENVELOPE, "mail", vector.id);
    expectAt(neighbour, place, "Its neighbour");
    expect(screen.gridRowCount === 2, `The grid has ${screen.gridRowCount} rows, and had 2.`);
  },

  async "Each action is one undo step"() {
    const icon = newIcon();
    for (const name of ["first", "second"]) {
      await asUndoStep(() => applyOne(icon, { edit: "rename", layer: icon.id, expected: icon.name, name }));
    }
    figma.triggerUndo();
    expect(!icon.removed && icon.name === "first", "One Undo did not take back the last action alone.");
  },
};
