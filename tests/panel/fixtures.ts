/** One companion and one browser for a test file, and small designs to give them. */

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, afterEach } from "node:test";

import type { BrowserContextOptions, Locator, Page } from "playwright-core";

import { Companion, connected, drop, launchChromium } from "./rig";

export const PHONE = "examples/phone.svg";
export const DESKTOP = "examples/desktop.svg";
export const HOSTILE = `<img src=x onerror="document.title='ran'"><b>bold</b>`;

export const HOUSE = "M3 11l9-8 9 8v10h-6v-7H9v7H3z";
export const BROKEN_HOUSE = "M3 11l4-3.5M21 14v7h-6M6 3l12 13";
export const HEART = "M12 21C-4 10 6-2 12 7c6-9 16 3 0 14z";

export const companion = await Companion.start();
const browser = await launchChromium();
const uncaught: Error[] = [];

afterEach(async () => {
  for (const context of browser.contexts()) await context.close();
  assert.deepEqual(uncaught.splice(0), []);
});

after(async () => {
  await browser.close();
  await companion.remove();
});

export async function newPage(options: BrowserContextOptions = {}): Promise<Page> {
  const context = await browser.newContext({
    viewport: { width: 1100, height: 800 },
    reducedMotion: "reduce",
    ...options,
  });
  context.on("weberror", (error) => uncaught.push(error.error()));
  return context.newPage();
}

export async function openPanel(options: BrowserContextOptions = {}): Promise<Page> {
  const page = await newPage(options);
  await page.goto(await companion.link());
  await connected(page);
  return page;
}

export async function reviewOf(file: string, options?: BrowserContextOptions): Promise<Page> {
  const page = await openPanel(options);
  await drop(page, file);
  await finding(page, "Low contrast").waitFor();
  return page;
}

/** The phone as a PNG, with its content moved by so many pixels of the picture. */
export async function phonePicture({ scale = 2, moved = 0 } = {}): Promise<Buffer> {
  const page = await newPage({ viewport: { width: 390, height: 844 }, deviceScaleFactor: scale });
  await page.setContent(`<body style="margin:${moved / scale}px;overflow:hidden">${readFileSync(PHONE, "utf8")}`);
  const picture = await page.screenshot();
  await page.close();
  return picture;
}

export function fileOf(name: string, content: string | Buffer): string {
  const path = join(companion.home, "files", name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

export function iconFile(name: string, outline: string): string {
  const path = `<path d="${outline}" fill="none" stroke="#000" stroke-width="2" stroke-linejoin="round"/>`;
  return fileOf(
    name,
    `<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24" viewBox="0 0 24 24">${path}</svg>`,
  );
}

/** The phone, with markup in its file name, in an icon's layer name and title, and in a button's label. */
export function hostilePhone(): string {
  const escaped = HOSTILE.replaceAll("<", "&lt;").replaceAll('"', "&quot;");
  const svg = readFileSync(PHONE, "utf8")
    .replace('label="Notifications"', `label="${escaped}"`)
    .replace(">Notifications<", `>${escaped}<`)
    .replace(">Start route<", ">&lt;b>Start&lt;/b><");
  return fileOf("<b onclick=x>phone.svg", svg);
}

export async function assertNoMarkupRan(page: Page): Promise<void> {
  assert.equal(await page.locator("b, img[src=x], [onerror], [onclick]").count(), 0);
  assert.notEqual(await page.title(), "ran");
}

export function finding(page: Page, title: string): Locator {
  return page.locator(".finding").filter({ hasText: title });
}

export function iconRow(page: Page, text: string): Locator {
  return page.locator(".row:not(.finding) > .row-button").filter({ hasText: text }).first();
}

export async function chooseFromMenu(
  within: Locator | Page,
  menu: string | RegExp,
  item: string | RegExp,
): Promise<void> {
  await within.getByRole("button", { name: menu }).click();
  await within.getByRole("menu").getByText(item).click();
}

/** The path of the file that the action makes the browser save. */
export async function saved(page: Page, action: () => Promise<void>): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  const path = fileOf(download.suggestedFilename(), "");
  await download.saveAs(path);
  return path;
}
