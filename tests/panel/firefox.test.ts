/** The main path and a report in the stock Firefox, which has no file handles. Playwright drives only its own build. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, it } from "node:test";
import { pathToFileURL } from "node:url";

import { type Browser, launch, type Page } from "puppeteer-core";

import { Companion } from "./rig";

const companion = await Companion.start();
const uncaught: unknown[] = [];
let browser: Browser | undefined;

afterEach(async () => {
  await browser?.close();
  assert.deepEqual(uncaught.splice(0), []);
});
after(() => companion.remove());

/** Each call is a restart of the browser, with the same profile. */
async function inFirefox(address: () => Promise<string> | string): Promise<Page> {
  if (browser?.connected) await browser.close();
  browser = await launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr",
    userDataDir: join(companion.home, "firefox"),
    defaultViewport: { width: 1100, height: 800 },
  });
  const page = await browser.newPage();
  page.on("pageerror", (error) => uncaught.push(error));
  await page.goto(await address());
  return page;
}

function withText(selector: string, text: string): string {
  return `${selector}::-p-text(${text})`;
}

async function choose(page: Page, path: string): Promise<void> {
  await (await page.$("input[type=file]"))?.uploadFile(path);
}

async function visit(page: Page, views: Record<string, string>): Promise<void> {
  for (const [tab, shown] of Object.entries(views)) {
    await page.locator(withText("[role=tab]", tab)).click();
    await page.waitForSelector(shown, { visible: true });
  }
}

it("checks a mockup, and keeps its corrections over a new version and a restart", async () => {
  const path = join(companion.home, "phone.svg");
  const svg = readFileSync("examples/phone.svg", "utf8");
  writeFileSync(path, svg);
  const page = await inFirefox(() => companion.link());
  await choose(page, path);
  await page.locator(withText(".finding strong", "Low contrast")).click();
  await page.waitForSelector(".lit.here");
  await page.locator(".finding .menu-anchor button").click();
  await page.locator(withText(".menu button", "Ignore this finding")).click();
  await page.waitForSelector(withText("summary", "1 finding ignored"));
  await page.locator(withText(".row strong", "Filter")).click();
  await page.locator(".row-editor input").fill("Funnel");
  await page.keyboard.press("Enter");
  await page.waitForSelector(withText(".row strong", "Funnel"));
  await visit(page, { Icon: ".references .row", Set: ".pin", Tooltips: ".tip-row" });

  writeFileSync(path, svg.replace(">Start route<", ">Begin walk<"));
  await choose(page, path);
  await page.waitForSelector("[aria-label='Tooltip for Begin walk']");

  const restarted = await inFirefox(() => companion.link());
  await restarted.waitForSelector(withText(".row strong", "Funnel"));
  assert.equal(await restarted.$eval(".ignored summary", (summary) => summary.textContent), "1 finding ignored");
});

it("shows the reports of a check and of a set", async () => {
  const reportOf = (command: string) => {
    const path = join(companion.home, `${command}.html`);
    execFileSync("glyphwise", [command, "examples/desktop.svg", "--report", path], {
      env: companion.environment,
      stdio: "pipe",
    });
    return pathToFileURL(path).href;
  };
  const page = await inFirefox(() => reportOf("check"));
  await page.locator(withText(".finding strong", "Low contrast")).click();
  await page.waitForSelector(".lit.here");
  await visit(page, { Icon: ".scores", Tooltips: ".tip-row" });
  await page.goto(reportOf("compare"));
  await page.waitForSelector(".pin", { visible: true });
  assert.match(await page.$eval(".view", (view) => view.textContent), /\d+% alike/);
});
