/** The overlay on the host's canvas. It is drawn only once it has been asked for, and then follows each check. */

import { effect, signal, untracked } from "@preact/signals";

import type { Canvas } from "../host";
import type { Checker } from "./checker";
import type { Session } from "./session";

export class CanvasOverlay {
  readonly shown = signal(false);
  readonly pinned = signal(false);

  constructor(
    private readonly session: Session,
    private readonly canvas: Canvas,
    private readonly checker: Checker,
  ) {
    this.pinned.value = canvas.pinned;
    effect(() => {
      if (checker.checked.value.length && this.shown.peek()) untracked(() => this.draw());
    });
  }

  /** Also brings back an overlay that the designer has deleted or undone. */
  draw(): void {
    const drawings = this.checker.checked.value.map(({ id, overlay }) => ({
      frame: id,
      shapes: overlay?.shapes ?? [],
    }));
    this.shown.value = true;
    this.session.act(() => this.canvas.drawOverlay(drawings));
  }

  clear(): void {
    this.shown.value = false;
    this.session.act(() => this.canvas.drawOverlay([]));
  }

  pin(pinned: boolean): void {
    this.session.act(async () => {
      await this.canvas.pinOverlay(pinned);
      this.pinned.value = pinned;
    });
  }
}
