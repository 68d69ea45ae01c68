/** The plugin's iframe: the panel, with Figma as its host. */

import { mount } from "../../panel/src/mount";
import type { FromSandbox } from "../sandbox/messages";
import { Bridge } from "./bridge";
import { connectHost } from "./host";
import { addResizeCorner } from "./resize-corner";
import { showSelfTest } from "./self-test-view";

/** `glyphwise setup` writes "PORT:KEY" here, in the user's own copy. */
const CONNECTION = "__GLYPHWISE_CONNECTION__";

const bridge = new Bridge((pluginMessage) => parent.postMessage({ pluginMessage }, "*"));
addEventListener("message", ({ data }: MessageEvent<{ pluginMessage?: FromSandbox } | null>) => {
  if (data?.pluginMessage) bridge.receive(data.pluginMessage);
});

const [port, key = ""] = CONNECTION.split(":");
const companion = { port: Number(port), key };
void bridge.call("command").then(async (command) => {
  if (command === "self-test") return showSelfTest(bridge, companion);
  const host = await connectHost(bridge, companion);
  mount(host);
  if (!host.canvas?.readOnly) addResizeCorner((width, height) => void bridge.call("resize", width, height));
});
