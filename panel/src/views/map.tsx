/** EvIcon's distinguishability map: the set's icons among reference icons, nearer where they look more alike. */

import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";

import { pick } from "../collections";
import { Drawing, Thumbnail } from "../controls/parts";
import { type Point, useViewport, type Viewport, ZoomButtons } from "../controls/viewport";
import { choose, purposeOf, type Subject, usePanel } from "../panel";
import type { MapPoint, SetReview } from "../protocol";
import { capitalised } from "../words";
import { isWithin, nearest, pinned, pinSide, positioned } from "./map-layout";
import { functionColours, ReferenceDots, ReferenceDrawings } from "./map-references";

const PIN_PX = 32;
/** On a map smaller than this, pins and dots shrink. */
const ROOMY_PX = 600;
const LEAST_UNIT = 0.62;
/** With more functions than this, colours could not be told apart, and only the chosen icons' get one. */
const MOST_COLOURS = 12;
const ICON_ZOOM = 5;
const HOVER_PX = 10;

export function SetMap({ review }: { review: SetReview }) {
  const panel = usePanel();
  const subjects = panel.setSubjects.value;
  const viewport = useViewport([0, 0, 1, 1]);
  const { surface, size, project, pointed, scale, centre, zoomTo } = viewport;
  const [hoveredIcon, setHoveredIcon] = useState(-1);
  const [hoveredPoint, setHoveredPoint] = useState<MapPoint>();
  const lit = panel.spotlight.value;
  const colours = useMemo(() => {
    const all = functionColours(review.map);
    const chosen = new Set(subjects.filter((subject) => lit.includes(subject)).map(functionOf));
    return all.size <= MOST_COLOURS ? all : new Map([...all].filter(([name]) => chosen.has(name)));
  }, [review, lit]);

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
  const places = review.icons.map(({ place }) => project(place));
  const tooClose = new Set(review.confusable.flatMap(({ icons }) => icons));
  const odd = new Set(review.odd.map(({ icon }) => icon));
  const inView = places.filter((place) => isWithin(place, size)).length;
  const side_px = pinSide(inView, unit * PIN_PX, size);
  const pins = pinned(places, new Set([...tooClose, ...odd]), side_px, size, project([0, 0]));
  const spots = places.map((place, index) => pins.get(index) ?? place);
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
        style={{ "--unit": `${unit}px`, "--side": `${side_px}px` }}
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
        <ReferenceDrawings points={review.map} colours={colours} viewport={viewport} taken={[...pins.values()]} />
        {subjects.map((subject, index) => {
          const spot = spots[index];
          if (!spot || !isWithin(spot, size)) return null;
          return (
            <button
              key={index}
              class={pins.has(index) ? "pin" : "pin dot"}
              style={{ ...positioned(spot), "--function": colours.get(functionOf(subject)) }}
              data-odd={odd.has(index)}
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
              {pins.has(index) && <Thumbnail png={subject.thumbnail} />}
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
        {pins.size < inView && <li class="own">More of yours</li>}
        {colours.size > 0 && <li class="top">Best references</li>}
        <li class="other">{colours.size ? "Others" : "References"}</li>
        <li class="close">Too close</li>
        {odd.size > 0 && <li class="odd">Odd</li>}
      </ul>
      <div class="tools">
        <ZoomButtons viewport={viewport} />
      </div>
    </div>
  );
}

function functionOf({ rating }: Subject): string {
  return rating?.understood_as ?? rating?.function?.toLowerCase() ?? "";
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
