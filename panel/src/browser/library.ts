/** A folder that is dropped or chosen, as the files of a library. */

import type { LibraryFiles, ReadLibrary } from "../host";
import { messageOf } from "../words";
import type { Dropped } from "./dropping";
import { bytesOf, stemOf } from "./files";

const ICON_FILE = /\.(svgz?|png|jpe?g|webp)$/i;
const NOT_THEIRS = /(^|\/)(\.|node_modules\/|__MACOSX\/)/;
const AT_A_TIME = 200;

export function droppedAsLibrary(dropped: Promise<Dropped[]>): ReadLibrary {
  return async (advance) => libraryOf(await dropped, advance);
}

/** Opens the browser's folder chooser, which works where a folder cannot be dropped. */
export const chosenAsLibrary: ReadLibrary = async (advance) => {
  const input = Object.assign(document.createElement("input"), { type: "file", webkitdirectory: true });
  const isChosen = await new Promise((resolve) => {
    input.onchange = () => resolve(true);
    input.oncancel = () => resolve(false);
    input.click();
  });
  const files = [...(input.files ?? [])].map((file) => ({ file, path: file.webkitRelativePath }));
  return isChosen ? libraryOf(files, advance) : null;
};

async function libraryOf(dropped: Dropped[], advance: Parameters<ReadLibrary>[0]): Promise<LibraryFiles> {
  const paths = dropped.map(({ file, path }) => path ?? file.name);
  const [top = "", ...others] = new Set(paths.map((path) => path.split("/")[0]));
  const isFolder = !others.length && paths[0] !== top;
  const icons = dropped
    .map(({ file }, index) => ({ file, name: paths[index]?.slice(isFolder ? top.length + 1 : 0) ?? "" }))
    .filter(({ name }) => ICON_FILE.test(name) && !NOT_THEIRS.test(name));
  if (!icons.length) {
    throw new Error("There is no SVG or PNG file in that. If this browser cannot take a dropped folder, choose it.");
  }

  const name = isFolder ? top : others.length ? "Dropped icons" : stemOf(top);
  const library: LibraryFiles = { name, files: [], leftOut: [] };
  for (let start = 0; start < icons.length; start += AT_A_TIME) {
    advance(start, icons.length);
    const reading = icons.slice(start, start + AT_A_TIME).map(async ({ file, name }) => {
      return { kind: "file" as const, name, data: await bytesOf(file) };
    });
    for (const read of await Promise.allSettled(reading)) {
      if (read.status === "fulfilled") library.files.push(read.value);
      else library.leftOut.push(messageOf(read.reason));
    }
  }
  if (!library.files.length) throw new Error(library.leftOut[0]);
  return library;
}
