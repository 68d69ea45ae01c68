/** Keeps the review of the chosen frames up to date. A frame is read again only after it has changed. */

import { batch, effect, signal } from "@preact/signals";

import type { Frame } from "../host";
import type { CheckedFrame } from "../panel";
import type { Checked, Design, Unread } from "../protocol";
import { count, messageOf } from "../words";
import { debounced, Job, type Run } from "./job";
import type { Session } from "./session";

export interface ReadFrame extends Frame {
  design: Design;
}

/** Exporting a frame holds the host's thread, so it waits for a real pause in the designer's work. */
const EDIT_PAUSE_MS = 400;

export class Checker {
  readonly job = new Job();
  readonly frames = signal<Frame[]>([]);
  readonly checked = signal<(CheckedFrame & ReadFrame)[]>([]);
  readonly unread = signal<Unread[]>([]);
  /** Whether `checked` is a first answer, which lacks the tips and may lack findings. */
  readonly isProvisional = signal(false);
  /** Whether the overlay shows every icon's box and name, as well as the findings. */
  readonly everyIcon = signal(false);
  /** Goes up when the designs must be read again. */
  readonly version = signal(0);
  private readonly designs = new Map<string, Promise<Design>>();
  private readonly outdated = signal(false);
  /** Frames that were edited since the last check began. */
  private readonly edited = new Set<string>();
  private readonly afterPause = debounced(() => (this.outdated.value = this.edited.size > 0), EDIT_PAUSE_MS);

  /** Edits are followed only while `watched`, so that drawing an icon does not export its frame again and again. */
  constructor(
    private readonly session: Session,
    watched: () => boolean,
  ) {
    this.job.follow(
      session.connection,
      () => [this.frames.value, this.version.value, this.everyIcon.value, session.audience.value],
      (run) => this.check(run),
    );
    this.job.onFailure(() => this.forget());
    effect(() => {
      if (!this.outdated.value || !watched()) return;
      this.outdated.value = false;
      this.version.value = this.version.peek() + 1;
    });
  }

  /** Returns whether they differ from the present ones. */
  setFrames(frames: Frame[]): boolean {
    const ids = new Set(frames.map(({ id }) => id));
    if (ids.size === this.frames.value.length && this.frames.value.every(({ id }) => ids.has(id))) return false;
    this.designs.clear();
    batch(() => {
      this.forget();
      this.frames.value = frames;
    });
    return true;
  }

  noteEdits(layers: string[]): void {
    const edited = this.frames.value.filter(({ id }) => layers.includes(id));
    for (const { id } of edited) {
      this.designs.delete(id);
      this.edited.add(id);
    }
    if (edited.length) this.afterPause();
  }

  /** False from an edit of the frame until it is read again. */
  isCurrent(frame: string | null): boolean {
    return frame !== null && this.designs.has(frame);
  }

  refresh(): void {
    this.designs.clear();
    this.version.value++;
  }

  /** One frame at a time, which leaves the host free in between. */
  async read(run: Run): Promise<{ read: ReadFrame[]; unread: Unread[] }> {
    const frames = this.frames.value;
    const read: ReadFrame[] = [];
    const unread: Unread[] = [];
    run.begin(`Reading ${count(frames.length, "design")}`);
    for (const [index, frame] of frames.entries()) {
      const design = this.designs.get(frame.id) ?? this.session.host.read(frame.id);
      this.designs.set(frame.id, design);
      await design.then(
        (design) => read.push({ id: frame.id, name: design.name, design }),
        (error: unknown) => unread.push({ file: frame.name, error: messageOf(error) }),
      );
      run.advance(index + 1, frames.length);
    }
    return { read, unread };
  }

  private forget(): void {
    this.checked.value = [];
    this.unread.value = [];
    this.isProvisional.value = false;
  }

  private async check(run: Run): Promise<void> {
    this.edited.clear();
    if (!this.frames.value.length) return;
    const { read, unread } = await this.read(run);
    this.show(read, read.length ? await this.ask(read, unread, run) : { designs: [] }, unread, false);
  }

  private show(read: ReadFrame[], { designs }: Pick<Checked, "designs">, unread: Unread[], isProvisional: boolean) {
    const checked: (CheckedFrame & ReadFrame)[] = [];
    const failed = [...unread];
    for (const [index, frame] of read.entries()) {
      const result = designs[index];
      if (result?.review) checked.push({ ...frame, ...result, review: result.review });
      else failed.push({ file: frame.name, error: result?.error ?? "" });
    }
    batch(() => {
      this.checked.value = checked;
      this.unread.value = failed;
      this.isProvisional.value = isProvisional;
    });
  }

  private ask(frames: ReadFrame[], unread: Unread[], run: Run): Promise<Checked> {
    const { connection, host, audience } = this.session;
    const onCanvas = host.canvas !== undefined;
    const firstAnswer = (first: Checked) => {
      this.show(frames, first, unread, true);
      run.begin("Looking closer");
    };
    run.begin("Checking icons");
    return connection.ask(
      {
        type: "check",
        designs: frames.map(({ design }) => design),
        team: host.team,
        audience: audience.value,
        thumbnails: true,
        overlay: this.everyIcon.value ? "boxes" : "findings",
        legend: false,
        renames: onCanvas,
        preview: !onCanvas,
        // In the place of a whole answer, a first one would take findings away for a moment.
        first_answer: !this.checked.value.length || this.isProvisional.value,
      },
      { ...run, firstAnswer },
    );
  }
}
