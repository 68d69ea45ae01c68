/** The designer's choice of text for each row of the tooltip table, and putting it to use. */

import { batch, computed, effect, type Signal, signal } from "@preact/signals";

import type { Selection } from "../host";
import type { ChosenWording, Tip } from "../protocol";
import { hasRealText, takenApart, type TooltipRow, tooltipRows } from "../tooltip-rows";
import { count } from "../words";
import type { Checker } from "./checker";
import { Job, type Run } from "./job";
import { outcomeNotice, type Session } from "./session";

export interface Draft {
  tooltip: string;
  infotip: string;
  ticked: boolean;
  scope: Tip["scope"];
  /** The infotip is the model's, and the designer has not touched it. */
  byModel: boolean;
}

/** What a control gets when the mockup has no tooltip for it. */
export type WhereMissing = "bubble" | "annotation" | "nothing";

/** The command line imports wording in a process of its own, which tells nobody. */
const LOOK_FOR_IMPORTS_MS = 4000;

export class Wordings {
  readonly job = new Job();
  readonly whereMissing = signal<WhereMissing>("bubble");
  readonly text = signal<Selection["text"]>(undefined);
  /** For the selected text layer. */
  readonly textTip = signal<Tip | null>(null);
  /** The designer's own model and where it runs, once they have set one. */
  readonly model = signal<string | null>(null);
  readonly rows = computed(() =>
    this.checker.checked.value
      .flatMap(tooltipRows)
      .flatMap((row) => (this.apart.value.has(row.key) ? takenApart(row) : [row])),
  );
  /** A model's draft counts only once the designer has edited or ticked it. */
  readonly edited = computed(() =>
    this.rows.value.filter((row) => this.isReworded(row) && (!this.draft(row).byModel || this.draft(row).ticked)),
  );
  /** Filling many at once never replaces real text. */
  readonly ticked = computed(() => this.rows.value.filter((row) => this.draft(row).ticked && !hasRealText(row)));
  /** A signal for each row, so that typing in a table of thousands redraws one. */
  private readonly changes = new Map<string, Signal<Partial<Draft>>>();
  /** The keys of the controls that have been split from their copies. */
  private readonly apart = signal<ReadonlySet<string>>(new Set());
  /** Stored edits, which stay on show until a check brings them back as the suggestion. */
  private readonly stored = new Map<Signal<Partial<Draft>>, Partial<Draft>>();
  private revision: string | undefined;

  constructor(
    private readonly session: Session,
    private readonly checker: Checker,
  ) {
    this.job.follow(
      session.connection,
      () => (session.tab.value === "Tooltips" ? [this.text.value, checker.checked.value] : null),
      (run) => this.suggestForText(run),
    );
    checker.checked.subscribe(() => {
      for (const [changes, stored] of this.stored) if (changes.peek() === stored) changes.value = {};
      this.stored.clear();
    });
    effect(() => {
      if (session.connection.status.value !== "connected") return undefined;
      const look = () => void (document.hidden || this.lookAtStore().catch(() => undefined));
      look();
      if (session.tab.value !== "Tooltips") return undefined;
      const timer = setInterval(look, LOOK_FOR_IMPORTS_MS);
      addEventListener("focus", look);
      return () => {
        clearInterval(timer);
        removeEventListener("focus", look);
      };
    });
  }

  draft(row: TooltipRow): Draft {
    const { tooltip, infotip, preselected, scope } = row.tip;
    return {
      tooltip,
      infotip: infotip ?? "",
      ticked: preselected,
      scope,
      byModel: false,
      ...this.changesTo(row).value,
    };
  }

  change(rows: TooltipRow[], change: Partial<Draft>): void {
    batch(() => {
      for (const changes of rows.map((row) => this.changesTo(row))) changes.value = { ...changes.value, ...change };
    });
  }

  isReworded(row: TooltipRow): boolean {
    const { tooltip, infotip, scope } = this.draft(row);
    const isMoved = row.tip.teams_parts.length > 0 && scope !== row.tip.scope;
    return isMoved || tooltip.trim() !== row.tip.tooltip || infotip.trim() !== (row.tip.infotip ?? "");
  }

  takeApart(row: TooltipRow): void {
    this.apart.value = new Set([...this.apart.value, ...takenApart(row).map(({ key }) => key)]);
  }

  /** The rows of one frame as the companion takes them. */
  chosen(frame: string, rows: TooltipRow[], replace = false): ChosenWording[] {
    return rows
      .filter((row) => row.frame.id === frame)
      .flatMap((row) => {
        const { tooltip, infotip, scope } = this.draft(row);
        const text = { tooltip: tooltip.trim(), infotip: infotip.trim() || null, replace, scope };
        return text.tooltip ? row.members.map(({ index }) => ({ ...index, ...text })) : [];
      });
  }

  fill(rows: TooltipRow[], replace = false): void {
    const { connection, host } = this.session;
    const checked = this.checker.checked.value;
    const options = {
      describe: this.whereMissing.value === "annotation",
      draw_bubbles: this.whereMissing.value === "bubble",
    };
    this.session.actAtLength("Filling tooltips", async (run) => {
      if (!host.canvas) return undefined;
      const batches = [];
      for (const [index, { id, design }] of checked.entries()) {
        run.advance(index, checked.length);
        const chosen = this.chosen(id, rows, replace);
        if (!chosen.length) continue;
        const request = { type: "fill-tooltips", design, team: host.team, options: { ...options, chosen } } as const;
        const { edits } = await connection.ask(request, run);
        batches.push({ frame: id, edits });
      }
      const outcome = await host.canvas.apply(batches);
      await this.store(rows).finally(() => this.checker.refresh());
      const homeless = rows
        .filter((row) => !row.existing)
        .flatMap((row) => row.members.filter(({ place }) => !place.layer));
      const reason =
        "A control in a picture or with outlined text has no layer to hold a tooltip. Export lists its text.";
      const skipped = [...outcome.skipped, ...homeless.map(() => ({ layer: "", reason }))];
      return outcomeNotice({ ...outcome, skipped }, "Tooltips filled.");
    });
  }

  remember(rows: TooltipRow[]): void {
    this.session.act(async () => {
      await this.store(rows).finally(() => this.checker.refresh());
      return {
        text: `Your wording will be suggested from now on${rows.length > 1 ? `, for ${count(rows.length, "row")}` : ""}.`,
      };
    });
  }

  draftWithModel(row: TooltipRow): void {
    const { connection, host } = this.session;
    const { menu, screen, beside } = row.tip;
    const label = this.draft(row).tooltip.trim() || row.name;
    this.session.actAtLength(`Asking ${this.model.value ?? "your model"}`, async (run) => {
      const before = this.draft(row).infotip;
      const request = { type: "draft-tip", label, menu, screen, team: host.team } as const;
      const { infotip } = await connection.ask({ ...request, nearby: beside ? [beside] : [] }, run);
      if (this.draft(row).infotip !== before) return { text: `Your typing was kept. The draft was “${infotip}”` };
      this.change([row], { infotip, byModel: true, ticked: false });
      return undefined;
    });
  }

  annotateText({ tooltip, infotip }: Tip): void {
    const { canvas } = this.session.host;
    const text = this.text.value;
    if (!canvas || !text) return;
    const edit = { edit: "describe", layer: text.id, expected: "", title: tooltip, description: infotip } as const;
    this.session.act(async () =>
      outcomeNotice(await canvas.apply([{ frame: text.frame ?? text.id, edits: [edit] }]), "Annotation added."),
    );
  }

  private changesTo({ key }: TooltipRow): Signal<Partial<Draft>> {
    const changes = this.changes.get(key) ?? signal({});
    this.changes.set(key, changes);
    return changes;
  }

  /** Only the designer's own words are stored. Each copy has a context of its own, so each is stored. */
  private async store(rows: TooltipRow[]): Promise<void> {
    const { connection } = this.session;
    const reworded = rows.filter((row) => this.isReworded(row));
    for (const row of reworded) {
      const changes = this.changesTo(row);
      const [changed, draft] = [changes.value, this.draft(row)];
      // An infotip that was never there is no wish to have none.
      const hasSay = draft.infotip.trim() !== "" || row.tip.infotip !== null || row.tip.teams_parts.includes("infotip");
      const text = { tooltip: draft.tooltip.trim(), infotip: hasSay ? draft.infotip.trim() : null, scope: draft.scope };
      for (const { label, menu, screen, beside, design, key } of row.members.map(({ tip }) => tip)) {
        await connection.ask({ type: "remember", label, menu, screen, beside, design, key, ...text });
      }
      this.stored.set(changes, changed);
    }
    if (reworded.length) this.revision = (await connection.ask({ type: "wording-state" })).revision;
  }

  private async lookAtStore(): Promise<void> {
    const { revision, model } = await this.session.connection.ask({ type: "wording-state" });
    this.model.value = model;
    if (this.revision !== undefined && revision !== this.revision) this.checker.job.retry();
    this.revision = revision;
  }

  private async suggestForText(run: Run): Promise<void> {
    const { connection, host } = this.session;
    const text = this.text.value;
    this.textTip.value = null;
    if (!text) return;
    const design = this.checker.checked.value.find(({ id }) => id === text.frame)?.design;
    const { tip } = await connection.ask(
      design
        ? { type: "layer-tip", design, layer: text.id, team: host.team }
        : { type: "tip", label: text.characters, team: host.team },
      run,
    );
    this.textTip.value = tip;
  }
}
