/** Our shared plugin data. companion_server/readers reads the same keys from REST files. */

import { searchQuickly } from "./layers";
import { NAMESPACE, type StoredData } from "./messages";

export type Key =
  /** On a layer or the document: see companion_server/core/marks.py. */
  | "marks"
  /** On the document, as library components are read-only: the marks of a component, KEY, or of a part, KEY;LAYER. */
  | `component:${string}`
  /** On an icon: the version that the designer chose to keep, in base64. */
  | "checked"
  /** On a control that we annotated, so that it can be found without reading every layer. */
  | "annotated"
  /** On a tooltip that we created: its control's id. */
  | "tooltipFor"
  /** On that control: the same id, by which a duplicate of the tooltip finds the duplicate of the control. */
  | "tooltipAnchor"
  /** On a group of ours that is no part of the design: which one it is. */
  | "overlay"
  /** On an overlay: whether it stays when the plugin closes. */
  | "pinned"
  /** On an overlay: a hash of what it shows. */
  | "digest";

export function read(node: BaseNode, key: Key): string {
  return node.getSharedPluginData(NAMESPACE, key);
}

/** The empty string deletes. */
export function write(node: BaseNode, key: Key, value: string): void {
  if (read(node, key) !== value) node.setSharedPluginData(NAMESPACE, key, value);
}

export function readAll(node: BaseNode): StoredData {
  const keys = node.getSharedPluginDataKeys(NAMESPACE);
  return Object.fromEntries(keys.map((key) => [key, node.getSharedPluginData(NAMESPACE, key)]));
}

/** The layers below `root` that have any of the keys. */
export function findWith(root: BaseNode, keys: Key[]): SceneNode[] {
  if (root.type === "DOCUMENT" || !("findAllWithCriteria" in root)) return [];
  return searchQuickly(() => root.findAllWithCriteria({ sharedPluginData: { namespace: NAMESPACE, keys } }));
}
