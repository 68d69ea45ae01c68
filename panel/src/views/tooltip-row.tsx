import { Glyph } from "../controls/glyph";
import { Menu } from "../controls/menu";
import { Thumbnail } from "../controls/parts";
import type { Live } from "../live/live";
import { show, usePanel } from "../panel";
import { hasRealText, type TooltipRow } from "../tooltip-rows";

/** The most that the companion takes as one phrase. */
const MAX_CHARACTERS = 1000;

export function TooltipTableRow({ row }: { row: TooltipRow }) {
  const panel = usePanel();
  const { live } = panel;
  const { name, tip, existing, members } = row;
  const tooltip = live?.wordings.draft(row).tooltip ?? tip.tooltip;
  const places = members.map(({ place }) => place);
  const showing = members.length > 1 ? `Show ${name}, ${members.length} copies` : `Show ${name}`;
  return (
    <li class="tip-row">
      {live?.overlay && <Choice live={live} row={row} />}
      <button class="row-button" aria-label={showing} title={showing} onClick={() => show(panel, places)}>
        <Thumbnail png={row.thumbnail} otherwise="text" />
        {members.length > 1 && <span class="times">{members.length}</span>}
      </button>
      <div class="grow">
        {live ? (
          <>
            <TooltipCell live={live} row={row} />
            <InfotipCell live={live} row={row} />
          </>
        ) : (
          <>
            <strong class="wording">{tip.tooltip}</strong>
            {tip.infotip && <p class="wording quiet">{tip.infotip}</p>}
          </>
        )}
        {existing?.text && existing.text !== tooltip && <p class="wording existing">Now says “{existing.text}”</p>}
      </div>
    </li>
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

function TooltipCell({ live, row }: { live: Live; row: TooltipRow }) {
  const { wordings } = live;
  const { tooltip } = wordings.draft(row);
  const reworded = wordings.isReworded(row);
  const replace = hasRealText(row);
  const verb = replace ? "Replace" : "Apply";
  const inPlace = replace && !reworded && row.existing?.text === tooltip;
  return (
    <div class="cells">
      <input
        class="wording"
        aria-label={`Tooltip for ${row.name}`}
        placeholder="Tooltip"
        maxLength={MAX_CHARACTERS}
        value={tooltip}
        onInput={({ currentTarget }) => wordings.change([row], { tooltip: currentTarget.value, ticked: true })}
      />
      {live.overlay && !inPlace && (
        <button
          class="button plain"
          aria-label={`${verb} tooltip for ${row.name}`}
          disabled={live.readOnly !== null || !tooltip.trim()}
          onClick={() => wordings.fill([row], replace)}
        >
          {verb}
        </button>
      )}
      {!live.overlay && reworded && (
        <button class="button plain" disabled={!tooltip.trim()} onClick={() => wordings.remember(row)}>
          Remember
        </button>
      )}
    </div>
  );
}

function InfotipCell({ live: { wordings }, row }: { live: Live; row: TooltipRow }) {
  const { name, tip } = row;
  const { infotip } = wordings.draft(row);
  const write = (text: string) => wordings.change([row], { infotip: text, ticked: true });
  const offered = [...new Set([tip.infotip ?? [], tip.alternatives].flat())];
  const items = [...offered, ""].map((text) => ({
    label: text || "No infotip",
    checked: text === infotip,
    choose: () => write(text),
  }));
  return (
    <div class="cells">
      <textarea
        class="wording"
        aria-label={`Infotip for ${name}`}
        placeholder={tip.note ?? "No infotip"}
        maxLength={MAX_CHARACTERS}
        rows={1}
        value={infotip}
        onInput={({ currentTarget }) => write(currentTarget.value.replaceAll("\n", " "))}
      />
      {offered.length > 0 && <Menu label={`Alternatives for ${name}`} glyph="chevron" items={items} />}
    </div>
  );
}
