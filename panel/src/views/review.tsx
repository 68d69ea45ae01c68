import type { ComponentChildren } from "preact";

import { Glyph, GlyphButton } from "../controls/glyph";
import { Menu, type MenuItem } from "../controls/menu";
import { Empty, EstimatesNote, UnreadList } from "../controls/parts";
import type { Live } from "../live/live";
import type { CanvasOverlay } from "../live/overlay";
import { findIcon, framesShown, usePanel } from "../panel";
import { count, judgedForMeaning } from "../words";
import { FindingList } from "./finding-list";
import { IconList } from "./icon-list";
import { IgnoredList } from "./ignored-list";
import { ReportTitle, titleItem } from "./report-title";
import { JobProblem, ReadOnlyNote } from "./status";

export function ReviewView({ welcome }: { welcome: ComponentChildren }) {
  const panel = usePanel();
  const { live } = panel;
  const frames = framesShown(panel);
  const hasIcons = frames.some(({ review }) => review.icons.length || review.findings.length);
  if (live && !live.checker.frames.value.length) return <>{welcome ?? <SelectFrame live={live} />}</>;
  return (
    <>
      {live && <Scope live={live} />}
      {live && <ReportTitle live={live} />}
      <JobProblem job={live?.checker.job} />
      <UnreadList unread={live?.checker.unread.value ?? []} close={live?.closeByName} />
      {live && <MissedIcon live={live} />}
      {hasIcons && <FindingList />}
      <IgnoredList />
      {hasIcons && <IconList />}
      {hasIcons && <EstimatesNote />}
      {!hasIcons && frames.length > 0 && (
        <Empty glyph="icon" title="No icons found">
          {live && <p>If there is one, {live.overlay ? "select its layer" : "draw a box around it"} to add it.</p>}
        </Empty>
      )}
      {live?.overlay && <OverlayControls live={live} overlay={live.overlay} />}
    </>
  );
}

function SelectFrame({ live }: { live: Live }) {
  return (
    <>
      <Empty glyph="frame" title="Select a frame to check its icons">
        <p>Several frames or a section work too. Select one icon to rate it, or a few to compare them.</p>
        {live.host.selectPage && (
          <button class="button primary" onClick={() => live.act(() => live.host.selectPage?.())}>
            Check the whole page
          </button>
        )}
      </Empty>
      {live.overlay?.pinned.value && <OverlayControls live={live} overlay={live.overlay} />}
    </>
  );
}

function Scope({ live }: { live: Live }) {
  const { checker, host } = live;
  const shown = framesShown(usePanel());
  const frames = shown.length === 1 ? shown : checker.frames.value;
  const icons = shown.flatMap(({ review }) => review.icons).filter(({ role }) => role !== "decoration");
  const only = frames.length === 1 ? frames[0] : undefined;
  const audience = live.choices.value?.audiences.find(({ id }) => id !== "everyone" && id === live.audience.value);
  const items: MenuItem[] = [
    { label: "Save report as HTML", choose: () => live.exports.checkReport(), disabled: !checker.checked.value.length },
    titleItem(live),
    { label: "Restore all that was ignored", choose: () => live.restoreIgnored(frames.map(({ id }) => id)) },
  ];
  if (host.close) {
    const disabled = !checker.checked.value.find(({ id }) => id === only?.id)?.design.markings?.length;
    items.push(
      {
        label: "Save corrections for “glyphwise check”",
        disabled,
        choose: () => only && live.exports.corrections(only.id),
      },
      { label: `Close ${only?.name ?? count(frames.length, "file")}`, choose: () => live.closeFiles(frames) },
    );
  }
  if (host.selectPage)
    items.unshift({ label: "Check the whole page", choose: () => live.act(() => host.selectPage?.()) });
  return (
    <div class="scope">
      <Glyph name="frame" />
      <span class="grow line">
        <strong>{only?.name ?? count(frames.length, host.canvas ? "frame" : "file")}</strong>
        {icons.length > 0 && (
          <span class="quiet">
            {" "}
            · {count(icons.length, "icon")}, {judgedForMeaning(icons)}
          </span>
        )}
        {audience && <span class="quiet"> · {audience.label}</span>}
      </span>
      <GlyphButton glyph="refresh" label="Check again" onClick={() => live.checkAgain()} />
      <Menu label="More actions" items={items} />
    </div>
  );
}

function MissedIcon({ live }: { live: Live }) {
  const checked = live.checker.checked.value;
  const picked = live.picked.value;
  if (!picked || !checked.some(({ id }) => id === picked.frame)) return null;
  if (findIcon(checked, { ...picked, layer: picked.id })) return null;
  return (
    <div class="banner">
      <span class="grow">“{picked.name}” is not among the icons.</span>
      <button class="button" onClick={() => live.addIcon({ frame: picked.frame, layer: picked.id })}>
        Add as icon
      </button>
    </div>
  );
}

function OverlayControls({ live, overlay }: { live: Live; overlay: CanvasOverlay }) {
  const { everyIcon, checked } = live.checker;
  const { shown, pinned } = overlay;
  const disabled = live.readOnly !== null;
  const items: MenuItem[] = [
    {
      label: "Show every icon’s box and name",
      checked: everyIcon.value,
      disabled,
      choose: () => {
        everyIcon.value = !everyIcon.value;
        if (everyIcon.value) shown.value = true;
      },
    },
    { label: "Pin: keep it after closing", checked: pinned.value, disabled, choose: () => overlay.pin(!pinned.value) },
  ];
  return (
    <div class="footer">
      <ReadOnlyNote live={live} />
      <Menu label="Overlay" items={items}>
        Overlay
      </Menu>
      <span class="grow" />
      <button class="button" disabled={disabled} onClick={() => overlay.clear()}>
        Clear
      </button>
      <button class="button primary" disabled={disabled || !checked.value.length} onClick={() => overlay.draw()}>
        {shown.value && <Glyph name="tick" />}
        Show on canvas
      </button>
    </div>
  );
}
