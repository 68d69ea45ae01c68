/** Calls the sandbox as if it were an object in this frame. */

import type { Call, FromSandbox, Method, Notice, Result, Sandbox } from "../sandbox/messages";

/** Long enough for the export of a very large frame, and for the calls that wait behind it. */
const TIMEOUT_MS = 120_000;

export class Bridge {
  onNotice: (notice: Notice) => void = () => undefined;
  private readonly waiting = new Map<number, (answer: Exclude<FromSandbox, Notice>) => void>();
  private lastId = 0;

  constructor(private readonly send: (call: Call) => void) {}

  receive(message: FromSandbox): void {
    if (message.type === "returned" || message.type === "failed") this.waiting.get(message.id)?.(message);
    else this.onNotice(message);
  }

  readonly call = <M extends Method>(method: M, ...parameters: Parameters<Sandbox[M]>): Promise<Result<M>> =>
    new Promise((resolve, reject) => {
      const id = ++this.lastId;
      const giveUp = () => this.receive({ type: "failed", id, message: "Figma did not answer: run the plugin again." });
      const timer = setTimeout(giveUp, TIMEOUT_MS);
      this.waiting.set(id, (answer) => {
        this.waiting.delete(id);
        clearTimeout(timer);
        if (answer.type === "returned") resolve(answer.value as Result<M>);
        else reject(new Error(answer.message));
      });
      this.send({ id, method, parameters });
    });
}
