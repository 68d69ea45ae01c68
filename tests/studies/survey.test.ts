/** The survey in a real browser, opened from a file and filled in by simulated raters. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { afterEach, it } from "node:test";
import { pathToFileURL } from "node:url";

import type { BrowserContextOptions, Page } from "playwright-core";

import { planFor } from "../../panel/survey/plan";
import {
  assertNoMarkupRan,
  BROKEN_HOUSE,
  companion,
  fileOf,
  HEART,
  HOSTILE,
  HOUSE,
  iconFile,
  newPage,
  saved,
} from "../panel/fixtures";
import { accessibilityFaults } from "../panel/rig";

const PHONE = { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true };
const NAME = `Simulated raters </script>${HOSTILE}`;
const OPINIONS: Record<string, number> = { Home: 5, Löschen: 1, [HOSTILE]: 4 };
const STEPS = 4;

const unexpected: string[] = [];
afterEach(() => assert.deepEqual(unexpected.splice(0), []));

function study(...words: string[]): string {
  return execFileSync("glyphwise", ["study", ...words], { env: companion.environment, encoding: "utf8" });
}

const rows = [HOUSE, BROKEN_HOUSE, HEART].map(
  (outline, row) => `${iconFile(`${row}.svg`, outline)}\t${Object.keys(OPINIONS)[row] ?? ""}`,
);
const path = fileOf("survey.html", "");
study("new", "--from", fileOf("icons.tsv", ["file\tfunction", ...rows].join("\n")), "--name", NAME, "--out", path);

async function openSurvey(options: BrowserContextOptions = {}, prelude = ""): Promise<Page> {
  const page = await newPage(options);
  const address = pathToFileURL(path).href;
  page.on("request", (request) => request.url() === address || unexpected.push(request.url()));
  // A request that the page's own policy blocks shows only here.
  page.on("console", (message) => unexpected.push(message.text()));
  await page.addInitScript(prelude);
  await page.goto(address);
  return page;
}

function press(page: Page, name: string): Promise<void> {
  return page.getByRole("button", { name }).click();
}

async function introduce(page: Page): Promise<void> {
  await press(page, "Start");
  await page.getByLabel("51 or over").check();
  await page.getByLabel("Prefer not to say").last().check();
  await press(page, "Next");
}

async function rateIcon(page: Page, opinion = (name: string) => OPINIONS[name]): Promise<void> {
  const point = opinion(await page.locator("h1 bdi").innerText());
  for (const radio of await page.getByRole("radio", { name: String(point) }).all()) await radio.check();
  await press(page, "Next");
}

it("takes simulated raters from the survey to the results", async () => {
  const simulate = async (opinion: (name: string, step: number) => number | undefined) => {
    const page = await openSurvey();
    await introduce(page);
    for (let step = 0; step < STEPS; step++) await rateIcon(page, (name) => opinion(name, step));
    return saved(page, () => press(page, "Save my answers"));
  };
  const careful = await simulate((name) => OPINIONS[name]);
  const lazy = await simulate(() => 3);
  const fickle = await simulate((_, step) => (step ? 1 : 5));
  study("import", careful, lazy, fickle, careful);

  const { raters, dropped, icons } = JSON.parse(study("show", "--json")) as {
    raters: Record<string, number>;
    dropped: Record<string, string>;
    icons: { function: string; semantics: { mean: number } }[];
  };
  assert.deepEqual([raters.everyone, raters.elders, raters.other], [1, 1, 0]);
  assert.deepEqual(Object.values(dropped).sort(), ["contradictory", "same-rating"]);
  assert.deepEqual(Object.fromEntries(icons.map((icon) => [icon.function, icon.semantics.mean])), OPINIONS);
});

it("keeps names as text in the survey, and is accessible on a small phone", async () => {
  for (const colorScheme of ["light", "dark"] as const) {
    const page = await openSurvey({ ...PHONE, colorScheme });
    const assertSound = async () => {
      assert.deepEqual(await accessibilityFaults(page), []);
      assert.equal(await page.evaluate("document.documentElement.scrollWidth"), PHONE.viewport.width);
      await assertNoMarkupRan(page);
    };
    await page.getByText(NAME).waitFor();
    await assertSound();
    await introduce(page);
    await press(page, "Back");
    await assertSound();
    await press(page, "Next");
    for (let step = 0; step < STEPS; step++) {
      await page.getByRole("radio").first().tap();
      await assertSound();
      await rateIcon(page);
    }
    await assertSound();
  }
});

it("works by keyboard, lets no question be skipped, and keeps answers over a reload", async () => {
  const page = await openSurvey();
  await introduce(page);
  await press(page, "Next");
  await page.getByText(`1 of ${STEPS}`).waitFor();
  for (const key of ["Space", "Tab", "ArrowRight", "Tab", "Space", "Enter"]) await page.keyboard.press(key);
  await page.getByText(`2 of ${STEPS}`).waitFor();
  assert.equal(await page.locator("h1:focus").count(), 1);

  const second = await page.locator("h1").innerText();
  await page.reload();
  assert.equal(await page.locator("h1").innerText(), second);
  await press(page, "Back");
  const chosen = await page.locator("label:has(:checked)").allInnerTexts();
  assert.deepEqual(
    chosen.map((label) => parseInt(label)),
    [1, 2, 1],
  );
});

it("goes back one step with the browser's Back, and forward again", async () => {
  const page = await openSurvey();
  const isAt = (step: number) => page.getByText(`${step} of ${STEPS}`).waitFor();
  await introduce(page);
  for (let step = 0; step < 3; step++) await rateIcon(page);
  await page.goBack();
  await isAt(3);
  await press(page, "Back");
  await page.waitForFunction(() => (history.state as { page: number }).page === 3);
  await page.goBack();
  await isAt(1);
  assert.equal(await page.locator(":checked").count(), 3);
  await page.goForward();
  await isAt(2);
});

it("works with neither storage nor downloads, and for one participant after another", async () => {
  const page = await openSurvey({}, "Object.defineProperty(window, 'localStorage', { get() { throw Error() } })");
  await page.getByText("Keep the page open").waitFor();
  const pasted = [];
  for (const participant of [1, 2]) {
    await introduce(page);
    for (let step = 0; step < STEPS; step++) await rateIcon(page);
    await page.getByText("The file does not save").click();
    pasted.push(fileOf(`pasted-${participant}.txt`, await page.getByRole("textbox").inputValue()));
    await page.getByText("Someone else").click();
    await press(page, "Clear and start again");
    await page.getByText("You have not saved your answers").waitFor();
    await press(page, "Keep my answers");
    await page.getByText("Thanks, nearly done").waitFor();
    await press(page, "Clear and start again");
    await press(page, "Yes, clear them");
  }
  assert.match(study("import", ...pasted), /Added 2 raters/);
});

it("gives each participant another share of the icons, with check items well after their first showing", () => {
  const icons = Array.from({ length: 60 }, (_, row) => ({ function: String(row % 7), picture: "", backdrop: [] }));
  const seen = new Set<number>();
  for (let participant = 0; participant < 100; participant++) {
    const plan = planFor({ icons, iconsEach: 25 });
    const order = plan.map(({ icon }) => icon);
    assert.deepEqual([order.length, new Set(order).size], [28, 25]);
    assert.ok(order.every((icon, step) => icon !== order[step + 1]));
    assert.equal(plan.filter((step) => step.opensFunction).length, new Set(order.map((icon) => icon % 7)).size);
    for (const icon of order) seen.add(icon);
  }
  assert.equal(seen.size, icons.length);
});
