/** Has the companion work out the edits that fix findings, and the canvas apply them. */

import type { ListedFinding } from "../findings";
import { count } from "../words";
import type { Live } from "./live";
import { outcomeNotice } from "./session";

/** On all the findings' layers, or on `only` that one. */
export function fixFindings(live: Live, findings: ListedFinding[], only?: string): void {
  const { connection, host, checker, audience } = live;
  // As they were checked, so that the canvas can tell what has changed since.
  const checked = checker.checked.value;
  const chosen = checked.map(({ id }) =>
    findings
      .filter(({ frame }) => frame.id === id)
      .map(({ rule, places }) => ({ rule, layers: only ? [only] : places.flatMap(({ layer }) => layer ?? []) })),
  );
  live.actAtLength("Fixing", async (run) => {
    if (!host.canvas) return undefined;
    const designs = checked.map(({ design }) => design);
    const request = { type: "fix-findings", designs, chosen, team: host.team, audience: audience.value } as const;
    const { edits, left } = await connection.ask(request, run);
    const { applied, skipped } = await host.canvas.apply(
      checked.map(({ id }, index) => ({ frame: id, edits: edits[index] ?? [] })),
    );
    checker.noteEdits(findings.map(({ frame }) => frame.id));
    const unfixed = [...skipped, ...left.map((reason) => ({ layer: "", reason }))];
    return outcomeNotice({ applied, skipped: unfixed }, `Fixed ${count(applied, "icon")}.`);
  });
}
