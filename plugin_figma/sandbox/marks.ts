/** What the designer tells us about an icon, kept in their file as companion_server/core/marks.py describes. */

import type { MarksChange, MarkTarget } from "../../panel/src/host";
import type { Marks } from "../../panel/src/protocol";
import { ancestorsOf, componentOf, findLayers, requireLayer } from "./layers";
import { Refusal } from "./refusal";
import { findWith, type Key, read, readAll, write } from "./storage";

const MARKS_FORMAT = 1;

interface Slot {
  node: BaseNode;
  key: Key;
}

export async function mark(targets: MarkTarget[] | "document", change: MarksChange): Promise<void> {
  const slots = targets === "document" ? [slotOn(figma.root)] : await slotsOfTargets(targets);
  update(slots, (marks) => changed(marks, change));
}

export async function marksOf(layer: SceneNode): Promise<Marks> {
  return (await slotsOf(layer)).map(load).reduce((beneath, own) => ({ ...beneath, ...own }));
}

export async function restoreIgnored(frames: string[], components: string[]): Promise<void> {
  const layers = (await findLayers(frames)).flatMap((frame) => [frame, ...findWith(frame, ["marks"])]);
  const stored = Object.keys(readAll(figma.root)).flatMap((key) => /^component:(.*)/.exec(key)?.[1] ?? []);
  const used = stored.filter((key) => components.includes(key.replace(/;.*/, "")));
  const slots = [slotOn(figma.root), ...layers.map(slotOn), ...used.map(slotFor)];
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

async function slotsOfTargets(targets: MarkTarget[]): Promise<Slot[]> {
  const slots = [];
  for (const { layer, component_key } of targets) {
    if (component_key) slots.push(slotFor(component_key));
    else if (layer) slots.push(...(await slotsOf(await requireLayer(layer))));
  }
  if (!slots.length) throw new Refusal("This icon is part of a picture, so it has no layer to keep that on.");
  return slots;
}

/** What is drawn in a component is marked for all its instances. A text is not, as each instance has its own words. */
async function slotsOf(layer: SceneNode): Promise<Slot[]> {
  const component = await componentOf(layer);
  if (component) return [slotFor(component.key)];
  const owner = ancestorsOf(layer).find(({ type }) => type === "INSTANCE" || type === "COMPONENT");
  const whole = owner && layer.type !== "TEXT" ? await componentOf(owner) : null;
  if (!whole) return [slotOn(layer)];
  // The id of a layer in an instance ends in the id that it has in the main component.
  const part = slotFor(`${whole.key};${layer.id.replace(/.*;/, "")}`);
  return read(layer, "marks") ? [part, slotOn(layer)] : [part];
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
