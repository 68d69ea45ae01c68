/** Runs a plugin's main code against an Editor, with only the globals that Figma's sandbox has. */

import { EventEmitter } from "node:events";
import { runInNewContext } from "node:vm";

import type { Editor } from "./editor";
import type * as Figma from "./figma-types";
import { solid } from "./node";
import { MIXED } from "./node-api";
import { strictly } from "./strict";
import { importSvg } from "./svg-import";
import { createPaintStyle, variablesApi } from "./variables";

const WINDOW_PX = { width: 1200, height: 800 };

interface PluginWindow {
  html: string;
  width: number;
  height: number;
  themeColors: boolean;
}

export class Plugin extends EventEmitter<{ message: [unknown]; resize: [] }> {
  window: PluginWindow = { html: "", width: 300, height: 200, themeColors: false };
  readonly notifications: string[] = [];
  private closed = false;
  private readonly ui = {
    onmessage: undefined as ((message: unknown) => void) | undefined,
    postMessage: (message: unknown) => this.emit("message", structuredClone(message)),
    resize: (width: number, height: number) => {
      this.window = { ...this.window, width, height };
      this.emit("resize");
    },
  };

  constructor(
    readonly editor: Editor,
    code: string,
    html = "",
  ) {
    super();
    // Figma's sandbox refuses text that merely resembles these.
    if (/\bimport\s*[(/]|^export\b/m.test(code)) throw new SyntaxError("possible import or export rejected");
    const later = (callback: () => void, delayMs: number) =>
      setTimeout(() => {
        if (!this.closed) callback();
      }, delayMs);
    runInNewContext(code, { figma: this.api(), __html__: html, console, setTimeout: later, clearTimeout });
  }

  /** A message from the iframe. */
  receive(message: unknown): void {
    if (!this.closed) this.ui.onmessage?.(structuredClone(message));
  }

  /** Nothing of the plugin runs after its `close` handlers return. */
  close(): void {
    this.editor.events.emit("close");
    this.closed = true;
    this.editor.events.removeAllListeners();
    this.editor.loadedFonts.clear();
    this.editor.document.commitUndo();
  }

  private api(): object {
    const { editor } = this;
    const { document, misuses } = editor;
    const grey = { fills: [solid("#d9d9d9")] };
    const black = [solid("#000000")];
    return strictly("PluginAPI", misuses, {
      editorType: editor.options.editorType,
      command: editor.options.command,
      mixed: MIXED,
      root: editor.wrap(document.root),
      get currentPage() {
        return editor.wrap(editor.page);
      },
      get skipInvisibleInstanceChildren() {
        return editor.skipsInvisibleInstanceChildren;
      },
      set skipInvisibleInstanceChildren(skips) {
        editor.skipsInvisibleInstanceChildren = skips;
      },
      ui: strictly("UIAPI", misuses, this.ui),
      util: strictly("UtilAPI", misuses, { solidPaint: solid }),
      clientStorage: strictly("ClientStorageAPI", misuses, {
        getAsync: (key: string) => editor.later().then(() => editor.clientStorage.get(key)),
        setAsync: (key: string, value: unknown) => editor.later().then(() => editor.clientStorage.set(key, value)),
      }),
      variables: variablesApi(editor),
      viewport: strictly("ViewportAPI", misuses, viewportApi(editor)),

      showUI: (html: string, options: Figma.ShowUIOptions) => (this.window = { ...this.window, ...options, html }),
      notify: (message: string) => this.notifications.push(message.slice(0, 100)),
      on(event: string, listener: () => void) {
        if (event === "documentchange") misuses.raise("Cannot register documentchange without loadAllPagesAsync.");
        editor.events.on(event, listener);
      },
      commitUndo() {
        editor.requireEditable();
        document.commitUndo();
      },
      triggerUndo: () => document.undo(),
      setCurrentPageAsync: ({ id }: Figma.PageNode) => editor.later().then(() => editor.openPage(id)),
      getNodeById: () => misuses.raise("Cannot call getNodeById with documentAccess: dynamic-page."),
      async getNodeByIdAsync(id: string) {
        await editor.later();
        const node = document.find(id);
        return node && !editor.skips(node) ? editor.wrap(node) : null;
      },
      loadFontAsync: (font: Figma.FontName) => editor.loadFont(font),
      base64Encode: (bytes: Uint8Array) => Buffer.from(bytes).toString("base64"),
      base64Decode: (text: string) => new Uint8Array(Buffer.from(text, "base64")),

      createPage() {
        editor.requireEditable();
        if (document.root.children.length >= editor.options.mostPages) {
          throw new Error("The Starter plan only comes with 3 pages. Upgrade to Professional for unlimited pages.");
        }
        return editor.wrap(document.create({ type: "PAGE" }, document.root));
      },
      createPaintStyle: () => createPaintStyle(editor),
      createSection: () => editor.create({ type: "SECTION", name: "Section 1" }),
      createFrame: () => editor.create({ type: "FRAME", name: "Frame", fills: [solid("#ffffff")], clipsContent: true }),
      createRectangle: () => editor.create({ type: "RECTANGLE", name: "Rectangle", ...grey }),
      createLine: () => editor.create({ type: "LINE", name: "Line", height: 0, strokes: black }),
      createText: () => editor.create({ type: "TEXT", name: "Text", fills: black }),
      createNodeFromSvg: (svg: string) => editor.create(importSvg(svg)),
      createComponentFromNode: ({ id }: Figma.SceneNode) => replaceByComponent(editor, id),
      group: (nodes: Figma.SceneNode[], parent: Figma.PageNode) => group(editor, nodes, parent),
    });
  }
}

function viewportApi({ viewport }: Editor): object {
  return Object.defineProperty(viewport, "bounds", {
    configurable: true,
    get() {
      const [width, height] = [WINDOW_PX.width / viewport.zoom, WINDOW_PX.height / viewport.zoom];
      return { x: viewport.center.x - width / 2, y: viewport.center.y - height / 2, width, height };
    },
  });
}

function replaceByComponent(editor: Editor, id: string): object {
  const { document } = editor;
  const frame = document.get(id);
  const component = document.create({ ...frame, id: `${id}0000`, type: "COMPONENT", children: [] }, editor.page);
  for (const child of document.childrenOf(frame)) document.move(child, component);
  document.remove(frame);
  return editor.wrap(component);
}

function group(editor: Editor, nodes: Figma.SceneNode[], parent: Figma.PageNode): object {
  const { document, misuses } = editor;
  editor.requireEditable();
  if (!nodes.length) misuses.raise("First argument must be an array of at least one node");
  if (nodes.some(({ id }) => document.get(id).parent !== parent.id))
    misuses.raise("The stand-in groups only siblings.");

  const created = document.create({ type: "GROUP", name: "Group 1" }, document.get(parent.id));
  for (const { id } of nodes) document.move(document.get(id), created);
  return editor.wrap(created);
}
