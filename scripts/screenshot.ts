/** Remakes the README's picture from real output: `npm run screenshot`. */

import { Companion, connected, drop, launchChromium } from "../tests/panel/rig";

const companion = await Companion.start();
const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: { width: 900, height: 720 }, deviceScaleFactor: 2 });
  await page.goto(await companion.link());
  await connected(page);
  await drop(page, "examples/phone.svg");
  await page.locator(".finding").first().waitFor();
  await page.screenshot({ path: "docs/images/panel.png" });
} finally {
  await browser.close();
  await companion.remove();
}
