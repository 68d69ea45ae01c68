/** A browser cannot write to an opened file, so the designer's marks travel beside it. */

import type { MarksChange } from "./host";
import type { Box, Marking } from "./protocol";

/** A component, a layer or a box; with none of the three, the whole design. */
export type Spot = Omit<Marking, "marks">;

export function withChange(markings: Marking[], target: Spot, change: MarksChange): Marking[] {
  const present = markingAt(markings, target);
  const { ignore, unignore, ...fields } = change;
  const ignored = new Set([...(present?.marks.ignored ?? []), ...(ignore ? [ignore] : [])]);
  if (unignore) ignored.delete(unignore);
  const marks = { ...present?.marks, ...fields, ignored: [...ignored] };
  return [...markings.filter((marking) => marking !== present), { ...spotOf(present ?? target), marks }].filter(
    saysAnything,
  );
}

export function withNothingIgnored(markings: Marking[]): Marking[] {
  return markings
    .map(({ marks, ...spot }) => ({
      ...spot,
      marks: { ...marks, ignored: [], is_icon: marks.is_icon === true ? true : null },
    }))
    .filter(saysAnything);
}

/** The one of the entries that is about the target. */
export function markingAt<Entry extends Spot>(entries: Entry[], target: Spot): Entry | undefined {
  const { component_key, layer, box } = spotOf(target);
  return entries.find((entry) => {
    const other = spotOf(entry);
    if (box && other.box) return overlap(box, other.box) > 0.5;
    return component_key === other.component_key && layer === other.layer && box === other.box;
  });
}

export function spotOf({ component_key, layer, box }: Spot): Spot {
  if (component_key) return { component_key };
  if (layer) return { layer };
  return box ? { box } : {};
}

function saysAnything({ marks: { name, function: intended, is_icon, ignored } }: Marking): boolean {
  return [name, intended, is_icon, ignored?.[0]].some((value) => (value ?? null) !== null);
}

/** Intersection over union. A box comes back from a check rounded, and from a new version a little off. */
function overlap([x, y, width, height]: Box, [otherX, otherY, otherWidth, otherHeight]: Box): number {
  const across = Math.min(x + width, otherX + otherWidth) - Math.max(x, otherX);
  const down = Math.min(y + height, otherY + otherHeight) - Math.max(y, otherY);
  const shared = Math.max(0, across) * Math.max(0, down);
  return shared / (width * height + otherWidth * otherHeight - shared);
}
