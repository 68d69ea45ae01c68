import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { it } from "node:test";

import { chooseFromMenu, companion, fileOf, finding, HEART, HOUSE, iconFile, PHONE, reviewOf } from "./fixtures";
import { accessibilityFaults, connected, drop } from "./rig";

it("takes a folder as the library, names it, and removes it again", async () => {
  const folder = dirname(iconFile("Acme icons/home.svg", HOUSE));
  iconFile("Acme icons/social/like.svg", HEART);
  fileOf("Acme icons/broken.svg", "<svg");
  const page = await reviewOf(PHONE);
  const line = page.locator(".library");
  await line.getByText("No icon library").waitFor();

  await drop(line, folder);
  await page.getByText("“Acme icons” is your library now, with 2 icons.").waitFor();
  await finding(page, "Not in the library").first().waitFor();
  assert.deepEqual(await accessibilityFaults(page), []);

  await page.reload();
  await connected(page);
  await line.getByText("Library: Acme icons · 2 icons").waitFor();
  await line.getByRole("button", { name: "1 mistake" }).click();
  await page.locator(".toast").getByText("broken.svg is cut short").waitFor();

  const chooser = page.waitForEvent("filechooser");
  await chooseFromMenu(line, "Change library", "Choose a folder…");
  await (await chooser).setFiles(join(folder, "social"));
  await line.getByText("Library: social · 1 icon").waitFor();

  await drop(line, dirname(fileOf("papers/notes.json", "{}")));
  await page.getByText("There is no SVG or PNG file in that.").waitFor();

  await chooseFromMenu(line, "Change library", "Remove this library");
  await line.getByText("No icon library").waitFor();
  await finding(page, "Not in the library").first().waitFor({ state: "detached" });
  assert(!existsSync(join(companion.home, "library", "chosen.msgpack")));
});
