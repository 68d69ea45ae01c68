/** Remakes the README's picture from real output: `npm run screenshot`. */

import { Companion, connected, drop, launchChromium } from "../tests/panel/rig";

const companion = await Companion.start();
const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: { width: 1040, height: 820 }, deviceScaleFactor: 1.5 });
  await page.goto(await companion.link());
  await connected(page);
  await drop(page, "examples/phone.svg");
  await page.getByRole("button", { name: "Show every icon’s box and name" }).click();
  await page.locator(".surface text", { hasText: "search" }).waitFor();
  await page.mouse.move(0, 0);
  // The icon that a fix swaps in is a public set's artwork, which the repository does not hold.
  await page.screenshot({ path: "docs/images/panel.png", style: ".fix > :not(.swatch, .grow) { display: none }" });
} finally {
  await browser.close();
  await companion.remove();
}
