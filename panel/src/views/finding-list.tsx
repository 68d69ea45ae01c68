import { groupsOf, pick } from "../collections";
import { Glyph } from "../controls/glyph";
import { Menu, type MenuItem } from "../controls/menu";
import { AllClear, Section, Thumbnail } from "../controls/parts";
import { kindOf, type ListedFinding, listFindings, ruleTitle } from "../findings";
import type { Place } from "../host";
import type { Live } from "../live/live";
import { choose, type Panel, show, subjectOf, thumbnailOf, usePanel } from "../panel";
import { count } from "../words";

const EVERY_RULE = "*";
const THUMBNAILS_SHOWN = 2;

export function FindingList() {
  const findings = listFindings(usePanel().checked.value);
  const ofKind = (kind: string) => findings.filter((finding) => kindOf(finding) === kind);
  const [faults, doubts] = [ofKind("fault"), ofKind("doubt")];
  const chores = groupsOf(ofKind("chore"), ({ rule }) => rule);
  const gravestFirst = [
    ...faults.filter(({ severity }) => severity === "error"),
    ...faults.filter(({ severity }) => severity !== "error"),
  ];
  return (
    <>
      {faults.length === 0 && <AllClear>No errors or warnings</AllClear>}
      <Findings title="To fix" findings={gravestFirst} />
      <Findings title="Worth a look" aside="Not faults: your call" findings={doubts} />
      {chores.length > 0 && (
        <Section title="Chores" count={chores.length}>
          <ul>
            {chores.map((same) => (
              <Chore key={same[0].rule} same={same} />
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}

function Findings({ title, aside, findings }: { title: string; aside?: string; findings: ListedFinding[] }) {
  if (!findings.length) return null;
  return (
    <Section title={title} count={findings.length} aside={<span class="quiet">{aside}</span>}>
      <ul>
        {findings.map((finding, index) => (
          <FindingRow key={index} finding={finding} />
        ))}
      </ul>
    </Section>
  );
}

function FindingRow({ finding }: { finding: ListedFinding }) {
  const panel = usePanel();
  const { frame, places, severity, rule } = finding;
  const icons = pick(frame.review.icons, finding.icons);
  const thumbnails = [...new Set(icons.map((icon) => thumbnailOf(frame.review, icon)))].slice(0, THUMBNAILS_SHOWN);
  const point = () => {
    if (icons[0]) panel.subject.value = subjectOf(frame, icons[0]);
    show(panel, places);
  };
  const items = panel.live ? ignoring(panel.live, [finding]) : [];
  if (rule.endsWith("-tooltip")) {
    items.unshift({ label: "Show suggested tooltips", choose: () => (panel.tab.value = "Tooltips") });
  } else if (icons[0]) {
    const subject = subjectOf(frame, icons[0]);
    items.unshift({
      label: "Show rating and references",
      choose: () => {
        choose(panel, subject);
        panel.tab.value = "Icon";
      },
    });
  }
  return (
    <li class={rowClass(panel, places)}>
      <button class="row-button" onClick={point}>
        <span class="badge" data-severity={severity}>
          {finding.number}
        </span>
        <span class="grow">
          <span class="line">
            <strong>{ruleTitle(rule)}</strong>
            <span class={severity === "error" ? "danger" : "unseen"}> {severity}</span>
            {panel.checked.value.length > 1 && <span class="quiet"> · {frame.name}</span>}
          </span>
          <span class="quiet">{finding.message}</span>
        </span>
        <span class="thumbnails">
          {thumbnails.map((png, index) => (
            <Thumbnail key={index} png={png} />
          ))}
        </span>
      </button>
      {panel.live && <Menu label={`Actions for finding ${finding.number ?? ""}`} items={items} />}
    </li>
  );
}

/** One line for a chore, however many frames have it. */
function Chore({ same }: { same: [ListedFinding, ...ListedFinding[]] }) {
  const panel = usePanel();
  const { live, tab } = panel;
  const [{ rule, message }] = same;
  const places = same.flatMap(({ places }) => places);
  const frames = new Set(same.map(({ frame }) => frame)).size;
  const renames = panel.checked.value.flatMap(({ renames }) => renames).length;
  const aboutTooltips = rule.endsWith("-tooltip");
  return (
    <li class={rowClass(panel, places)}>
      <button class="row-button chore" onClick={() => show(panel, places)}>
        <span class="badge">
          <Glyph name={aboutTooltips ? "tooltip" : "wand"} />
        </span>
        <span class="grow">
          <strong class="line">{ruleTitle(rule)}</strong>
          <span class="quiet">
            {same.length === 1 ? message : `${count(places.length, "place")} in ${count(frames, "design")}.`}
          </span>
        </span>
      </button>
      {aboutTooltips && (
        <button class="button" onClick={() => (tab.value = "Tooltips")}>
          {live?.overlay ? "Fill…" : "See text"}
        </button>
      )}
      {rule === "unnamed-layer" && live && renames > 0 && (
        <button class="button" disabled={live.readOnly !== null} onClick={() => live.renameLayers()}>
          Rename
        </button>
      )}
      {live && <Menu label={`Actions for ${ruleTitle(rule)}`} items={ignoring(live, same).slice(0, 2)} />}
    </li>
  );
}

function rowClass({ spotlight }: Panel, places: Place[]): string {
  const current = places.length > 0 && JSON.stringify(spotlight.value) === JSON.stringify(places);
  return current ? "row finding current" : "row finding";
}

function ignoring(live: Live, findings: [ListedFinding, ...ListedFinding[]]): MenuItem[] {
  const [{ rule }] = findings;
  const places = findings.flatMap(({ places }) => places);
  const components = new Set(places.map(({ component_key, layer, box }) => component_key ?? layer ?? box));
  const whole = places[0]?.component_key ? "component" : "icon";
  const items: MenuItem[] = [
    { label: "Ignore this finding", choose: () => live.ignore(places, rule, "Finding ignored.") },
    {
      label: `Ignore “${ruleTitle(rule)}” in this file`,
      choose: () => live.ignore("document", rule, `“${ruleTitle(rule)}” is ignored in this file.`),
    },
  ];
  if (components.size === 1) {
    items.push({
      label: `Ignore this ${whole} altogether`,
      choose: () => live.ignore(places, EVERY_RULE, `This ${whole} is ignored.`),
    });
  }
  return items;
}
