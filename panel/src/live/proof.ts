/** Finds out who holds the port, without giving a secret away. See companion_server/protocol/proof.py. */

// Figma's iframe is no secure context, so it has no `crypto.subtle`.
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, randomBytes, utf8ToBytes } from "@noble/hashes/utils.js";

export type Holder = "proven" | "other-key" | "stranger" | "offline";

export async function whoHolds(hostname: string, port: number, secret: string): Promise<Holder> {
  const challenge = bytesToHex(randomBytes(16));
  // Of a ticket or a pass, all but the signature. A key has no dot.
  const claim = secret.split(".").slice(0, -1).join(".");
  const offered = await firstMessage(`ws://${hostname}:${port}/proof?challenge=${challenge}&claim=${claim}`);
  if (offered === null) return (await isWebServer(`http://${hostname}:${port}/`)) ? "stranger" : "offline";
  const expected = bytesToHex(hmac(sha256, utf8ToBytes(`proof:${secret}`), utf8ToBytes(`${port}:${challenge}`)));
  if (offered === expected) return "proven";
  return /^[0-9a-f]{64}$/.test(offered) ? "other-key" : "stranger";
}

/** Null when the socket closes without one. */
function firstMessage(url: string): Promise<string | null> {
  return new Promise((resolve) => {
    const socket = new WebSocket(url);
    socket.onclose = () => resolve(null);
    socket.onmessage = ({ data }) => {
      resolve(String(data));
      socket.close();
    };
  });
}

/** A websocket fails in the same way on a free port as on another program's. Our own, just started, does not count. */
async function isWebServer(url: string): Promise<boolean> {
  try {
    const { headers } = await fetch(url, { method: "HEAD", mode: "no-cors", credentials: "omit", cache: "no-store" });
    return !headers.get("server")?.startsWith("glyphwise/");
  } catch {
    return false;
  }
}
