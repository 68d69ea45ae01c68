/** Reviews the selected icons as a set or, with fewer than two, the icons of the checked frames. */

import { batch, computed, signal } from "@preact/signals";

import type { PickedLayer } from "../host";
import { sameBox, type Subject } from "../panel";
import type { Compare, IconFile, SetIcon, SetReview, Unread } from "../protocol";
import { count, messageOf } from "../words";
import type { Checker } from "./checker";
import { debounced, Job, type Run } from "./job";
import type { Session } from "./session";

const EDIT_PAUSE_MS = 400;

export class Comparer {
  readonly job = new Job();
  readonly picked = signal<PickedLayer[]>([]);
  readonly size_px = signal(24);
  readonly set = signal<SetReview | null>(null);
  readonly subjects = computed(() => this.set.value?.icons.map((icon, index) => this.subjectOf(icon, index)) ?? []);
  /** The picked layers that are in the set, in its order. */
  private members: PickedLayer[] = [];
  private readonly afterPause = debounced(() => this.job.retry(), EDIT_PAUSE_MS);

  constructor(
    private readonly session: Session,
    private readonly checker: Checker,
  ) {
    const { connection, tab, audience } = session;
    const { frames, version } = checker;
    this.job.follow(
      connection,
      () =>
        tab.value === "Set"
          ? [this.picked.value, frames.value, version.value, this.size_px.value, audience.value]
          : null,
      (run) => this.compare(run),
    );
    this.job.onFailure(() => (this.set.value = null));
  }

  setScope(picked: PickedLayer[]): void {
    batch(() => {
      this.job.abandon();
      this.set.value = null;
      this.picked.value = picked;
    });
  }

  noteEdits(layers: string[]): void {
    if (this.picked.value.some(({ id }) => layers.includes(id))) this.afterPause();
  }

  async request(run: Run): Promise<{ request: Compare; members: PickedLayer[] }> {
    const { host, audience } = this.session;
    const options = { team: host.team, audience: audience.value, size_px: this.size_px.value, pictures: true };
    if (!this.picked.value.length) {
      const { read, unread } = await this.checker.read(run);
      return {
        request: { type: "compare", designs: read.map(({ design }) => design), unread, ...options },
        members: [],
      };
    }
    const { icons, members, unread } = await this.readPicked(run);
    // On a canvas the frames only hold the picked icons. In a browser they are other files that were dropped with them.
    for (const { name: file } of host.canvas ? [] : this.checker.frames.value) {
      const broken = this.checker.unread.value.find((one) => one.file === file);
      unread.push(broken ?? { file, error: `${file} was not read as a single icon, so it is not in this set.` });
    }
    return { request: { type: "compare", icons, unread, ...options }, members };
  }

  private async readPicked(run: Run) {
    const picked = this.picked.value;
    const icons: IconFile[] = [];
    const members: PickedLayer[] = [];
    const unread: Unread[] = [];
    run.begin(`Reading ${count(picked.length, "icon")}`);
    for (const [index, layer] of picked.entries()) {
      try {
        const { source } = (await this.session.host.readIcon(layer.id, layer.frame)) ?? {};
        if (!source) continue;
        icons.push({ kind: "file", name: source.name, function: source.function, data: source.data });
        members.push({ ...layer, name: source.name });
      } catch (error) {
        unread.push({ file: layer.name, error: messageOf(error) });
      }
      run.advance(index + 1, picked.length);
    }
    return { icons, members, unread };
  }

  private async compare(run: Run): Promise<void> {
    if (!this.picked.value.length && !this.checker.frames.value.length) return;
    const { request, members } = await this.request(run);
    run.begin("Comparing icons");
    const { review } = await this.session.connection.ask(request, run);
    // Where an unreadable icon shares its name with others, no icon is tied to a layer: better none than the wrong one.
    const read = members.filter(({ name }) => !review.unread.some(({ file }) => file === name));
    this.members = read.length === review.icons.length ? read : [];
    this.set.value = review;
  }

  private subjectOf({ file, name, layer, box, rating, thumbnail }: SetIcon, index: number): Subject {
    const member = this.members[index];
    if (member) return { name, frame: member.frame, layer: member.id, rating, thumbnail };
    // Frames often share a name.
    const frame = this.checker.checked.value.find(
      (frame) =>
        frame.name === file && frame.review.icons.some((icon) => icon.layer === layer && sameBox(icon.box, box)),
    );
    return { name, frame: frame?.id ?? null, layer, box, rating, thumbnail };
  }
}
