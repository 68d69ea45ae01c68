/** One design with its overlay. */

import { useEffect, useState } from "preact/hooks";

import { GlyphButton } from "../controls/glyph";
import { useViewport, ZoomButtons } from "../controls/viewport";
import type { Place } from "../host";
import { type CheckedFrame, choose, nameOf, placeOf, show, subjectOf, usePanel } from "../panel";
import { pngAddress } from "../pictures";
import type { PlacedPicture } from "../protocol";
import { BoxDrawer } from "./box-drawer";
import { OverlayShapes, sides } from "./overlay-shapes";
import { useSharpPart } from "./sharp-part";

/** Pointing at an icon zooms until it is at least this large. */
const LEGIBLE_PX = 32;
const MAX_FIT = 2;

export function MockupPicture(props: { frame: CheckedFrame; preview: PlacedPicture; place: Place | undefined }) {
  const { frame, preview, place } = props;
  const panel = usePanel();
  const { live } = panel;
  const viewport = useViewport(preview.box, MAX_FIT);
  const [adding, setAdding] = useState(false);
  const lit = panel.spotlight.value.flatMap(({ frame: id, box }) => (id === frame.id && box ? [box] : []));

  const sharpPart = useSharpPart(live, frame.id, preview, viewport);

  const measured = viewport.size[0] > 0;
  useEffect(() => {
    if (!place?.box || !measured) return;
    const [x, y, width, height] = place.box;
    const holdingIt = 0.8 * Math.min(viewport.size[0] / width, viewport.size[1] / height);
    const scale = Math.min(Math.max(LEGIBLE_PX / Math.max(width, height), viewport.scale), holdingIt);
    viewport.zoomTo([x + width / 2, y + height / 2], scale / viewport.fit);
  }, [place, panel.spotlight.value, measured]);

  return (
    <>
      <div class="surface" {...viewport.surface}>
        <svg role="img" aria-label={`${frame.name}, with its findings numbered`}>
          <g transform={viewport.transform}>
            <rect class="sheet" {...sides(preview.box)} />
            <image href={pngAddress(preview.png)} preserveAspectRatio="none" {...sides(preview.box)} />
            {sharpPart && (
              <image
                class="sharp"
                href={pngAddress(sharpPart.png)}
                preserveAspectRatio="none"
                {...sides(sharpPart.box)}
              />
            )}
            {frame.overlay && <OverlayShapes shapes={frame.overlay.shapes} scale={viewport.scale} />}
            {panel.tab.value === "Tooltips" &&
              frame.review.controls.map((control, index) => (
                <rect
                  key={index}
                  class="hit"
                  {...sides(control.box)}
                  onClick={() => show(panel, [placeOf(frame, control)])}
                >
                  <title>{control.label}</title>
                </rect>
              ))}
            {frame.review.icons.map((icon, index) => (
              <rect
                key={index}
                class="hit"
                {...sides(icon.box, 2 / viewport.scale)}
                onClick={() => choose(panel, subjectOf(frame, icon))}
              >
                <title>{nameOf(icon)}</title>
              </rect>
            ))}
            {lit.map((box, index) => (
              <rect key={index} class={box === place?.box ? "lit here" : "lit"} {...sides(box, 6 / viewport.scale)} />
            ))}
          </g>
        </svg>
      </div>
      {adding && (
        <BoxDrawer
          viewport={viewport}
          finish={(box) => {
            setAdding(false);
            if (box) live?.addIcon({ frame: frame.id, layer: null, box });
          }}
        />
      )}
      <div class="tools">
        {live && (
          <>
            <GlyphButton
              glyph="box"
              label="Add an icon that was missed"
              pressed={adding}
              onClick={() => setAdding(!adding)}
            />
            <GlyphButton
              glyph="text"
              label="Show every icon’s box and name"
              pressed={live.checker.everyIcon.value}
              onClick={() => (live.checker.everyIcon.value = !live.checker.everyIcon.value)}
            />
          </>
        )}
        <ZoomButtons viewport={viewport} />
      </div>
    </>
  );
}
