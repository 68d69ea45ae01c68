/** Knows which library the checks use, and changes it. */

import { signal } from "@preact/signals";

import type { ReadLibrary } from "../host";
import type { LibrarySummary } from "../protocol";
import { count } from "../words";
import type { Checker } from "./checker";
import { Job } from "./job";
import type { Notice, Session } from "./session";

const MOST_DETAILS = 5;

export class Library {
  /** Null when there is none, and undefined until the companion has said. */
  readonly inUse = signal<LibrarySummary | null | undefined>(undefined);

  /** `onChange` has every result worked out again. */
  constructor(
    private readonly session: Session,
    checker: Checker,
    private readonly onChange: () => void,
  ) {
    // A team file, or another window, can change it at any time.
    new Job().follow(
      session.connection,
      () => [checker.checked.value],
      async () => {
        await this.look();
      },
    );
  }

  choose(read: ReadLibrary): void {
    this.session.actAtLength("Reading icons", async (run) => {
      const library = await read((done, total) => run.advance(done, total));
      if (!library) return undefined;
      const { name, files, leftOut } = library;
      run.begin("Learning the library");
      const advance = (done: number, total: number) =>
        run.advance(Math.round((done / total) * files.length), files.length);
      await this.session.connection.ask(
        { type: "choose-library", name: name.slice(0, 200), files },
        { ...run, advance },
      );
      this.onChange();
      return noticeOf(await this.look(), leftOut);
    });
  }

  remove(): void {
    this.session.act(async () => {
      await this.session.connection.ask({ type: "remove-library" });
      this.onChange();
      await this.look();
      return { text: "The library is removed. Your own files are as they were." };
    });
  }

  showMistakes(): void {
    this.session.notice.value = withDetails("Mend these in the library.", this.inUse.value?.mistakes ?? []);
  }

  private async look(): Promise<LibrarySummary | null> {
    const { connection, host } = this.session;
    return (this.inUse.value = (await connection.ask({ type: "library", team: host.team })).library);
  }
}

function noticeOf(inUse: LibrarySummary | null, leftOut: string[]): Notice {
  if (inUse?.origin !== "chosen") return { text: "It is stored, but the open design keeps its team file’s library." };
  const text = `“${inUse.name}” is your library now, with ${count(inUse.icons, "icon")}.`;
  return withDetails(text, [...leftOut, ...inUse.mistakes]);
}

function withDetails(text: string, all: string[]): Notice {
  const details = all.slice(0, MOST_DETAILS);
  if (all.length > MOST_DETAILS) details.push(`And ${all.length - MOST_DETAILS} more.`);
  return { text, details, failed: all.length > 0 };
}
