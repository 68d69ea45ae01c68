/** The whole plugin as a designer runs it: the built bundle, set up for a real companion, in the stand-in. */

import { readFileSync } from "node:fs";

import type { Browser } from "playwright-core";

import type { Companion } from "../panel/rig";
import { BUNDLE } from "./session";
import type { Editor } from "./stand-in/editor";
import { Plugin } from "./stand-in/plugin";
import { openWindow, type Theme } from "./stand-in/window";

export interface Manifest {
  main: string;
  ui: string;
  documentAccess: string;
  networkAccess: { allowedDomains: string[] };
}

/** With no companion, the bundle is run as it is committed. */
export async function launchPlugin(
  browser: Browser,
  editor: Editor,
  companion: Pick<Companion, "port" | "key"> | null,
  theme: Theme = "light",
) {
  const installed = (name: string) => {
    const text = readFileSync(`${BUNDLE}/${name}`, "utf8");
    if (!companion) return text;
    const { port, key } = companion;
    return text
      .replace("__GLYPHWISE_CONNECTION__", `${port}:${key}`)
      .replaceAll("localhost:21847", `localhost:${port}`);
  };
  const { main, ui, networkAccess } = JSON.parse(installed("manifest.json")) as Manifest;
  const plugin = new Plugin(editor, installed(main), installed(ui));
  return { plugin, ...(await openWindow(browser, plugin, networkAccess.allowedDomains, theme)) };
}
