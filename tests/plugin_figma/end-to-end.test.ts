/** The built bundle as a whole: sandbox code, the panel in Chromium, and the real companion with its models. */

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { after, before, type TestContext, test } from "node:test";

import type { Browser } from "playwright-core";

import { accessibilityFaults, Companion, connected, launchChromium, openTab } from "../panel/rig";
import { launchPlugin } from "./desktop-app";
import { at, button as iconButton, icon, notesScreen, screen, tooltipsScreen } from "./fixtures";
import { layersWith, openFile, runPlugin, until } from "./session";
import type { Editor } from "./stand-in/editor";
import { solid } from "./stand-in/node";
import type { Theme } from "./stand-in/window";

let companion: Companion;
let browser: Browser;

before(async () => {
  [companion, browser] = await Promise.all([Companion.start(), launchChromium()]);
});

after(() => Promise.all([companion.remove(), browser.close()]));

async function run(t: TestContext, figma: Editor, theme?: Theme) {
  const { plugin, page, panel } = await launchPlugin(browser, figma, companion, theme);
  t.after(() => page.close());
  await connected(panel);
  const button = (name: string | RegExp) => panel.getByRole("button", { name, exact: true });
  return { plugin, page, panel, button };
}

/** Whether the overlay has an outline that fits closely around the layer. */
function isOutlined(figma: Editor, id: string): boolean {
  const { document } = figma;
  const { x, y, width, height } = document.boundsOf(id);
  const boxes = layersWith(figma, "overlay").flatMap((group) => group.children.map((id) => document.boundsOf(id)));
  return boxes.some(
    (box) => Math.hypot(box.x + box.width / 2 - x - width / 2, box.y + box.height / 2 - y - height / 2) < 2,
  );
}

test("a faint icon is marked, followed as it moves, and unmarked once mended; closing leaves no overlay", async (t) => {
  const section = { type: "SECTION", id: "Flow", ...at(900, -400) } as const;
  const figma = openFile(
    t,
    [{ ...section, children: [notesScreen("Notes", { shadow: [0, 0, 24, 24], ...at(50, 70) })] }],
    {
      exportsShadows: true,
    },
  );
  const { plugin, panel, button } = await run(t, figma);
  assert.equal(await panel.evaluate("origin"), "null");

  figma.select("Flow");
  await button(/Low contrast/).click();
  await until(() => figma.selectionOn(figma.page)[0]?.id === "Notes-search");
  await button("Show on canvas").click();
  await until(() => isOutlined(figma, "Notes-search"));

  figma.edit("Notes", at(500, 70));
  await until(() => isOutlined(figma, "Notes-search"));
  figma.edit("Notes-search-vector", { strokes: [solid("#000000")] });
  await until(() => !isOutlined(figma, "Notes-search"));

  await button("Overlay").click();
  await panel.getByText("Show every icon’s box and name").click();
  await until(() => isOutlined(figma, "Notes-search"));
  plugin.close();
  assert.deepEqual(layersWith(figma, "overlay"), []);
});

test("Fill reaches every kind of tooltip, keeps real text, names a missing font, and is one undo step", async (t) => {
  const figma = openFile(t, tooltipsScreen());
  const untouched = figma.document.snapshot();
  const { panel, button } = await run(t, figma);
  figma.select("Invoices");
  await button("Fill…").click();
  await panel.getByRole("checkbox", { name: /chosen/ }).check();
  await button(/^Fill \d+ tooltips/).click();
  await panel.getByText("its font (Brand Sans) is missing").waitFor();

  const words = (id: string) => figma.document.get(id).characters;
  assert.match(words("Isearch-tip;title"), /^Search/);
  assert.notEqual(words("Isearch-tip;body"), "Body text");
  assert.match(words("Ihidden;content;nested-text"), /^Download/);
  assert.match(words("hover-text"), /^Edit/);
  assert.match(words("drawn-text"), /^Delete/);
  assert.deepEqual([words("real-text"), words("missing-font")], ["Back to the start", "Tooltip"]);
  assert(figma.document.boundsOf("drawn-bubble").width > figma.document.boundsOf("drawn-text").width);
  const grown = figma.document.boundsOf("search-tip");
  assert(grown.x + grown.width <= figma.document.get("Invoices").width);
  const created = layersWith(figma, "tooltipFor").map(({ type, shared }) => [type, shared["glyphwise/tooltipFor"]]);
  assert.deepEqual(created, [["INSTANCE", "add"]]);

  await openTab(panel, "Review");
  await button(/Placeholder tooltip/)
    .first()
    .waitFor();
  await button("Fill…").waitFor({ state: "detached" });
  figma.document.undo();
  assert.deepEqual(figma.document.snapshot(), untouched);
});

test("annotating and renaming each clear their chore, and an ignored finding stays ignored next time", async (t) => {
  const figma = openFile(t, [notesScreen()]);
  figma.select("Notes");
  const { plugin, panel, button } = await run(t, figma);
  await button("Rename").click();
  await button("Rename").waitFor({ state: "detached" });
  assert.match(figma.document.get("Notes-search").name, /search/);
  assert.equal(figma.document.get("Notes-heart").name, "heart");

  await button("Fill…").click();
  await panel.getByLabel("If missing").selectOption("annotation");
  await panel.getByRole("checkbox", { name: /chosen/ }).check();
  await button(/^Fill \d+ tooltips/).click();
  await until(() => figma.document.get("Notes-search").annotations[0]?.label?.startsWith("Tooltip: Search"));
  await openTab(panel, "Review");
  await button("Fill…").waitFor({ state: "detached" });

  const finding = panel.getByRole("listitem").filter({ hasText: "Low contrast" });
  await finding.getByRole("button", { name: /^Actions/ }).click();
  await panel.getByRole("menuitem", { name: "Ignore this finding" }).click();
  await until(() => layersWith(figma, "marks").length);
  await finding.waitFor({ state: "detached" });
  plugin.close();

  const later = await run(t, figma);
  await later.button(/^Search/).waitFor();
  assert.doesNotMatch(await later.panel.getByRole("tabpanel").innerText(), /Low contrast/);
});

test("the duplicate of a filled screen has its tooltips", async (t) => {
  const figma = openFile(t, [notesScreen()]);
  figma.select("Notes");
  const { panel, button } = await run(t, figma);
  await button("Fill…").click();
  await panel.getByRole("checkbox", { name: /chosen/ }).check();
  await button(/^Fill \d+ tooltips/).click();
  await until(() => layersWith(figma, "tooltipFor").length);
  await openTab(panel, "Review");
  await button("Fill…").waitFor({ state: "detached" });

  const copy = figma.document.duplicate(figma.document.get("Notes"), figma.page);
  figma.edit(copy.id, at(500, 0));
  figma.select(copy.id);
  await until(() => figma.exports.includes(`JSON_REST_V1 ${copy.id}`));
  await button(/Low contrast/).waitFor();
  assert.equal(await button("Fill…").count(), 0);
});

test("a finding on an icon drawn in a button component is ignored on every screen", async (t) => {
  const main = iconButton("main", [icon("home", {}, "#d4d7dd")], { type: "COMPONENT", ...at(0, -200) });
  const screens = ["One", "Two"].map((id, index) =>
    screen(id, [icon("search", at(40, 52)), { type: "INSTANCE", main: "main", ...at(200, 40) }], at(500 * index, 0)),
  );
  const figma = openFile(t, [main, ...screens]);
  figma.select("One");
  const { panel, button } = await run(t, figma);
  const finding = panel.getByRole("listitem").filter({ hasText: "Low contrast" });
  await finding.getByRole("button", { name: /^Actions/ }).click();
  await panel.getByRole("menuitem", { name: "Ignore this finding" }).click();
  await finding.waitFor({ state: "detached" });

  figma.select("Two");
  await until(() => figma.exports.includes("JSON_REST_V1 Two"));
  await button(/^Search/).waitFor();
  assert.equal(await finding.count(), 0);
});

test("one icon is rated as it is drawn, gets its revision marks on the canvas, and is swapped", async (t) => {
  const figma = openFile(t, [icon("search", { id: "icon", ...at(40, 40) })]);
  const { panel, button } = await run(t, figma, "dark");
  figma.select("icon");
  await button(/^Swap for/)
    .first()
    .waitFor();
  assert.deepEqual(new Set(figma.exports), new Set(["SVG_STRING icon"]));

  const { outline } = figma.document.get("icon-vector");
  assert(outline);
  figma.edit("icon-vector", { outline: { ...outline, d: "M4 17l3-12 5 9 2-10M15.6 15.6L21 21" } });
  await panel.getByLabel("Show marks on canvas").check();
  await until(() => layersWith(figma, "overlay").length);
  assert.deepEqual(layersWith(figma, "checked"), []);
  assert.deepEqual(await accessibilityFaults(panel), []);

  await button(/^Swap for/)
    .first()
    .click();
  await until(() => !figma.document.find("icon-vector"));
  assert(figma.document.get("icon").children.length > 0);
});

test("in Dev Mode the review works, and edits are disabled with the reason", async (t) => {
  const figma = openFile(t, [notesScreen()], { editorType: "dev" });
  const { panel, button } = await run(t, figma);
  await button("Check the whole page").click();
  await button(/Low contrast/).waitFor();
  await panel.getByText("Dev Mode cannot edit layers").waitFor();
  assert(await button("Show on canvas").isDisabled());
  assert(await button("Rename").isDisabled());
  assert.deepEqual(await accessibilityFaults(panel), []);
});

test("the window is resized by its corner, down to the narrowest that the panel supports, and stays so", async (t) => {
  const figma = openFile(t, []);
  const { plugin, page } = await run(t, figma);
  await page.mouse.move(plugin.window.width - 3, plugin.window.height - 3);
  await page.mouse.down();
  await page.mouse.move(100, 494);
  await until(() => plugin.window.width === 360 && plugin.window.height === 500);
  plugin.close();
  const later = await runPlugin(figma);
  await until(() => later.plugin.window.height === 500);
});

test("the plugin says when the companion has stopped, and carries on by itself when it is back", async (t) => {
  const figma = openFile(t, [notesScreen()]);
  const { panel, button } = await run(t, figma);
  await companion.stop();
  await panel.getByText("glyphwise serve").waitFor();
  figma.select("Notes");
  await companion.run();
  await button(/Low contrast/).waitFor();
});

test("another program on the port is named as such, and is never sent the key", async (t) => {
  const heard: string[] = [];
  const stranger = createServer(({ url = "", rawHeaders }, response) => {
    heard.push(url, ...rawHeaders);
    response.end();
  }).listen(0, "127.0.0.1");
  await once(stranger, "listening");
  const { port } = stranger.address() as AddressInfo;
  const { page, panel } = await launchPlugin(browser, openFile(t, []), { port, key: companion.key });
  t.after(() => page.close().then(() => stranger.close()));
  await panel.getByText("Another program is using").waitFor();
  assert.match(heard.join(), /challenge/);
  assert(!heard.join().includes(companion.key));
});

test("a companion that cannot prove that it has the plugin's key is not sent it", async (t) => {
  const { page, panel } = await launchPlugin(browser, openFile(t, []), { port: companion.port, key: "k".repeat(43) });
  t.after(() => page.close());
  await panel.getByText("has another key").waitFor();
  const paths: string[] = [];
  page.on("websocket", (socket) => paths.push(new URL(socket.url()).pathname));
  await until(() => paths.length > 1);
  assert.deepEqual(new Set(paths), new Set(["/proof"]));
});

test("a copy that was never set up says what to run", async (t) => {
  const { page, panel } = await launchPlugin(browser, openFile(t, []), null);
  t.after(() => page.close());
  await panel.getByText("glyphwise setup").waitFor();
});

test("a finding's fix mends one icon or all its copies, and each is one undo step", async (t) => {
  const bar = (y: number) =>
    (["search", "edit", "delete", "mail"] as const).map((name, place) =>
      icon(name, { id: `${name}-${y}`, ...at(60 + 56 * place, y) }, name === "mail" ? "#d4d7dd" : undefined),
    );
  const figma = openFile(t, [screen("Bars", [...bar(60), ...bar(200), ...bar(340)])]);
  const { panel, button } = await run(t, figma);
  const isMended = (y: number) =>
    JSON.stringify(figma.document.get(`mail-${y}-vector`).strokes) === JSON.stringify([solid("#1d2433")]);
  figma.select("Bars");
  await button(/Low contrast/).click();
  await panel.getByText(/^Colour it #\w+, as other icons here are/).waitFor();
  assert.deepEqual(await accessibilityFaults(panel), []);
  await button(/^This one only/).click();
  await button(/^Fix all 2/).click();
  await button(/Low contrast/).waitFor({ state: "detached" });
  assert.deepEqual([60, 200, 340].map(isMended), [true, true, true]);
  figma.document.undo();
  assert.deepEqual([60, 200, 340].map(isMended), [true, false, false]);
});
