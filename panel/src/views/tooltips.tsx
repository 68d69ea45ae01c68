import { groupsOf } from "../collections";
import { Select } from "../controls/fields";
import { Menu } from "../controls/menu";
import { Empty, Section } from "../controls/parts";
import type { Live } from "../live/live";
import type { WhereMissing } from "../live/wordings";
import { framesShown, usePanel } from "../panel";
import { hasRealText, type TooltipRow, tooltipRows } from "../tooltip-rows";
import { count } from "../words";
import { JobProblem, ReadOnlyNote } from "./status";
import { TooltipTableRow } from "./tooltip-row";

const WHERE_MISSING: { id: WhereMissing; label: string }[] = [
  { id: "bubble", label: "Create one" },
  { id: "annotation", label: "Annotate" },
  { id: "nothing", label: "Skip" },
];

export function TooltipsView() {
  const panel = usePanel();
  const { checked, live } = panel;
  const shown = framesShown(panel);
  // A text button with no infotip gives a report's reader nothing to read.
  const rows =
    live?.wordings.rows.value.filter(({ frame }) => shown.includes(frame)) ??
    shown.flatMap(tooltipRows).filter(({ kind, tip }) => kind === "icon" || tip.infotip);
  if (!rows.length && !live?.wordings.text.value) {
    if (live?.checker.isProvisional.value) return <Empty glyph="tooltip" title="Writing tooltips…" />;
    return checked.value.length ? (
      <Empty glyph="tooltip" title="No controls found">
        <p>Tooltips are written for icons, text buttons and menu items.</p>
      </Empty>
    ) : (
      <Empty glyph="tooltip" title={live?.overlay ? "Select a frame or a text layer" : "Drop a mockup"}>
        <p>Each control gets a tooltip that names it and, where there is more to say, a one-sentence infotip.</p>
      </Empty>
    );
  }
  const several = shown.length > 1;
  return (
    <>
      {live && rows.length > 0 && <TableHead live={live} rows={rows} />}
      {live?.wordings.model.value && (
        <p class="own-model quiet">
          A draft sends its label, the text around it and your nearest wording to {live.wordings.model.value}.
        </p>
      )}
      {live && <SelectedText live={live} />}
      {groupsOf(rows, (row) => (several ? row.frame : row.kind)).map((group) => (
        <Section
          key={group[0].key}
          title={several ? group[0].frame.name : group[0].kind === "icon" ? "Icons" : "Buttons and menu items"}
          count={group.length}
        >
          <ul>
            {group.map((row) => (
              <TooltipTableRow key={row.key} row={row} />
            ))}
          </ul>
        </Section>
      ))}
      {live?.overlay && rows.length > 0 && <FillControls live={live} />}
    </>
  );
}

function TableHead({ live, rows }: { live: Live; rows: TooltipRow[] }) {
  const { wordings } = live;
  const fillable = rows.filter((row) => !hasRealText(row));
  const ticked = wordings.ticked.value.length;
  const edited = wordings.edited.value;
  const formats = (["csv", "json"] as const).map((format) => ({
    label: `Save as ${format.toUpperCase()}`,
    choose: () => live.exports.handOff(format),
  }));
  return (
    <div class="scope">
      {live.overlay ? (
        <label class="tick grow">
          <input
            type="checkbox"
            disabled={!fillable.length}
            checked={ticked > 0 && ticked === fillable.length}
            indeterminate={ticked > 0 && ticked < fillable.length}
            onChange={({ currentTarget }) => wordings.change(fillable, { ticked: currentTarget.checked })}
          />
          {fillable.length ? `${ticked} of ${fillable.length} chosen to fill` : "Every control has a tooltip"}
        </label>
      ) : (
        <strong class="grow">{count(rows.length, "control")}</strong>
      )}
      {edited.length > 1 && (
        <button class="button" onClick={() => wordings.remember(edited)}>
          Remember {edited.length} edits
        </button>
      )}
      <Menu label="Export" items={formats}>
        Export
      </Menu>
    </div>
  );
}

function SelectedText({ live }: { live: Live }) {
  const { textTip, job } = live.wordings;
  const tip = textTip.value;
  if (!tip) return <JobProblem job={job} />;
  const annotate = (
    <button class="button" disabled={live.readOnly !== null} onClick={() => live.wordings.annotateText(tip)}>
      Annotate
    </button>
  );
  return (
    <Section title="Selected text" aside={annotate}>
      <div class="suggestion">
        <strong>{tip.tooltip}</strong>
        {tip.infotip && (
          <p class={tip.preselected || tip.familiar ? undefined : "unsure"}>
            {tip.infotip} {!tip.preselected && !tip.familiar && <span class="standing">Unsure</span>}
          </p>
        )}
        {[tip.note, ...tip.alternatives].map(
          (text) =>
            text && (
              <p key={text} class="quiet">
                {text}
              </p>
            ),
        )}
      </div>
    </Section>
  );
}

function FillControls({ live }: { live: Live }) {
  const { wordings } = live;
  const ticked = wordings.ticked.value;
  const disabled = live.readOnly !== null;
  return (
    <div class="footer">
      <ReadOnlyNote live={live} />
      <Select
        label="If missing"
        value={wordings.whereMissing.value}
        options={WHERE_MISSING}
        disabled={disabled}
        choose={(where) => (wordings.whereMissing.value = where)}
      />
      <span class="grow" />
      <button class="button primary" disabled={disabled || !ticked.length} onClick={() => wordings.fill(ticked)}>
        Fill {ticked.length ? count(ticked.length, "tooltip") : "tooltips"}
      </button>
    </div>
  );
}
