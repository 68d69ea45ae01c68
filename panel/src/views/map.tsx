/** EvIcon's distinguishability map: the set's icons among reference icons, nearer where they look more alike. */

import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";

import { pick } from "../collections";
import { Drawing, Thumbnail } from "../controls/parts";
import { type Point, useViewport, type Viewport, ZoomButtons } from "../controls/viewport";
import { choose, purposeOf, usePanel } from "../panel";
import type { MapPoint, SetReview } from "../protocol";
import { capitalised } from "../words";
import { isWithin, nearest, positioned, spread } from "./map-layout";
import { functionColours, ReferenceDots, ReferenceDrawings } from "./map-references";

const PIN_PX = 32;
/** On a map smaller than this, pins and dots shrink. */
const ROOMY_PX = 600;
const LEAST_UNIT = 0.62;
/** With more icons in view than this, pictures would hide the map, so they are drawn as dots. */
const MOST_PINS = 48;
const ICON_ZOOM = 5;
const HOVER_PX = 10;

export function SetMap({ review }: { review: SetReview }) {
  const panel = usePanel();
  const subjects = panel.setSubjects.value;
  const viewport = useViewport([0, 0, 1, 1]);
  const { surface, size, project, pointed, scale, centre, zoomTo } = viewport;
  const [hoveredIcon, setHoveredIcon] = useState(-1);
  const [hoveredPoint, setHoveredPoint] = useState<MapPoint>();
  const colours = useMemo(() => functionColours(review.map), [review]);

  const lit = panel.spotlight.value;
  useEffect(() => {
    const [first, last = first] = pick(
      review.icons,
      lit.map((place) => subjects.findIndex((one) => one === place)),
    );
    if (!first || !last || !size[0]) return;
    const [[x0, y0], [x1, y1]] = [first.place, last.place];
    zoomTo([(x0 + x1) / 2, (y0 + y1) / 2], Math.min(ICON_ZOOM, 0.7 / Math.hypot(x1 - x0, y1 - y0)));
  }, [lit, size[0] > 0]);

  const unit = Math.min(1, Math.max(LEAST_UNIT, (Math.min(...size) * Math.sqrt(viewport.zoom)) / ROOMY_PX));
  const spots = review.icons.map(({ place }) => project(place));
  const inView = spots.filter((spot) => isWithin(spot, size));
  const asPins = inView.length <= MOST_PINS;
  if (asPins) spread(inView, unit * PIN_PX, size);
  const tooClose = new Set(review.confusable.flatMap(({ icons }) => icons));
  const [hovered, hoveredSpot] = [review.icons[hoveredIcon], spots[hoveredIcon]];

  return (
    <div
      class="map"
      role="group"
      aria-label="Map of the icons"
      onKeyDown={({ key }) => key === "Escape" && zoomTo(centre, 1)}
    >
      <div
        class="surface"
        style={{ "--unit": `${unit}px`, "--side": `${Math.round(unit * PIN_PX)}px` }}
        {...surface}
        onMouseMove={(event) => setHoveredPoint(nearest(review.map, pointed(event), HOVER_PX / scale))}
        onMouseLeave={() => setHoveredPoint(undefined)}
      >
        <svg aria-hidden="true">
          <ReferenceDots points={review.map} colours={colours} transform={viewport.transform} />
          {review.confusable.map(({ icons }) => (
            <polyline key={icons.join()} class="link" points={pick(spots, icons).join(" ")} />
          ))}
        </svg>
        <ReferenceDrawings points={review.map} colours={colours} viewport={viewport} taken={inView} />
        {subjects.map((subject, index) => {
          const spot = spots[index];
          if (!spot || !isWithin(spot, size)) return null;
          const colour = colours.get(subject.rating?.understood_as ?? subject.rating?.function?.toLowerCase() ?? "");
          return (
            <button
              key={index}
              class={asPins ? "pin" : "pin dot"}
              style={{ ...positioned(spot), "--function": colour }}
              data-close={tooClose.has(index)}
              aria-label={`Zoom to ${subject.name}`}
              aria-current={lit.includes(subject)}
              onClick={() => choose(panel, subject)}
              onDblClick={(event) => event.stopPropagation()}
              onMouseEnter={() => setHoveredIcon(index)}
              onMouseLeave={() => setHoveredIcon(-1)}
              onFocus={() => setHoveredIcon(index)}
              onBlur={() => setHoveredIcon(-1)}
            >
              {asPins && <Thumbnail png={subject.thumbnail} />}
            </button>
          );
        })}
        {hovered && hoveredSpot ? (
          <Callout at={hoveredSpot} viewport={viewport} title={hovered.name} detail={purposeOf(hovered.rating)}>
            <Thumbnail png={hovered.thumbnail} />
          </Callout>
        ) : (
          hoveredPoint && (
            <Callout
              at={project([hoveredPoint.x, hoveredPoint.y])}
              viewport={viewport}
              title={capitalised(hoveredPoint.function)}
              detail={`${hoveredPoint.name} · ${hoveredPoint.set}`}
            >
              {hoveredPoint.svg && <Drawing svg={hoveredPoint.svg} />}
            </Callout>
          )
        )}
      </div>
      <ul class="key" aria-label="Key">
        {!asPins && <li class="own">Yours</li>}
        <li class="top">Best references</li>
        <li class="other">Others</li>
        <li class="close">Too close</li>
      </ul>
      <div class="tools">
        <ZoomButtons viewport={viewport} />
      </div>
    </div>
  );
}

/** It opens towards the middle of the map, where there is room. */
function Callout(props: { at: Point; viewport: Viewport; title: string; detail: string; children: ComponentChildren }) {
  const {
    at,
    viewport: { size },
  } = props;
  return (
    <div class="callout" style={positioned(at)} data-left={at[0] > size[0] / 2} data-up={at[1] > size[1] / 2}>
      {props.children}
      <span class="grow">
        <strong class="line">{props.title}</strong>
        <span class="line quiet">{props.detail}</span>
      </span>
    </div>
  );
}
