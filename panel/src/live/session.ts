/** What every part of a live panel shares. */

import { signal } from "@preact/signals";

import type { Host, Outcome } from "../host";
import type { Tab } from "../panel";
import type { AudienceChoice } from "../protocol";
import { count, messageOf } from "../words";
import { Connection } from "./connection";
import { Job, type Run } from "./job";

export interface Notice {
  text: string;
  /** It stays until it is dismissed. */
  failed?: boolean;
  details?: string[];
  undo?: () => void;
}

export class Session {
  readonly connection: Connection;
  readonly tab = signal<Tab>("Review");
  readonly audience = signal<AudienceChoice["id"]>("everyone");
  readonly notice = signal<Notice | null>(null);
  /** The long action in hand. */
  readonly job = new Job();

  constructor(readonly host: Host) {
    this.connection = new Connection(host.companion);
  }

  /** Carries out something that the designer asked for, and tells them how it went. */
  act(action: () => Promise<Notice | undefined> | Promise<void> | undefined): void {
    void (async () => {
      try {
        const notice = await action();
        if (notice) this.notice.value = notice;
      } catch (error) {
        this.notice.value = failureNotice(error);
      }
    })();
  }

  /** The same, with progress and a way to cancel. While one runs, a second click does not start it again. */
  actAtLength(label: string, action: (run: Run) => Promise<Notice | undefined>): void {
    if (this.job.progress.value) return;
    void this.job.run(async (run) => {
      run.begin(label);
      const notice = await action(run).catch(failureNotice);
      if (!run.signal.aborted) this.notice.value = notice ?? null;
    });
  }
}

function failureNotice(error: unknown): Notice {
  return { text: messageOf(error), failed: true };
}

export function outcomeNotice({ applied, skipped }: Outcome, done: string): Notice {
  if (!skipped.length) return { text: applied ? done : "There was nothing to change." };
  return {
    text: `${count(applied, "change")} made, ${skipped.length} skipped.`,
    failed: true,
    details: [...new Set(skipped.map(({ reason }) => reason))],
  };
}
