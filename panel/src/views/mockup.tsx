/** The design with its overlay, where the host has no canvas of its own. */

import { useEffect, useState } from "preact/hooks";

import { GlyphButton } from "../controls/glyph";
import { useViewport, ZoomButtons } from "../controls/viewport";
import { type CheckedFrame, choose, nameOf, subjectOf, usePanel } from "../panel";
import { pngAddress } from "../pictures";
import type { Box, PlacedPicture, Shape } from "../protocol";
import { BoxDrawer } from "./box-drawer";

/** Pointing at an icon zooms until it is at least this large. */
const LEGIBLE_PX = 16;
const MAX_FIT = 2;

export function Mockup() {
  const { checked, spotlight } = usePanel();
  const [chosen, setChosen] = useState<string | null>(null);
  const pointedAt = spotlight.value[0]?.frame;
  useEffect(() => setChosen(pointedAt ?? chosen), [spotlight.value]);
  const frame = checked.value.find(({ id }) => id === chosen) ?? checked.value[0];
  if (!frame?.preview) return null;
  return (
    <div class="mockup">
      {checked.value.length > 1 && (
        <div class="frames" role="group" aria-label="Designs">
          {checked.value.map(({ id, name }) => (
            <button key={id} class="button plain" aria-pressed={id === frame.id} onClick={() => setChosen(id)}>
              {name}
            </button>
          ))}
        </div>
      )}
      <Picture key={frame.id} frame={frame} preview={frame.preview} />
    </div>
  );
}

function Picture({ frame, preview }: { frame: CheckedFrame; preview: PlacedPicture }) {
  const panel = usePanel();
  const { live } = panel;
  const viewport = useViewport(preview.box, MAX_FIT);
  const [adding, setAdding] = useState(false);
  const lit = panel.spotlight.value.flatMap(({ frame: id, box }) => (id === frame.id && box ? [box] : []));

  const measured = viewport.size[0] > 0;
  useEffect(() => {
    if (!lit.length || !measured) return;
    const [x, y, width, height] = around(lit);
    const smallest = Math.min(...lit.map((box) => Math.max(box[2], box[3])));
    const holdingAll = 0.8 * Math.min(viewport.size[0] / width, viewport.size[1] / height);
    const scale = Math.min(Math.max(LEGIBLE_PX / smallest, viewport.scale), holdingAll);
    viewport.zoomTo([x + width / 2, y + height / 2], scale / viewport.fit);
  }, [panel.spotlight.value, measured]);

  return (
    <>
      <div class="surface" {...viewport.surface}>
        <svg role="img" aria-label={`${frame.name}, with its findings numbered`}>
          <g transform={viewport.transform}>
            <rect class="sheet" {...sides(preview.box)} />
            <image href={pngAddress(preview.png)} preserveAspectRatio="none" {...sides(preview.box)} />
            {frame.overlay?.shapes.map((shape, index) => (
              <OverlayShape key={index} shape={shape} />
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
              <rect key={index} class="lit" {...sides(box, 6 / viewport.scale)} />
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

/** The overlay of a check is made of these three. */
function OverlayShape({ shape }: { shape: Shape }) {
  if (shape.shape === "artwork") return null;
  if (shape.shape === "text") {
    const [x, y, width, height] = shape.box;
    return (
      <text
        x={shape.centred ? x + width / 2 : x}
        y={y + height / 2}
        fill={shape.fill}
        font-size={shape.size}
        font-weight={shape.bold ? 700 : 400}
        text-anchor={shape.centred ? "middle" : "start"}
        dominant-baseline="central"
      >
        {shape.text}
      </text>
    );
  }
  const stroke = {
    stroke: shape.stroke ?? "none",
    "stroke-width": shape.stroke_width,
    "stroke-dasharray": shape.dashed ? shape.stroke_width * 2 : undefined,
  };
  if (shape.shape === "line") return <polyline points={[shape.start, shape.end].join(" ")} {...stroke} />;
  return <rect {...sides(shape.box)} rx={shape.radius} fill={shape.fill ?? "none"} {...stroke} />;
}

function sides([x, y, width, height]: Box, margin = 0) {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

function around(boxes: Box[]): Box {
  const [left, top] = [Math.min(...boxes.map(([x]) => x)), Math.min(...boxes.map(([, y]) => y))];
  const right = Math.max(...boxes.map(([x, , width]) => x + width));
  const bottom = Math.max(...boxes.map(([, y, , height]) => y + height));
  return [left, top, right - left, bottom - top];
}
