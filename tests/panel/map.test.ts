import assert from "node:assert/strict";
import { it } from "node:test";

import type { Point } from "../../panel/src/controls/viewport";
import { isWithin, pinned, pinSide } from "../../panel/src/views/map-layout";

function crowd(size: Point) {
  const spots = Array.from({ length: 200 }, (): Point => [size[0] / 3, size[1] / 3]);
  const side_px = pinSide(spots.length, 32, size);
  return { side_px, pins: pinned(spots, new Set([150, 7]), side_px, size, [3, 5]) };
}

it("shows 200 icons of one spot apart and whole, with a pair side by side", () => {
  const { side_px, pins } = crowd([800, 600]);
  const apart = (one: Point, other: Point) => Math.max(Math.abs(one[0] - other[0]), Math.abs(one[1] - other[1]));
  assert.equal(pins.size, 200);
  assert.ok(side_px >= 24);
  for (const pin of pins.values()) {
    assert.ok(isWithin([pin[0] - side_px / 2, pin[1] - side_px / 2], [800 - side_px, 600 - side_px]));
    assert.equal([...pins.values()].filter((other) => apart(pin, other) < side_px).length, 1);
  }
  assert.ok(apart(pins.get(7) ?? [0, 0], pins.get(150) ?? [Infinity, 0]) < 2 * side_px);
});

it("keeps the marked icons as pictures where there is no room for all", () => {
  const { pins } = crowd([320, 200]);
  assert.deepEqual([...pins.keys()], [150, 7]);
});
