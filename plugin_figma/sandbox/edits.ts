/** Applies the companion's edits. One that is stale or fails is skipped with its reason, and the rest go on. */

import type { Outcome } from "../../panel/src/host";
import type { Edit, Refit, Rename, SetText } from "../../panel/src/protocol";
import { annotate } from "./annotations";
import { addBubble, findTooltipComponent } from "./bubbles";
import { move, recolour, swap } from "./fixes";
import { breathe, isInsideInstance, requireLayer } from "./layers";
import { projectionOf } from "./projection";
import { Components } from "./references";
import { prepareRefit } from "./refit";
import { Refusal, sentenceFor } from "./refusal";
import { setText } from "./text";

const EDITS_AT_A_TIME = 25;

export async function apply(batches: { frame: string; edits: Edit[] }[]): Promise<Outcome> {
  const outcome: Outcome = { applied: 0, skipped: [] };
  const addsBubbles = batches.some(({ edits }) => edits.some(({ edit }) => edit === "add-bubble"));
  const component = addsBubbles ? await findTooltipComponent() : null;
  const icons = new Components();
  for (const { frame, edits } of batches) await applyBatch(frame, edits, { tooltip: component, icons }, outcome);
  return outcome;
}

interface Kit {
  tooltip: ComponentNode | null;
  icons: Components;
}

async function applyBatch(frame: string, edits: Edit[], kit: Kit, outcome: Outcome) {
  const project = async () => projectionOf(await requireLayer(frame));
  const done = new Set<string>();
  const attempt = async ({ layer }: Edit, work: (layer: SceneNode) => unknown) => {
    try {
      await work(await requireLayer(layer));
    } catch (thrown) {
      outcome.skipped.push({ layer, reason: sentenceFor(thrown) });
    }
  };

  const refits = new Map<Refit, (() => void) | null>();
  for (const edit of edits.filter((edit) => edit.edit === "refit")) {
    await attempt(edit, async (layer) => refits.set(edit, await prepareRefit(layer, edit, await project())));
  }
  for (const [index, edit] of edits.filter((edit) => edit.edit !== "refit").entries()) {
    if (index % EDITS_AT_A_TIME === 0) await breathe();
    await attempt(edit, async (layer) => {
      if (edit.edit === "rename") rename(layer, edit);
      else if (edit.edit === "set-text") await replaceText(layer, edit);
      else if (edit.edit === "describe") annotate(layer, edit);
      else if (edit.edit === "swap") await swap(layer, edit, await project(), kit.icons);
      else if (edit.edit === "recolour") await recolour(layer, edit);
      else if (edit.edit === "move") move(layer, edit, await project());
      else await addBubble(layer, edit, await project(), kit.tooltip);
      done.add(edit.layer);
      outcome.applied++;
    });
  }
  for (const [edit, refit] of refits) {
    if (refit && edit.texts.every((text) => done.has(text))) await attempt(edit, refit);
  }
}

function rename(layer: SceneNode, edit: Rename): void {
  if (layer.type === "INSTANCE" || isInsideInstance(layer))
    throw new Refusal(`“${layer.name}” takes its name from a component.`);
  if (layer.name !== edit.expected) throw new Refusal(`“${layer.name}” has been renamed since the check.`);
  layer.name = edit.name;
}

async function replaceText(layer: SceneNode, edit: SetText): Promise<void> {
  if (layer.type !== "TEXT") throw new Refusal(`“${layer.name}” is not a text layer.`);
  if (tidy(layer.characters) !== tidy(edit.expected))
    throw new Refusal("A tooltip's text has changed since the check.");
  await setText(layer, edit.text);
}

/** Figma has several line breaks, and the JSON export does not keep them apart. */
function tidy(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}
