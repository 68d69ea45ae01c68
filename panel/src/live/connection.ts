/** The websocket to the companion. It reconnects by itself, and counts as connected only after the handshake. */

import { decode, encode } from "@msgpack/msgpack";
import { signal } from "@preact/signals";

import type { Address } from "../host";
import { type Answer, type Call, MAX_MESSAGE_BYTES, PROTOCOL, type Replies, type Request } from "../protocol";

export type Status = "connecting" | "connected" | "offline" | "no-key" | "companion-older" | "companion-newer";

export interface Watcher {
  signal: AbortSignal;
  advance(done: number, total: number): void;
}

type Reply = Answer["reply"];

const RETRY_MS = 1000;
/** The companion ends slow work itself before this, so only a hung one is silent for so long. */
const SILENCE_MS = 150_000;

export class Connection {
  readonly status = signal<Status>("connecting");
  private socket: WebSocket | undefined;
  private secret: string;
  private lastId = 0;
  private readonly waiting = new Map<number, (reply: Reply) => void>();

  constructor(private readonly address: Address) {
    this.secret = address.key;
    // Anything else would be refused by the WebSocket constructor.
    if (/^[\w.~-]+$/.test(this.secret)) this.open();
    else this.status.value = "no-key";
  }

  ask<Asked extends Request>(request: Asked, watcher?: Watcher): Promise<Replies[Asked["type"]]> {
    return new Promise((resolve, reject) => {
      watcher?.signal.throwIfAborted();
      const id = this.send(request);
      let timer: ReturnType<typeof setTimeout> | undefined;
      const giveUp = (message: string) => {
        if (!this.waiting.has(id)) return;
        receive(failure(message));
        this.send({ type: "cancel", id });
      };
      const wait = () => (timer = setTimeout(giveUp, SILENCE_MS, "The companion did not answer in time."));
      const receive = (reply: Reply) => {
        clearTimeout(timer);
        if (reply.type === "progress") {
          watcher?.advance(reply.done, reply.total);
          wait();
          return;
        }
        this.waiting.delete(id);
        if (reply.type === "failure") reject(new Error(reply.message));
        else resolve(reply as Replies[Asked["type"]]);
      };
      this.waiting.set(id, receive);
      watcher?.signal.addEventListener("abort", () => giveUp("Cancelled."));
      wait();
    });
  }

  private send(request: Request): number {
    if (this.socket?.readyState !== WebSocket.OPEN) throw new Error("The companion is not running.");
    const call: Call = { protocol: PROTOCOL, id: ++this.lastId, request };
    const message = encode(call, { ignoreUndefined: true });
    if (message.length > MAX_MESSAGE_BYTES) {
      throw new Error(`That is more than ${MAX_MESSAGE_BYTES / 2 ** 20} MB of designs: check fewer at a time.`);
    }
    this.socket.send(message);
    return call.id;
  }

  private open(): void {
    // Figma's manifest cannot allow 127.0.0.1, only localhost.
    const { port, page } = this.address;
    const socket = new WebSocket(`ws://${page?.hostname ?? "localhost"}:${port}/ws`, ["glyphwise", this.secret]);
    this.socket = socket;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => void this.greet().catch(() => socket.close());
    socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>) => {
      const { id, reply } = decode(data) as Answer;
      if (id !== null) this.waiting.get(id)?.(reply);
    };
    socket.onclose = () => {
      this.status.value = "offline";
      for (const receive of this.waiting.values()) receive(failure("The companion stopped before it answered."));
      setTimeout(() => this.open(), RETRY_MS);
    };
  }

  private async greet(): Promise<void> {
    const { protocol, pass } = await this.ask({ type: "hello" });
    if (pass) {
      this.secret = pass;
      this.address.page?.keepPass(pass);
    }
    if (protocol === PROTOCOL) this.status.value = "connected";
    else this.status.value = protocol < PROTOCOL ? "companion-older" : "companion-newer";
  }
}

function failure(message: string): Reply {
  return { type: "failure", code: "failed", message };
}
