/** Works the browser panel for benchmarks/panel.py: one task on each line of input, and an empty line when it is done. */

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { createInterface } from "node:readline";

import type { Page } from "playwright-core";

import { connected, launchChromium, openTab } from "../tests/panel/rig";

interface Task {
  files: string[];
  /** The result is there once this element is new, or has other text. */
  watched: string;
  afterwards: "tooltips" | "report" | null;
  /** Whether the open files are closed first. */
  fresh: boolean;
}

async function dropAndWait(page: Page, { files, watched }: Task): Promise<void> {
  const contents = files.map((path) => ({ name: basename(path), base64: readFileSync(path, "base64") }));
  await page.evaluate(
    async ([contents, watched]) => {
      const earlier = document.querySelector(watched);
      const before = earlier?.textContent;
      const dataTransfer = new DataTransfer();
      for (const { name, base64 } of contents) {
        const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
        dataTransfer.items.add(new File([bytes], name, { type: "image/svg+xml" }));
      }
      const start = performance.now();
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
      for (let now = earlier; !now || (now === earlier && now.textContent === before);) {
        const failed = [...document.querySelectorAll("[role=alert] button")].some(
          (one) => one.textContent === "Try again",
        );
        if (failed || performance.now() - start > 180_000) {
          throw new Error(`${watched} did not show. The page says: ${document.body.innerText.slice(0, 500)}`);
        }
        await new Promise(requestAnimationFrame);
        now = document.querySelector(watched);
      }
    },
    [contents, watched] as const,
  );
}

async function perform(page: Page, task: Task): Promise<void> {
  const open = page.locator(".masthead [aria-haspopup]");
  if (task.fresh && (await open.count())) {
    await open.click();
    await page.getByText("Close all").click();
  }
  await dropAndWait(page, task);
  if (task.afterwards === "tooltips") {
    await openTab(page, "Tooltips");
    await page.locator(".tip-row").first().waitFor();
  } else if (task.afterwards === "report") {
    await page.getByRole("button", { name: "More actions" }).click();
    await Promise.all([page.waitForEvent("download"), page.getByText("Save report as HTML").click()]);
  }
}

const browser = await launchChromium();
try {
  let page = await browser.newPage();
  console.log();
  for await (const line of createInterface({ input: process.stdin })) {
    const order = JSON.parse(line) as string | Task;
    if (typeof order === "string") {
      await page.close();
      page = await browser.newPage();
      await page.goto(order);
      await connected(page);
    } else {
      await perform(page, order);
    }
    console.log();
  }
} finally {
  await browser.close();
}
