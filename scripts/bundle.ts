/** Bundles one entry point, unminified, into one script or one self-contained page. */

import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";

import { build } from "esbuild";

export async function bundleScript(entry: string, target: string): Promise<string> {
  return (await bundle(entry, target)).script;
}

/** Fills the template's `<!--style-->` and `<!--script-->`, and `SCRIPT_HASH` in its content security policy. */
export async function bundlePage(entry: string, template: string): Promise<string> {
  const { script, style } = await bundle(entry, "es2022");
  const hash = createHash("sha256").update(script).digest("base64");
  return readFileSync(template, "utf8")
    .replace("SCRIPT_HASH", `'sha256-${hash}'`)
    .replace("<!--style-->", () => `<style>\n${style}</style>`)
    .replace("<!--script-->", () => `<script>${script}</script>`);
}

async function bundle(entry: string, target: string): Promise<{ script: string; style: string }> {
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    tsconfig: "tsconfig.base.json",
    bundle: true,
    format: "iife",
    target,
    legalComments: "none",
    metafile: true,
    write: false,
    outdir: "build",
  });
  const text = (suffix: string) => outputFiles.find((file) => file.path.endsWith(suffix))?.text ?? "";
  return { script: licenceNotices(Object.keys(metafile.inputs)) + text(".js"), style: text(".css") };
}

/** The full licence of every package that has code in the bundle. */
function licenceNotices(inputs: string[]): string {
  const folders = new Set(inputs.flatMap((path) => /^node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const notices = [...folders].sort().map((folder) => {
    const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    if (!file) throw new Error(`${folder} has no licence file.`);
    const licence = readFileSync(`${folder}/${file}`, "utf8").replaceAll("\r", "").trim();
    return `/*! ${folder.replace("node_modules/", "")}\n\n${licence}\n*/\n`;
  });
  return notices.join("");
}
