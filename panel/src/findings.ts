/** Findings as the views list them. */

import { pick } from "./collections";
import type { MarkTarget } from "./host";
import type { CheckedFrame, Panel } from "./panel";
import type { Finding, RuleSummary } from "./protocol";

export const EVERY_RULE = "*";

export interface ListedFinding extends Finding {
  frame: CheckedFrame;
  /** Its number on the overlay. Chores have none. */
  number: number | undefined;
  places: MarkTarget[];
}

export function listFindings(frames: CheckedFrame[]): ListedFinding[] {
  return frames.flatMap((frame) => {
    const marked = frame.review.findings.filter((finding) => !finding.chore);
    return frame.review.findings.map((finding) => ({
      ...finding,
      frame,
      number: frame.overlay?.findings[marked.indexOf(finding)]?.number,
      places: placesOf(frame, finding),
    }));
  });
}

function placesOf({ id, review }: CheckedFrame, finding: Finding): MarkTarget[] {
  return [
    ...pick(review.icons, finding.icons).map(({ layer, box, component_key }) => ({ layer, box, component_key })),
    ...pick(review.controls, finding.controls).map(({ layer, box }) => ({ layer, box })),
    ...pick(review.tooltips, finding.tooltips).map(({ text_layers, box }) => ({ layer: text_layers[0] ?? null, box })),
  ].map((place) => ({ ...place, frame: id }));
}

export type FindingKind = "fault" | "doubt" | "chore";

export function kindOf(finding: Finding): FindingKind {
  if (finding.chore) return "chore";
  return finding.severity === "review" ? "doubt" : "fault";
}

/** A rule that a newer Glyphwise ignored goes by its id. */
export function ruleOf({ rules }: Panel, id: string): Pick<RuleSummary, "title" | "explanation"> {
  return rules.value.find((rule) => rule.id === id) ?? { title: id, explanation: "" };
}
