/** Shows a plugin's UI as Figma does: in an iframe with a null origin, limited to the manifest's domains, and themed. */

import type { Browser, Frame, Page } from "playwright-core";

import type { Plugin } from "./plugin";

export type Theme = "light" | "dark";

/** Figma's values for the variables that the panel uses: light, then dark. */
const COLOURS = {
  bg: ["#ffffff", "#2c2c2c"],
  "bg-secondary": ["#f5f5f5", "#383838"],
  "bg-selected": ["#e5f4ff", "#4a5878"],
  "bg-brand-secondary": ["#0768cf", "#105cad"],
  border: ["#e6e6e6", "#444444"],
  "border-selected": ["#0d99ff", "#0c8ce9"],
  "icon-tertiary": ["#0000004d", "#ffffff66"],
  text: ["#000000e5", "#ffffff"],
  "text-danger": ["#dc3412", "#fca397"],
  "text-success": ["#009951", "#7cd797"],
};

declare global {
  interface Window {
    toSandbox(message: unknown): void;
  }
}

export async function openWindow(
  browser: Browser,
  plugin: Plugin,
  allowedDomains: string[],
  theme: Theme,
): Promise<{ page: Page; panel: Frame }> {
  await plugin.editor.later();
  const { width, height } = plugin.window;
  const page = await browser.newPage({ viewport: { width, height }, deviceScaleFactor: 2 });
  const complain = (message: string) => plugin.editor.misuses.all.push(message);
  page.on("pageerror", (error) => complain(error.stack ?? error.message));
  page.on("console", (line) => line.text().includes("Content Security Policy") && complain(line.text()));

  const whileOpen = (work: Promise<unknown>) => void work.catch(() => undefined);
  plugin.on("resize", () => whileOpen(page.setViewportSize(plugin.window)));
  plugin.on("message", (pluginMessage) => {
    whileOpen(page.evaluate((data) => frames[0]?.postMessage(data, "*"), { pluginMessage }));
  });
  await page.exposeFunction("toSandbox", (message: unknown) => plugin.receive(message));

  await page.setContent('<iframe title="Plugin" style="position:fixed;inset:0;width:100%;height:100%;border:0">');
  await page.evaluate(
    (html) => {
      addEventListener("message", ({ data }: MessageEvent<{ pluginMessage: unknown }>) => {
        window.toSandbox(data.pluginMessage);
      });
      document.querySelector("iframe")?.setAttribute("src", `data:text/html;base64,${html}`);
    },
    Buffer.from(dressed(plugin, allowedDomains, theme)).toString("base64"),
  );

  const [panel] = page.mainFrame().childFrames();
  if (!panel) throw new Error("The plugin's iframe did not open.");
  await panel.waitForURL(/^data:/);
  return { page, panel };
}

function dressed({ window }: Plugin, allowedDomains: string[], theme: Theme): string {
  const policy = `default-src data: blob: 'unsafe-inline' 'unsafe-eval' ${allowedDomains.join(" ")}`;
  const html = window.html.replace("<head>", `<head><meta http-equiv="Content-Security-Policy" content="${policy}">`);
  if (!window.themeColors) return html;
  const variables = Object.entries(COLOURS).map(
    ([name, pair]) => `--figma-color-${name}:${pair[theme === "dark" ? 1 : 0]}`,
  );
  return html
    .replace("<html", `<html class="figma-${theme}"`)
    .replace("<head>", `<head><style id="figma-style">:root{${variables.join(";")}}</style>`);
}
