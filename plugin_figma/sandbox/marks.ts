/** What the designer tells us about an icon, kept in their file as companion_server/core/marks.py describes. */

import type { MarksChange, MarkTarget } from "../../panel/src/host";
import type { Marks } from "../../panel/src/protocol";
import { componentOf, findLayers, requireLayer } from "./layers";
import { Refusal } from "./refusal";
import { findWith, type Key, read, write } from "./storage";

const MARKS_FORMAT = 1;

interface Slot {
  node: BaseNode;
  key: Key;
}

export async function mark(targets: MarkTarget[] | "document", change: MarksChange): Promise<void> {
  const slots = targets === "document" ? [slotOn(figma.root)] : await slotsOf(targets);
  update(slots, (marks) => changed(marks, change));
}

export async function marksOf(layer: SceneNode): Promise<Marks> {
  return load(await slotOf(layer));
}

export async function restoreIgnored(frames: string[], components: string[]): Promise<void> {
  const layers = (await findLayers(frames)).flatMap((frame) => [frame, ...findWith(frame, ["marks"])]);
  const slots = [slotOn(figma.root), ...layers.map(slotOn), ...components.map(slotFor)];
  update(slots, (marks) => ({ ...marks, ignored: [], is_icon: marks.is_icon ? true : null }));
}

function changed(marks: Marks, { ignore, unignore, ...fields }: MarksChange): Marks {
  const given = Object.entries<unknown>(fields).filter(([, value]) => value !== undefined);
  const others = (marks.ignored ?? []).filter((rule) => rule !== ignore && rule !== unignore);
  return { ...marks, ...Object.fromEntries(given), ignored: ignore ? [...others, ignore] : others };
}

/** All are loaded before any is saved, so that a refusal leaves nothing half done. */
function update(slots: Slot[], change: (marks: Marks) => Marks): void {
  const loaded = slots.map((slot) => ({ slot, marks: load(slot) }));
  for (const { slot, marks } of loaded) save(slot, change(marks));
}

async function slotsOf(targets: MarkTarget[]): Promise<Slot[]> {
  const slots = [];
  for (const { layer, component_key } of targets) {
    if (component_key) slots.push(slotFor(component_key));
    else if (layer) slots.push(await slotOf(await requireLayer(layer)));
  }
  if (!slots.length) throw new Refusal("This icon is part of a picture, so it has no layer to keep that on.");
  return slots;
}

async function slotOf(layer: SceneNode): Promise<Slot> {
  const component = await componentOf(layer);
  return component ? slotFor(component.key) : slotOn(layer);
}

function slotOn(node: BaseNode): Slot {
  return { node, key: "marks" };
}

function slotFor(componentKey: string): Slot {
  return { node: figma.root, key: `component:${componentKey}` };
}

function load({ node, key }: Slot): Marks {
  let marks: Marks;
  try {
    marks = { ...(JSON.parse(read(node, key) || "{}") as Marks) };
  } catch {
    throw new Refusal(`The Glyphwise notes on “${node.name}” are damaged, so they were left as they are.`);
  }
  if ((marks.format ?? MARKS_FORMAT) > MARKS_FORMAT) {
    throw new Refusal(`“${node.name}” has notes from a newer Glyphwise: upgrade it and run “glyphwise setup”.`);
  }
  return marks;
}

/** Marks that say nothing leave nothing in the file. */
function save({ node, key }: Slot, marks: Marks): void {
  const isEmpty = (value: unknown) => value === null || (Array.isArray(value) && !value.length);
  const said = Object.entries(marks).filter(([field, value]) => field !== "format" && !isEmpty(value));
  write(node, key, said.length ? JSON.stringify({ format: MARKS_FORMAT, ...Object.fromEntries(said) }) : "");
}
