/** The rows of the tooltip table: one for each control, with identical controls of a frame folded into one. */

import { groupsOf } from "./collections";
import type { Place } from "./host";
import { type CheckedFrame, nameOf, placeOf, thumbnailOf } from "./panel";
import type { Tip, Wording } from "./protocol";

export interface TooltipRow {
  /** Stays the same from one check to the next. */
  key: string;
  frame: CheckedFrame;
  name: string;
  kind: "icon" | "text";
  thumbnail: Uint8Array | null;
  tip: Tip;
  /** The tooltip that the mockup has for it. */
  existing: { text: string; placeholder: boolean } | undefined;
  members: { index: Pick<Wording, "icon" | "control">; place: Place }[];
}

export function tooltipRows(frame: CheckedFrame): TooltipRow[] {
  const { icons, controls, tooltips } = frame.review;
  const candidates = [
    ...icons.map((icon, index) => ({
      tip: icon.role === "decoration" ? null : icon.tip,
      name: icon.label ?? nameOf(icon),
      kind: "icon" as const,
      thumbnail: thumbnailOf(frame.review, icon),
      existing: tooltips.find((tooltip) => tooltip.icon === index),
      members: [{ index: { icon: index }, place: placeOf(frame, icon) }],
    })),
    ...controls.map((control, index) => ({
      tip: control.tip,
      name: control.label,
      kind: "text" as const,
      thumbnail: null,
      existing: tooltips.find((tooltip) => tooltip.control === index),
      members: [{ index: { control: index }, place: placeOf(frame, control) }],
    })),
  ];
  const rows = candidates.flatMap(({ tip, ...row }) => (tip ? [{ ...row, tip, frame }] : []));
  return groupsOf(rows, ({ kind, name, tip, existing }) =>
    JSON.stringify([kind, name, tip.tooltip, tip.infotip, existing?.text]),
  ).map((same) => ({
    ...same[0],
    key: keyOf(frame, same[0].kind, same[0].members[0]?.place),
    members: same.flatMap((row: Pick<TooltipRow, "members">) => row.members),
  }));
}

/** Not the tip's key, which changes when the designer corrects the icon's name. */
function keyOf(frame: CheckedFrame, kind: TooltipRow["kind"], place: Place | undefined): string {
  return JSON.stringify([frame.id, kind, place?.layer ?? place?.box]);
}

export function hasRealText(row: TooltipRow): boolean {
  return row.existing?.placeholder === false;
}
