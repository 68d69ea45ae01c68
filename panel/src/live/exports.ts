/** Files that the companion makes and the designer saves. */

import type { CheckReport, HandOff, SetReport } from "../protocol";
import type { Checker } from "./checker";
import type { Comparer } from "./comparer";
import { save } from "./download";
import type { Run } from "./job";
import type { Session } from "./session";
import type { Wordings } from "./wordings";

export class Exports {
  constructor(
    private readonly session: Session,
    private readonly checker: Checker,
    private readonly comparer: Comparer,
    private readonly wordings: Wordings,
  ) {}

  checkReport(): void {
    const { host, audience } = this.session;
    const designs = this.checker.checked.value.map(({ design }) => design);
    this.fetch(() => ({ type: "check-report", designs, team: host.team, audience: audience.value }));
  }

  setReport(format: SetReport["format"]): void {
    this.fetch(async (run) => ({ type: "set-report", compare: (await this.comparer.request(run)).request, format }));
  }

  handOff(format: HandOff["format"]): void {
    const { wordings } = this;
    const checked = this.checker.checked.value;
    const reworded = wordings.rows.value.filter((row) => wordings.isReworded(row));
    this.fetch(() => ({
      type: "hand-off",
      format,
      team: this.session.host.team,
      designs: checked.map(({ design }) => design),
      chosen: checked.map(({ id }) => wordings.chosen(id, reworded)),
    }));
  }

  private fetch(prepare: (run: Run) => Promise<SetReport> | CheckReport | HandOff): void {
    this.session.actAtLength("Exporting", async (run) => {
      const request = await prepare(run);
      run.begin("Exporting");
      save(await this.session.connection.ask(request, run));
      return undefined;
    });
  }
}
