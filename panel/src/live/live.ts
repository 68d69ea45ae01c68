/** A live panel: follows the host's selection and edits, and carries out what the designer asks for. */

import { batch, computed, effect, signal } from "@preact/signals";

import type { Frame, Host, MarksChange, MarkTarget, PickedLayer, Place, Selection } from "../host";
import { findIcon, type Panel, sameBox } from "../panel";
import type { Choices } from "../protocol";
import { count } from "../words";
import { Checker } from "./checker";
import { Comparer } from "./comparer";
import { Exports } from "./exports";
import { debounced } from "./job";
import { Library } from "./library";
import { CanvasOverlay } from "./overlay";
import { Rater } from "./rater";
import { outcomeNotice, Session } from "./session";
import { Wordings } from "./wordings";

/** Things in designs, or the whole documents that these frames are in. */
type Marked = MarkTarget[] | { documentsOf: string[] };

/** A host reports the selection that we asked for well within this time. */
const OWN_SELECTION_MS = 300;

export class Live extends Session {
  readonly checker: Checker = new Checker(this, () => this.tab.value !== "Icon" || (this.overlay?.shown.value ?? true));
  readonly rater = new Rater(this, this.checker);
  readonly comparer = new Comparer(this, this.checker);
  readonly wordings = new Wordings(this, this.checker);
  readonly exports = new Exports(this, this.checker, this.comparer, this.wordings);
  readonly library = new Library(this, this.checker, () => {
    for (const { job } of [this.checker, this.rater, this.comparer]) job.retry();
  });
  readonly overlay = this.host.canvas && new CanvasOverlay(this, this.host.canvas, this.checker);
  readonly choices = signal<Choices | null>(null);
  /** The one selected layer that could be an icon. */
  readonly picked = signal<PickedLayer | null>(null);
  readonly panel: Panel = {
    tabs: ["Review", "Icon", "Set", "Tooltips"],
    tab: this.tab,
    subject: this.rater.subject,
    spotlight: signal([]),
    checked: this.checker.checked,
    shown: signal(null),
    rules: computed(() => this.choices.value?.rules ?? []),
    details: this.rater.details,
    set: this.comparer.set,
    setSubjects: this.comparer.subjects,
    live: this,
  };
  private revealed: Place[] = [];
  private readonly forgetRevealed = debounced(() => (this.revealed = []), OWN_SELECTION_MS);

  constructor(host: Host) {
    super(host);
    effect(() => {
      if (this.connection.status.value !== "connected") return;
      // What failed for want of the companion is no longer so.
      this.notice.value = null;
      this.act(async () => {
        this.choices.value = await this.connection.ask({ type: "choices" });
      });
    });
    this.checker.checked.subscribe((checked) => {
      // An icon with no layer is known by its box alone, and its old picture must not be rated in its place.
      const subject = this.rater.subject.value;
      if (subject?.frame && subject.layer === null && !findIcon(checked, subject)) this.rater.subject.value = null;
      const stillThere = ({ frame, box }: Place) =>
        checked.some(
          ({ id, review: { icons, controls, tooltips } }) =>
            id === frame && [...icons, ...controls, ...tooltips].some((one) => sameBox(one.box, box)),
        );
      const { spotlight } = this.panel;
      if (!spotlight.value.every((place) => !place.box || stillThere(place))) spotlight.value = [];
    });
    this.tab.subscribe(() => (this.notice.value = null));
    host.watch({
      selected: (selection) => batch(() => this.select(selection)),
      edited: (layers) => {
        for (const part of [this.checker, this.rater, this.comparer]) part.noteEdits(layers);
      },
    });
  }

  /** Why the document cannot be edited, if it cannot. */
  get readOnly(): string | null {
    return this.host.canvas?.readOnly ?? null;
  }

  reveal(places: Place[]): void {
    const { canvas } = this.host;
    if (!canvas || !places.length) return;
    this.revealed = places;
    this.act(() => canvas.reveal(places).finally(this.forgetRevealed));
  }

  mark(targets: Marked, change: MarksChange, told?: { text: string; undo: MarksChange }): void {
    this.act(async () => {
      await ("documentsOf" in targets
        ? this.host.mark("document", change, targets.documentsOf)
        : this.host.mark(targets, change));
      this.checker.refresh();
      this.rater.job.retry();
      return told && { text: told.text, undo: () => this.mark(targets, told.undo) };
    });
  }

  ignore(targets: Marked, rule: string, text: string): void {
    this.mark(targets, { ignore: rule }, { text, undo: { unignore: rule } });
  }

  checkAgain(): void {
    this.notice.value = null;
    this.act(async () => {
      await this.host.reread?.();
      this.checker.refresh();
    });
  }

  closeFiles(files: Frame[]): void {
    const undo = this.host.close?.(files.map(({ id }) => id));
    const closed = files.length === 1 ? files[0]?.name : count(files.length, "file");
    this.notice.value = { text: `Closed and forgot ${closed ?? ""}.`, undo };
  }

  /** Closes an open file by its name. Undefined where the designs are not files. */
  get closeByName(): ((name: string) => void) | undefined {
    const open = [...this.checker.frames.value, ...this.comparer.picked.value];
    return this.host.close && ((name) => this.closeFiles(open.filter((file) => file.name === name).slice(-1)));
  }

  addIcon(target: MarkTarget): void {
    this.mark([target], { is_icon: true }, { text: "Added as an icon.", undo: { is_icon: null } });
  }

  /** An empty text takes the designer's function back. `repeats` are marked in the place of the subject alone. */
  setFunction(text: string, repeats?: MarkTarget[]): void {
    const subject = this.rater.subject.value;
    if (!subject) return;
    const intended = text.trim() || null;
    const { layer, box, component_key } = findIcon(this.checker.checked.value, subject) ?? { layer: subject.layer };
    // It is rated for this function even where the host cannot keep it.
    this.rater.subject.value = { ...subject, function: intended };
    this.mark(repeats ?? [{ frame: subject.frame, layer, box, component_key }], { function: intended });
    this.comparer.job.retry();
  }

  restoreIgnored(frames: string[]): void {
    this.act(async () => {
      await this.host.restoreIgnored(frames);
      this.checker.refresh();
      return { text: "Nothing is ignored here any more." };
    });
  }

  renameLayers(): void {
    const { canvas } = this.host;
    if (!canvas) return;
    this.act(async () => {
      const outcome = await canvas.apply(
        this.checker.checked.value.map(({ id, renames }) => ({ frame: id, edits: renames })),
      );
      this.checker.refresh();
      return outcomeNotice(outcome, `Renamed ${count(outcome.applied, "layer")}.`);
    });
  }

  /** Empties the panel. An empty selection does not, as designers click on the bare canvas all the time. */
  close(): void {
    batch(() => this.setScope({ frames: [], picked: [] }));
  }

  private select(selection: Selection): void {
    const { frames, picked, text } = selection;
    const only = picked.length === 1 ? picked[0] : undefined;
    this.picked.value = only ?? null;
    this.wordings.text.value = text;
    if (this.isOwn(selection) || (!frames.length && !picked.length)) return;
    if (!only || !this.isInScope(only)) this.setScope(selection);
    if (only) this.rater.subject.value = { ...only, layer: only.id };
    this.panel.spotlight.value = [];
  }

  /** Following our own selection would narrow a set of icons to the pair that was pointed at. */
  private isOwn({ picked }: Selection): boolean {
    const layers = this.revealed.map(({ layer }) => layer);
    return (
      layers.length > 0 && picked.every(({ id, relatives }) => [id, ...relatives].some((id) => layers.includes(id)))
    );
  }

  private isInScope({ id, frame, relatives }: PickedLayer): boolean {
    const members = this.comparer.picked.value;
    if (members.length) return members.some((member) => member.id === id || relatives.includes(member.id));
    return this.checker.frames.value.some((checked) => checked.id === frame);
  }

  private setScope({ frames, picked }: Selection): void {
    const hadFrames = this.checker.frames.value.length > 0;
    const hadMembers = this.comparer.picked.value.length > 0;
    const members = picked.length > 1 || !frames.length ? picked : [];
    const framesChanged = this.checker.setFrames(frames);
    if (!framesChanged && !members.length && !hadMembers) return;

    this.comparer.setScope(members);
    this.panel.shown.value = null;
    this.rater.subject.value = null;
    if (!frames.length && picked.length) this.tab.value = picked.length > 1 ? "Set" : "Icon";
    else if (!hadFrames && !picked.length) this.tab.value = "Review";
  }
}
