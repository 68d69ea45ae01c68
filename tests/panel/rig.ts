/** The real companion and a real Chromium, for tests, benchmarks and screenshots. */

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

import axe from "axe-core";
import { type Browser, chromium, type Frame, type Locator, type Page } from "playwright-core";

import { type Answer, type Call, PROTOCOL } from "../../panel/src/protocol";

export class Companion {
  readonly home = mkdtempSync(join(tmpdir(), "glyphwise-"));
  readonly environment = { ...process.env, GLYPHWISE_HOME: this.home, HF_HUB_OFFLINE: "1" };
  private process: ChildProcess | undefined;

  private constructor(readonly port: number) {}

  /** On a free port, with an empty home. */
  static async start(): Promise<Companion> {
    const probe = createServer().listen(0, "127.0.0.1");
    await once(probe, "listening");
    const companion = new Companion((probe.address() as AddressInfo).port);
    await once(probe.close(), "close");
    await companion.run();
    return companion;
  }

  get key(): string {
    return (JSON.parse(readFileSync(join(this.home, "settings.json"), "utf8")) as { key: string }).key;
  }

  async run(): Promise<void> {
    const serve = ["serve", "--port", String(this.port)];
    const child = spawn("glyphwise", serve, { env: this.environment, stdio: ["ignore", "pipe", "inherit"] });
    this.process = child;
    await new Promise((listening, failed) => {
      child.stdout.once("data", listening);
      child.once("error", failed).once("exit", () => failed(new Error("The companion did not start.")));
    });
  }

  async stop(): Promise<void> {
    if (this.process?.kill()) await once(this.process, "exit");
  }

  async remove(): Promise<void> {
    await this.stop();
    rmSync(this.home, { recursive: true });
  }

  /** What `glyphwise panel` opens. Designs are as in JSON, with their bytes in base64. */
  async link(designs: object[] = []): Promise<string> {
    const call: Call = { protocol: PROTOCOL, id: 1, request: { type: "open-panel", designs: designs as [] } };
    const response = await fetch(`http://127.0.0.1:${this.port}/rpc`, {
      method: "POST",
      headers: { authorization: `Bearer ${this.key}`, "content-type": "application/json", connection: "close" },
      body: JSON.stringify(call),
    });
    const { reply } = (await response.json()) as Answer;
    if (reply.type !== "panel-link") throw new Error(JSON.stringify(reply));
    return reply.url;
  }
}

export function launchChromium(): Promise<Browser> {
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
}

export async function connected(page: Page | Frame): Promise<void> {
  await page.getByRole("status").getByText("Connected", { exact: true }).waitFor();
}

/** Drags files or folders from the disk onto the page or a part of it, as the operating system would. */
export async function drop(target: Page | Locator, ...paths: string[]): Promise<void> {
  const [page, box] = "page" in target ? [target.page(), await target.boundingBox()] : [target, null];
  const point = box ? { x: box.x + box.width / 2, y: box.y + box.height / 2 } : { x: 100, y: 200 };
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files: paths.map((path) => resolve(path)), dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await devtools.send("Input.dispatchDragEvent", { type, ...point, data });
  }
  await devtools.detach();
}

export async function openTab(page: Page | Frame, name: string): Promise<void> {
  await page.getByRole("tab", { name }).click();
}

/** One line for each element that breaks a rule of axe-core, best practices included. */
export async function accessibilityFaults(page: Page | Frame): Promise<string[]> {
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ resultTypes: ['violations'] })");
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary ?? ""}`));
}
