/** The designer's choice of text for each row of the tooltip table, and putting it to use. */

import { batch, computed, type Signal, signal } from "@preact/signals";

import type { Selection } from "../host";
import type { Tip, Wording } from "../protocol";
import { hasRealText, type TooltipRow, tooltipRows } from "../tooltip-rows";
import type { Checker } from "./checker";
import { Job, type Run } from "./job";
import { outcomeNotice, type Session } from "./session";

export interface Draft {
  tooltip: string;
  infotip: string;
  ticked: boolean;
}

/** What a control gets when the mockup has no tooltip for it. */
export type WhereMissing = "bubble" | "annotation" | "nothing";

export class Wordings {
  readonly job = new Job();
  readonly whereMissing = signal<WhereMissing>("bubble");
  readonly text = signal<Selection["text"]>(undefined);
  /** For the selected text layer. */
  readonly textTip = signal<Tip | null>(null);
  readonly rows = computed(() => this.checker.checked.value.flatMap(tooltipRows));
  /** Filling many at once never replaces real text. */
  readonly ticked = computed(() => this.rows.value.filter((row) => this.draft(row).ticked && !hasRealText(row)));
  /** A signal for each row, so that typing in a table of thousands redraws one. */
  private readonly changes = new Map<string, Signal<Partial<Draft>>>();

  constructor(
    private readonly session: Session,
    private readonly checker: Checker,
  ) {
    this.job.follow(
      session.connection,
      () => (session.tab.value === "Tooltips" ? [this.text.value, checker.checked.value] : null),
      (run) => this.suggestForText(run),
    );
  }

  draft(row: TooltipRow): Draft {
    const { tooltip, infotip, preselected } = row.tip;
    return { tooltip, infotip: infotip ?? "", ticked: preselected, ...this.changesTo(row).value };
  }

  change(rows: TooltipRow[], change: Partial<Draft>): void {
    batch(() => {
      for (const changes of rows.map((row) => this.changesTo(row))) changes.value = { ...changes.value, ...change };
    });
  }

  isReworded(row: TooltipRow): boolean {
    const { tooltip, infotip } = this.draft(row);
    return tooltip.trim() !== row.tip.tooltip || infotip.trim() !== (row.tip.infotip ?? "");
  }

  /** The rows of one frame as the companion takes them. */
  chosen(frame: string, rows: TooltipRow[], replace = false): Wording[] {
    return rows
      .filter((row) => row.frame.id === frame)
      .flatMap((row) => {
        const { tooltip, infotip } = this.draft(row);
        const text = { tooltip: tooltip.trim(), infotip: infotip.trim() || null, replace };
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
      return outcomeNotice(outcome, "Tooltips filled.");
    });
  }

  remember(row: TooltipRow): void {
    this.session.act(async () => {
      await this.store([row]);
      this.checker.refresh();
      return { text: "Your wording will be suggested from now on." };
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

  /** Only the designer's own words are stored. */
  private async store(rows: TooltipRow[]): Promise<void> {
    for (const row of rows.filter((row) => this.isReworded(row))) {
      const { label, menu, screen } = row.tip;
      const { tooltip, infotip } = this.draft(row);
      await this.session.connection.ask({
        type: "remember",
        label,
        menu,
        screen,
        tooltip: tooltip.trim(),
        infotip: infotip.trim(),
      });
    }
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
