/** The plugin's main code. It answers the iframe's calls, one at a time, and does no analysis. */

import { asUndoStep, requireEditable, whyReadOnly } from "./actions";
import { capture, exportTrees } from "./capture";
import { apply } from "./edits";
import { drawRevision, keepChecked, readIcon } from "./icons";
import { exportComponents, findIconComponents } from "./library";
import { mark, restoreIgnored } from "./marks";
import { type Call, type FromSandbox, type Method, type Result, type Sandbox } from "./messages";
import { adoptPin, drawOverlay, pinOverlay, removeUnpinnedOverlays } from "./overlay";
import { insertIcon, swapIcon } from "./references";
import { sentenceFor } from "./refusal";
import { pageSelection, reveal } from "./selection";
import { selfTest } from "./self-test/run";
import { followVariables } from "./variables";
import { watch } from "./watching";
import { openWindow, resizeWindow } from "./window";

type Work<P extends unknown[], R> = (...parameters: P) => R;

function undoable<P extends unknown[], R>(work: Work<P, Promise<R>>): Work<P, Promise<R>> {
  return (...parameters) => asUndoStep(() => work(...parameters));
}

function editing<P extends unknown[], R>(work: Work<P, R>): Work<P, R> {
  return (...parameters) => {
    requireEditable();
    return work(...parameters);
  };
}

const methods: { [M in Method]: Work<Parameters<Sandbox[M]>, Result<M> | Promise<Result<M>>> } = {
  command: () => figma.command,
  selfTest,
  start: () => ({ readOnly: whyReadOnly(), pinned: adoptPin() }),
  watch: () => watch(post),
  resize: resizeWindow,
  selectPage: async () => post({ type: "selected", selection: await pageSelection() }),
  reveal,
  capture,
  exportTrees,
  readIcon,
  findIconComponents,
  exportComponents,
  keepChecked: undoable(keepChecked),
  followVariables: (ids) => followVariables(ids, (layers) => post({ type: "edited", layers })),
  mark: undoable(mark),
  restoreIgnored: undoable(restoreIgnored),
  drawOverlay: editing(drawOverlay),
  drawRevision: editing(drawRevision),
  pinOverlay: editing(pinOverlay),
  apply: editing(undoable(apply)),
  insertIcon: editing(undoable(insertIcon)),
  swapIcon: editing(undoable(swapIcon)),
};

function post(message: FromSandbox): void {
  figma.ui.postMessage(message);
}

async function answer({ id, method, parameters }: Call): Promise<void> {
  try {
    const work = methods[method] as Work<unknown[], unknown>;
    post({ type: "returned", id, value: await work(...parameters) });
  } catch (thrown) {
    post({ type: "failed", id, message: sentenceFor(thrown) });
  }
}

void openWindow();

// Calls that overlapped would end up in each other's undo steps and exports.
let queue = Promise.resolve();
figma.ui.onmessage = (call: Call) => {
  queue = queue.then(() => answer(call));
};

figma.on("close", removeUnpinnedOverlays);

// Dev Mode turns it on, which would hide the tooltips that are drawn hidden.
figma.skipInvisibleInstanceChildren = false;
