/** A browser cannot write to a dropped file, so the designer's marks travel beside it and last until the tab closes. */

import type { MarksChange, MarkTarget } from "../host";
import type { Marking } from "../protocol";

/** With no target, the change is to the whole design. */
export function withChange(markings: Marking[], target: MarkTarget | null, change: MarksChange): Marking[] {
  const where = placeOf(target);
  const present = markings.find((marking) => JSON.stringify(placeOf(marking)) === JSON.stringify(where));
  const { ignore, unignore, ...fields } = change;
  const ignored = new Set([...(present?.marks.ignored ?? []), ...(ignore ? [ignore] : [])]);
  if (unignore) ignored.delete(unignore);
  const marks = { ...present?.marks, ...fields, ignored: [...ignored] };
  return [...markings.filter((marking) => marking !== present), { ...where, marks }];
}

export function withNothingIgnored(markings: Marking[]): Marking[] {
  return markings.map(({ marks, ...where }) => ({
    ...where,
    marks: { ...marks, ignored: [], is_icon: marks.is_icon === true ? true : null },
  }));
}

function placeOf(target: Omit<Marking, "marks"> | null): Omit<Marking, "marks"> {
  if (target?.component_key) return { component_key: target.component_key };
  if (target?.layer) return { layer: target.layer };
  return target?.box ? { box: target.box } : {};
}
