/** Tooltips as Dev Mode annotations. The designer's own annotations on the same layer are kept. */

import type { Describe } from "../../panel/src/protocol";
import { layersIn } from "./layers";
import { Refusal } from "./refusal";
import { write } from "./storage";

const PREFIX = "Tooltip: ";

export function tooltipAnnotationOf(control: SceneNode): string | null {
  return carrierOf(control)?.annotations.find(isTooltip)?.label ?? null;
}

export function annotate(control: SceneNode, edit: Describe): void {
  const carrier = carrierOf(control);
  if (!carrier) throw new Refusal(`“${control.name}” is a kind of layer that takes no annotations.`);
  const [title = "", ...description] = (tooltipAnnotationOf(control) ?? "").slice(PREFIX.length).split("\n");
  if (!["", edit.expected, edit.title].includes(title))
    throw new Refusal(`The annotation of “${control.name}” has changed since the check.`);

  const label = [PREFIX + edit.title, edit.description ?? description.join("\n")].join("\n").trim();
  const theirs = carrier.annotations.filter((annotation) => !isTooltip(annotation)).map(writable);
  try {
    carrier.annotations = [...theirs, { label }];
  } catch {
    throw new Refusal("Figma allows no annotation here, perhaps on this plan: create a tooltip on the canvas instead.");
  }
  write(control, "annotated", "yes");
}

export function copyAnnotations(from: SceneNode, to: AnnotationsMixin): void {
  const annotations = carrierOf(from)?.annotations ?? [];
  if (annotations.length) to.annotations = annotations.map(writable);
}

/** Groups and boolean operations take no annotations, so the first layer inside one carries its annotation. */
function carrierOf(control: SceneNode): AnnotationsMixin | undefined {
  return "annotations" in control ? control : layersIn(control).find((layer) => "annotations" in layer);
}

function isTooltip(annotation: Annotation): boolean {
  return annotation.label?.startsWith(PREFIX) ?? false;
}

/** Figma gives both forms of the label, but takes only one. */
function writable({ label, labelMarkdown, ...rest }: Annotation): Annotation {
  if (labelMarkdown) return { ...rest, labelMarkdown };
  return label ? { ...rest, label } : rest;
}
