/** A node of the stand-in's document: plain data, named as in the plugin API wherever the API has it. */

import type * as Figma from "./figma-types";
import { translation } from "./matrix";

function defaults() {
  return {
    name: "",
    visible: true,
    locked: false,
    expanded: true,
    opacity: 1,
    isMask: false,
    relativeTransform: translation(0, 0),
    width: 100,
    height: 100,
    constraints: { horizontal: "MIN", vertical: "MIN" } as Figma.Constraints,
    fills: [] as Figma.Paint[],
    strokes: [] as Figma.Paint[],
    strokeWeight: 1,
    strokeAlign: "INSIDE" as Figma.MinimalStrokesMixin["strokeAlign"],
    dashPattern: [] as number[],
    cornerRadius: 0,
    clipsContent: false,
    layoutMode: "NONE" as "NONE" | "HORIZONTAL" | "VERTICAL" | "GRID",
    layoutPositioning: "AUTO" as "AUTO" | "ABSOLUTE",
    itemSpacing: 0,
    gridRowCount: 1,
    gridColumnCount: 1,
    gridAutoTracks: "NONE" as Figma.FrameNode["gridAutoTracks"],
    gridItemsPositioning: "MANUAL" as Figma.FrameNode["gridItemsPositioning"],
    /** -1 until a grid has placed it. */
    gridRowAnchorIndex: -1,
    gridColumnAnchorIndex: -1,
    gridRowSpan: 1,
    gridColumnSpan: 1,
    gridChildHorizontalAlign: "AUTO" as Figma.FrameNode["gridChildHorizontalAlign"],
    gridChildVerticalAlign: "AUTO" as Figma.FrameNode["gridChildVerticalAlign"],
    characters: "",
    fontSize: 12,
    textAutoResize: "WIDTH_AND_HEIGHT" as Figma.TextNode["textAutoResize"],
    textAlignHorizontal: "LEFT" as Figma.TextNode["textAlignHorizontal"],
    key: "",
    componentProperties: {} as Figma.ComponentProperties,
    componentPropertyReferences: null as Figma.SceneNodeMixin["componentPropertyReferences"],
    annotations: [] as Figma.Annotation[],
    reactions: [] as Figma.Reaction[],

    /** Across, then down. Auto layout always hugs here. */
    padding: [0, 0] as [number, number],
    /** More than one makes `fontName` mixed. */
    fonts: [{ family: "Inter", style: "Regular" }] as [Figma.FontName, ...Figma.FontName[]],
    /** How far a drop shadow reaches: left, up, right, down. */
    shadow: [0, 0, 0, 0] as [number, number, number, number],
    /** A vector's SVG path, and what brings it into the node's own space. */
    outline: null as { d: string; transform: Figma.Transform } | null,
    /** An instance's main component. */
    main: null as string | null,
    /** By "namespace/key". */
    shared: {} as Record<string, string>,
  };
}

export type Fields = ReturnType<typeof defaults>;

export interface Node extends Fields {
  id: string;
  type: Figma.NodeType;
  parent: string | null;
  children: string[];
}

/** A node to be, with all below it. */
export interface Spec extends Partial<Fields> {
  id?: string;
  type: Figma.NodeType;
  children?: Spec[];
}

export function newNode(id: string, spec: Spec): Node {
  return { ...defaults(), ...structuredClone({ ...spec, children: [] }), id, parent: null };
}

export function isGroup(node: Node): boolean {
  return node.type === "GROUP" || node.type === "BOOLEAN_OPERATION";
}

export function solid(hex: string): Figma.SolidPaint {
  if (!/^#[0-9a-f]{6}$/i.test(hex)) throw new Error(`Invalid color: ${hex}`);
  const channel = (start: number) => parseInt(hex.slice(start, start + 2), 16) / 255;
  return { type: "SOLID", color: { r: channel(1), g: channel(3), b: channel(5) } };
}
