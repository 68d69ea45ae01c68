/** The iframe's half of the self-test: it judges the sandbox's exports, tries the companion, and words the report. */

import type { Address } from "../../panel/src/host";
import { Connection } from "../../panel/src/live/connection";
import { messageOf } from "../../panel/src/words";
import type { Evidence, StepResult } from "../sandbox/messages";
import type { Bridge } from "./bridge";
import { completeTree } from "./tree";

export async function selfTestReport(bridge: Bridge, companion: Address): Promise<string> {
  const connection = new Connection(companion);
  const results = [await attempt({ name: "The plugin reaches the companion" }, () => greet(connection))];
  results.push(await attempt({ name: "The window has Figma's theme" }, theme));
  const steps = await bridge
    .call("selfTest")
    .catch((error: unknown): StepResult[] => [{ name: "The steps in Figma run", failure: messageOf(error) }]);
  for (const step of steps) {
    results.push(
      await attempt(step, async () => {
        if (step.dot) await lookForDot(step.dot);
        if (step.icon) await lookForIcon(step.icon, connection);
        return step.note;
      }),
    );
  }
  const passed = results.filter(({ failure }) => !failure).length;
  const title = `Glyphwise self-test: ${passed} of ${results.length} steps passed.`;
  return [title, navigator.userAgent, "", ...results.map(lineOf)].join("\n");
}

function lineOf({ name, note, failure }: StepResult): string {
  return `- ${failure ? "FAILED" : "ok"}: ${name}${note ? ` (${note})` : ""}. ${failure ?? ""}`.trim();
}

async function attempt(step: StepResult, noteOf: () => Promise<string | undefined> | string): Promise<StepResult> {
  try {
    return { ...step, note: await noteOf() };
  } catch (error) {
    return { ...step, failure: messageOf(error) };
  }
}

async function greet(connection: Connection): Promise<string> {
  const status = await new Promise((resolve) => {
    connection.status.subscribe((now) => {
      if (now !== "connecting") resolve(now);
    });
  });
  if (status !== "connected") throw new Error(`Its state is “${String(status)}”: run “glyphwise doctor”.`);
  return `version ${(await connection.ask({ type: "hello" })).version}`;
}

function theme(): string {
  const page = document.documentElement;
  const name = /figma-(light|dark)/.exec(page.className)?.[1];
  if (!name || !getComputedStyle(page).getPropertyValue("--figma-color-bg")) throw new Error("Figma gave none.");
  return name;
}

async function lookForDot({ png, across, down, colour }: NonNullable<Evidence["dot"]>): Promise<void> {
  const picture = await createImageBitmap(new Blob([png.slice()]));
  const pixel = new OffscreenCanvas(1, 1).getContext("2d");
  pixel?.drawImage(picture, -Math.floor(across * picture.width), -Math.floor(down * picture.height));
  const channels = [...(pixel?.getImageData(0, 0, 1, 1).data.slice(0, 3) ?? [])];
  const found = `#${channels.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
  if (found !== colour) throw new Error(`The picture has ${found} where the layer has ${colour}.`);
}

async function lookForIcon({ capture, layers }: NonNullable<Evidence["icon"]>, connection: Connection): Promise<void> {
  const { json } = await completeTree(capture, () => Promise.resolve([]));
  const design = { kind: "figma", name: capture.name, data: capture.png, tree: json } as const;
  // An empty team file, so that none of the team's settings can sway the step or show in the report.
  const [checked] = (await connection.ask({ type: "check", designs: [design], team: "" })).designs;
  if (!checked?.review?.icons.some(({ layer }) => layer !== null && layers.includes(layer))) {
    throw new Error(checked?.error ?? "It did not.");
  }
}
