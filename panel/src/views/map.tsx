/** EvIcon's distinguishability map: the set's icons among reference icons, nearer where they look more alike. */

import { useEffect, useMemo, useState } from "preact/hooks";

import { groupsOf, pick } from "../collections";
import { Drawing, Thumbnail } from "../controls/parts";
import { clamp, type Point, useViewport, type Viewport, ZoomButtons } from "../controls/viewport";
import { choose, usePanel } from "../panel";
import type { MapPoint, SetReview } from "../protocol";
import { capitalised } from "../words";

const PIN_PX = 32;
/** On a map smaller than this, pins and dots shrink. */
const ROOMY_PX = 600;
/** With more icons in view than this, pictures would hide the map, so they are drawn as dots. */
const MOST_PINS = 48;
const ICON_ZOOM = 5;
const HOVER_PX = 10;

export function SetMap({ review }: { review: SetReview }) {
  const panel = usePanel();
  const subjects = panel.setSubjects.value;
  const viewport = useViewport([0, 0, 1, 1]);
  const { surface, size, project, pointed, scale, centre, zoomTo } = viewport;
  const [hovered, setHovered] = useState<MapPoint | number | null>(null);

  const lit = panel.spotlight.value;
  useEffect(() => {
    const places = review.icons
      .filter((_, index) => lit.some((place) => place === subjects[index]))
      .map(({ place }) => place);
    const [first, last] = [places[0], places.at(-1)];
    if (!first || !last) return;
    const apart = Math.hypot(first[0] - last[0], first[1] - last[1]);
    zoomTo([(first[0] + last[0]) / 2, (first[1] + last[1]) / 2], Math.min(ICON_ZOOM, 0.7 / apart));
  }, [lit]);

  const unit = Math.min(1, Math.max(0.62, (Math.min(...size) * Math.sqrt(viewport.zoom)) / ROOMY_PX));
  const spots = review.icons.map(({ place }) => project(place));
  const inView = spots.filter(([x, y]) => x >= 0 && y >= 0 && x <= size[0] && y <= size[1]);
  const asPins = inView.length <= MOST_PINS;
  if (asPins) spread(inView, unit * PIN_PX, size);
  const tooClose = new Set(review.confusable.flatMap(({ icons }) => icons));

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
        onMouseMove={(event) => {
          if (!(event.target as Element).closest(".pin"))
            setHovered(nearest(review.map, pointed(event), HOVER_PX / scale));
        }}
        onMouseLeave={() => setHovered(null)}
      >
        <svg aria-hidden="true">
          <ReferenceDots review={review} transform={viewport.transform} />
          {review.confusable.map(({ icons }) => (
            <polyline key={icons.join()} class="link" points={pick(spots, icons).join(" ")} />
          ))}
        </svg>
        {subjects.map((subject, index) => {
          const spot = spots[index];
          if (!spot || !inView.includes(spot)) return null;
          return (
            <button
              key={index}
              class={asPins ? "pin" : "pin dot"}
              style={positioned(spot)}
              data-close={tooClose.has(index)}
              aria-label={`Zoom to ${subject.name}`}
              aria-current={lit.includes(subject)}
              onClick={() => choose(panel, subject)}
              onDblClick={(event) => event.stopPropagation()}
              onMouseEnter={() => setHovered(index)}
              onFocus={() => setHovered(index)}
              onBlur={() => setHovered(null)}
            >
              {asPins && <Thumbnail png={subject.thumbnail} />}
            </button>
          );
        })}
        {hovered !== null && <Callout review={review} about={hovered} spots={spots} viewport={viewport} />}
      </div>
      <ul class="key" aria-label="Key">
        <li class="reference">Reference, coloured by function</li>
        <li class="top">Ten best</li>
        <li class="close">Too close</li>
      </ul>
      <div class="tools">
        <ZoomButtons viewport={viewport} />
      </div>
    </div>
  );
}

/** One path of round dots for each colour keeps thousands of points cheap to zoom. */
function ReferenceDots({ review, transform }: { review: SetReview; transform: string }) {
  const paths = useMemo(() => {
    const own = [...new Set(review.map.filter(({ top }) => top).map((point) => point.function))];
    const dots = (points: MapPoint[]) => points.map(({ x, y }) => `M${x} ${y}h0`).join("");
    const coloured = groupsOf(review.map, (point) => own.indexOf(point.function)).map((points) => ({
      points,
      order: own.indexOf(points[0].function),
    }));
    return coloured
      .sort((one, other) => one.order - other.order)
      .map(({ points, order }) => {
        if (order < 0) return <path key={order} class="other" d={dots(points)} />;
        const top = dots(points.filter(({ top }) => top));
        return (
          <g key={order} stroke={functionColour(order)}>
            <path class="own" d={dots(points)} />
            <path class="ring" d={top} />
            <path class="top" d={top} />
          </g>
        );
      });
  }, [review]);
  return (
    <g class="dots" transform={transform}>
      {paths}
    </g>
  );
}

/** Steps of the golden angle keep neighbours apart. Red is left to the pairs that are too close. */
function functionColour(order: number): string {
  return `hsl(${40 + ((170 + order * 171) % 280)} 65% 55%)`;
}

function Callout({
  review,
  about,
  spots,
  viewport,
}: {
  review: SetReview;
  about: MapPoint | number;
  spots: Point[];
  viewport: Viewport;
}) {
  const icon = typeof about === "number" ? review.icons[about] : undefined;
  const point = typeof about === "number" ? undefined : about;
  const spot = point ? viewport.project([point.x, point.y]) : spots[about as number];
  if (!spot) return null;
  return (
    <div
      class="callout"
      style={positioned(spot)}
      data-left={spot[0] > viewport.size[0] / 2}
      data-up={spot[1] > viewport.size[1] / 2}
    >
      {icon ? <Thumbnail png={icon.thumbnail} /> : point?.svg && <Drawing svg={point.svg} />}
      <span class="grow">
        <strong class="line">{icon?.name ?? capitalised(point?.function ?? "")}</strong>
        <span class="line quiet">{point ? `${point.name} · ${point.set}` : icon?.rating.function}</span>
      </span>
    </div>
  );
}

function positioned([x, y]: Point) {
  return { left: `${x}px`, top: `${y}px` };
}

function nearest(points: MapPoint[], [x, y]: Point, within: number): MapPoint | null {
  let found = null;
  for (const point of points) {
    const distance = Math.hypot(point.x - x, point.y - y);
    if (distance < within) [found, within] = [point, distance];
  }
  return found;
}

/** Nudges pins off each other, in place: the icons that matter most are the ones that lie on the same spot. */
function spread(spots: Point[], side_px: number, [width, height]: Point): void {
  const room = 1.4 * side_px;
  const edge = 0.6 * side_px;
  for (let round = 0; round < 20; round++) {
    for (const [index, one] of spots.entries()) {
      for (const other of spots.slice(index + 1)) {
        const [across, down] = [other[0] - one[0] || Math.cos(index), other[1] - one[1] || Math.sin(index)];
        const push = Math.max(0, room / Math.hypot(across, down) - 1) / 2;
        one[0] -= across * push;
        one[1] -= down * push;
        other[0] += across * push;
        other[1] += down * push;
      }
      one[0] = clamp(one[0], edge, width - edge);
      one[1] = clamp(one[1], edge, height - edge);
    }
  }
}
