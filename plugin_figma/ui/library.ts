/** Reads the icon components of the selection or the page, a few at a time, which leaves Figma free in between. */

import type { LibraryFiles, ReadLibrary } from "../../panel/src/host";
import type { Bridge } from "./bridge";

const AT_A_TIME = 50;

export function componentsAsLibrary({ call }: Bridge): ReadLibrary {
  return async (advance) => {
    const { name, ids } = await call("findIconComponents");
    const library: LibraryFiles = { name, files: [], leftOut: [] };
    for (let start = 0; start < ids.length; start += AT_A_TIME) {
      advance(start, ids.length);
      for (const exported of await call("exportComponents", ids.slice(start, start + AT_A_TIME))) {
        if ("problem" in exported) library.leftOut.push(exported.problem);
        else library.files.push({ kind: "file", name: exported.path, data: new TextEncoder().encode(exported.svg) });
      }
    }
    return library;
  };
}
