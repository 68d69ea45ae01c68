/** The panel reads what the command line reads, and shows a finding so that it can be seen. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { it } from "node:test";

import type { Page } from "playwright-core";

import { DESKTOP, fileOf, finding, HOUSE, iconRow, openPanel, PHONE, phonePicture, reviewOf } from "./fixtures";
import { drop, openTab } from "./rig";

/** A long sheet with the same pale icon in three toolbars. */
function longSheet(name: string): string {
  const stroke = (outline: string, x: number, colour: string) =>
    `<g transform="translate(${x})"><title>${x ? "Add" : "Home"}</title><path d="${outline}" fill="none" stroke="${colour}" stroke-width="2"/></g>`;
  const bars = [100, 2000, 3900].map(
    (y) =>
      `<g transform="translate(300 ${y})">${stroke(HOUSE, 0, "#bbb")}${stroke("M12 4v16M4 12h16", 48, "#000")}</g>`,
  );
  const paper = `<rect width="1000" height="4200" fill="#fff"/>`;
  return fileOf(
    name,
    `<svg xmlns="http://www.w3.org/2000/svg" width="1000" height="4200">${paper}${bars.join("")}</svg>`,
  );
}

async function assertPlaceIsLegible(page: Page): Promise<void> {
  await page.waitForFunction(() => {
    const [here, ...around] = [".lit.here", ".sharp", ".surface"].map((one) =>
      document.querySelector(one)?.getBoundingClientRect(),
    );
    return (
      here && here.width >= 40 && around.every((outer) => outer && outer.top <= here.top && here.bottom <= outer.bottom)
    );
  });
}

it("goes to one place of a finding, sharp and large, and steps through the rest and on to the next file", async () => {
  const page = await openPanel({ deviceScaleFactor: 2 });
  await drop(page, longSheet("first.svg"), longSheet("second.svg"));
  await page.getByRole("button", { name: /^first\.svg/ }).click();
  await finding(page, "Low contrast").first().locator(".row-button").click();
  await page.getByText("1 of 6").waitFor();
  await assertPlaceIsLegible(page);
  await finding(page, "Low contrast").first().locator(".row-button").click();
  await page.getByText("2 of 6").waitFor();
  await assertPlaceIsLegible(page);
  for (let step = 0; step < 2; step++) await page.getByRole("button", { name: "Next place" }).click();
  await page.getByRole("img", { name: /second\.svg/ }).waitFor();
  await page.locator(".scope", { hasText: "second.svg" }).waitFor();
  await assertPlaceIsLegible(page);
});

it("numbers the findings of several files in order, and narrows the lists to a file's tab", async () => {
  const page = await openPanel();
  await drop(page, PHONE, DESKTOP);
  await finding(page, "Placeholder tooltip").waitFor();
  const numbers = (await page.locator(".badge[data-severity]").allInnerTexts()).map(Number);
  assert.deepEqual(
    numbers,
    numbers.map((_, index) => index + 1),
  );
  await page.getByRole("button", { name: /^phone\.svg/ }).click();
  await finding(page, "Placeholder tooltip").waitFor({ state: "detached" });
  assert.equal(await iconRow(page, "For “Trash”").count(), 0);
});

it("keeps the mockup in view in a narrow window", async () => {
  const page = await reviewOf(DESKTOP, { viewport: { width: 400, height: 700 } });
  const before = await page.locator(".mockup").boundingBox();
  await page.locator(".closing").scrollIntoViewIfNeeded();
  assert.deepEqual(await page.locator(".mockup").boundingBox(), before);
});

it("reads a Rico pair, also when its picture comes again, and an unrelated JSON as none", async () => {
  const page = await openPanel();
  const picture = fileOf("rico/7.png", await phonePicture());
  const button = {
    class: "android.widget.Button",
    text: "Start the hike",
    clickable: true,
    "visible-to-user": true,
    bounds: [100, 2200, 1340, 2360],
  };
  const root = {
    class: "android.widget.FrameLayout",
    "visible-to-user": true,
    bounds: [0, 0, 1440, 3116],
    children: [button],
  };
  await drop(page, picture, fileOf("rico/7.json", JSON.stringify({ activity: { root } })));
  await iconRow(page, "Search").waitFor();
  await openTab(page, "Tooltips");
  await page.getByLabel("Tooltip for Start the hike").waitFor();
  await drop(page, fileOf("again/7.png", await phonePicture({ scale: 3 })));
  await page.locator(".sheet[width='1170']").waitFor();
  await page.getByLabel("Tooltip for Start the hike").waitFor();

  await drop(page, fileOf("rico/7.json", `{"build": 12}`));
  await page.getByLabel("Tooltip for Start the hike").waitFor({ state: "detached" });
  await openTab(page, "Review");
  await iconRow(page, "Search").waitFor();
  assert.equal(await page.getByRole("alert").count(), 0);
});

it("reads a misnamed SVG, and gives each file that it cannot read a next step until others come", async () => {
  const page = await openPanel();
  const svg = readFileSync(PHONE, "utf8");
  await drop(
    page,
    fileOf("a.fig", "fig-kiwi"),
    fileOf("b.svg", ""),
    fileOf("c.svg", svg.slice(0, 900)),
    fileOf("d.png", svg),
  );
  await iconRow(page, "For “Home”").waitFor();
  const [fig, empty, cut, ...rest] = await page.getByRole("alert").allInnerTexts();
  assert.match(fig ?? "", /Figma plugin/);
  assert.match(empty ?? "", /export it again/);
  assert.match(cut ?? "", /again/);
  assert.deepEqual(rest, []);
  await drop(page, DESKTOP);
  await finding(page, "Placeholder tooltip").waitFor();
  assert.equal(await page.getByRole("alert").count(), 0);
});
