/** The fields and buttons of a row of the tooltip table. */

import { useRef } from "preact/hooks";

import { Select } from "../controls/fields";
import { Menu, type MenuItem } from "../controls/menu";
import type { Live } from "../live/live";
import { hasRealText, scopesOf, type TooltipRow } from "../tooltip-rows";

/** The most that the companion takes as one phrase. */
const MAX_CHARACTERS = 1000;

interface Props {
  live: Live;
  row: TooltipRow;
}

export function TooltipCells({ live, row }: Props) {
  const { wordings } = live;
  const draft = wordings.draft(row);
  const beforeTyping = useRef(draft);
  const reworded = wordings.isReworded(row);
  const model = wordings.model.value;
  const lacksInfotip =
    row.labelled && !row.tip.preselected && !row.tip.familiar && !row.tip.teams_parts.includes("infotip");

  /** Enter keeps the typing and moves on to the button that puts it to use. Escape takes it back. */
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.isComposing || !(event.target as HTMLElement).matches(".wording")) return;
    if (event.key === "Escape") wordings.change([row], beforeTyping.current);
    if (event.key !== "Enter") return;
    event.preventDefault();
    beforeTyping.current = draft;
    (event.currentTarget as HTMLElement).querySelector<HTMLElement>(".put-to-use:enabled")?.focus();
  };

  return (
    <div onFocusIn={() => (beforeTyping.current = draft)} onKeyDown={onKeyDown}>
      <TooltipCell live={live} row={row} />
      <InfotipCell live={live} row={row} />
      {model && lacksInfotip && !reworded && (
        <button class="button plain" title={`Sends the label to ${model}`} onClick={() => wordings.draftWithModel(row)}>
          Draft with my model
        </button>
      )}
      {(reworded || row.tip.teams_parts.length > 0) && (
        <div class="cells scope-choice">
          <Select
            label="Use for"
            value={draft.scope}
            options={scopesOf(row)}
            choose={(scope) => wordings.change([row], { scope })}
          />
          {reworded && (
            <button
              class="button plain put-to-use"
              disabled={!draft.tooltip.trim()}
              onClick={() => wordings.remember([row])}
            >
              Remember
            </button>
          )}
        </div>
      )}
    </div>
  );
}

function TooltipCell({ live, row }: Props) {
  const { wordings } = live;
  const { name, tip, members } = row;
  const { tooltip } = wordings.draft(row);
  const write = (text: string) => wordings.change([row], { tooltip: text, ticked: true });
  const replace = hasRealText(row) || (tip.title !== "" && wordings.whereMissing.value === "annotation");
  const verb = replace ? "Replace" : "Apply";
  const inPlace = replace && !wordings.isReworded(row) && (row.existing?.text ?? tip.title) === tooltip;
  const items = tip.other_tooltips.length ? choices([tip.tooltip, ...tip.other_tooltips], tooltip, write) : [];
  if (members.length > 1) {
    items.push({ label: `Word the ${members.length} copies separately`, choose: () => wordings.takeApart(row) });
  }
  return (
    <div class="cells">
      <input
        class="wording"
        aria-label={`Tooltip for ${name}`}
        placeholder="Tooltip"
        maxLength={MAX_CHARACTERS}
        value={tooltip}
        onInput={({ currentTarget }) => write(currentTarget.value)}
      />
      {live.overlay && !inPlace && (
        <button
          class="button plain put-to-use"
          aria-label={`${verb} tooltip for ${name}`}
          disabled={live.readOnly !== null || !tooltip.trim()}
          onClick={() => wordings.fill([row], replace)}
        >
          {verb}
        </button>
      )}
      {items.length > 0 && <Menu label={`Other names for ${name}`} glyph="chevron" items={items} />}
    </div>
  );
}

function InfotipCell({ live: { wordings }, row }: Props) {
  const { name, tip } = row;
  const { infotip } = wordings.draft(row);
  const model = wordings.model.value;
  const write = (text: string) => wordings.change([row], { infotip: text, ticked: true, byModel: false });
  const offered = [tip.infotip ?? [], tip.alternatives].flat();
  const items = offered.length ? choices([...offered, ""], infotip, write) : [];
  if (model) items.push({ label: `Draft with my model: ${model}`, choose: () => wordings.draftWithModel(row) });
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
      {items.length > 0 && <Menu label={`Alternatives for ${name}`} glyph="chevron" items={items} />}
    </div>
  );
}

function choices(texts: string[], chosen: string, write: (text: string) => void): MenuItem[] {
  return [...new Set(texts)].map((text) => ({
    label: text || "No infotip",
    checked: text === chosen,
    choose: () => write(text),
  }));
}
