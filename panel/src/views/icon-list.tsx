import { useEffect, useRef } from "preact/hooks";

import { groupsOf } from "../collections";
import { TextField } from "../controls/fields";
import { LevelHeadings, Levels, Section, Thumbnail } from "../controls/parts";
import type { Live } from "../live/live";
import { markingAt } from "../markings";
import {
  type CheckedFrame,
  choose,
  findIcon,
  framesShown,
  nameOf,
  purposeOf,
  subjectOf,
  thumbnailOf,
  usePanel,
} from "../panel";
import type { Icon } from "../protocol";
import { capitalised, count, sourceName } from "../words";

type Repeats = [Icon, ...Icon[]];

export function IconList() {
  const frames = framesShown(usePanel());
  return (
    <>
      {frames.map((frame) => (
        <FrameIcons key={frame.id} frame={frame} title={frames.length > 1 ? frame.name : "Icons"} />
      ))}
    </>
  );
}

/** The icons of a frame, with those that look and mean the same folded into one. */
export function foldedIcons({ review: { icons } }: CheckedFrame): Repeats[] {
  const firsts = new Map(icons.map((icon, index) => [icon, icon.repeat_of ?? index]));
  return groupsOf(icons, (icon) =>
    JSON.stringify([firsts.get(icon), icon.name, icon.rating?.function, icon.role === "decoration"]),
  );
}

function FrameIcons({ frame, title }: { frame: CheckedFrame; title: string }) {
  const { checked, subject } = usePanel();
  const current = findIcon(checked.value, subject.value);
  const folded = foldedIcons(frame);
  const judged = folded.filter(([icon]) => icon.role !== "decoration");
  const others = folded.filter(([icon]) => icon.role === "decoration");
  const rows = (groups: Repeats[]) => (
    <ul>
      {groups.map((same) => (
        <IconRow key={same[0].layer ?? same[0].box.join()} frame={frame} same={same} current={current} />
      ))}
    </ul>
  );
  if (!folded.length) return null;
  return (
    <Section title={title} count={judged.flat().length} aside={<LevelHeadings />}>
      {rows(judged)}
      {others.length > 0 && (
        <details open={(current && others.flat().includes(current)) ?? false}>
          <summary>{count(others.flat().length, "decoration")}, not judged</summary>
          {rows(others)}
        </details>
      )}
    </Section>
  );
}

function IconRow({ frame, same, current }: { frame: CheckedFrame; same: Repeats; current: Icon | undefined }) {
  const panel = usePanel();
  const at = current ? same.indexOf(current) : -1;
  const icon = same[at] ?? same[0];
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    // An icon chosen on the canvas is brought into view. One chosen through a finding leaves that finding in view.
    if (at >= 0 && !document.activeElement?.closest(".finding")) row.current?.scrollIntoView({ block: "nearest" });
  }, [at]);

  return (
    <li ref={row} class={at >= 0 ? "row current" : "row"}>
      <button
        class="row-button"
        aria-current={at >= 0}
        onClick={() => choose(panel, subjectOf(frame, same[(at + 1) % same.length] ?? icon))}
      >
        <Thumbnail png={thumbnailOf(frame.review, icon)} />
        <span class="grow">
          <span class="line">
            <strong>{capitalised(nameOf(icon))}</strong>
            {same.length > 1 && (
              <span class="quiet"> {at >= 0 ? `${at + 1} of ${same.length}` : `×${same.length}`}</span>
            )}
            {icon.source && <span class="quiet"> · {sourceName(icon.source)}</span>}
          </span>
          <span class="line quiet">{icon.role === "decoration" ? icon.layer_name : purposeOf(icon.rating)}</span>
        </span>
        <Levels rating={icon.role === "decoration" ? null : icon.rating} />
      </button>
      {at >= 0 && (
        <div class="row-editor">
          {panel.live && <IconFields live={panel.live} frame={frame} icon={icon} same={same} />}
          <button class="button" onClick={() => (panel.tab.value = "Icon")}>
            Rating and references
          </button>
        </div>
      )}
    </li>
  );
}

function IconFields({ live, frame, icon, same }: { live: Live; frame: CheckedFrame; icon: Icon; same: Repeats }) {
  const targets = same.map(({ layer, box, component_key }) => ({ frame: frame.id, layer, box, component_key }));
  const markings = live.checker.checked.value.find(({ id }) => id === frame.id)?.design.markings ?? [];
  const is_icon = markingAt(markings, icon)?.marks.is_icon ?? null;
  const remove = () =>
    live.mark(targets, { is_icon: false }, { text: "No longer taken for an icon.", undo: { is_icon } });
  return (
    <>
      <TextField
        label="Name"
        value={icon.name ?? ""}
        placeholder="What it shows"
        commit={(text) => live.mark(targets, { name: text.trim() || null })}
      />
      <TextField
        label="Function"
        value={icon.rating?.function ?? ""}
        placeholder="What it is meant to do"
        list="functions"
        commit={(text) => live.setFunction(text, targets)}
      />
      <button class="button plain" onClick={remove}>
        Not an icon
      </button>
    </>
  );
}
