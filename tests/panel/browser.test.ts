import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { describe, it } from "node:test";
import { gzipSync } from "node:zlib";

import type { Page } from "playwright-core";

import {
  assertNoMarkupRan,
  BROKEN_HOUSE,
  chooseFromMenu,
  companion,
  DESKTOP,
  fileOf,
  finding,
  HEART,
  HOSTILE,
  hostilePhone,
  HOUSE,
  iconFile,
  iconRow,
  newPage,
  openPanel,
  PHONE,
  phonePicture,
  reviewOf,
  saved,
} from "./fixtures";
import { accessibilityFaults, drop, openTab } from "./rig";

async function semantics(page: Page): Promise<number> {
  return parseFloat(await page.locator(".score").first().getByText(/of 5/).innerText());
}

describe("dropped files", () => {
  it("shows a mockup with the numbers of its findings, and points at a finding", async () => {
    const page = await reviewOf(PHONE);
    const numbers = await page.locator(".badge[data-severity]").allInnerTexts();
    const drawn = await page.locator(".surface text").allTextContents();
    assert.deepEqual(new Set(drawn), new Set(numbers));
    await finding(page, "Low contrast").locator(".row-button").click();
    await page.locator(".lit").waitFor();

    await page.getByRole("button", { name: "Show every icon’s box and name" }).click();
    await page.locator(".surface text", { hasText: "search" }).waitFor();
  });

  it("opens another mockup at the top, beside one that has been looked through", async () => {
    const page = await reviewOf(PHONE);
    await iconRow(page, "Search").click();
    await page.locator(".closing").scrollIntoViewIfNeeded();
    await openTab(page, "Icon");
    await drop(page, DESKTOP);
    await finding(page, "Placeholder tooltip").waitFor();
    assert.equal(await page.locator(".current, .lit").count(), 0);
    assert.equal(await page.locator(".view").evaluate(({ scrollTop }) => scrollTop), 0);
    assert.equal(await page.locator(".file-tab").count(), 2);
  });

  it("names each file that cannot be read, and checks the rest", async () => {
    const page = await openPanel();
    const packed = fileOf("packed.svgz", gzipSync(readFileSync(PHONE)));
    await drop(page, fileOf("empty.png", ""), packed, fileOf("notes.txt", "Not a design"));
    await finding(page, "Low contrast").waitFor();
    const problems = await page.getByRole("alert").allInnerTexts();
    assert.deepEqual(
      problems.map((text) => /empty\.png|notes\.txt/.exec(text)?.[0]),
      ["empty.png", "notes.txt"],
    );
  });

  it("checks a picture, and rates an icon that has no layer", async () => {
    const page = await openPanel();
    const picture = fileOf("phone.png", await phonePicture());
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.getByText("Choose files").click()]);
    await chooser.setFiles(picture);
    await iconRow(page, "Search").click();
    await openTab(page, "Icon");
    await page.getByLabel("Function").fill("search");
    await page.keyboard.press("Enter");
    await page.locator(".references .row").first().waitFor();
    assert.ok((await semantics(page)) > 3);
  });

  it("takes each pasted screenshot for a new file", async () => {
    const page = await openPanel();
    const picture = [...(await page.screenshot())];
    for (const name of ["Pasted 1.png", "Pasted 2.png"]) {
      await page.evaluate((bytes) => {
        const clipboardData = new DataTransfer();
        clipboardData.items.add(new File([new Uint8Array(bytes)], "image.png", { type: "image/png" }));
        dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
      }, picture);
      await page.locator(".scope", { hasText: name }).waitFor();
    }
  });

  it("checks the designs that came with its link", async () => {
    const page = await newPage();
    await page.goto(
      await companion.link([{ kind: "svg", name: "From Inkscape", data: readFileSync(PHONE, "base64") }]),
    );
    await finding(page, "Low contrast").waitFor();
    await page.locator(".scope", { hasText: "From Inkscape" }).waitFor();
  });

  it("keeps names and labels as text in every view", async () => {
    const page = await reviewOf(hostilePhone());
    await page.locator(".scope", { hasText: "<b onclick=x>phone.svg" }).waitFor();
    await iconRow(page, "Search").click();
    await page.getByLabel("Name", { exact: true }).fill(HOSTILE);
    await page.keyboard.press("Enter");
    await iconRow(page, "<b>bold</b>").waitFor();
    await assertNoMarkupRan(page);
    for (const [tab, shown] of [
      ["Icon", ".score"],
      ["Set", ".pin"],
      ["Tooltips", ".tip-row"],
    ] as const) {
      await openTab(page, tab);
      await page.locator(shown).first().waitFor();
      await assertNoMarkupRan(page);
    }
  });
});

describe("review", () => {
  it("ignores a finding or a rule, and takes that back", async () => {
    const page = await reviewOf(PHONE);
    const contrast = finding(page, "Low contrast");
    await chooseFromMenu(contrast, /Actions/, "Ignore this finding");
    await contrast.waitFor({ state: "detached" });
    await page.getByRole("button", { name: "Undo" }).click();
    await chooseFromMenu(contrast, /Actions/, /in this file/);
    await contrast.waitFor({ state: "detached" });
    await chooseFromMenu(page, "More actions", /Restore/);
    await contrast.waitFor();
  });

  it("rates an icon for the function that is typed, and drops one that is no icon", async () => {
    const page = await reviewOf(PHONE);
    await iconRow(page, "For “Home”").click();
    await page.getByLabel("Function").fill("print");
    await page.keyboard.press("Enter");
    await iconRow(page, "For “print”").getByText("Bad").waitFor();
    await page.getByRole("button", { name: "Not an icon" }).click();
    await iconRow(page, "For “print”").waitFor({ state: "detached" });
  });

  it("keeps a typed tooltip when the icon's name is corrected", async () => {
    const page = await reviewOf(PHONE);
    await openTab(page, "Tooltips");
    await page.getByLabel(/^Tooltip for filter/i).fill("Narrow the trails");
    await openTab(page, "Review");
    await iconRow(page, "Filter").click();
    await page.getByLabel("Name", { exact: true }).fill("funnel");
    await page.keyboard.press("Enter");
    await iconRow(page, "Funnel").waitFor();
    await openTab(page, "Tooltips");
    assert.equal(await page.getByLabel(/^Tooltip for funnel/i).inputValue(), "Narrow the trails");
  });

  it("adds a missed icon from a box, by keyboard", async () => {
    const page = await reviewOf(PHONE);
    const found = await page.locator(".hit").count();
    await page.getByRole("button", { name: "Add an icon that was missed" }).press("Enter");
    await page.locator(".drawer:focus").waitFor();
    for (const key of ["ArrowUp", "Shift+ArrowRight", "Enter"]) await page.keyboard.press(key);
    await page.locator(".hit").nth(found).waitFor();
  });
});

describe("icon", () => {
  it("follows the file as it is saved, and marks what made it worse", async () => {
    const page = await openPanel();
    await drop(page, iconFile("home.svg", HOUSE));
    await page.locator(".references .row").nth(9).waitFor();
    const whole = await semantics(page);

    iconFile("home.svg", BROKEN_HOUSE);
    await page.getByText("Put back", { exact: true }).waitFor();
    assert.ok((await semantics(page)) < whole);
    assert.deepEqual(await accessibilityFaults(page), []);
    await page.getByRole("button", { name: "Keep this version" }).click();
    await page.locator(".revision").waitFor({ state: "detached" });

    const reference = await saved(page, () =>
      page
        .getByRole("button", { name: /^Save / })
        .first()
        .click(),
    );
    assert.match(readFileSync(reference, "utf8"), /^<svg.*<metadata>“.+” from .+\. Licence: .+<\/metadata>/s);
    assert.match(reference, /\(.+, .+\)\.svg$/);
  });

  it("says where an audience's shift comes from, and judges nothing without a function", async () => {
    const page = await openPanel();
    await drop(page, iconFile("Vector 12.svg", HOUSE));
    await page.locator(".score").first().getByText("Not judged").waitFor();
    await page.getByLabel("Audience").selectOption("elders");
    await page.locator(".scores p", { hasText: "EvIcon" }).waitFor();
  });
});

describe("set", () => {
  it("links a near-copy on the map, which zooms and names what is pointed at", async () => {
    const page = await openPanel();
    iconFile("set/like.svg", HEART);
    iconFile("set/home.svg", HOUSE);
    await drop(page, dirname(iconFile("set/upload.svg", HOUSE.replace("v10", "v9.8"))));
    await finding(page, "alike").filter({ hasText: "home" }).filter({ hasText: "upload" }).waitFor();
    assert.equal(await page.locator(".link").count(), 1);
    assert.equal(await page.locator(".pin[data-close=true]").count(), 2);

    const whole = await page.locator(".dots").getAttribute("transform");
    await page.getByRole("button", { name: /Zoom to like/ }).hover();
    await page.locator(".callout", { hasText: "like" }).waitFor();
    await page.getByRole("button", { name: /Zoom to like/ }).click();
    await page.locator(`.dots[transform="${whole ?? ""}"]`).waitFor({ state: "detached" });
    await page.locator(".surface").dblclick({ position: { x: 5, y: 5 } });
    await page.locator(`.dots[transform="${whole ?? ""}"]`).waitFor();
  });
});

describe("accessibility", () => {
  it("works by keyboard alone", async () => {
    const page = await reviewOf(PHONE);
    const press = async (...keys: string[]) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    const tabTo = async (selector: string) => {
      for (let step = 0; step < 30 && !(await page.locator(`${selector}:focus`).count()); step++) await press("Tab");
      assert.equal(await page.locator(`${selector}:focus`).count(), 1);
    };
    await tabTo("[role=tab]");
    await press("ArrowLeft");
    await page.getByRole("tabpanel", { name: "Tooltips" }).waitFor();
    await press("Home");
    await tabTo(".finding .row-button");
    const first = await page.locator(".finding strong").first().innerText();
    await press("ArrowDown", "Enter");
    await page.locator(".finding.current > :focus").waitFor();
    await press("ArrowUp", "Tab", "Enter");
    await page.locator("[role=menuitem]:focus").waitFor();
    await press("Escape");
    await page.getByRole("menu").waitFor({ state: "detached" });
    await press("Enter");
    await page.locator("[role=menuitem]:focus").waitFor();
    await press("ArrowDown", "Enter");
    await page.getByText("Finding ignored.").waitFor();
    await finding(page, first).waitFor({ state: "detached" });
    await press("Control+z");
    await finding(page, first).waitFor();
  });

  for (const [colorScheme, width] of [
    ["light", 360],
    ["dark", 1100],
  ] as const) {
    it(`has no axe-core violations and no sideways scrolling, ${colorScheme} at ${width} px`, async () => {
      const page = await openPanel({ colorScheme, viewport: { width, height: 800 } });
      const assertSound = async (shown: string) => {
        await page.locator(shown).first().waitFor();
        assert.deepEqual(await accessibilityFaults(page), []);
        const overflows = await page
          .locator("html, main, .view")
          .evaluateAll((all) => all.some((one) => one.scrollWidth > one.clientWidth));
        assert.equal(overflows, false);
      };
      await assertSound(".empty");
      await drop(page, width < 400 ? PHONE : DESKTOP);
      await iconRow(page, "Search").click();
      await page.getByRole("button", { name: "More actions" }).click();
      await assertSound(".menu");
      for (const [tab, shown] of [
        ["Icon", ".references"],
        ["Set", ".pin"],
        ["Tooltips", ".tip-row"],
      ] as const) {
        await openTab(page, tab);
        await assertSound(shown);
      }
    });
  }
});
