/**
 * Builds what is generated and committed: the protocol's types, the panel, the survey and the Figma plugin.
 *
 *   npm run build [-- types panel survey figma]   writes all, or those named
 *   npm run build -- --check                      writes nothing, and fails when a committed file is stale
 */

import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { parseArgs } from "node:util";

import { bundlePage, bundleScript } from "./bundle";
import { protocolTypes } from "./protocol-types";

const BUNDLES = "companion_server/bundles";

const TARGETS: Record<string, Record<string, () => Promise<string> | string>> = {
  types: { "panel/src/protocol.ts": protocolTypes },
  panel: {
    [`${BUNDLES}/panel.html`]: () => bundlePage("panel/src/browser/main.tsx", "panel/src/browser/page.html"),
    [`${BUNDLES}/panel-report.html`]: () => bundlePage("panel/src/report/main.tsx", "panel/src/report/page.html"),
  },
  survey: { [`${BUNDLES}/survey.html`]: () => bundlePage("panel/survey/main.tsx", "panel/survey/page.html") },
  figma: {
    // Figma's sandbox has rejected syntax newer than ES2017.
    [`${BUNDLES}/figma/code.js`]: () => bundleScript("plugin_figma/sandbox/main.ts", "es2017"),
    [`${BUNDLES}/figma/ui.html`]: () => bundlePage("plugin_figma/ui/main.ts", "plugin_figma/ui/ui.html"),
    [`${BUNDLES}/figma/manifest.json`]: () => readFileSync("plugin_figma/manifest.json", "utf8"),
  },
};

const { values, positionals } = parseArgs({ options: { check: { type: "boolean" } }, allowPositionals: true });

for (const name of positionals.length ? positionals : Object.keys(TARGETS)) {
  const files = TARGETS[name];
  if (!files) throw new Error(`There is no target "${name}": choose from ${Object.keys(TARGETS).join(", ")}.`);
  for (const [path, make] of Object.entries(files)) {
    const text = await make();
    if (!values.check) {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text);
    } else if (!existsSync(path) || readFileSync(path, "utf8") !== text) {
      console.error(`${path} is stale: run "npm run build" and commit it.`);
      process.exitCode = 1;
    }
  }
}
