import { useEffect, useRef } from "preact/hooks";

import { Glyph } from "../controls/glyph";
import { Thumbnail } from "../controls/parts";
import type { Live } from "../live/live";
import { type Panel, sameBox, show, usePanel } from "../panel";
import { hasRealText, isUnsure, type TooltipRow } from "../tooltip-rows";
import { TooltipCells } from "./tooltip-cells";

export function TooltipTableRow({ row }: { row: TooltipRow }) {
  const panel = usePanel();
  const { live } = panel;
  const { name, tip, existing, members } = row;
  const tooltip = live?.wordings.draft(row).tooltip ?? tip.tooltip;
  const places = members.map(({ place }) => place);
  const showing = members.length > 1 ? `Show ${name}, ${members.length} copies` : `Show ${name}`;
  const written = existing?.text ?? tip.title;
  const status = statusOf(row, live);

  const item = useRef<HTMLLIElement>(null);
  const current = isPointedAt(panel, row);
  useEffect(() => {
    if (current) item.current?.scrollIntoView({ block: "nearest" });
  }, [current]);

  return (
    <li ref={item} class={`tip-row${current ? " current" : ""}${status?.doubtful ? " unsure" : ""}`}>
      {live?.overlay && <Choice live={live} row={row} />}
      <button class="row-button" aria-label={showing} title={showing} onClick={() => show(panel, places)}>
        <Thumbnail png={row.thumbnail} otherwise="text" />
        {members.length > 1 && <span class="times">{members.length}</span>}
      </button>
      <div class="grow">
        <p class="wording control-label">
          <span>{row.labelled ? `“${name}”` : `${name}${tip.beside && `, beside “${tip.beside}”`}`}</span>
          {status && <span class="standing">{status.text}</span>}
        </p>
        {live ? (
          <TooltipCells live={live} row={row} />
        ) : (
          <>
            <strong class="wording">{tip.tooltip}</strong>
            {tip.infotip && <p class="wording quiet">{tip.infotip}</p>}
          </>
        )}
        {written && written !== tooltip && <p class="wording existing">Now says “{written}”</p>}
      </div>
    </li>
  );
}

function statusOf(row: TooltipRow, live: Live | undefined): { text: string; doubtful?: boolean } | null {
  if (live?.wordings.draft(row).byModel) return { text: "Draft by your model", doubtful: true };
  if (live?.wordings.isReworded(row)) return { text: "Edited" };
  if (isUnsure(row)) return { text: "Unsure", doubtful: true };
  return row.tip.teams_parts.length ? { text: "Your wording" } : null;
}

/** Whether one of its controls is lit in the mockup, or selected on the host's canvas. */
function isPointedAt({ spotlight, subject, live }: Panel, { members }: TooltipRow): boolean {
  const selected = [subject.value?.layer, ...(subject.value?.relatives ?? []), live?.wordings.text.value?.id];
  return members.some(({ place: { frame, layer, box } }) =>
    spotlight.value.length
      ? spotlight.value.some((lit) => lit.frame === frame && !!box && sameBox(box, lit.box))
      : !!live?.overlay && layer !== null && selected.includes(layer),
  );
}

function Choice({ live: { wordings }, row }: { live: Live; row: TooltipRow }) {
  if (hasRealText(row)) {
    return (
      <span class="choice" role="img" aria-label="Has a tooltip" title="Has a tooltip">
        <Glyph name="tick" />
      </span>
    );
  }
  return (
    <input
      class="choice"
      type="checkbox"
      aria-label={`Choose ${row.name}`}
      checked={wordings.draft(row).ticked}
      onChange={({ currentTarget }) => wordings.change([row], { ticked: currentTarget.checked })}
    />
  );
}
