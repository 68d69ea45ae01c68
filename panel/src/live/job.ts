/** Long work with progress, of which only the newest run counts. */

import { effect, signal, untracked } from "@preact/signals";

import { messageOf } from "../words";
import type { Connection, Watcher } from "./connection";

export interface Progress {
  label: string;
  done: number;
  /** 0 while unknown. */
  total: number;
}

export interface Run extends Watcher {
  /** Starts a stage, or throws if the run has been replaced or cancelled. */
  begin(label: string): void;
}

export class Job {
  readonly progress = signal<Progress | null>(null);
  /** Why the last run gave no result. */
  readonly problem = signal<string | null>(null);
  private readonly attempt = signal(0);
  private controller = new AbortController();

  async run(work: (run: Run) => Promise<void>): Promise<void> {
    this.controller.abort();
    const { signal } = (this.controller = new AbortController());
    let label = "";
    const advance = (done: number, total: number) => {
      signal.throwIfAborted();
      this.progress.value = { label, done, total };
    };
    const begin = (stage: string) => {
      label = stage;
      advance(0, 0);
    };
    this.problem.value = null;
    try {
      await work({ signal, advance, begin });
    } catch (error) {
      if (!signal.aborted) this.problem.value = messageOf(error);
    } finally {
      if (!signal.aborted) this.progress.value = null;
    }
  }

  /** Runs the work whenever its inputs differ from the last run's. Null inputs put it off. */
  follow(connection: Connection, inputs: () => unknown[] | null, work: (run: Run) => Promise<void>): void {
    let last: unknown[] = [];
    let wasAway = false;
    effect(() => {
      const isAway = connection.status.value !== "connected";
      wasAway ||= isAway;
      const wanted = inputs();
      if (!wanted) return;
      const now = [this.attempt.value, ...wanted];
      const isSame = now.length === last.length && now.every((input, index) => input === last[index]);
      if (isAway) {
        if (last.length && !isSame) this.problem.value = "This waits for the companion to be back.";
      } else if (wasAway || !isSame) {
        [last, wasAway] = [now, false];
        untracked(() => void this.run(work));
      }
    });
  }

  /** What an earlier run gave no longer holds once a later one has failed, so it must not stay on show. */
  onFailure(forget: () => void): void {
    this.problem.subscribe((problem) => problem !== null && forget());
  }

  retry(): void {
    this.attempt.value++;
  }

  abandon(): void {
    this.controller.abort();
    this.progress.value = null;
  }

  cancel(): void {
    this.abandon();
    this.problem.value = "Cancelled.";
  }
}

export function debounced(action: () => void, delay_ms: number): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, delay_ms);
  };
}
