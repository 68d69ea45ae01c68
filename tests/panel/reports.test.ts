import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { it } from "node:test";
import { pathToFileURL } from "node:url";

import type { Page } from "playwright-core";

import {
  assertNoMarkupRan,
  chooseFromMenu,
  companion,
  DESKTOP,
  fileOf,
  finding,
  HOSTILE,
  hostilePhone,
  iconRow,
  newPage,
  openPanel,
  saved,
} from "./fixtures";
import { accessibilityFaults, drop, openTab } from "./rig";

/** Opens a report from the disk, lets `look` use it, and checks that it asked for nothing and held no secret. */
async function inReport(path: string, look: (page: Page) => Promise<void>): Promise<void> {
  const page = await newPage();
  const address = pathToFileURL(path).href;
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  page.on("websocket", (socket) => requests.push(socket.url()));
  // A request that the page's own policy blocks shows only here.
  page.on("console", (message) => requests.push(message.text()));
  await page.goto(address);
  await look(page);
  assert.deepEqual(requests, [address]);
  assert.ok(!readFileSync(path, "utf8").includes(companion.key));
}

async function assertReadOnlyAndSound(page: Page): Promise<void> {
  assert.equal(await page.locator("input, textarea, select, .menu-anchor").count(), 0);
  assert.deepEqual(await accessibilityFaults(page), []);
  await assertNoMarkupRan(page);
}

it("shows a check of several files, read-only and with no request", async () => {
  const report = fileOf("check.html", "");
  const command = ["check", hostilePhone(), DESKTOP, "--report", report];
  execFileSync("glyphwise", command, { env: companion.environment, stdio: "pipe" });

  await inReport(report, async (page) => {
    await page.getByRole("heading", { name: "Icon review: 2 designs" }).waitFor();
    await finding(page, "Placeholder tooltip").locator(".row-button").click();
    await page
      .getByRole("img", { name: /desktop\.svg/ })
      .locator(".lit")
      .first()
      .waitFor();
    assert.notEqual(await page.locator(".explanation").innerText(), "");
    await page.getByRole("heading", { name: "<b onclick=x>phone.svg" }).waitFor();
    await assertReadOnlyAndSound(page);
    await iconRow(page, "For “Trash”").click();
    await openTab(page, "Icon");
    await page.locator(".references .row").first().waitFor();
    await assertReadOnlyAndSound(page);
    await openTab(page, "Tooltips");
    await page.locator(".tip-row").first().waitFor();
    await assertReadOnlyAndSound(page);
    await openTab(page, "Inventory");
    await page.getByRole("row", { name: /Trash.*desktop\.svg/ }).waitFor();
    await assertReadOnlyAndSound(page);
    const table = await saved(page, () => page.getByRole("button", { name: "Save as CSV" }).click());
    assert.match(readFileSync(table, "utf8"), /^\uFEFF"icon",.*Trash/s);
  });
});

it("lists once what two designs share, and names the other", async () => {
  const report = fileOf("shared.html", "");
  const twin = fileOf("twin.svg", readFileSync(DESKTOP, "utf8"));
  execFileSync("glyphwise", ["check", DESKTOP, twin, "--report", report], {
    env: companion.environment,
    stdio: "pipe",
  });

  await inReport(report, async (page) => {
    assert.match(await finding(page, "Low contrast").innerText(), /Also in 1 other design: twin\.svg/);
  });
});

it("saves a set's report from the panel, as a page and as a PDF", async () => {
  const panel = await openPanel();
  await drop(panel, DESKTOP);
  await finding(panel, "Low contrast").waitFor();
  await openTab(panel, "Set");
  await panel.locator(".map").waitFor();
  const pairs = await finding(panel, "% alike").allInnerTexts();
  assert.ok(pairs.length > 0);

  await chooseFromMenu(panel, "More actions", /title/);
  await panel.getByLabel("Report title").fill(`Mail 2.0 ${HOSTILE}`);
  await panel.keyboard.press("Enter");
  const pdf = await saved(panel, () => chooseFromMenu(panel, "More actions", /PDF/));
  assert.match(readFileSync(pdf, "latin1"), /^%PDF-/);
  await inReport(await saved(panel, () => chooseFromMenu(panel, "More actions", /HTML/)), async (page) => {
    await page.getByRole("heading", { name: `Mail 2.0 ${HOSTILE}` }).waitFor();
    await page.locator(".pin").first().waitFor();
    assert.deepEqual(await finding(page, "% alike").allInnerTexts(), pairs);
    await assertReadOnlyAndSound(page);
  });
});
