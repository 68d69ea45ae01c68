/** The host of a browser tab. Each open mockup is a frame, and each open icon a layer on its own. */

import { batch, signal } from "@preact/signals";

import type { Address, Host, HostEvents, MarksChange, MarkTarget, ReadIcon } from "../host";
import { withChange, withNothingIgnored } from "../markings";
import type { Design } from "../protocol";
import { keep, type OpenFile, recall, whenKeptElsewhere, type Work } from "./kept";
import { chosenAsLibrary } from "./library";

export class BrowserHost implements Host {
  readonly files = signal<OpenFile[]>([]);
  /** False where the browser refuses to store the work, or has no room for it. */
  readonly canKeep = signal(true);
  readonly library = {
    label: "Choose a folder…",
    hint: "Makes a library of a folder of SVG or PNG icons. You can also drop one on this line.",
    read: chosenAsLibrary,
  };
  /** Called when files have been opened or closed, before the new selection is reported. */
  onOtherFiles: (() => void) | undefined;
  reread: Host["reread"];
  private events: HostEvents | undefined;

  constructor(readonly companion: Address) {}

  get team(): Host["team"] {
    return this.files.peek().findLast(({ content }) => content.team)?.content.team ?? null;
  }

  watch(events: HostEvents): void {
    this.events = events;
  }

  /** Opens what was open last time, and from then on follows what other tabs do. */
  async restore(): Promise<void> {
    const follow = async (changed: (id: string, part: keyof OpenFile) => boolean) => {
      const files = await recall();
      const own = new Map(this.files.value.map((file) => [file.id, file]));
      const newest = <Part extends keyof OpenFile>(file: OpenFile, part: Part) =>
        (changed(file.id, part) ? file : (own.get(file.id) ?? file))[part];
      this.show(files.map((file) => ({ ...file, content: newest(file, "content"), work: newest(file, "work") })));
    };
    whenKeptElsewhere((changed) => this.canKeep.value && void follow(changed));
    await follow(() => true).catch(() => (this.canKeep.value = false));
  }

  /** Every change to the files goes through here. */
  set(files: OpenFile[]): void {
    // After a failed write, nothing is known to be stored.
    const stored = this.files.peek().map((file) => (this.canKeep.peek() ? file : structuredClone(file)));
    keep(stored, files).then(
      () => (this.canKeep.value = true),
      () => (this.canKeep.value = false),
    );
    this.show(files);
  }

  changeWork(ids: string[], change: (work: Work, id: string) => Partial<Work>): void {
    const changed = ({ id, content, work }: OpenFile) => ({ id, content, work: { ...work, ...change(work, id) } });
    this.set(this.files.peek().map((file) => (ids.includes(file.id) ? changed(file) : file)));
  }

  /** For when the guess between icon and mockup was wrong. */
  treatAs(isIcon: boolean): void {
    this.set(this.files.value.map((file) => ({ ...file, content: { ...file.content, isIcon } })));
  }

  close(ids: string[]): () => void {
    const closed = this.files.value.filter(({ id }) => ids.includes(id));
    this.set(this.files.value.filter((file) => !closed.includes(file)));
    return () => this.set([...this.files.value, ...closed].sort((one, other) => (one.id < other.id ? -1 : 1)));
  }

  read(frame: string): Promise<Design> {
    const { content, work } = this.file(frame);
    return Promise.resolve({ ...content.design, markings: work.markings });
  }

  readIcon(layer: string, frame: string | null): Promise<ReadIcon | null> {
    const { content, work } = this.file(frame ?? layer);
    const { kind, data } = content.design;
    const lastChecked = work.snapshots.get(layer) ?? null;
    if (frame === null) {
      const marked = work.markings.find((marking) => marking.layer === layer)?.marks.function;
      return Promise.resolve({ source: { kind: "file", name: content.fileName, data, function: marked }, lastChecked });
    }
    return Promise.resolve(kind === "svg" ? { source: { kind: "layer", name: "", data, layer }, lastChecked } : null);
  }

  keepChecked(layer: string, snapshot: Uint8Array, frame: string | null): Promise<void> {
    // The snapshot is a view into the whole reply, all of which would be stored with it.
    this.changeWork([frame ?? layer], ({ snapshots }) => ({
      snapshots: new Map(snapshots).set(layer, snapshot.slice()),
    }));
    return Promise.resolve();
  }

  mark(targets: MarkTarget[] | "document", change: MarksChange, frames: string[] = []): Promise<void> {
    const places = targets === "document" ? frames.map((frame) => ({ frame, layer: null })) : targets;
    const fileOf = ({ frame, layer }: MarkTarget) => frame ?? layer ?? "";
    this.changeWork(places.map(fileOf), ({ markings }, id) => ({
      markings: places
        .filter((place) => fileOf(place) === id)
        .reduce((all, place) => withChange(all, place, change), markings),
    }));
    return Promise.resolve();
  }

  restoreIgnored(frames: string[]): Promise<void> {
    this.changeWork(frames, ({ markings }) => ({ markings: withNothingIgnored(markings) }));
    return Promise.resolve();
  }

  private show(files: OpenFile[]): void {
    const before = this.files.peek();
    const isSameRun =
      files.length === before.length &&
      files.every(
        ({ id, content }, index) => id === before[index]?.id && content.isIcon === before[index].content.isIcon,
      );
    this.files.value = files;
    if (isSameRun) {
      const edited = files.filter(
        ({ content, work }, index) =>
          content.design !== before[index]?.content.design ||
          JSON.stringify(work.markings) !== JSON.stringify(before[index].work.markings),
      );
      if (edited.length) this.events?.edited(edited.map(({ id }) => id));
      return;
    }
    const named = ({ id, content }: OpenFile) => ({ id, name: content.design.name });
    batch(() => {
      this.onOtherFiles?.();
      this.events?.selected({
        frames: files.filter(({ content }) => !content.isIcon).map(named),
        picked: files
          .filter(({ content }) => content.isIcon)
          .map((file) => ({ ...named(file), frame: null, relatives: [] })),
      });
    });
  }

  private file(id: string): OpenFile {
    const file = this.files.peek().find((file) => file.id === id);
    if (!file) throw new Error("That file is no longer open.");
    return file;
  }
}
