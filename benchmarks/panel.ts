/**
 * Times the browser panel against a warm companion: `npx tsx benchmarks/panel.ts [ROUNDS]`.
 *
 * Each time runs from the drop event to the frame that shows the result, on the page's own clock.
 */

import { readFileSync } from "node:fs";
import { cpus } from "node:os";

import type { Page } from "playwright-core";

import { Companion, connected, launchChromium } from "../tests/panel/rig";

const ROUNDS = Number(process.argv[2] ?? 20);

interface Drop {
  name: string;
  svg: string;
  /** The result is there once the text of this element has changed. */
  watched: string;
}

function timed(page: Page, drop: Drop): Promise<number> {
  return page.evaluate(async ({ name, svg, watched }) => {
    const before = document.querySelector(watched)?.textContent;
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([svg], name, { type: "image/svg+xml" }));
    const start = performance.now();
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
    for (let now = before; !now || now === before; now = document.querySelector(watched)?.textContent) {
      if (performance.now() - start > 60_000) throw new Error(`${name} gave no result.`);
      await new Promise(requestAnimationFrame);
    }
    return performance.now() - start;
  }, drop);
}

async function measure(page: Page, title: string, dropOf: (round: number) => Drop): Promise<void> {
  await timed(page, dropOf(0));
  const times_ms: number[] = [];
  for (let round = 1; round <= ROUNDS; round++) times_ms.push(await timed(page, dropOf(round)));
  times_ms.sort((one, other) => one - other);
  const at = (share: number) => (times_ms[Math.ceil(share * ROUNDS) - 1] ?? NaN).toFixed(0);
  console.log(`${title}: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms`);
}

/** Each round differs in its bytes, so that nothing can be answered from a cache. */
function mockup(path: string): (round: number) => Drop {
  const svg = readFileSync(path, "utf8");
  return (round) => ({ name: `${round}-${path}`, svg: `${svg}<!-- ${round} -->`, watched: ".view:has(.row) .scope" });
}

/** A house that loses and regains its walls. */
function editedIcon(round: number): Drop {
  const outline = round % 2 ? "M3 11l4-4M21 14v7h-6M6 3l12 13" : "M3 11l9-8 9 8v10h-6v-7H9v7H3z";
  const path = `<path d="${outline}" fill="none" stroke="#000" stroke-width="${2 + round / 1000}"/>`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24">${path}</svg>`;
  return { name: "home.svg", svg, watched: ".view:has(.references) .scores" };
}

const companion = await Companion.start();
const browser = await launchChromium();
try {
  const page = await browser.newPage();
  await page.goto(await companion.link());
  await connected(page);
  console.log(`${cpus().length} × ${cpus()[0]?.model ?? "CPU"}, Chromium ${browser.version()}, ${ROUNDS} rounds`);
  await measure(page, "Drop to result, examples/phone.svg", mockup("examples/phone.svg"));
  await measure(page, "Drop to result, examples/desktop.svg", mockup("examples/desktop.svg"));
  await measure(page, "Edit to rating, with the pause that waits for further edits", editedIcon);
} finally {
  await browser.close();
  await companion.remove();
}
