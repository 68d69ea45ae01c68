/** The open files and the work on them, kept in the browser's own database and shared by its tabs. */

import type { Draft } from "../live/wordings";
import { createStore, delMany, getMany, keys, setMany } from "idb-keyval";

import type { Spot } from "../markings";
import type { Held, Marking, PictureDesign, SvgDesign } from "../protocol";

export type FileDesign = SvgDesign | PictureDesign;

export interface Content {
  /** Its name is made unique among the open mockups. */
  design: FileDesign;
  fileName: string;
  isIcon: boolean;
  /** What `isIcon` was before the designer had their say. */
  looksLikeIcon: boolean;
  /** False for what was pasted or came with the link, which cannot change behind our back. */
  onDisk: boolean;
  handle?: FileSystemFileHandle;
  lastModified?: number;
  /** The version that the work fits, while the latest cannot be read. */
  lastSound?: FileDesign;
  /** The team file that came with it. */
  team?: Held["team"];
}

/** Only the texts that differ from the suggestion. */
export type TypedWording = Spot & { typed: Partial<Omit<Draft, "ticked">> };

export interface Work {
  markings: Marking[];
  wording: TypedWording[];
  /** The last checked version of each layer. */
  snapshots: Map<string, Uint8Array>;
}

/** Its parts are stored apart, so that typing does not write the design again. A changed part is a new object. */
export interface OpenFile {
  /** Ids sort in the order of opening. */
  id: string;
  content: Content;
  work: Work;
}

/** A later format takes another name, and moves these records over. */
const DATABASE = "glyphwise-panel-1";
const PARTS = ["content", "work"] as const;

const store = createStore(DATABASE, "files");
const otherTabs = new BroadcastChannel(DATABASE);

export async function recall(): Promise<OpenFile[]> {
  const ids = [...new Set((await keys<[string, string]>(store)).map(([id]) => id))];
  const parts = await getMany<unknown>(ids.flatMap(keysOf), store);
  const files = ids.map((id, index) => ({ id, content: parts[2 * index], work: parts[2 * index + 1] }));
  return files.filter((file): file is OpenFile => !!file.content && !!file.work);
}

/** Writes only what differs, so that a tab does not undo what another did to other files. */
export async function keep(before: OpenFile[], after: OpenFile[]): Promise<void> {
  const earlier = new Map(before.map((file) => [file.id, file]));
  const changed = after.flatMap((file) =>
    PARTS.filter((part) => file[part] !== earlier.get(file.id)?.[part]).map((part): [string[], unknown] => [
      [file.id, part],
      file[part],
    ]),
  );
  for (const { id } of after) earlier.delete(id);
  await Promise.all([setMany(changed, store), delMany([...earlier.keys()].flatMap(keysOf), store)]);
  otherTabs.postMessage(changed.map(([key]) => key.join()));
}

/** `changed` tells which parts another tab has written. */
export function whenKeptElsewhere(listener: (changed: (id: string, part: keyof OpenFile) => boolean) => void): void {
  otherTabs.onmessage = ({ data }: MessageEvent<string[]>) => {
    const written = new Set(data);
    listener((id, part) => written.has([id, part].join()));
  };
}

function keysOf(id: string): string[][] {
  return PARTS.map((part) => [id, part]);
}
