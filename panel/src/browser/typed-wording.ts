/** Keeps what is typed in the tooltip table with its file, and puts it back after a reload or in a new version. */

import { effect, untracked } from "@preact/signals";

import { groupsOf } from "../collections";
import type { Wordings } from "../live/wordings";
import { markingAt, spotOf } from "../markings";
import type { TooltipRow } from "../tooltip-rows";
import type { BrowserHost } from "./host";
import type { TypedWording } from "./kept";

export function keepTypedWording(host: BrowserHost, wordings: Wordings): void {
  /** What each row of the latest check held when it was last looked at. */
  const seen = new WeakMap<TooltipRow, string>();
  const differing = (
    { tooltip, infotip, ...rest }: TypedWording["typed"],
    { tip }: TooltipRow,
  ): TypedWording["typed"] => {
    const texts = {
      ...(tooltip !== undefined && tooltip.trim() !== tip.tooltip && { tooltip }),
      ...(infotip !== undefined && infotip.trim() !== (tip.infotip ?? "") && { infotip }),
    };
    return Object.keys(texts).length ? { ...texts, ...rest } : {};
  };
  const typedIn = (row: TooltipRow): TypedWording["typed"] => {
    const { tooltip, infotip, scope, byModel } = wordings.draft(row);
    return differing({ tooltip, infotip, scope, byModel }, row);
  };

  effect(() => {
    for (const rows of groupsOf(wordings.rows.value, ({ frame }) => frame.id)) {
      const { id } = rows[0].frame;
      for (const row of rows) {
        const wording = host.files.peek().find((file) => file.id === id)?.work.wording ?? [];
        const kept = row.members.map(({ place }) => markingAt(wording, place)).find((entry) => entry);
        if (kept && !seen.has(row)) {
          // What has been remembered since is the suggestion now, and must give way to a later import.
          const waiting = differing(kept.typed, row);
          if (waiting.scope === "control" && row.members.length > 1) {
            untracked(() => wordings.takeApart(row));
            continue;
          }
          untracked(() => wordings.change([row], waiting));
        }
        const typed = typedIn(row);
        const [before, now] = [seen.get(row) ?? (kept && JSON.stringify(kept.typed)), JSON.stringify(typed)];
        seen.set(row, now);
        if (before === undefined || before === now) continue;
        const entries = Object.keys(typed).length ? [{ ...spotOf(row.members[0]?.place ?? {}), typed }] : [];
        untracked(() =>
          host.changeWork([id], () => ({ wording: [...wording.filter((one) => one !== kept), ...entries] })),
        );
      }
    }
  });
}
