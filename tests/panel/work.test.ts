/** The designer's work outlasts reloads, stray files and new versions, and stays with its own file. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { it } from "node:test";

import type { Page } from "playwright-core";

import type { Review } from "../../panel/src/protocol";
import {
  BROKEN_HOUSE,
  chooseFromMenu,
  companion,
  DESKTOP,
  fileOf,
  finding,
  HEART,
  HOUSE,
  iconFile,
  iconRow,
  openPanel,
  PHONE,
  phonePicture,
  reviewOf,
  saved,
} from "./fixtures";
import { accessibilityFaults, connected, drop, openTab } from "./rig";

async function type(page: Page, label: string, text: string): Promise<void> {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

async function rename(page: Page, row: string, name: string): Promise<void> {
  await iconRow(page, row).click();
  await type(page, "Name", name);
  await iconRow(page, name).waitFor();
}

function keptRecords(page: Page): Promise<number> {
  return page.evaluate(`new Promise((resolve) => {
    indexedDB.open("glyphwise-panel-1").onsuccess = ({ target }) => {
      target.result.transaction("files").objectStore("files").count().onsuccess = (event) => resolve(event.target.result);
    };
  })`);
}

it("keeps corrections and wording over a stray file, a reload and a new tab, until they are forgotten", async () => {
  const page = await reviewOf(PHONE);
  await rename(page, "Filter", "Funnel");
  await openTab(page, "Tooltips");
  await page.getByLabel("Infotip for Start route").fill("Records the walk.");
  await drop(page, fileOf("notes.txt", "Not a design"));
  await openTab(page, "Review");
  await page.getByRole("alert").getByText("notes.txt").waitFor();
  await page.getByRole("button", { name: "Close notes.txt" }).click();
  await iconRow(page, "Funnel").waitFor();
  assert.equal(await page.getByRole("alert").count(), 0);

  await page.reload();
  await iconRow(page, "Funnel").waitFor();
  const other = await page.context().newPage();
  await other.goto(await companion.link());
  await rename(other, "Funnel", "Sieve");
  await iconRow(page, "Sieve").waitFor();
  await openTab(other, "Tooltips");
  assert.equal(await other.getByLabel("Infotip for Start route").inputValue(), "Records the walk.");

  await chooseFromMenu(other, "1 mockup", /forget/);
  await page.getByText("Drop a mockup").waitFor();
  assert.equal(await keptRecords(page), 0);
  await other.getByRole("button", { name: "Undo" }).click();
  await iconRow(page, "Sieve").waitFor();
});

it("says so where the browser keeps nothing, and works all the same", async () => {
  const page = await openPanel();
  await page.addInitScript("IDBFactory.prototype.open = () => { throw new Error('Denied') }");
  await page.reload();
  await connected(page);
  await drop(page, PHONE);
  await rename(page, "Filter", "Funnel");
  await page.getByText("not keeping your work").waitFor();
});

it("adds an icon to a set, and closes one", async () => {
  const page = await openPanel();
  await drop(page, iconFile("one/Vector 1.svg", HOUSE));
  await type(page, "Function", "start page");
  await drop(page, iconFile("one/like.svg", HEART));
  await iconRow(page, "For “start page”").waitFor();
  await drop(page, iconFile("two/Vector 1.svg", BROKEN_HOUSE));
  await page.locator(".scope", { hasText: "3 icons" }).waitFor();
  assert.equal(await page.getByText("For “start page”").count(), 1);
  await iconRow(page, "like").click();
  await page.getByRole("button", { name: "Close file" }).click();
  await page.locator(".scope", { hasText: "2 icons" }).waitFor();
  await iconRow(page, "For “start page”").waitFor();
});

it("carries corrections to a moved and rescaled picture, to the command line, and to no namesake", async () => {
  const page = await openPanel();
  const picture = fileOf("export/screen.png", await phonePicture());
  await drop(page, picture);
  await rename(page, "Filter", "Funnel");
  await openTab(page, "Tooltips");
  await page.getByLabel(/^Tooltip for funnel/i).fill("Find a trail");
  const corrections = await saved(page, async () => {
    await openTab(page, "Review");
    await chooseFromMenu(page, "More actions", /Save corrections/);
  });

  const later = await phonePicture({ scale: 3, moved: 24 });
  await page.bringToFront();
  fileOf("export/screen.png", later);
  await page.locator(".sheet[width='1170']").waitFor();
  await iconRow(page, "Funnel").waitFor();
  await openTab(page, "Tooltips");
  assert.equal(await page.getByLabel(/^Tooltip for funnel/i).inputValue(), "Find a trail");

  const beside = fileOf("export/screen.png.glyphwise.json", readFileSync(corrections));
  const output = execFileSync("glyphwise", ["check", picture, "--json"], {
    env: companion.environment,
    encoding: "utf8",
  });
  assert.equal((JSON.parse(output) as Review).icons.filter(({ name }) => name === "Funnel").length, 1);
  const fresh = await openPanel();
  await drop(fresh, picture, beside);
  await iconRow(fresh, "Funnel").waitFor();

  await openTab(page, "Review");
  await drop(page, fileOf("elsewhere/screen.png", readFileSync(DESKTOP)));
  await finding(page, "Placeholder tooltip").waitFor();
  await page.locator(".scope", { hasText: "screen (2).png" }).waitFor();
  assert.equal(await iconRow(page, "Funnel").count(), 0);
  await page.getByRole("button", { name: /^screen\.png/ }).click();
  await iconRow(page, "Funnel").waitFor();
});

it("shows no results for a save that is cut off, and has the corrections back after the next", async () => {
  const svg = readFileSync(PHONE, "utf8");
  const page = await reviewOf(fileOf("cut.svg", svg));
  await rename(page, "Filter", "Funnel");
  fileOf("cut.svg", svg.slice(0, 3000));
  await page
    .getByRole("alert")
    .getByText(/cut\.svg.*again/)
    .waitFor();
  assert.equal(await page.locator(".row").count(), 0);
  fileOf("cut.svg", `${svg}\n`);
  await iconRow(page, "Funnel").waitFor();
  assert.equal(await page.getByRole("alert").count(), 0);
});

it("shows no scores for an icon that can no longer be read", async () => {
  const page = await openPanel();
  await drop(page, iconFile("gone/home.svg", HOUSE));
  await page.locator(".scores").waitFor();
  fileOf("gone/home.svg", "");
  await page.getByRole("alert").getByText("empty").waitFor();
  assert.equal(await page.locator(".scores").count(), 0);
});

it("names, removes and brings back an icon that was added by hand", async () => {
  const page = await reviewOf(PHONE);
  const found = await page.locator(".hit").count();
  await page.getByRole("button", { name: "Add an icon that was missed" }).press("Enter");
  await page.locator(".drawer:focus").waitFor();
  for (const key of ["ArrowUp", "Shift+ArrowRight", "Enter"]) await page.keyboard.press(key);
  await page.locator(".hit").nth(found).waitFor();
  await page.locator(".hit").evaluateAll((hits) => {
    const widths = hits.map((hit) => Number(hit.getAttribute("width")));
    hits[widths.indexOf(Math.max(...widths))]?.dispatchEvent(new MouseEvent("click"));
  });
  await type(page, "Name", "Acorn");
  await iconRow(page, "Acorn").waitFor();
  await page.getByRole("button", { name: "Not an icon" }).click();
  await iconRow(page, "Acorn").waitFor({ state: "detached" });
  await page.getByRole("button", { name: "Undo" }).click();
  await iconRow(page, "Acorn").waitFor();
});

it("ignores a rule in one file alone, and counts what is ignored", async () => {
  const page = await openPanel();
  await drop(page, PHONE, DESKTOP);
  const contrast = finding(page, "Low contrast");
  await contrast.nth(1).waitFor();
  const before = await contrast.count();
  await chooseFromMenu(contrast.first(), /Actions/, /in this file/);
  await page.getByText("1 finding ignored").click();
  assert.equal(await contrast.count(), before - 1);
  assert.deepEqual(await accessibilityFaults(page), []);
  await page.getByRole("button", { name: "Restore Low contrast in phone.svg" }).click();
  await contrast.nth(before - 1).waitFor();
});

it("asks for a chosen file again once it has changed, and not before", async () => {
  const page = await openPanel();
  const svg = readFileSync(PHONE, "utf8");
  const path = fileOf("chosen.svg", svg);
  const chooseWith = async (button: string) => {
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      page.getByRole("button", { name: button }).click(),
    ]);
    await chooser.setFiles(path);
  };
  await chooseWith("Choose files");
  await page.getByRole("button", { name: "Check again" }).click();
  await rename(page, "Filter", "Funnel");
  assert.equal(await page.getByText("cannot read").count(), 0);

  fileOf("chosen.svg", svg.replace(">Start route<", ">Begin walk<"));
  await chooseWith("Check again");
  await openTab(page, "Tooltips");
  await page.getByLabel("Tooltip for Begin walk").waitFor();
  await openTab(page, "Review");
  await iconRow(page, "Funnel").waitFor();
});
