/** The rules that every change to the document follows. */

import { Refusal } from "./refusal";

export function whyReadOnly(): string | null {
  return figma.editorType === "dev" ? "Dev Mode cannot edit layers: switch to Design to change the file." : null;
}

export function requireEditable(): void {
  const reason = whyReadOnly();
  if (reason) throw new Refusal(reason);
}

/** Figma would otherwise join all that a plugin does, from opening to closing, into one step. */
export async function asUndoStep<T>(action: () => Promise<T>): Promise<T> {
  if (whyReadOnly()) return action();
  figma.commitUndo();
  try {
    return await action();
  } finally {
    figma.commitUndo();
  }
}
