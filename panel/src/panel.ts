/** What the views show. A live panel keeps it up to date; a report fills it once. */

import type { ReadonlySignal, Signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";

import type { Frame, Place } from "./host";
import type { Live } from "./live/live";
import type { Box, CheckedDesign, Icon, Rated, Rating, Review, RuleSummary, SetReview } from "./protocol";

export type Tab = "Review" | "Icon" | "Set" | "Tooltips" | "Inventory";

export interface CheckedFrame extends Frame, Pick<CheckedDesign, "preview" | "overlay" | "renames" | "ignored"> {
  review: Review;
}

/** The icon that the designer is looking at. It outlasts a check, so it holds no index into one. */
export interface Subject extends Place {
  name: string;
  relatives?: string[];
  thumbnail?: Uint8Array | null;
  rating?: Rating | null;
  /** Just typed by the designer. */
  function?: string | null;
}

/** A report has only the first two. */
export type IconDetails = Pick<Rated, "rating" | "references"> & Partial<Rated>;

export interface Panel {
  tabs: Tab[];
  tab: Signal<Tab>;
  subject: Signal<Subject | null>;
  /** What the mockup points at. */
  spotlight: Signal<Place[]>;
  checked: ReadonlySignal<CheckedFrame[]>;
  /** The one frame that the lists are narrowed to. */
  shown: Signal<string | null>;
  rules: ReadonlySignal<RuleSummary[]>;
  details: ReadonlySignal<IconDetails | null>;
  set: ReadonlySignal<SetReview | null>;
  /** One for each icon of the set. */
  setSubjects: ReadonlySignal<Subject[]>;
  /** Absent in a report, whose bundle therefore holds no code that could connect. */
  live?: Live;
}

export const PanelContext = createContext<Panel | null>(null);

export function usePanel(): Panel {
  const panel = useContext(PanelContext);
  if (!panel) throw new Error("A view was rendered outside the panel.");
  return panel;
}

export function framesShown({ checked, shown }: Panel): CheckedFrame[] {
  const chosen = checked.value.filter(({ id }) => id === shown.value);
  return chosen.length ? chosen : checked.value;
}

/** Points at the places in the mockup, and selects them on the host's canvas. */
export function show(panel: Panel, places: Place[]): void {
  panel.spotlight.value = places;
  panel.live?.reveal(places.map(({ frame, layer, box }) => ({ frame, layer, box })));
}

export function choose(panel: Panel, subject: Subject): void {
  panel.subject.value = subject;
  show(panel, [subject]);
}

export function subjectOf(frame: CheckedFrame, icon: Icon): Subject {
  const { layer, box, rating } = icon;
  return { name: nameOf(icon), frame: frame.id, layer, box, rating, thumbnail: thumbnailOf(frame.review, icon) };
}

/** The subject as the latest check knows it. */
export function findIcon(checked: CheckedFrame[], subject: Subject | null): Icon | undefined {
  const icons = checked.find((frame) => frame.id === subject?.frame)?.review.icons;
  if (!subject || !icons) return undefined;
  if (subject.layer === null) return icons.find((icon) => sameBox(icon.box, subject.box));
  return (
    icons.find((icon) => icon.layer === subject.layer) ??
    icons.find((icon) => icon.layer !== null && subject.relatives?.includes(icon.layer))
  );
}

export function sameBox(one: Box, other: Box | null | undefined): boolean {
  return !!other && one.every((value, index) => Math.abs(value - (other[index] ?? NaN)) < 1);
}

export function nameOf(icon: Icon): string {
  return icon.name ?? "Unknown icon";
}

export function purposeOf(rating: Rating | null | undefined): string {
  return rating?.function ? `For “${rating.function}”` : "No function given";
}

export function thumbnailOf(review: Review, icon: Icon): Uint8Array | null {
  return icon.thumbnail ?? review.icons[icon.repeat_of ?? -1]?.thumbnail ?? null;
}

export function placeOf(frame: Frame, { layer, box }: { layer: string | null; box: Box }): Place {
  return { frame: frame.id, layer, box };
}
