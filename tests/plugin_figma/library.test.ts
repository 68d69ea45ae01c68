import assert from "node:assert/strict";
import { test } from "node:test";

import { accessibilityFaults, Companion, connected, launchChromium } from "../panel/rig";
import { launchPlugin } from "./desktop-app";
import { at, button, icon, notesScreen, text } from "./fixtures";
import { openFile, runPlugin } from "./session";
import type { Spec } from "./stand-in/node";

const component = { type: "COMPONENT" } as const;
const ICONS: Spec = {
  type: "SECTION",
  id: "icons",
  name: "Acme icons",
  ...at(900, 0),
  children: [
    icon("back", { ...component, name: "Nav / back" }),
    icon("search", { ...component, ...at(40, 0) }),
    {
      type: "COMPONENT_SET",
      name: "like",
      ...at(80, 0),
      children: [icon("heart", { ...component, name: "Style=Outline" })],
    },
    icon("mail", { ...component, name: "_draft", ...at(120, 0) }),
    icon("edit", { ...component, visible: false, ...at(160, 0) }),
    icon("add", at(200, 0)),
    button("small-button", [text("OK, go")], { ...component, ...at(240, 0) }),
  ],
};

test("a library is the icon components of the selection, or else of the page", async (t) => {
  const figma = openFile(t, [ICONS, icon("home", { ...component, ...at(0, 600) }), notesScreen()]);
  const { host } = await runPlugin(figma);
  const read = async () => {
    const library = await host.library.read(() => undefined);
    return [library?.name, library?.files.map(({ name }) => name)];
  };
  const inSection = ["Nav/back.svg", "search.svg", "Style=Outline/like.svg"];

  assert.deepEqual(await read(), ["Screens", [...inSection, "home.svg"]]);
  figma.select("icons");
  assert.deepEqual(await read(), ["Acme icons", inSection]);
  figma.select("Notes");
  await assert.rejects(read, /There is no icon component in the selection/);
});

test("one click makes a section the library, which the next check uses", async (t) => {
  const [companion, browser] = await Promise.all([Companion.start(), launchChromium()]);
  t.after(() => Promise.all([companion.remove(), browser.close()]));
  const figma = openFile(t, [ICONS, notesScreen()]);
  const { panel } = await launchPlugin(browser, figma, companion);
  await connected(panel);

  figma.select("icons");
  await panel.getByRole("button", { name: "Use these components" }).click();
  await panel.getByText("Library: Acme icons · 3 icons").waitFor();
  figma.select("Notes");
  await panel.getByRole("tab", { name: "Review" }).click();
  await panel
    .getByText(/not in your library/)
    .first()
    .waitFor();
  assert.deepEqual(await accessibilityFaults(panel), []);
});
