import assert from "node:assert/strict";
import { test } from "node:test";

import { componentsPage, page, tooltipsScreen } from "./fixtures";
import { settled } from "./session";
import { Editor } from "./stand-in/editor";
import { Plugin } from "./stand-in/plugin";

const MISTAKES: [code: string, complaint: RegExp][] = [
  ['(await node("drawn-text")).characters = "x"', /unloaded font/],
  ['figma.currentPage.appendChild(await node("drawn-text"))', /unloaded font/],
  ['figma.getNodeById("search")', /dynamic-page/],
  ['(await node("hidden")).mainComponent', /dynamic-page/],
  ["figma.currentPage = figma.root.children[0]", /cannot be set directly/],
  ["figma.root.children[0].children", /not been explicitly loaded/],
  ['(await node("hidden")).appendChild(figma.createRectangle())', /New parent is an instance/],
  ['(await node("Ihidden;download")).remove()', /not allowed/],
  ['(await node("drawn-text")).parent.annotations = []', /GroupNode has no annotations/],
  ['(await node("search")).annotations = [{ label: "a", labelMarkdown: "a" }]', /Only one of/],
  ['(await node("search")).width = 1', /read-only/],
  ['(await node("search")).ours = 1', /FrameNode has no ours/],
  ['(await node("drawn-text")).fontName = (await node("hover-text")).fontName', /Cannot unwrap symbol/],
  ["figma.ui.postMessage(figma.currentPage)", /could not be cloned/],
  ["new TextEncoder()", /TextEncoder is not defined/],
  ["new WebSocket()", /WebSocket is not defined/],
];

test("the stand-in throws where Figma throws", async () => {
  for (const [code, complaint] of MISTAKES) {
    const editor = new Editor([componentsPage(), page("Screens", tooltipsScreen())], "Screens");
    const run = `(async (node) => { ${code} })(figma.getNodeByIdAsync).catch((error) => figma.notify(error.message))`;
    const { notifications } = new Plugin(editor, run);
    await settled();
    assert.match(notifications[0] ?? "no complaint", complaint, code);
  }
});
