/** The menu's self-test, run in the stand-in against the real companion. */

import assert from "node:assert/strict";
import { after, before, type TestContext, test } from "node:test";

import type { Browser } from "playwright-core";

import { accessibilityFaults, Companion, launchChromium } from "../panel/rig";
import { launchPlugin } from "./desktop-app";
import { notesScreen } from "./fixtures";
import { openFile } from "./session";
import type { Options } from "./stand-in/editor";

let companion: Companion;
let browser: Browser;

before(async () => {
  [companion, browser] = await Promise.all([Companion.start(), launchChromium()]);
});

after(() => Promise.all([companion.remove(), browser.close()]));

/** However it goes, the file must be as it was, and must not have been looked at. */
async function selfTest(t: TestContext, options: Partial<Options>) {
  const figma = openFile(t, [notesScreen("Heron")], { command: "self-test", ...options });
  const untouched = figma.document.snapshot();
  const { page, panel } = await launchPlugin(browser, figma, companion);
  t.after(() => page.close());
  const report = await panel.getByLabel("Report").inputValue();
  assert.deepEqual(figma.document.snapshot(), untouched);
  assert.deepEqual([figma.page.id, figma.variables.size, figma.styles.size], ["Screens", 0, 0]);
  assert.doesNotMatch(report + figma.exports.join(), /Heron/);
  assert(!report.includes(companion.key));
  return { page, panel, report, failures: report.split("\n").filter((line) => line.includes("FAILED")) };
}

test("every step passes, and the report can be saved", async (t) => {
  const { page, panel, report, failures } = await selfTest(t, { exportsShadows: true });
  assert.deepEqual(failures, []);
  assert.match(report, /^Glyphwise self-test: 20 of 20 steps passed/);
  assert.deepEqual(await accessibilityFaults(panel), []);
  const saving = page.waitForEvent("download");
  await panel.getByRole("button", { name: "Save" }).click();
  assert.equal((await saving).suggestedFilename(), "glyphwise-self-test.txt");
});

for (const [where, options, reason] of [
  ["on a plan without annotations", { allowsAnnotations: false }, /An annotation is written.*on this plan/],
  ["in a file that takes no more pages", { mostPages: 2 }, /in a new draft/],
  ["in Dev Mode", { editorType: "dev" }, /switch to Design/],
] as const) {
  test(`${where}, one line fails, with the reason`, async (t) => {
    const { failures } = await selfTest(t, options);
    assert.equal(failures.length, 1);
    assert.match(failures.join(), reason);
  });
}
