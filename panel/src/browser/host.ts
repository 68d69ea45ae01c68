/** The host of a browser tab. Each open mockup is a frame, and each open icon a layer on its own. */

import { signal } from "@preact/signals";

import type { Address, Host, HostEvents, MarksChange, MarkTarget, ReadIcon } from "../host";
import type { Design, Marking } from "../protocol";
import type { Dropped } from "./dropping";
import { designOf, isTree, looksLikeIcon, stemOf } from "./files";
import { withChange, withNothingIgnored } from "./markings";

interface OpenFile {
  id: string;
  design: Design;
  isIcon: boolean;
  source?: Dropped & { tree?: File };
  markings: Marking[];
  /** The last checked version of each layer. */
  snapshots: Map<string, Uint8Array>;
}

const LOOK_FOR_SAVES_MS = 150;
/** Many open files are looked at less often, so that the tab stays idle. */
const LOOK_PER_FILE_MS = 20;

export class BrowserHost implements Host {
  readonly files = signal<OpenFile[]>([]);
  team: string | null = null;
  /** Called before other files take the place of the open ones. */
  onReplace: (() => void) | undefined;
  private events: HostEvents | undefined;
  private lastId = 0;

  constructor(readonly companion: Address) {
    void this.followSaves();
  }

  watch(events: HostEvents): void {
    this.events = events;
  }

  /** Files take the place of the open ones, unless they are all new versions of them. */
  async open(dropped: Dropped[]): Promise<void> {
    const trees = dropped.map(({ file }) => file).filter(isTree);
    const sources = dropped
      .filter(({ file }) => !isTree(file))
      .map((source) => ({ ...source, tree: trees.find(({ name }) => stemOf(name) === stemOf(source.file.name)) }));
    if (!sources.length) throw new Error("Choose an SVG or a picture. A layer tree goes together with its picture.");

    const earlier = sources.map(({ file }) => this.files.value.filter(({ design }) => design.name === file.name));
    if (earlier.every(({ length }) => length === 1)) {
      for (const [index, file] of earlier.flat().entries()) await this.update(file, sources[index]);
      return;
    }
    const files = sources.map(async (source) => {
      const design = await designOf(source.file, source.tree);
      return { ...this.opened(design), isIcon: !source.tree && (await looksLikeIcon(design, source.file)), source };
    });
    this.show(await Promise.all(files));
  }

  openDesigns(designs: Design[]): void {
    if (designs.length) this.show(designs.map((design) => this.opened(design)));
  }

  /** For when the guess between icon and mockup was wrong. */
  treatAs(isIcon: boolean): void {
    this.show(this.files.value.map((file) => ({ ...file, isIcon })));
  }

  show(files: OpenFile[]): void {
    this.files.value = files;
    this.onReplace?.();
    const named = ({ id, design }: OpenFile) => ({ id, name: design.name });
    this.events?.selected({
      frames: files.filter(({ isIcon }) => !isIcon).map(named),
      picked: files.filter(({ isIcon }) => isIcon).map((file) => ({ ...named(file), frame: null, relatives: [] })),
    });
  }

  read(frame: string): Promise<Design> {
    const { design, markings } = this.file(frame);
    return Promise.resolve({ ...design, markings });
  }

  readIcon(layer: string, frame: string | null): Promise<ReadIcon | null> {
    const { design, markings, snapshots } = this.file(frame ?? layer);
    const { name, data } = design;
    const lastChecked = snapshots.get(layer) ?? null;
    if (frame === null) {
      const marked = markings.find((marking) => marking.layer === layer)?.marks.function;
      return Promise.resolve({ source: { kind: "file", name, data, function: marked }, lastChecked });
    }
    return Promise.resolve(
      design.kind === "svg" ? { source: { kind: "layer", name: "", data, layer }, lastChecked } : null,
    );
  }

  keepChecked(layer: string, snapshot: Uint8Array, frame: string | null): Promise<void> {
    this.file(frame ?? layer).snapshots.set(layer, snapshot);
    return Promise.resolve();
  }

  mark(targets: MarkTarget[] | "document", change: MarksChange): Promise<void> {
    for (const file of this.files.value) {
      const own = targets === "document" ? [null] : targets.filter(({ frame, layer }) => (frame ?? layer) === file.id);
      for (const target of own) file.markings = withChange(file.markings, target, change);
    }
    return Promise.resolve();
  }

  restoreIgnored(): Promise<void> {
    for (const file of this.files.value) file.markings = withNothingIgnored(file.markings);
    return Promise.resolve();
  }

  private opened(design: Design): OpenFile {
    return { id: `file-${++this.lastId}`, design, isIcon: false, markings: [], snapshots: new Map() };
  }

  private file(id: string): OpenFile {
    const file = this.files.value.find((file) => file.id === id);
    if (!file) throw new Error("That file is no longer open.");
    return file;
  }

  private async update(file: OpenFile, source: OpenFile["source"]): Promise<void> {
    if (!source) return;
    file.design = await designOf(source.file, source.tree);
    file.source = source;
    this.events?.edited([file.id]);
  }

  private async followSaves(): Promise<never> {
    for (;;) {
      const pause_ms = LOOK_FOR_SAVES_MS + LOOK_PER_FILE_MS * this.files.value.length;
      await new Promise((resolve) => setTimeout(resolve, pause_ms));
      for (const open of document.hidden ? [] : this.files.value) {
        const { source } = open;
        try {
          const file = await source?.handle?.getFile();
          if (file && file.lastModified !== source?.file.lastModified) await this.update(open, { ...source, file });
        } catch {
          // Editors replace a file to save it, so it can be missing or changing for a moment. The next look gets it.
        }
      }
    }
  }
}
