import { groupsOf } from "../collections";
import { Select } from "../controls/fields";
import { Glyph } from "../controls/glyph";
import { Menu } from "../controls/menu";
import { Empty, Section, Thumbnail } from "../controls/parts";
import type { Live } from "../live/live";
import type { WhereMissing } from "../live/wordings";
import { show, usePanel } from "../panel";
import { hasRealText, type TooltipRow, tooltipRows } from "../tooltip-rows";
import { capitalised, count } from "../words";
import { JobProblem, ReadOnlyNote } from "./status";

const WHERE_MISSING: { id: WhereMissing; label: string }[] = [
  { id: "bubble", label: "Create one" },
  { id: "annotation", label: "Annotate" },
  { id: "nothing", label: "Skip" },
];

export function TooltipsView() {
  const { checked, live } = usePanel();
  const rows = live?.wordings.rows.value ?? checked.value.flatMap(tooltipRows);
  if (!rows.length && !live?.wordings.text.value) {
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
  const several = checked.value.length > 1;
  return (
    <>
      {live && rows.length > 0 && <TableHead live={live} rows={rows} />}
      {live && <SelectedText live={live} />}
      {groupsOf(rows, (row) => (several ? row.frame : row.kind)).map((group) => (
        <Section
          key={group[0].key}
          title={several ? group[0].frame.name : group[0].kind === "icon" ? "Icons" : "Buttons and menu items"}
          count={group.length}
        >
          <ul>
            {group.map((row) => (
              <Row key={row.key} row={row} />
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
            checked={ticked > 0 && ticked === fillable.length}
            indeterminate={ticked > 0 && ticked < fillable.length}
            onChange={({ currentTarget }) => wordings.change(fillable, { ticked: currentTarget.checked })}
          />
          {ticked} of {rows.length} chosen
        </label>
      ) : (
        <strong class="grow">{count(rows.length, "control")}</strong>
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
        {tip.infotip && <p>{tip.infotip}</p>}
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

function Row({ row }: { row: TooltipRow }) {
  const panel = usePanel();
  const { live } = panel;
  const { name, tip, existing, members } = row;
  const remarks = [
    members.length > 1 && `Used ${members.length} times`,
    existing && (existing.placeholder ? "Has a placeholder" : `Has “${existing.text}”`),
  ].filter(Boolean);
  return (
    <li class="tip-row">
      {live?.overlay && (
        <input
          type="checkbox"
          aria-label={`Choose ${name}`}
          checked={live.wordings.ticked.value.includes(row)}
          disabled={hasRealText(row)}
          onChange={({ currentTarget }) => live.wordings.change([row], { ticked: currentTarget.checked })}
        />
      )}
      <button
        class="row-button"
        aria-label={`Show ${name}`}
        title={capitalised(name)}
        onClick={() =>
          show(
            panel,
            members.map(({ place }) => place),
          )
        }
      >
        {row.kind === "icon" ? (
          <Thumbnail png={row.thumbnail} />
        ) : (
          <span class="thumbnail">
            <Glyph name="text" />
          </span>
        )}
      </button>
      <div class="grow">
        {live ? (
          <Wording live={live} row={row} />
        ) : (
          <>
            <strong class="wording">{tip.tooltip}</strong>
            {tip.infotip && <p class="wording quiet">{tip.infotip}</p>}
          </>
        )}
        {remarks.length > 0 && <p class="wording quiet">{remarks.join(" · ")}</p>}
      </div>
    </li>
  );
}

function Wording({ live, row }: { live: Live; row: TooltipRow }) {
  const { wordings } = live;
  const { name, tip } = row;
  const { tooltip, infotip } = wordings.draft(row);
  const offered = [...new Set([tip.infotip ?? [], tip.alternatives].flat())];
  const items = [...offered, ""].map((text) => ({
    label: text || "No infotip",
    checked: text === infotip,
    choose: () => wordings.change([row], { infotip: text, ticked: true }),
  }));
  const replace = hasRealText(row);
  return (
    <>
      <div class="cells">
        <input
          class="wording"
          aria-label={`Tooltip for ${name}`}
          placeholder="Tooltip"
          value={tooltip}
          onInput={({ currentTarget }) => wordings.change([row], { tooltip: currentTarget.value, ticked: true })}
        />
        {live.overlay ? (
          <button
            class="button plain"
            aria-label={`${replace ? "Replace" : "Apply"} tooltip for ${name}`}
            disabled={live.readOnly !== null || !tooltip.trim()}
            onClick={() => wordings.fill([row], replace)}
          >
            {replace ? "Replace" : "Apply"}
          </button>
        ) : (
          wordings.isReworded(row) && (
            <button class="button" disabled={!tooltip.trim()} onClick={() => wordings.remember(row)}>
              Remember
            </button>
          )
        )}
      </div>
      <div class="cells">
        <textarea
          class="wording"
          aria-label={`Infotip for ${name}`}
          placeholder={tip.note ?? "No infotip"}
          rows={1}
          value={infotip}
          onInput={({ currentTarget }) =>
            wordings.change([row], { infotip: currentTarget.value.replaceAll("\n", " "), ticked: true })
          }
        />
        {offered.length > 0 && <Menu label={`Alternatives for ${name}`} glyph="chevron" items={items} />}
      </div>
    </>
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
        Fill {count(ticked.length, "tooltip")}
      </button>
    </div>
  );
}
