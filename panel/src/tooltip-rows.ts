/** The rows of the tooltip table: one for each control, with identical controls of a frame folded into one. */

import { groupsOf } from "./collections";
import type { Place } from "./host";
import { type CheckedFrame, nameOf, placeOf, thumbnailOf } from "./panel";
import type { ChosenWording, Tip } from "./protocol";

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
  /** Whether the control shows a label, so that only its infotip is news. */
  labelled: boolean;
  members: Member[];
}

interface Member {
  index: Pick<ChosenWording, "icon" | "control">;
  place: Place;
  /** Copies share their text, but not their context. */
  tip: Tip;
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
      labelled: icon.label !== null,
      index: { icon: index },
      place: placeOf(frame, icon),
    })),
    ...controls.map((control, index) => ({
      tip: control.tip,
      name: control.label,
      kind: "text" as const,
      thumbnail: null,
      existing: tooltips.find((tooltip) => tooltip.control === index),
      labelled: true,
      index: { control: index },
      place: placeOf(frame, control),
    })),
  ];
  const rows = candidates.flatMap(({ tip, index, place, ...row }) =>
    tip ? [{ ...row, tip, frame, members: [{ index, place, tip }] }] : [],
  );
  return groupsOf(rows, ({ kind, name, tip, existing }) =>
    JSON.stringify([kind, name, tip.tooltip, tip.infotip, existing?.text]),
  ).map((same) => ({
    ...same[0],
    tip: tipForAll(
      same[0].tip,
      same.map(({ tip }) => tip),
    ),
    key: keyOf(frame, same[0].kind, same[0].members[0]?.place),
    members: same.flatMap((row: Pick<TooltipRow, "members">) => row.members),
  }));
}

/** The words beside the copies in a table's rows are data, so an edit of them all belongs to the screen. */
function tipForAll(first: Tip, tips: Tip[]): Tip {
  if (tips.every(({ beside }) => beside === first.beside) || first.teams_parts.length) return first;
  const wider = first.screen ? "screen" : "design";
  return { ...first, beside: "", scope: first.scope === "beside" ? wider : first.scope };
}

/** A row for each copy, so that each can get a text of its own. */
export function takenApart(row: TooltipRow): TooltipRow[] {
  return row.members.map((member) => ({
    ...row,
    key: keyOf(row.frame, row.kind, member.place),
    tip: { ...member.tip, scope: "control" },
    members: [member],
  }));
}

/** Not the tip's key, which changes when the designer corrects the icon's name. */
function keyOf(frame: CheckedFrame, kind: TooltipRow["kind"], place: Place | undefined): string {
  return JSON.stringify([frame.id, kind, place?.layer ?? place?.box]);
}

export function hasRealText(row: TooltipRow): boolean {
  return row.existing?.placeholder === false;
}

/** Whether what would be filled in is a guess of ours: an icon's tooltip, or the infotip of a label. */
export function isUnsure({ tip, labelled }: TooltipRow): boolean {
  return !tip.preselected && (!labelled || (tip.infotip !== null && !tip.familiar));
}

/** Where an edit of the row may hold, the widest first. */
export function scopesOf({ tip, members, labelled }: TooltipRow): { id: Tip["scope"]; label: string }[] {
  const quoted = (texts: string[]) => {
    const [first = "", ...more] = new Set(texts.filter(Boolean));
    return first && `“${first}”${more.length ? ` and ${more.length} more` : ""}`;
  };
  const [screen, menu, beside] = (["screen", "menu", "beside"] as const).map((field) =>
    quoted(members.map((member) => member.tip[field])),
  );
  const labels: Record<Tip["scope"], string | undefined> = {
    everywhere: `Every “${tip.label}”${labelled ? "" : " icon"}`,
    screen: screen && `Screens titled ${screen}`,
    section: menu && `Under ${menu}${screen ? `, on ${screen}` : ""}`,
    design: `All of ${tip.design}`,
    beside: beside && `Beside ${beside}`,
    control: members.length > 1 ? `Only these ${members.length}` : "Only this one",
  };
  return Object.entries(labels).flatMap(([id, label]) => (label ? [{ id: id as Tip["scope"], label }] : []));
}
