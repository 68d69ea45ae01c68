/** The overlay of a check, over the picture of its design. */

import { useMemo } from "preact/hooks";

import { clamp, type Point } from "../controls/viewport";
import type { Box, Shape } from "../protocol";

/** Badges are sized to show with the whole design in view, and would bury the icon that is zoomed to. */
const MAX_BADGE_PX = 28;

export function OverlayShapes({ shapes, scale }: { shapes: Shape[]; scale: number }) {
  const badges = useMemo(() => badgesAmong(shapes), [shapes]);
  return (
    <>
      {shapes.map((shape, index) => {
        const { height = 0, tip: [x, y] = [0, 0] } = badges.get(shape) ?? {};
        const share = MAX_BADGE_PX / (height * scale);
        const shrunk = share < 1 ? `translate(${x} ${y}) scale(${share}) translate(${-x} ${-y})` : undefined;
        return (
          <g key={index} transform={shrunk}>
            <OverlayShape shape={shape} />
          </g>
        );
      })}
    </>
  );
}

/** For the plate and the digits of each badge: its height, and its point that is nearest to an outline. */
function badgesAmong(shapes: Shape[]): Map<Shape | undefined, { height: number; tip: Point }> {
  const centres = shapes.flatMap((shape): Point[] =>
    shape.shape === "rectangle" && shape.name === "Outline"
      ? [[shape.box[0] + shape.box[2] / 2, shape.box[1] + shape.box[3] / 2]]
      : [],
  );
  const badges = new Map<Shape | undefined, { height: number; tip: Point }>();
  for (const [index, shape] of shapes.entries()) {
    if (shape.shape !== "rectangle" || !shape.name.startsWith("Badge")) continue;
    const [x, y, width, height] = shape.box;
    let [tip, least]: [Point, number] = [[x, y], Infinity];
    for (const [across, down] of centres) {
      const near: Point = [clamp(across, x, x + width), clamp(down, y, y + height)];
      const gap = Math.hypot(near[0] - across, near[1] - down);
      if (gap < least) [tip, least] = [near, gap];
    }
    badges.set(shape, { height, tip }).set(shapes[index + 1], { height, tip });
  }
  return badges;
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

export function sides([x, y, width, height]: Box, margin = 0) {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}
