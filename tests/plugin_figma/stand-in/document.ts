/** The stand-in's document: its tree, its geometry, its record of changes and its undo history. */

import { isDeepStrictEqual } from "node:util";

import type { Rect, Transform } from "./figma-types";
import { layOut } from "./layout";
import { around, boxOf, grown, invert, multiply, translation } from "./matrix";
import { type Fields, isGroup, newNode, type Node, type Spec } from "./node";

export interface Change {
  type: "CREATE" | "DELETE" | "PROPERTY_CHANGE";
  node: Node;
  properties: string[];
}

const STROKE_OUTSIDE = { INSIDE: 0, CENTER: 0.5, OUTSIDE: 1 };

export class Document {
  onChange: (change: Change) => void = () => undefined;
  private nodes = new Map([["0:0", newNode("0:0", { type: "DOCUMENT", name: "Document" })]]);
  private readonly history: Map<string, Node>[] = [];
  private lastId = 0;

  constructor(pages: Spec[]) {
    for (const page of pages) this.create(page, this.root);
    this.commitUndo();
  }

  get root(): Node {
    return this.get("0:0");
  }

  find(id: string | null): Node | undefined {
    return this.nodes.get(id ?? "");
  }

  get(id: string): Node {
    const node = this.find(id);
    if (!node) throw new Error(`The node with id "${id}" does not exist`);
    return node;
  }

  childrenOf(node: Node): Node[] {
    return node.children.map((id) => this.get(id));
  }

  /** Nearest first. */
  ancestorsOf(node: Node): Node[] {
    const parent = this.find(node.parent);
    return parent ? [parent, ...this.ancestorsOf(parent)] : [];
  }

  below(node: Node): Node[] {
    return this.childrenOf(node).flatMap((child) => [child, ...this.below(child)]);
  }

  isInInstance(node: Node): boolean {
    return this.ancestorsOf(node).some((ancestor) => ancestor.type === "INSTANCE");
  }

  isShown(node: Node): boolean {
    return [node, ...this.ancestorsOf(node)].every((each) => each.visible);
  }

  /** A node's transform is relative to the nearest ancestor that is no group. */
  absoluteTransform(node: Node): Transform {
    const container = this.ancestorsOf(node).find((ancestor) => !isGroup(ancestor));
    return container ? multiply(this.absoluteTransform(container), node.relativeTransform) : translation(0, 0);
  }

  boundsOf(id: string): Rect {
    return this.bounds(this.get(id));
  }

  bounds(node: Node): Rect {
    return boxOf(this.absoluteTransform(node), node.width, node.height);
  }

  renderBounds(node: Node): Rect | null {
    if (!this.isShown(node)) return null;
    const stroke = node.strokes.length ? node.strokeWeight * STROKE_OUTSIDE[node.strokeAlign] : 0;
    const { x, y, width, height } = grown(this.bounds(node), stroke);
    const [left, up, right, down] = node.shadow;
    const own = { x: x - left, y: y - up, width: width + left + right, height: height + up + down };
    const inside = node.clipsContent ? [] : this.childrenOf(node).map((child) => this.renderBounds(child));
    return around([own, ...inside.filter((box) => box !== null)]);
  }

  create(spec: Spec, parent: Node): Node {
    const node = this.build(spec, parent);
    this.settle(parent);
    this.onChange({ type: "CREATE", node, properties: [] });
    return node;
  }

  update(node: Node, fields: Partial<Fields>): void {
    if (fields.relativeTransform) this.setTransform(node, fields.relativeTransform);
    Object.assign(node, fields);
    this.settle(node);
    const properties = Object.keys(fields).map((field) => (field === "shared" ? "pluginData" : field));
    this.onChange({ type: "PROPERTY_CHANGE", node, properties });
  }

  /** A group's children go where it goes. */
  setTransform(node: Node, transform: Transform): void {
    const step = multiply(transform, invert(node.relativeTransform));
    if (isGroup(node)) {
      for (const child of this.childrenOf(node)) this.setTransform(child, multiply(step, child.relativeTransform));
    }
    node.relativeTransform = transform;
  }

  /** Keeps the node's relative position, as Figma does. */
  move(node: Node, parent: Node, index = parent.children.length): void {
    this.detach(node);
    parent.children.splice(index, 0, node.id);
    node.parent = parent.id;
    node.gridRowAnchorIndex = -1;
    this.settle(parent);
    this.onChange({ type: "PROPERTY_CHANGE", node, properties: ["parent"] });
  }

  remove(node: Node): void {
    this.detach(node);
    for (const gone of [node, ...this.below(node)]) this.nodes.delete(gone.id);
    this.onChange({ type: "DELETE", node, properties: [] });
  }

  /** As in Figma, the copy has new ids and the same plugin data. */
  duplicate(node: Node, parent: Node): Node {
    const id = `9:${++this.lastId}`;
    const copyOf = (original: Node, copyId: string): Spec => {
      const idOf = (child: Node) =>
        this.isInInstance(child)
          ? `I${copyId.replace(/^I|;.*/g, "")};${child.id.replace(/^.*?;/, "")}`
          : `9:${++this.lastId}`;
      const children = this.childrenOf(original).map((child) => copyOf(child, idOf(child)));
      return { ...original, id: copyId, key: "", children };
    };
    return this.create({ ...copyOf(node, id), gridRowAnchorIndex: -1 }, parent);
  }

  swapMain(instance: Node, main: Node): void {
    for (const gone of this.below(instance)) this.nodes.delete(gone.id);
    instance.children = [];
    for (const child of this.childrenOf(main)) this.build(this.copyFor(instance.id, child), instance);
    this.update(instance, { main: main.id, name: main.name });
  }

  snapshot(): Map<string, Node> {
    return structuredClone(this.nodes);
  }

  commitUndo(): void {
    if (!isDeepStrictEqual(this.history.at(-1), this.nodes)) this.history.push(this.snapshot());
  }

  get undoSteps(): number {
    return this.history.length - 1;
  }

  undo(): void {
    this.commitUndo();
    if (this.undoSteps) this.history.pop();
    const undone = this.nodes;
    this.nodes = structuredClone(this.history.at(-1) ?? undone);
    for (const node of undone.values()) {
      if (!this.find(node.id) && this.find(node.parent)) this.onChange({ type: "DELETE", node, properties: [] });
    }
    for (const node of this.nodes.values()) {
      const was = undone.get(node.id);
      const differs = (field: string) => !isDeepStrictEqual(Reflect.get(node, field), was && Reflect.get(was, field));
      const properties = Object.keys(node).filter((field) => field !== "children" && differs(field));
      if (properties.length) this.onChange({ type: was ? "PROPERTY_CHANGE" : "CREATE", node, properties });
    }
  }

  private build(spec: Spec, parent: Node): Node {
    const id = spec.id ?? `9:${++this.lastId}`;
    const main = spec.children ? undefined : this.find(spec.main ?? null);
    const whole = main ? { ...this.copyFor(id, main), key: "", relativeTransform: translation(0, 0), ...spec } : spec;
    const node = newNode(id, whole);
    if (node.type === "COMPONENT") node.key ||= `key-${id}`;
    this.nodes.set(id, node);
    node.parent = parent.id;
    parent.children.push(id);
    for (const child of whole.children ?? []) this.build(child, node);
    layOut(this, node);
    return node;
  }

  private copyFor(instance: string, node: Node): Spec {
    const id = `I${instance.replace(/^I/, "")};${node.id.replace(/^I/, "")}`;
    return { ...node, id, children: this.childrenOf(node).map((child) => this.copyFor(instance, child)) };
  }

  private detach(node: Node): void {
    const parent = this.find(node.parent);
    if (!parent) return;
    parent.children = parent.children.filter((id) => id !== node.id);
    // Figma has no empty groups.
    if (isGroup(parent) && !parent.children.length) this.remove(parent);
    else this.settle(parent);
  }

  private settle(node: Node): void {
    for (const each of [node, ...this.ancestorsOf(node)]) layOut(this, each);
  }
}
