import { Fragment, type VNode } from "preact";

import { groupsOf, pick } from "../collections";
import { Glyph } from "../controls/glyph";
import { Menu, type MenuItem } from "../controls/menu";
import { AllClear, Section, Thumbnail } from "../controls/parts";
import { EVERY_RULE, type FindingKind, kindOf, type ListedFinding, listFindings, ruleOf } from "../findings";
import type { Place } from "../host";
import type { Live } from "../live/live";
import { choose, framesShown, type Panel, show, subjectOf, thumbnailOf, usePanel } from "../panel";
import { count } from "../words";
import { FindingFix } from "./finding-fix";

const THUMBNAILS_SHOWN = 2;

export function FindingList() {
  const panel = usePanel();
  const frames = framesShown(panel);
  const everywhere = listFindings(panel.checked.value);
  const findings = everywhere.filter(({ frame }) => frames.includes(frame));
  const ofKind = (kind: FindingKind, among = findings) => among.filter((finding) => kindOf(finding) === kind);
  const chores = groupsOf(ofKind("chore"), ({ rule }) => rule);
  const alike = new Map(groupsOf(everywhere, sameness).map((same) => [sameness(same[0]), same]));
  // A finding that several frames have is listed once, under the first of them.
  const distinct = groupsOf(findings, sameness).map(([first]) => first);
  const rows = (listed: ListedFinding[]) =>
    listed.map((finding, index) => {
      const elsewhere = alike.get(sameness(finding))?.filter((other) => other !== finding) ?? [];
      return <FindingRow key={index} finding={finding} elsewhere={elsewhere} />;
    });
  const isProvisional = panel.live?.checker.isProvisional.value;
  // Frame by frame, as that is the order of the numbers.
  return (
    <>
      {!isProvisional && ofKind("fault").length === 0 && <AllClear>No errors or warnings</AllClear>}
      {groupsOf(distinct, ({ frame }) => frame).map((own) => {
        const name = frames.length > 1 ? own[0].frame.name : undefined;
        return (
          <Fragment key={own[0].frame.id}>
            <Findings title="To fix" aside={name} rows={rows(ofKind("fault", own))} />
            <Findings title="Worth a look" aside={name ?? "Not faults: your call"} rows={rows(ofKind("doubt", own))} />
          </Fragment>
        );
      })}
      {chores.length > 0 && (
        <Section title="Chores" count={chores.length}>
          <ul>
            {chores.map((same) => (
              <Chore key={same[0].rule} same={same} />
            ))}
          </ul>
        </Section>
      )}
      {isProvisional && <p class="explanation provisional">Looking closer: more findings may follow.</p>}
    </>
  );
}

function sameness({ key, severity }: ListedFinding): string {
  return `${key} ${severity}`;
}

function Findings({ title, aside, rows }: { title: string; aside?: string; rows: VNode[] }) {
  if (!rows.length) return null;
  return (
    <Section title={title} count={rows.length} aside={<span class="quiet line">{aside}</span>}>
      <ul>{rows}</ul>
    </Section>
  );
}

/** `elsewhere` is the same finding in other designs. */
function FindingRow({ finding, elsewhere }: { finding: ListedFinding; elsewhere: ListedFinding[] }) {
  const panel = usePanel();
  const { frame, severity, rule } = finding;
  const shown = framesShown(panel);
  // On a canvas, going to a finding selects its layers, and those in other frames would widen the selection.
  const places = [finding, ...(panel.live?.overlay ? [] : elsewhere)].flatMap(({ places }) => places);
  const others = elsewhere.map(({ frame }) => frame.name);
  const { title, explanation } = ruleOf(panel, rule);
  const icons = pick(frame.review.icons, finding.icons);
  const thumbnails = [...new Set(icons.map((icon) => thumbnailOf(frame.review, icon)))].slice(0, THUMBNAILS_SHOWN);
  const point = () => {
    if (icons[0]) panel.subject.value = subjectOf(frame, icons[0]);
    show(panel, places);
  };
  const same: [ListedFinding, ...ListedFinding[]] = [finding, ...elsewhere.filter((one) => shown.includes(one.frame))];
  const items = panel.live ? ignoring(panel.live, same) : [];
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
    <li class={isCurrent(panel, places) ? "row finding current" : "row finding"}>
      <button class="row-button" onClick={point}>
        <span class="badge" data-severity={severity}>
          {finding.number}
        </span>
        <span class="grow">
          <span class="line">
            <strong>{title}</strong>
            <span class={severity === "error" ? "danger" : "unseen"}> {severity}</span>
          </span>
          <span class="quiet">{finding.message}</span>
          {others.length > 0 && (
            <span class={isCurrent(panel, places) ? undefined : "line"} style={{ display: "block" }}>
              Also in {count(others.length, "other design")}: {others.join(", ")}
            </span>
          )}
        </span>
        <span class="thumbnails">
          {thumbnails.map((png, index) => (
            <Thumbnail key={index} png={png} />
          ))}
        </span>
      </button>
      {panel.live && <Menu label={`Actions for finding ${finding.number ?? ""}`} items={items} />}
      <FindingFix same={same} />
      {isCurrent(panel, places) && <p class="explanation">{explanation}</p>}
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
  const { title, explanation } = ruleOf(panel, rule);
  const aboutTooltips = rule.endsWith("-tooltip");
  return (
    <li class={isCurrent(panel, places) ? "row finding current" : "row finding"}>
      <button class="row-button chore" onClick={() => show(panel, places)}>
        <span class="badge">
          <Glyph name={aboutTooltips ? "tooltip" : "wand"} />
        </span>
        <span class="grow">
          <strong class="line">{title}</strong>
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
      {live && <Menu label={`Actions for ${title}`} items={ignoring(live, same).slice(0, 2)} />}
      {isCurrent(panel, places) && <p class="explanation">{explanation}</p>}
    </li>
  );
}

function isCurrent({ spotlight }: Panel, places: Place[]): boolean {
  const inAnyOrder = (all: Place[]) =>
    all
      .map((place) => JSON.stringify(place))
      .sort()
      .join();
  return (
    places.length > 0 && places.length === spotlight.value.length && inAnyOrder(spotlight.value) === inAnyOrder(places)
  );
}

function ignoring(live: Live, findings: [ListedFinding, ...ListedFinding[]]): MenuItem[] {
  const [{ rule }] = findings;
  const { title } = ruleOf(live.panel, rule);
  const places = findings.flatMap(({ places }) => places);
  const components = new Set(places.map(({ component_key, layer, box }) => component_key ?? layer ?? box));
  const whole = places[0]?.component_key ? "component" : "icon";
  const documentsOf = [...new Set(findings.map(({ frame }) => frame.id))];
  const files = live.overlay || documentsOf.length === 1 ? "this file" : `these ${documentsOf.length} files`;
  const items: MenuItem[] = [
    { label: "Ignore this finding", choose: () => live.ignore(places, rule, "Finding ignored.") },
    {
      label: `Ignore “${title}” in ${files}`,
      choose: () => live.ignore({ documentsOf }, rule, `“${title}” is ignored in ${files}.`),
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
