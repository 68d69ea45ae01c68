/** The designs, where the host has no canvas of its own: one at a time, at one of the places that are pointed at. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { GlyphButton } from "../controls/glyph";
import { kindOf } from "../findings";
import { type CheckedFrame, framesShown, usePanel } from "../panel";
import { MockupPicture } from "./mockup-picture";

export function Mockup() {
  const panel = usePanel();
  const { checked, spotlight, shown } = panel;
  const places = spotlight.value.filter(({ frame, box }) => box && checked.value.some(({ id }) => id === frame));
  const [step, setStep] = useState(0);
  const pointedAt = useRef("");
  const goTo = (wanted: number) => {
    const next = places.length && (wanted + places.length) % places.length;
    setStep(next);
    if (shown.value !== null) shown.value = places[next]?.frame ?? shown.value;
  };
  useLayoutEffect(() => {
    const now = JSON.stringify(places.map(({ frame, box }) => [frame, box]));
    // A second click on the same finding goes on to its next place.
    goTo(now === pointedAt.current ? step + 1 : 0);
    pointedAt.current = now;
  }, [spotlight.value]);

  const place = places[step];
  const frame = checked.value.find(({ id }) => id === place?.frame) ?? framesShown(panel)[0];
  if (!frame?.preview) return null;
  return (
    <div class="mockup">
      {checked.value.length > 1 && <FileTabs pictured={frame} />}
      <div class="picture">
        <MockupPicture key={frame.id} frame={frame} preview={frame.preview} place={place} />
        {places.length > 1 && (
          <div class="steps" role="group" aria-label="Places">
            <GlyphButton glyph="back" label="Previous place" onClick={() => goTo(step - 1)} />
            <span aria-live="polite">
              {step + 1} of {places.length}
            </span>
            <GlyphButton glyph="forward" label="Next place" onClick={() => goTo(step + 1)} />
          </div>
        )}
      </div>
    </div>
  );
}

function FileTabs({ pictured }: { pictured: CheckedFrame }) {
  const panel = usePanel();
  const { checked, shown, spotlight, subject, live } = panel;
  const all = framesShown(panel).length > 1;
  const tabs = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const tab = tabs.current?.querySelector<HTMLElement>(".pictured");
    if (tabs.current && tab) tabs.current.scrollLeft = tab.offsetLeft + tab.offsetWidth - tabs.current.clientWidth + 48;
  }, [pictured.id]);
  const choose = (id: string | null) => {
    shown.value = id;
    spotlight.value = [];
    subject.value = null;
  };
  return (
    <div ref={tabs} class="frames" role="group" aria-label="Designs">
      <button class="button plain" aria-pressed={all} onClick={() => choose(null)}>
        All files
      </button>
      {checked.value.map(({ id, name, review }) => {
        const faults = review.findings.filter((finding) => kindOf(finding) === "fault").length;
        return (
          <span key={id} class={id === pictured.id ? "file-tab pictured" : "file-tab"}>
            <button class="button plain" aria-pressed={!all && id === shown.value} onClick={() => choose(id)}>
              {name}
              {faults > 0 && (
                <span class="quiet">
                  {faults}
                  <span class="unseen"> to fix</span>
                </span>
              )}
            </button>
            {live && (
              <GlyphButton glyph="close" label={`Close ${name}`} onClick={() => live.closeFiles([{ id, name }])} />
            )}
          </span>
        );
      })}
    </div>
  );
}
