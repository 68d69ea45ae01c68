/** Figma's editor around a document: the open page, selection, viewport, fonts and events. Tests play the designer here. */

import { EventEmitter } from "node:events";
import { setImmediate } from "node:timers/promises";

import { type Change, Document } from "./document";
import type { FontName, SceneNode, VariableValue } from "./figma-types";
import type { Fields, Node, Spec } from "./node";
import { nodeApi } from "./node-api";
import { Misuses } from "./strict";

export interface Options {
  editorType: "figma" | "dev";
  command: string;
  /** Three on the Starter plan. */
  mostPages: number;
  allowsAnnotations: boolean;
  /** Whether `useAbsoluteBounds` still takes in strokes and shadows, which Figma's documentation leaves open. */
  exportsShadows: boolean;
  /** Empty room on every side of a picture, which no bounds account for. */
  exportMarginPx: number;
}

const INSTALLED_FAMILIES = ["Inter", "Roboto"];

export class Editor {
  readonly options: Options;
  readonly document: Document;
  readonly events = new EventEmitter();
  readonly misuses = new Misuses();
  readonly loadedPages = new Set<string>();
  readonly loadedFonts = new Set<string>();
  readonly clientStorage = new Map<string, unknown>();
  /** The values of each variable, by mode. Figma sends no event when one changes. */
  readonly variables = new Map<string, Record<string, VariableValue>>();
  readonly styles = new Set<object>();
  readonly viewport = { center: { x: 0, y: 0 }, zoom: 1 };
  /** "FORMAT id" for each export so far. */
  readonly exports: string[] = [];
  nodeReads = 0;
  skipsInvisibleInstanceChildren: boolean;
  private pageId = "";
  private readonly selections = new Map<string, string[]>();
  private readonly wrappers = new Map<string, SceneNode>();
  private changes: { page: string; change: Change }[] = [];

  constructor(pages: Spec[], openPage: string, options: Partial<Options> = {}) {
    this.options = {
      editorType: "figma",
      command: "open",
      mostPages: Infinity,
      allowsAnnotations: true,
      exportsShadows: false,
      exportMarginPx: 0,
      ...options,
    };
    this.skipsInvisibleInstanceChildren = this.options.editorType === "dev";
    this.document = new Document(pages);
    this.document.onChange = (change) => this.report(change);
    this.openPage(openPage);
  }

  get page(): Node {
    return this.document.get(this.pageId);
  }

  openPage(id: string): void {
    this.pageId = id;
    this.loadedPages.add(id);
    this.emitLater("currentpagechange");
  }

  select(...ids: string[]): void {
    this.selections.set(this.pageId, ids);
    this.emitLater("selectionchange");
  }

  /** An edit by the designer, which is an undo step of its own. */
  edit(id: string, fields: Partial<Fields>): void {
    this.document.commitUndo();
    this.document.update(this.document.get(id), fields);
    this.document.commitUndo();
  }

  /** Figma tells of the style, and not of the layers that use it. */
  editStyle(): void {
    this.emitLater("stylechange", { styleChanges: [{ type: "STYLE_PROPERTY_CHANGE", properties: ["paint"] }] });
  }

  selectionOn(page: Node): Node[] {
    return (this.selections.get(page.id) ?? []).flatMap((id) => this.document.find(id) ?? []);
  }

  pageOf(node: Node): Node | undefined {
    return [node, ...this.document.ancestorsOf(node)].find((each) => each.type === "PAGE");
  }

  readonly wrap = (node: Node): SceneNode => {
    const wrapper = this.wrappers.get(node.id) ?? (nodeApi(this, node.id) as SceneNode);
    this.wrappers.set(node.id, wrapper);
    return wrapper;
  };

  /** Those that a plugin can see. */
  readonly childrenOf = (node: Node): Node[] => {
    if (node.type === "PAGE" && !this.loadedPages.has(node.id)) {
      this.misuses.raise("Cannot access children on a page that has not been explicitly loaded.");
    }
    return this.document.childrenOf(node).filter((child) => !this.skips(child));
  };

  below(node: Node): Node[] {
    return this.childrenOf(node).flatMap((child) => [child, ...this.below(child)]);
  }

  skips(node: Node): boolean {
    const isHiddenInside = (each: Node) => !each.visible && this.document.isInInstance(each);
    return this.skipsInvisibleInstanceChildren && [node, ...this.document.ancestorsOf(node)].some(isHiddenInside);
  }

  create(spec: Spec): object {
    this.requireEditable();
    return this.wrap(this.document.create(spec, this.page));
  }

  requireEditable(): void {
    if (this.options.editorType === "dev") this.misuses.raise("Can't write to the document in read-only mode");
  }

  hasFont({ family }: FontName): boolean {
    return INSTALLED_FAMILIES.includes(family);
  }

  async loadFont(font: FontName): Promise<void> {
    await this.later();
    if (!this.hasFont(font)) throw new Error(`The font "${font.family} ${font.style}" could not be loaded.`);
    this.loadedFonts.add(`${font.family} ${font.style}`);
  }

  hasLoaded(text: Node): boolean {
    return text.fonts.every(({ family, style }) => this.loadedFonts.has(`${family} ${style}`));
  }

  requireFonts(node: Node): void {
    if (node.type === "TEXT" && !this.hasLoaded(node)) this.misuses.raise("Cannot write to node with unloaded font");
  }

  /** Figma answers no asynchronous call, and sends no event, in the turn that caused it. */
  later(): Promise<void> {
    return setImmediate();
  }

  private emitLater(event: string, detail?: object): void {
    void this.later().then(() => this.events.emit(event, detail));
  }

  private report(change: Change): void {
    const parent = this.document.find(change.node.parent);
    const page = parent && this.pageOf(parent);
    if (page && this.changes.push({ page: page.id, change }) === 1) void this.later().then(() => this.flush());
  }

  private flush(): void {
    const byPage = new Map<string, object[]>();
    for (const { page, change } of this.changes.splice(0)) {
      const { id, type } = change.node;
      const present = this.document.find(id);
      const node = present ? this.wrap(present) : { id, type, removed: true };
      const changes = byPage.get(page) ?? [];
      changes.push({ ...change, id, node, origin: "LOCAL" });
      byPage.set(page, changes);
    }
    for (const [page, nodeChanges] of byPage) this.events.emit(`nodechange ${page}`, { nodeChanges });
  }
}
