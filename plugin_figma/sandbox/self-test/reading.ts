/** The self-test's steps on what the plugin reads: exports and events. */

import { capture, exportTrees } from "../capture";
import { boundsOf, centreOf } from "../geometry";
import { valuesOf } from "../variables";
import { expect, expectEvent, INK, newDot, newIcon, newScreen, newText, put } from "./props";
import type { Steps } from "./run";

const SHADOW: DropShadowEffect = {
  type: "DROP_SHADOW",
  color: { r: 0, g: 0, b: 0, a: 0.3 },
  offset: { x: 16, y: 16 },
  radius: 8,
  visible: true,
  blendMode: "NORMAL",
};

async function dotIn(screen: FrameNode, dot: SceneNode) {
  const { png, area } = await capture(screen.id);
  const { x, y } = centreOf(boundsOf(dot));
  return {
    note: `${area.width.toFixed(0)} by ${area.height.toFixed(0)} for a frame of ${screen.width} by ${screen.height}`,
    dot: { png, across: (x - area.x) / area.width, down: (y - area.y) / area.height, colour: INK },
  };
}

async function treeOf(layer: SceneNode): Promise<string> {
  return (await exportTrees([layer.id]))[0]?.tree ?? "";
}

export const READING: Steps = {
  "A frame with a shadow, in a section, is exported in place"() {
    const screen = put(figma.createSection(), newScreen(), { x: 20, y: 20 });
    screen.effects = [SHADOW];
    return dotIn(screen, put(screen, newDot()));
  },

  "A rotated frame is exported in place"() {
    const screen = newScreen();
    const dot = put(screen, newDot());
    const [cos, sin] = [Math.cos(Math.PI / 6), Math.sin(Math.PI / 6)];
    screen.relativeTransform = [
      [cos, -sin, 300],
      [sin, cos, 0],
    ];
    return dotIn(screen, dot);
  },

  async "The companion finds an icon and its layer in an export"() {
    const screen = newScreen();
    const icon = put(screen, newIcon());
    return { icon: { capture: await capture(screen.id), layers: [icon, ...icon.children].map(({ id }) => id) } };
  },

  async "The layer tree has hover overlays, and the hidden layers of instances"() {
    const [screen, overlay, button] = [newScreen(), newScreen(), newScreen(48, 48)];
    put(button, newText("Hidden words")).visible = false;
    put(screen, figma.createComponentFromNode(button).createInstance());
    const show = { type: "NODE", destinationId: overlay.id, navigation: "OVERLAY", transition: null } as const;
    await put(screen, newIcon()).setReactionsAsync([{ trigger: { type: "ON_HOVER" }, actions: [show] }]);
    const tree = await treeOf(screen);
    expect(tree.includes('"interactions"') && tree.includes("ON_HOVER"), "It has no interactions.");
    expect(tree.includes("Hidden words"), "It has no hidden layers.");
  },

  async "A change of a layer is reported"() {
    const dot = newDot();
    await expectEvent((heard) => {
      figma.currentPage.on("nodechange", ({ nodeChanges }) => {
        if (nodeChanges.some(({ id }) => id === dot.id)) heard();
      });
      dot.opacity = 0.5;
    });
  },

  async "A change of a style is reported"() {
    const style = figma.createPaintStyle();
    try {
      await expectEvent((heard) => {
        figma.on("stylechange", heard);
        style.paints = [figma.util.solidPaint(INK)];
      });
    } finally {
      style.remove();
    }
  },

  async "A change of a variable can be seen"() {
    const collection = figma.variables.createVariableCollection("Glyphwise self-test");
    try {
      const variable = figma.variables.createVariable("ink", collection, "COLOR");
      const dot = newDot();
      dot.fills = [figma.variables.setBoundVariableForPaint(figma.util.solidPaint(INK), "color", variable)];
      expect((await treeOf(dot)).includes(`"id":"${variable.id}"`), "The layer tree does not name the variable.");
      const before = await valuesOf(variable.id);
      variable.setValueForMode(collection.defaultModeId, { r: 0, g: 0.5, b: 0 });
      expect((await valuesOf(variable.id)) !== before, "Its value reads as before.");
    } finally {
      collection.remove();
    }
  },

  async "A large frame is exported"() {
    const screen = newScreen(1440, 5000);
    for (let row = 0; row < 200; row++) put(screen, newDot(), { x: 40, y: 20 * row });
    const started = Date.now();
    await capture(screen.id);
    return { note: `${Date.now() - started} ms for 1440 by 5000 and 200 layers` };
  },
};
