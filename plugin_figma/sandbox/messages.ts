/** What passes between the sandbox, which alone sees the document, and the iframe, which alone has a socket. */

import type { Canvas, Host, Selection } from "../../panel/src/host";
import type { Box } from "../../panel/src/protocol";

/** A rectangle in page coordinates. */
export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Our shared plugin data on one node, by key. */
export type StoredData = Record<string, string>;

/** What `JSON_REST_V1` leaves out of a layer. */
export interface LayerExtras {
  data: StoredData;
  annotation: string | null;
}

export interface Exported {
  /** `JSON_REST_V1` as text, which crosses to the iframe as one value. */
  tree: string;
  /** By layer id. */
  extras: Record<string, LayerExtras>;
}

export interface Capture extends Exported {
  name: string;
  png: Uint8Array;
  /** The part of the page that the PNG shows. */
  area: Area;
  documentData: StoredData;
  /** Tooltips that we drew for this frame's controls, but could not put inside it. */
  bubblesBeside: string[];
}

export interface ExportedIcon {
  /** Text, as the sandbox has no `TextEncoder`. */
  svg: string;
  name: string;
  function: string | null;
  box: Box;
  /** Its layers and its main component. */
  sources: string[];
  lastChecked: Uint8Array | null;
}

export interface FoundComponents {
  /** Of the page, or of the one selected layer. */
  name: string;
  ids: string[];
}

/** `path` is what it would be called as a file of a folder. */
export type ExportedComponent = { path: string; svg: string } | { problem: string };

/** What a step of the self-test leaves for the iframe to judge or to report. */
export interface Evidence {
  note?: string;
  /** Where an export should have this colour, in shares of its width and height. */
  dot?: { png: Uint8Array; across: number; down: number; colour: string };
  /** A frame of one icon, which has one of these layers. */
  icon?: { capture: Capture; layers: string[] };
}

export interface StepResult extends Evidence {
  name: string;
  failure?: string;
}

type CanvasState = Pick<Canvas, "readOnly" | "pinned">;

export interface Sandbox extends Omit<Canvas, keyof CanvasState>, Required<Pick<Host, "selectPage" | "mark">> {
  /** The menu's command, as the manifest names it. */
  command(): Promise<string>;
  selfTest(): Promise<StepResult[]>;
  start(): Promise<CanvasState>;
  /** Starts the notices. */
  watch(): Promise<void>;
  capture(frame: string): Promise<Capture>;
  /** The trees of those layers that still exist. */
  exportTrees(layers: string[]): Promise<Exported[]>;
  readIcon(layer: string): Promise<ExportedIcon>;
  findIconComponents(): Promise<FoundComponents>;
  exportComponents(ids: string[]): Promise<ExportedComponent[]>;
  keepChecked(layer: string, snapshot: Uint8Array): Promise<void>;
  /** A change to one of them is then an `edited` notice with its id. */
  followVariables(ids: string[]): Promise<void>;
  /** `components` are the keys of those that the frames use. */
  restoreIgnored(frames: string[], components: string[]): Promise<void>;
  resize(width: number, height: number): Promise<void>;
}

export type Method = keyof Sandbox;
export type Result<M extends Method> = Awaited<ReturnType<Sandbox[M]>>;

export interface Call<M extends Method = Method> {
  id: number;
  method: M;
  parameters: Parameters<Sandbox[M]>;
}

export type Notice =
  | { type: "selected"; selection: Selection }
  /** With their ancestors. Figma names none for a deleted layer: only the iframe knows which frame that was in. */
  | { type: "edited"; layers: string[] }
  /** A style has changed, and Figma does not say which layers use it. */
  | { type: "restyled" };

export type FromSandbox =
  Notice | { type: "returned"; id: number; value: unknown } | { type: "failed"; id: number; message: string };

export const NAMESPACE = "glyphwise";
export const PANEL_SIZE_PX = { width: 380, height: 620, minWidth: 360, minHeight: 400 };
