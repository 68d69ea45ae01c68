/** A node as a plugin sees it. It throws wherever Figma is known to throw. */

import type { Editor } from "./editor";
import type * as Figma from "./figma-types";
import { gridRefusal } from "./grid";
import { determinant, grown, multiply, scaling } from "./matrix";
import type { Fields, Node } from "./node";
import { renderPng, renderSvg } from "./render";
import { exportRest } from "./rest";
import { frozen, strictObject } from "./strict";
import { interfaceOfNode } from "./typings";

export const MIXED = Symbol("figma.mixed");

const LARGEST_PLUGIN_DATA_BYTES = 100_000;
const NEEDS_FONTS = ["characters", "fontSize", "textAutoResize", "textAlignHorizontal"];
const NO_OVERRIDES = ["relativeTransform", "width", "height", "constraints", "layoutPositioning"];
/** These exist in the typings, but throw under `documentAccess: dynamic-page`. */
const SYNC_ONLY = ["mainComponent", "instances"];

export function nodeApi(editor: Editor, id: string): object {
  const { type } = editor.document.get(id);
  const api = new NodeApi(editor, id);
  return strictObject(interfaceOfNode(type), editor.misuses, {
    models: (member) => member in api || SYNC_ONLY.includes(member) || member in editor.document.root,
    get(member) {
      editor.nodeReads++;
      if (SYNC_ONLY.includes(member)) editor.misuses.raise(`Cannot call ${member} with documentAccess: dynamic-page.`);
      if (!(member in api)) return frozen(structuredClone(Reflect.get(api.node, member) as unknown));
      const value: unknown = Reflect.get(api, member);
      return typeof value === "function" ? (value.bind(api) as unknown) : value;
    },
    set(member, value) {
      if (!(member in api)) api.write({ [member]: structuredClone(value) });
      else if (!Reflect.set(api, member, value)) editor.misuses.raise(`The stand-in cannot set ${member}.`);
    },
  });
}

class NodeApi {
  constructor(
    private readonly editor: Editor,
    readonly id: string,
  ) {}

  private get document() {
    return this.editor.document;
  }

  get node(): Node {
    const node = this.document.get(this.id);
    if (this.editor.skips(node)) this.editor.misuses.raise(`The node with id "${this.id}" does not exist`);
    return node;
  }

  write(fields: Partial<Fields>): void {
    const { node, editor } = this;
    const written = Object.keys(fields);
    editor.requireEditable();
    if (written.some((field) => NEEDS_FONTS.includes(field))) editor.requireFonts(node);
    if (written.some((field) => NO_OVERRIDES.includes(field)) && this.document.isInInstance(node)) {
      this.refuse("This property cannot be overridden in an instance");
    }
    if (fields.relativeTransform && Math.abs(Math.abs(determinant(fields.relativeTransform)) - 1) > 1e-6) {
      this.refuse("A relative transform has unit axes");
    }
    if (fields.layoutPositioning === "ABSOLUTE" && this.document.find(node.parent)?.layoutMode === "NONE") {
      this.refuse("Can only set layoutPositioning = ABSOLUTE if the parent node has layoutMode !== NONE");
    }
    if ((fields.fontSize ?? 1) < 1) this.refuse("Expected fontSize to have value >= 1");
    const refusal = gridRefusal(this.document, { ...node, ...fields }, written);
    if (refusal) this.refuse(refusal);
    this.document.update(node, fields);
  }

  private refuse(message: string): never {
    return this.editor.misuses.raise(message);
  }

  // The tree

  get removed() {
    return !this.document.find(this.id);
  }

  get parent() {
    return this.node.parent === null ? null : this.editor.wrap(this.document.get(this.node.parent));
  }

  get children() {
    return Object.freeze(this.editor.childrenOf(this.node).map(this.editor.wrap));
  }

  findAll() {
    return this.editor.below(this.node).map(this.editor.wrap);
  }

  findAllWithCriteria({ types, sharedPluginData }: Figma.FindAllCriteria<Figma.NodeType[]>) {
    const keys = sharedPluginData?.keys?.map((key) => `${sharedPluginData.namespace}/${key}`);
    const matches = (node: Node) =>
      (types?.includes(node.type) ?? true) && (keys?.some((key) => key in node.shared) ?? true);
    return this.editor.below(this.node).filter(matches).map(this.editor.wrap);
  }

  appendChild(child: Figma.SceneNode) {
    this.insertChild(this.node.children.length, child);
  }

  insertChild(index: number, { id }: Figma.SceneNode) {
    const [parent, child] = [this.node, this.document.get(id)];
    this.editor.requireEditable();
    if (parent.type === "INSTANCE" || this.document.isInInstance(parent)) {
      this.refuse("Cannot move node. New parent is an instance or is inside of an instance");
    }
    if (this.document.isInInstance(child)) this.refuse("Cannot move node. Node is inside of an instance");
    for (const node of [child, ...this.document.below(child)]) this.editor.requireFonts(node);
    this.document.move(child, parent, index);
  }

  remove() {
    this.editor.requireEditable();
    if (this.document.isInInstance(this.node)) this.refuse("Removing this node is not allowed");
    if (this.node === this.editor.page) this.refuse("Cannot remove the current page");
    this.document.remove(this.node);
  }

  clone() {
    this.editor.requireEditable();
    return this.editor.wrap(this.document.duplicate(this.node, this.editor.page));
  }

  // Geometry

  get absoluteTransform() {
    return frozen(this.document.absoluteTransform(this.node));
  }

  get absoluteBoundingBox() {
    return frozen(this.document.bounds(this.node));
  }

  get absoluteRenderBounds() {
    return frozen(this.document.renderBounds(this.node));
  }

  resize(width: number, height: number) {
    const heightFits = this.node.type === "LINE" ? height === 0 : height >= 0.01;
    if (!(width >= 0.01 && heightFits)) this.refuse(`Cannot resize a ${this.node.type} to ${width} by ${height}`);
    this.write({ width, height, ...(this.node.type === "TEXT" && { textAutoResize: "NONE" }) });
  }

  resizeWithoutConstraints(width: number, height: number) {
    this.resize(width, height);
  }

  setGridChildPosition(gridRowAnchorIndex: number, gridColumnAnchorIndex: number) {
    this.write({ gridRowAnchorIndex, gridColumnAnchorIndex });
  }

  rescale(factor: number) {
    if (!(factor >= 0.01)) this.refuse("The scale factor must be >= 0.01");
    for (const node of this.document.below(this.node)) {
      for (const row of node.relativeTransform) row[2] *= factor;
      if (node.outline) node.outline.transform = multiply(scaling(factor), node.outline.transform);
      for (const length of ["width", "height", "strokeWeight"] as const) node[length] *= factor;
    }
    this.write({ width: this.node.width * factor, height: this.node.height * factor });
  }

  set effects(effects: Figma.DropShadowEffect[]) {
    const { offset, radius } = effects[0] ?? { offset: { x: 0, y: 0 }, radius: 0 };
    const reach = (shift: number) => Math.max(0, radius + shift);
    this.write({ shadow: [reach(-offset.x), reach(-offset.y), reach(offset.x), reach(offset.y)] });
  }

  // Text

  get hasMissingFont() {
    return this.node.fonts.some((font) => !this.editor.hasFont(font));
  }

  get fontName(): Figma.FontName | symbol {
    return this.node.fonts.length > 1 ? MIXED : frozen({ ...this.node.fonts[0] });
  }

  set fontName(font: Figma.FontName | symbol) {
    if (typeof font === "symbol") this.refuse("Cannot unwrap symbol");
    this.editor.requireFonts({ ...this.node, fonts: [font] });
    this.write({ fonts: [{ ...font }] });
  }

  getStyledTextSegments() {
    return this.node.characters ? this.node.fonts.map((fontName) => frozen({ fontName: { ...fontName } })) : [];
  }

  // Components

  async getMainComponentAsync() {
    await this.editor.later();
    const main = this.document.find(this.node.main);
    return main ? this.editor.wrap(main) : null;
  }

  createInstance() {
    return this.editor.create({ type: "INSTANCE", main: this.id });
  }

  swapComponent({ id }: Figma.ComponentNode) {
    this.editor.requireEditable();
    this.document.swapMain(this.node, this.document.get(id));
  }

  /** Leaves a text as it is, without a word, when its font is not loaded. */
  setProperties(values: Record<string, string | boolean>) {
    for (const [name, value] of Object.entries(values)) {
      const property =
        this.node.componentProperties[name] ?? this.refuse(`Could not find a component property ${name}`);
      this.write({ componentProperties: { ...this.node.componentProperties, [name]: { ...property, value } } });
      for (const node of this.document.below(this.node)) {
        const { characters, visible } = node.componentPropertyReferences ?? {};
        if (visible === name) this.document.update(node, { visible: value === true });
        if (characters === name && this.editor.hasLoaded(node)) this.document.update(node, { characters: `${value}` });
      }
    }
  }

  // Prototyping, annotations and plugin data

  get reactions() {
    return frozen(structuredClone(this.node.reactions));
  }

  async setReactionsAsync(reactions: Figma.Reaction[]) {
    await this.editor.later();
    this.write({ reactions: structuredClone(reactions) });
  }

  get annotations(): Figma.Annotation[] {
    const withBothLabels = (annotation: Figma.Annotation) => {
      const label = annotation.labelMarkdown ?? annotation.label;
      return label ? { ...annotation, label: label.replaceAll("**", ""), labelMarkdown: label } : annotation;
    };
    return frozen(structuredClone(this.node.annotations).map(withBothLabels));
  }

  set annotations(annotations: Figma.Annotation[]) {
    if (!this.editor.options.allowsAnnotations) throw new Error("in set_annotations: Not available on this plan");
    if (annotations.some((each) => each.label !== undefined && each.labelMarkdown !== undefined)) {
      this.refuse("Only one of label or labelMarkdown should be given");
    }
    this.write({ annotations: structuredClone(annotations) });
  }

  getSharedPluginData(namespace: string, key: string) {
    return this.node.shared[`${namespace}/${key}`] ?? "";
  }

  getSharedPluginDataKeys(namespace: string) {
    const ours = Object.keys(this.node.shared).filter((key) => key.startsWith(`${namespace}/`));
    return ours.map((key) => key.slice(namespace.length + 1));
  }

  /** Dev Mode allows this. */
  setSharedPluginData(namespace: string, key: string, value: string) {
    if (Buffer.byteLength(namespace + key + value) > LARGEST_PLUGIN_DATA_BYTES) this.refuse("The entry exceeds 100 kB");
    const entries = Object.entries({ ...this.node.shared, [`${namespace}/${key}`]: value });
    this.document.update(this.node, { shared: Object.fromEntries(entries.filter(([, kept]) => kept)) });
  }

  // Export

  async exportAsync(settings: Figma.ExportSettingsImage | Figma.ExportSettingsSVGString | Figma.ExportSettingsREST) {
    await this.editor.later();
    const { node, document, editor } = this;
    editor.exports.push(`${settings.format} ${node.id}`);
    if (settings.format === "JSON_REST_V1") return frozen(exportRest(document, node, editor.childrenOf));

    const ink = document.renderBounds(node);
    const paints = (each: Node) => document.isShown(each) && each.fills.length + each.strokes.length > 0;
    if (!ink || ![node, ...document.below(node)].some(paints)) {
      throw new Error("Failed to export node. This node may not have any visible layers.");
    }
    const area = settings.useAbsoluteBounds && !editor.options.exportsShadows ? document.bounds(node) : ink;
    if (settings.format === "SVG_STRING") return renderSvg(document, node, area);
    return renderPng(document, node, grown(area, editor.options.exportMarginPx), settings.constraint?.value ?? 1);
  }

  // Pages

  get selection(): readonly Figma.SceneNode[] {
    return Object.freeze(this.editor.selectionOn(this.node).map(this.editor.wrap));
  }

  set selection(nodes: readonly Figma.SceneNode[]) {
    const isElsewhere = ({ id }: Figma.SceneNode) => this.editor.pageOf(this.document.get(id)) !== this.node;
    if (nodes.some(isElsewhere)) this.refuse("The selection of a page can only include nodes in that page");
    this.editor.select(...nodes.map((node) => node.id));
  }

  async loadAsync() {
    await this.editor.later();
    this.editor.loadedPages.add(this.id);
  }

  on(type: "nodechange", listener: (event: unknown) => void) {
    this.editor.events.on(`${type} ${this.id}`, listener);
  }

  off(type: "nodechange", listener: (event: unknown) => void) {
    this.editor.events.off(`${type} ${this.id}`, listener);
  }
}
