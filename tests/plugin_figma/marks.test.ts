import assert from "node:assert/strict";
import { test } from "node:test";

import { notesScreen, screen } from "./fixtures";
import { openFile, runPlugin, settled } from "./session";

const on = (layer: string | null) => [{ frame: "Notes", layer }];

test("marks go on the layer, add up, reach the companion, and leave nothing when taken back", async (t) => {
  const figma = openFile(t, [notesScreen()]);
  const { host, read, heard } = await runPlugin(figma);
  const { shared } = figma.document.get("Notes-add");
  await host.mark(on("Notes-add"), { name: "plus", ignore: "low-contrast" });
  await host.mark(on("Notes-add"), { function: "new note", name: undefined, ignore: "low-contrast" });

  const marks = figma.document.get("Notes-add").shared["glyphwise/marks"] ?? "";
  assert.deepEqual(JSON.parse(marks), { format: 1, name: "plus", function: "new note", ignored: ["low-contrast"] });
  assert((await read("Notes")).design.tree.includes(JSON.stringify({ glyphwise: { marks } })));
  await host.mark(on("Notes-add"), { name: null, function: null, unignore: "low-contrast" });
  await settled();
  assert.deepEqual(figma.document.get("Notes-add").shared, shared);
  assert.deepEqual([figma.document.undoSteps, heard.edited], [3, []]);
});

test("marking one instance marks its component, on the document", async (t) => {
  const { host, read } = await runPlugin(openFile(t, [notesScreen()]));
  await host.mark(on("Notes-heart"), { function: "favourite" });
  assert.deepEqual((await read("Notes")).tree.sharedPluginData, {
    glyphwise: { "component:key-heart-component": '{"format":1,"function":"favourite"}' },
  });
  const source = (await host.readIcon("Notes-second-heart", "Notes"))?.source;
  assert.deepEqual([source?.name, source?.function], ["heart", "favourite"]);
});

test("restoring takes back what was ignored, and keeps names and added icons", async (t) => {
  const figma = openFile(t, [notesScreen()]);
  const { host, read } = await runPlugin(figma);
  await host.mark(on("Notes-add"), { name: "plus", is_icon: true });
  const kept = figma.document.snapshot();
  await host.mark("document", { ignore: "small-target" });
  await host.mark([...on("Notes-add"), ...on("Notes-heart")], { ignore: "*" });
  await host.mark(on("Notes-home"), { is_icon: false });
  await read("Notes");
  await host.restoreIgnored(["Notes"]);
  assert.deepEqual(figma.document.snapshot(), kept);
});

test("marks that are newer or damaged are refused and kept, and an icon with no layer takes none", async (t) => {
  const figma = openFile(t, [notesScreen()]);
  figma.edit("Notes-add", { shared: { "glyphwise/marks": '{"format":2}' } });
  figma.edit("Notes-home", { shared: { "glyphwise/marks": "{" } });
  const before = figma.document.snapshot();
  const { host } = await runPlugin(figma);
  await assert.rejects(host.mark([...on("Notes-menu"), ...on("Notes-add")], { ignore: "*" }), /newer Glyphwise/);
  await assert.rejects(host.mark(on("Notes-home"), { ignore: "*" }), /damaged/);
  await assert.rejects(host.mark(on(null), { ignore: "*" }), /part of a picture/);
  assert.deepEqual(figma.document.snapshot(), before);
});

test("an icon drawn in a component is marked for all of its instances, and restored", async (t) => {
  const copies = ["one", "two"].map((id) => ({ type: "INSTANCE", id, main: "download-button" }) as const);
  const figma = openFile(t, [screen("Notes", copies)]);
  const { host, read } = await runPlugin(figma);
  await host.mark(on("Ione;download"), { function: "save", ignore: "*" });
  assert.equal((await host.readIcon("Itwo;download", "Notes"))?.source.function, "save");
  await read("Notes");
  await host.restoreIgnored(["Notes"]);
  assert.deepEqual(figma.document.root.shared, {
    "glyphwise/component:key-download-button;download": '{"format":1,"function":"save"}',
  });
});

test("an icon's first-seen version is only held, and a kept one is an undo step that outlives the plugin", async (t) => {
  const figma = openFile(t, [notesScreen()]);
  const untouched = figma.document.snapshot();
  const { host, plugin } = await runPlugin(figma);
  const lastChecked = async (from = host) => (await from.readIcon("Notes-add", "Notes"))?.lastChecked;
  assert.equal(await lastChecked(), null);
  await host.keepChecked("Notes-add", Uint8Array.of(1), "Notes", false);
  assert.deepEqual([await lastChecked(), figma.document.snapshot()], [Uint8Array.of(1), untouched]);

  await host.keepChecked("Notes-add", Uint8Array.of(0, 255, 7), "Notes", true);
  assert.deepEqual([await lastChecked(), figma.document.undoSteps], [Uint8Array.of(0, 255, 7), 1]);
  plugin.close();
  assert.deepEqual(await lastChecked((await runPlugin(figma)).host), Uint8Array.of(0, 255, 7));
});
