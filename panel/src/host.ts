/**
 * What the panel needs from the place it runs in. The panel talks to the companion; a host only reads and edits designs.
 *
 * A method that fails rejects with an Error whose message is one sentence for the designer.
 * This file uses no DOM types, so Figma's sandbox code can import it.
 */

import type { Box, Design, Edit, Held, IconFile, IconSource, Shape } from "./protocol";

/** One design that is checked as a whole: a frame in Figma, a file in a browser. */
export interface Frame {
  id: string;
  name: string;
}

/** A selected layer that is small enough to be an icon. */
export interface PickedLayer {
  id: string;
  name: string;
  /** The frame it lies in; null for an icon on its own. */
  frame: string | null;
  /** Its icon-sized ancestors and its descendants, since the review may know the same icon by any of them. */
  relatives: string[];
}

export interface Selection {
  /** A layer inside a frame stands for that frame; a section or a page, for all of its frames. */
  frames: Frame[];
  picked: PickedLayer[];
  /** Set when the selection is one text layer. */
  text?: { id: string; characters: string; frame: string | null };
}

export interface HostEvents {
  /** Called once at the start, then on every change. */
  selected(selection: Selection): void;
  /** The ids of the changed layers and all their ancestors. Never called for our own drawings. The panel debounces. */
  edited(layers: string[]): void;
}

export interface ReadIcon {
  /** Its `name` is the component's or the layer's, and its `function` what the designer marked. */
  source: IconSource;
  /** What the source shows, in the units in which `drawRevision` takes shapes. */
  box?: Box;
  /** The snapshot, about 1 kB, last passed to `keepChecked`. */
  lastChecked: Uint8Array | null;
}

/** Left-out fields stay as they are, and null clears one. See companion_server/core/marks.py. */
export interface MarksChange {
  name?: string | null;
  function?: string | null;
  is_icon?: boolean | null;
  /** A rule id or "*" to add to the ignored ones. */
  ignore?: string;
  unignore?: string;
}

/** Something in a design. What was found in a bitmap has a box but no layer; an icon on its own has only a layer. */
export interface Place {
  frame: string | null;
  layer: string | null;
  /** In the scene units of the frame's last `read`. */
  box?: Box | null;
}

/** A host may refuse to mark one that has no layer. */
export interface MarkTarget extends Place {
  component_key?: string | null;
}

export interface Outcome {
  applied: number;
  skipped: { layer: string; reason: string }[];
}

/** The host's own canvas, where it has one. Each call is one undo step. */
export interface Canvas {
  /** One sentence on why the document cannot be edited now, or null. Selecting and marking work regardless. */
  readOnly: string | null;
  /** Whether the overlay was pinned when the panel opened. */
  pinned: boolean;
  /** Selects the places' layers and zooms to them. */
  reveal(places: Place[]): Promise<void>;
  /** Replaces the overlay. An empty list clears it. */
  drawOverlay(drawings: { frame: string; shapes: Shape[] }[]): Promise<void>;
  /** A pinned overlay stays in the file when the panel closes. */
  pinOverlay(pinned: boolean): Promise<void>;
  /** Lays revision marks over one icon, replacing earlier ones. Null removes them. */
  drawRevision(marks: { layer: string; shapes: Shape[] } | null): Promise<void>;
  apply(batches: { frame: string; edits: Edit[] }[]): Promise<Outcome>;
  /** Puts an icon beside the layer, at its size, or in the middle of the view. */
  insertIcon(svg: string, name: string, beside: string | null): Promise<void>;
  swapIcon(svg: string, name: string, layer: string): Promise<void>;
}

export interface LibraryFiles {
  name: string;
  /** Named by their paths within the library. */
  files: IconFile[];
  /** A sentence for each icon that could not be read. */
  leftOut: string[];
}

/** Resolves to null when the designer backs out. */
export type ReadLibrary = (advance: (done: number, total: number) => void) => Promise<LibraryFiles | null>;

/** Where the companion listens, and what it will admit us by. */
export interface Address {
  port: number;
  /** Empty when there is none. */
  key: string;
  /** Only for a page that the companion served itself. It is given a pass in exchange for its single-use key. */
  page?: { hostname: string; keepPass(pass: string): void };
}

export interface Host {
  companion: Address;
  /** The design's team file. Without it, the companion's own applies. */
  team?: Held["team"];
  /** The one action that makes a library here. */
  library: { label: string; hint: string; read: ReadLibrary };
  watch(events: HostEvents): void;
  /** Selects every frame of the page; absent where there are no pages. */
  selectPage?(): Promise<void>;
  read(frame: string): Promise<Design>;
  /** `frame` is for hosts whose layer ids are unique only within a frame. Null when it cannot be read apart. */
  readIcon(layer: string, frame: string | null): Promise<ReadIcon | null>;
  /** A version that the designer has not `asked` to keep is held, but never written to their file. */
  keepChecked(layer: string, snapshot: Uint8Array, frame: string | null, asked: boolean): Promise<void>;
  /**
   * Marks each target's component where it has one, else its layer, as one undo step.
   * Where each frame is a document of its own, `frames` says which documents are meant.
   */
  mark(targets: MarkTarget[] | "document", change: MarksChange, frames?: string[]): Promise<void>;
  /** Takes back all that was ignored, or marked as no icon, in these frames, their components and the document. */
  restoreIgnored(frames: string[]): Promise<void>;
  /** Where the designs are open files: closes these, and returns a way to open them again as they were. */
  close?(ids: string[]): () => void;
  /** Where the designs are copies: fetches them again before a check that the designer asks for. */
  reread?: () => Promise<void>;
  canvas?: Canvas;
}
