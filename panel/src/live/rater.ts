/** Keeps the chosen icon's rating up to date while the designer draws. */

import { computed, effect, signal, untracked } from "@preact/signals";

import type { ReadIcon } from "../host";
import { findIcon, type IconDetails, type Subject, thumbnailOf } from "../panel";
import type { Rated, Rating, Reference } from "../protocol";
import type { Checker } from "./checker";
import { save } from "./download";
import { debounced, Job, type Run } from "./job";
import type { Session } from "./session";

const EDIT_PAUSE_MS = 100;

export class Rater {
  readonly job = new Job();
  readonly subject = signal<Subject | null>(null);
  readonly marksOnCanvas = signal(false);
  /** Null until the subject itself has been rated: an earlier icon's result is never shown for it. */
  readonly details = computed<IconDetails | null>(() => {
    const result = this.result.value;
    return result && sameIcon(result.subject, this.subject.value) ? result.rated : null;
  });
  private readonly result = signal<{ subject: Subject; rated: Rated } | null>(null);
  private readonly found = computed(() => findIcon(this.checker.checked.value, this.subject.value));
  private readonly afterPause = debounced(() => this.job.retry(), EDIT_PAUSE_MS);

  constructor(
    private readonly session: Session,
    private readonly checker: Checker,
  ) {
    const { connection, tab, audience } = session;
    this.job.follow(
      connection,
      () => (tab.value === "Icon" ? [this.subject.value, this.found.value, audience.value] : null),
      (run) => this.rate(run),
    );
    this.followWithMarks();
  }

  /** The layer that holds the whole icon, which may be the parent of the selected path. */
  get layer(): string | null {
    return this.found.value?.layer ?? this.subject.value?.layer ?? null;
  }

  noteEdits(layers: string[]): void {
    if (this.layer !== null && layers.includes(this.layer)) this.afterPause();
  }

  /** Makes the present drawing the one that later edits are measured against. */
  keepVersion(): void {
    const { layer } = this;
    const result = this.result.value;
    if (layer === null || !result) return;
    this.session.act(async () => {
      await this.session.host.keepChecked(layer, result.rated.snapshot, result.subject.frame, true);
      this.job.retry();
    });
  }

  insert({ svg, name }: Reference): void {
    this.session.act(async () => {
      await this.session.host.canvas?.insertIcon(svg, name, this.layer);
      return { text: `Inserted “${name}”.` };
    });
  }

  swap({ svg, name }: Reference): void {
    const { layer } = this;
    if (layer === null) return;
    this.session.act(async () => {
      await this.session.host.canvas?.swapIcon(svg, name, layer);
      this.checker.refresh();
      this.job.retry();
      return { text: `Swapped for “${name}”.` };
    });
  }

  download({ svg, name }: Reference): void {
    save({ name: `${name}.svg`, media_type: "image/svg+xml", data: new TextEncoder().encode(svg) });
  }

  private async rate(run: Run): Promise<void> {
    const { connection, host, audience } = this.session;
    const { layer } = this;
    const subject = this.subject.value;
    if (!subject) return;
    run.begin("Rating the icon");
    const read = layer === null ? null : await host.readIcon(layer, subject.frame);
    const { source, box, lastChecked } = read ?? this.cutOut(subject);
    const intended = subject.function ?? source.function ?? this.found.value?.rating?.function;
    const rated = await connection.ask(
      {
        type: "rate",
        icon: { ...source, function: intended },
        team: host.team,
        audience: audience.value,
        every_audience: true,
        references: true,
        previous: lastChecked,
        box,
      },
      run,
    );
    this.result.value = { subject, rated: { ...rated, rating: this.agreedRating(rated, subject) } };
    // Only the first version is held unasked. If each were, many small steps for the worse would go unnoticed.
    if (layer !== null && !lastChecked) await host.keepChecked(layer, rated.snapshot, subject.frame, false);
  }

  /** Read alone, an icon scores a little differently than in its frame. Two views must not show two levels for it. */
  private agreedRating({ rating, revision }: Rated, { frame }: Subject): Rating {
    const inFrame = this.found.value?.rating;
    const sameQuestion = inFrame?.function === rating.function && inFrame.audience === rating.audience;
    return sameQuestion && this.checker.isCurrent(frame) && !revision?.changed ? inFrame : rating;
  }

  /** An icon in a bitmap has no layer to read, so its thumbnail is rated. */
  private cutOut(subject: Subject): ReadIcon {
    const review = this.checker.checked.value.find(({ id }) => id === subject.frame)?.review;
    const data = review && this.found.value ? thumbnailOf(review, this.found.value) : subject.thumbnail;
    if (!data) throw new Error("There is no picture of this icon to rate.");
    // It goes unnamed: its name is our own guess, which must not be taken for its function.
    return { source: { kind: "file", name: "", data }, lastChecked: null };
  }

  private followWithMarks(): void {
    const { canvas } = this.session.host;
    if (!canvas) return;
    let drawn = false;
    effect(() => {
      const { layer } = this;
      const shapes = this.marksOnCanvas.value ? this.details.value?.marks : undefined;
      const marks = layer !== null && shapes?.length ? { layer, shapes } : null;
      if (!marks && !drawn) return;
      drawn = marks !== null;
      untracked(() => this.session.act(() => canvas.drawRevision(marks)));
    });
  }
}

function sameIcon(one: Subject, other: Subject | null): boolean {
  return one.frame === other?.frame && one.layer === other.layer && (one.layer !== null || one.box === other.box);
}
