import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { describe, it } from "node:test";

import type { Locator, Page } from "playwright-core";

import { chooseFromMenu, companion, fileOf, HEART, openPanel, saved } from "./fixtures";
import { accessibilityFaults, drop, openTab } from "./rig";

const MARKS = `xmlns:g="urn:glyphwise" g:marks='{"is_icon": true, "name": "heart"}'`;

/** A title, a button and three hearts, each under a heading of its own. */
function design(name: string, title: string, label: string): string {
  const hearts = ["Books", "Films", "Songs"].map(
    (heading, row) => `<text x="20" y="${200 + 120 * row}" font-size="20">${heading}</text>
      <text x="20" y="${280 + 120 * row}" font-size="12">Some words</text><text x="120" y="${280 + 120 * row}" font-size="12">More</text>
      <path id="heart${row}" transform="translate(200 ${220 + 120 * row})" d="${HEART}" ${MARKS}/>`,
  );
  return fileOf(
    name,
    `<svg xmlns="http://www.w3.org/2000/svg" width="600" height="600" font-family="sans-serif">
      <rect width="600" height="600" fill="#fff"/><text x="20" y="40" font-size="24">${title}</text>
      <rect x="20" y="80" width="180" height="36" fill="#ddd"/>
      <text x="110" y="103" font-size="14" text-anchor="middle">${label}</text>${hearts.join("")}</svg>`,
  );
}

async function tooltipsOf(file: string): Promise<Page> {
  const page = await openPanel();
  await drop(page, file);
  await page.locator(".surface").waitFor();
  await openTab(page, "Tooltips");
  await page.locator(".tip-row").first().waitFor();
  return page;
}

function glyphwise(...words: string[]): string {
  return execFileSync("glyphwise", words, { env: companion.environment, encoding: "utf8" });
}

async function shows(field: Locator, text: string): Promise<void> {
  const element = await field.elementHandle();
  await field
    .page()
    .waitForFunction(([one, text]) => (one as HTMLInputElement).value === text, [element, text] as const);
}

async function remembered(page: Page, button: string): Promise<void> {
  await page.getByRole("button", { name: button, exact: true }).click();
  await page.locator(".standing", { hasText: "Edited" }).first().waitFor({ state: "detached" });
}

describe("tooltips", () => {
  it("follows an edit through a restart, another mockup, an export and an import", async () => {
    const first = await tooltipsOf(design("phone.svg", "Shop", "Price ascending"));
    await first.getByLabel("Infotip for Price ascending").fill("Cheapest first.");
    assert.equal(await first.getByLabel("Use for").inputValue(), "everywhere");
    await remembered(first, "Remember");
    await companion.stop();
    await companion.run();

    const page = await tooltipsOf(design("desktop.svg", "Catalogue", "Price ascending"));
    const infotip = page.getByLabel("Infotip for Price ascending");
    assert.equal(await infotip.inputValue(), "Cheapest first.");
    await infotip.fill("Cheapest on top.");
    await remembered(page, "Remember");
    const table = await saved(page, () => chooseFromMenu(page, "Export", /CSV/));
    writeFileSync(table, readFileSync(table, "utf8").replace("Cheapest on top.", "Lowest price first."));
    glyphwise("tips", "import", table);
    await shows(infotip, "Lowest price first.");

    await chooseFromMenu(page, "Alternatives for Price ascending", /No infotip/);
    await remembered(page, "Remember");
    assert.equal(await infotip.inputValue(), "");
    assert.match(glyphwise("tip", "Price ascending"), /no infotip/);
  });

  it("remembers a row for all its copies, or each copy apart", async () => {
    const page = await tooltipsOf(design("likes.svg", "Likes", "Continue"));
    const tooltips = page.getByLabel("Tooltip for heart");
    await tooltips.fill("Keep this");
    await page.getByLabel("Use for").selectOption("section");
    await remembered(page, "Remember");
    assert.equal(await tooltips.inputValue(), "Keep this");

    await chooseFromMenu(page, "Other names for heart", /3 copies separately/);
    const texts = ["Keep book", "Keep film", "Keep song"];
    for (const [index, text] of texts.entries()) await tooltips.nth(index).fill(text);
    assert.deepEqual(await accessibilityFaults(page), []);
    await remembered(page, "Remember 3 edits");
    const later = await tooltipsOf(design("likes.svg", "Likes", "Continue"));
    const fields = await later.getByLabel("Tooltip for heart").all();
    assert.deepEqual(await Promise.all(fields.map((field) => field.inputValue())), texts);
  });

  it("marks unsure text, obeys Enter and Escape, and leads from a control to its row", async () => {
    const page = await tooltipsOf(design("unsure.svg", "Depot", "Archive shipment"));
    const row = page.locator(".tip-row", { hasText: "“Archive shipment”" });
    await row.getByText("Unsure").waitFor();
    const infotip = page.getByLabel("Infotip for Archive shipment");
    const ours = await infotip.inputValue();
    await infotip.fill("A slip");
    await infotip.press("Escape");
    await shows(infotip, ours);
    await infotip.fill("Files it.");
    await infotip.press("Enter");
    await row.locator("button:focus", { hasText: "Remember" }).waitFor();
    assert.equal(await infotip.inputValue(), "Files it.");

    await page.locator(".hit", { hasText: "Archive shipment" }).click();
    await row.and(page.locator(".current")).waitFor();
  });

  it("drafts with the designer's own model only on request, and says where to", async (test) => {
    let asked = 0;
    const model = createServer((_, response) => {
      asked++;
      response.end(JSON.stringify({ choices: [{ message: { content: "Counts the herd." } }] }));
    }).listen(0, "127.0.0.1");
    test.after(() => model.close());
    await once(model, "listening");
    const host = `127.0.0.1:${(model.address() as AddressInfo).port}`;
    glyphwise("tips", "model", `http://${host}/v1`, "tiny");

    const page = await tooltipsOf(design("draft.svg", "Census", "Quarterly walrus"));
    await page.getByText(`to tiny at ${host}`).waitFor();
    assert.equal(asked, 0);
    await page.getByRole("button", { name: "Draft with my model" }).click();
    await page.getByText("Draft by your model").waitFor();
    assert.equal(await page.getByLabel("Infotip for Quarterly walrus").inputValue(), "Counts the herd.");
    const table = await saved(page, () => chooseFromMenu(page, "Export", /CSV/));
    assert.doesNotMatch(readFileSync(table, "utf8"), /Counts the herd/);
  });
});
