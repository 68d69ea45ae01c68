/** `JSON_REST_V1`. It has no plugin data, annotations or path geometry, as Figma promises none of them. */

import type { Document } from "./document";
import type { Node } from "./node";

export function exportRest(document: Document, root: Node, childrenOf: (node: Node) => Node[]): object {
  const components: Record<string, object> = {};
  const componentSets: Record<string, object> = {};

  function listComponent(main: Node): void {
    const set = document.find(main.parent);
    const inSet = set?.type === "COMPONENT_SET";
    components[main.id] = { key: main.key, name: main.name, description: "", ...(inSet && { componentSetId: set.id }) };
    if (inSet) componentSets[set.id] = { key: set.key, name: set.name, description: "" };
  }

  function convert(node: Node): object {
    const main = node.type === "COMPONENT" ? node : document.find(node.main);
    if (main) listComponent(main);
    return {
      id: node.id,
      name: node.name,
      type: node.type,
      ...(!node.visible && { visible: false }),
      ...(node.opacity < 1 && { opacity: node.opacity }),
      ...(node.children.length && { children: childrenOf(node).map(convert), clipsContent: node.clipsContent }),
      absoluteBoundingBox: document.bounds(node),
      absoluteRenderBounds: document.renderBounds(node),
      fills: node.fills,
      strokes: node.strokes,
      strokeWeight: node.strokeWeight,
      strokeAlign: node.strokeAlign,
      interactions: node.reactions,
      ...(node.cornerRadius && { cornerRadius: node.cornerRadius }),
      ...(node.layoutMode !== "NONE" && { layoutMode: node.layoutMode }),
      ...(node.componentPropertyReferences && { componentPropertyReferences: node.componentPropertyReferences }),
      ...(node.main && { componentId: node.main, componentProperties: node.componentProperties }),
      ...(node.type === "TEXT" && {
        characters: node.characters,
        style: { fontFamily: node.fonts[0].family, fontSize: node.fontSize },
      }),
    };
  }

  return structuredClone({ document: convert(root), components, componentSets, schemaVersion: 0, styles: {} });
}
