/** Runs the plugin's own code through Figma's real API, on a page that it makes and removes. It reads no other page. */

import { asUndoStep, requireEditable } from "../actions";
import type { Evidence, StepResult } from "../messages";
import { Refusal, sentenceFor } from "../refusal";
import { loadShapeFonts } from "../shapes";
import { EDITING } from "./editing";
import { READING } from "./reading";

/** By what they show. A step fails by throwing. */
export type Steps = Record<string, () => Promise<Evidence> | Promise<void>>;

export async function selfTest(): Promise<StepResult[]> {
  requireEditable();
  await loadShapeFonts();
  const designers = figma.currentPage;
  // Its own undo step, so that the step which tries Undo cannot reach past it to the designer's work.
  const page = await asUndoStep(() => Promise.resolve(newPage()));
  const results: StepResult[] = [];
  try {
    await figma.setCurrentPageAsync(page);
    for (const [name, step] of Object.entries({ ...READING, ...EDITING })) {
      try {
        results.push({ name, ...((await step()) ?? {}) });
      } catch (thrown) {
        results.push({ name, failure: sentenceFor(thrown) });
      }
    }
  } finally {
    await figma.setCurrentPageAsync(designers);
    page.remove();
  }
  return results;
}

function newPage(): PageNode {
  try {
    return Object.assign(figma.createPage(), { name: "Glyphwise self-test (safe to delete)" });
  } catch {
    throw new Refusal("This file takes no further page, as on the Starter plan: run the self-test in a new draft.");
  }
}
