/** Files that the companion makes and the designer saves. */

import { signal } from "@preact/signals";

import type { CheckReport, HandOff, SaveCorrections, SetReport } from "../protocol";
import type { Checker } from "./checker";
import type { Comparer } from "./comparer";
import { save } from "./download";
import type { Run } from "./job";
import type { Session } from "./session";
import type { Wordings } from "./wordings";

export class Exports {
  /** Null until the designer asks to give one. */
  readonly title = signal<string | null>(null);

  constructor(
    private readonly session: Session,
    private readonly checker: Checker,
    private readonly comparer: Comparer,
    private readonly wordings: Wordings,
  ) {}

  checkReport(): void {
    const { host, audience } = this.session;
    const designs = this.checker.checked.value.map(({ design }) => design);
    this.fetch(() => ({
      type: "check-report",
      title: this.title.value ?? "",
      designs,
      team: host.team,
      audience: audience.value,
    }));
  }

  setReport(format: SetReport["format"]): void {
    this.fetch(async (run) => ({
      type: "set-report",
      title: this.title.value ?? "",
      compare: (await this.comparer.request(run)).request,
      format,
    }));
  }

  handOff(format: HandOff["format"]): void {
    const { wordings } = this;
    const checked = this.checker.checked.value;
    const reworded = wordings.edited.value;
    this.fetch(() => ({
      type: "hand-off",
      format,
      team: this.session.host.team,
      designs: checked.map(({ design }) => design),
      chosen: checked.map(({ id }) => wordings.chosen(id, reworded)),
    }));
  }

  corrections(frame: string): void {
    this.fetch(
      async () => ({ type: "save-corrections", design: await this.session.host.read(frame) }),
      (name) => `Put ${name} in the same folder as its design, and “glyphwise check” uses it.`,
    );
  }

  private fetch(
    prepare: (run: Run) => Promise<SetReport | SaveCorrections> | CheckReport | HandOff,
    advice?: (name: string) => string,
  ): void {
    this.session.actAtLength("Exporting", async (run) => {
      const request = await prepare(run);
      run.begin("Exporting");
      const file = await this.session.connection.ask(request, run);
      save(file);
      return advice && { text: advice(file.name) };
    });
  }
}
