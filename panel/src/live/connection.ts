/** The websocket to the companion. It reconnects by itself, and counts as connected only while that answers. */

import { decode, encode } from "@msgpack/msgpack";
import { signal } from "@preact/signals";

import type { Address } from "../host";
import {
  type Answer,
  type Call,
  type Checked,
  MAX_MESSAGE_BYTES,
  PROTOCOL,
  type Replies,
  type Request,
} from "../protocol";
import { type Holder, whoHolds } from "./proof";

export type Status =
  | Exclude<Holder, "proven">
  | "connecting"
  | "connected"
  /** Something has the port, but does not answer. */
  | "silent"
  /** The companion no longer takes this page's ticket or pass. */
  | "expired"
  | "no-key"
  | "companion-older"
  | "companion-newer";

export interface Watcher {
  signal: AbortSignal;
  advance(done: number, total: number): void;
  firstAnswer?(checked: Checked): void;
}

type Reply = Answer["reply"];

const RETRY_MS = 1000;
const HEARTBEAT_MS = 3000;
/** The companion greets at once, whatever it is working on. */
const GREETING_MS = 7000;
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
    if (/^[\w.~-]+$/.test(this.secret)) void this.open();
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
          if (reply.first_answer) watcher?.firstAnswer?.(reply.first_answer);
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

  private async open(): Promise<void> {
    // Figma's manifest cannot allow 127.0.0.1, only localhost.
    const { port, page } = this.address;
    const hostname = page?.hostname ?? "localhost";
    const holder = await this.notingSilence(whoHolds(hostname, port, this.secret));
    if (holder !== "proven") {
      this.retry(holder);
      return;
    }
    const socket = new WebSocket(`ws://${hostname}:${port}/ws`, ["glyphwise", this.secret]);
    this.socket = socket;
    socket.binaryType = "arraybuffer";
    let admitted = false;
    socket.onopen = () => {
      admitted = true;
      this.keepGreeting(socket).catch(() => socket.close());
    };
    socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>) => {
      const { id, reply } = decode(data) as Answer;
      if (id !== null) this.waiting.get(id)?.(reply);
    };
    socket.onclose = () => {
      this.retry(page && !admitted ? "expired" : "offline");
      for (const receive of this.waiting.values()) receive(failure("The companion stopped before it answered."));
    };
  }

  private retry(status: Status): void {
    this.status.value = status;
    setTimeout(() => void this.open(), RETRY_MS);
  }

  /** The socket of a suspended companion stays open, so only an answer shows that it is there. */
  private async keepGreeting(socket: WebSocket): Promise<void> {
    while (socket.readyState === WebSocket.OPEN) {
      const { protocol, pass } = await this.notingSilence(this.ask({ type: "hello" }));
      if (pass && pass !== this.secret) {
        this.secret = pass;
        this.address.page?.keepPass(pass);
      }
      if (protocol !== PROTOCOL) {
        this.status.value = protocol < PROTOCOL ? "companion-older" : "companion-newer";
        return;
      }
      this.status.value = "connected";
      await new Promise((resolve) => setTimeout(resolve, HEARTBEAT_MS));
    }
  }

  private notingSilence<T>(answer: Promise<T>): Promise<T> {
    // After failures, a browser itself holds new sockets back, so a wait then says nothing about the companion.
    if (["offline", "stranger"].includes(this.status.peek())) return answer;
    const timer = setTimeout(() => (this.status.value = "silent"), GREETING_MS);
    return answer.finally(() => clearTimeout(timer));
  }
}

function failure(message: string): Reply {
  return { type: "failure", code: "failed", message };
}
