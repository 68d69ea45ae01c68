import assert from "node:assert/strict";
import { it } from "node:test";

import { decode, encode } from "@msgpack/msgpack";
import type { Page } from "playwright-core";

import { type Answer, type Call, PROTOCOL } from "../../panel/src/protocol";
import { companion, DESKTOP, finding, newPage, openPanel, PHONE } from "./fixtures";
import { accessibilityFaults, connected, drop, openTab } from "./rig";

/** A panel whose answers from the real companion pass through `relay`, and the calls that it makes. */
async function relayedPanel(relay: (answer: Answer, pass: () => void) => void): Promise<{ page: Page; calls: Call[] }> {
  const page = await newPage();
  const calls: Call[] = [];
  await page.routeWebSocket(/\/ws$/, (panel) => {
    const server = panel.connectToServer();
    panel.onMessage((message) => {
      calls.push(decode(message as Buffer) as Call);
      server.send(message);
    });
    server.onMessage((message) => {
      const answer = decode(message as Buffer) as Answer;
      relay(answer, () => panel.send(Buffer.from(encode(answer))));
    });
  });
  await page.goto(await companion.link());
  return { page, calls };
}

function holding(type: Answer["reply"]["type"]) {
  const held: (() => void)[] = [];
  let arrive: () => void;
  const arrived = new Promise<void>((resolve) => (arrive = resolve));
  const relay = ({ reply }: Answer, pass: () => void) => {
    if (reply.type === type && !held.length) {
      held.push(pass);
      arrive();
    } else pass();
  };
  return { relay, arrived, release: () => held[0]?.() };
}

it("says “Connected” only after the handshake", async () => {
  const welcome = holding("welcome");
  const { page } = await relayedPanel(welcome.relay);
  await welcome.arrived;
  assert.equal(await page.getByRole("status").innerText(), "Connecting");
  welcome.release();
  await connected(page);
});

it("says when the companion has stopped answering, until it answers again", async () => {
  let suspended: (() => void)[] | null = null;
  const { page } = await relayedPanel((_, pass) => (suspended ? void suspended.push(pass) : pass()));
  await connected(page);
  const held: (() => void)[] = (suspended = []);
  await page.getByRole("status").getByText("Not answering").waitFor();
  suspended = null;
  for (const pass of held) pass();
  await connected(page);
});

it("takes the ticket out of the address, survives a reload, and lets no second tab use the link", async () => {
  const link = await companion.link();
  const page = await newPage();
  await page.goto(link);
  await connected(page);
  assert.equal(new URL(page.url()).hash, "");
  await page.reload();
  await connected(page);

  for (const address of [link, page.url()]) {
    const other = await newPage();
    await other.goto(address);
    await other.getByText("glyphwise panel").waitFor();
    await other.getByText(address === link ? "or has expired" : "its own link").waitFor();
    assert.equal(await other.getByRole("status").innerText(), "Not connected");
  }
});

it("keeps its results while the companion is away, and carries on after a restart", async () => {
  const page = await openPanel();
  await drop(page, PHONE);
  await finding(page, "Low contrast").waitFor();
  await page.getByText("more findings may follow").waitFor({ state: "detached" });
  await companion.stop();
  await page.getByText("glyphwise panel").waitFor();
  assert.ok(await finding(page, "Low contrast").isVisible());

  await drop(page, DESKTOP);
  await companion.run();
  await finding(page, "Placeholder tooltip").waitFor();
  await connected(page);
});

for (const [protocol, command] of [
  [PROTOCOL - 1, "glyphwise serve"],
  [PROTOCOL + 1, "glyphwise panel"],
] as const) {
  it(`says to run “${command}” when the companion speaks protocol ${protocol}`, async () => {
    const { page, calls } = await relayedPanel(({ reply }, pass) => {
      if (reply.type === "welcome") reply.protocol = protocol;
      pass();
    });
    await page.getByText(command).waitFor();
    assert.equal(await page.getByRole("status").innerText(), "Versions differ");
    assert.deepEqual(await accessibilityFaults(page), []);
    assert.deepEqual(
      calls.map(({ request }) => request.type),
      ["hello"],
    );
  });
}

it("shows progress on long work, which can be cancelled and tried again", async () => {
  const check = holding("checked");
  const { page, calls } = await relayedPanel(check.relay);
  await connected(page);
  await drop(page, PHONE);
  await check.arrived;
  await page.getByRole("progressbar", { name: "Looking closer" }).waitFor();
  await page.getByRole("button", { name: "Cancel" }).click();
  await page.getByRole("button", { name: "Try again" }).click();
  await finding(page, "Low contrast").waitFor();
  const first = calls.find(({ request }) => request.type === "check");
  assert.ok(calls.some(({ request }) => request.type === "cancel" && request.id === first?.id));
});

it("shows a first answer at once, and then the whole one by itself", async () => {
  const check = holding("checked");
  const { page, calls } = await relayedPanel(check.relay);
  await connected(page);
  await drop(page, PHONE);
  await check.arrived;
  await finding(page, "Low contrast").waitFor();
  await page.getByText("more findings may follow").waitFor();
  assert.deepEqual(await accessibilityFaults(page), []);
  await openTab(page, "Tooltips");
  await page.getByText("Writing tooltips").waitFor();
  check.release();
  await page.getByLabel("Infotip for Start route").waitFor();

  await openTab(page, "Review");
  assert.equal(await page.getByText("more findings may follow").count(), 0);
  await drop(page, DESKTOP);
  await finding(page, "Placeholder tooltip").waitFor();
  await page.getByText("more findings may follow").waitFor({ state: "detached" });
  const asked = () => calls.flatMap(({ request }) => (request.type === "check" ? [request.first_answer] : []));
  const before = asked().length;
  await page.getByRole("button", { name: "Check again" }).click();
  while (asked().length === before) await page.waitForTimeout(20);
  assert.equal(asked().at(-1), false, "a whole answer gives way only to another");
});

it("never shows an older answer in place of a newer one", async () => {
  const check = holding("checked");
  const { page } = await relayedPanel(check.relay);
  await connected(page);
  await drop(page, PHONE);
  await check.arrived;
  await drop(page, DESKTOP);
  await finding(page, "Placeholder tooltip").waitFor();
  check.release();
  await page.waitForTimeout(200);
  assert.ok(await finding(page, "Placeholder tooltip").isVisible());
});
