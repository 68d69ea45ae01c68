/** What a live panel says about itself: its connection, its work in hand, and how an action went. */

import { useEffect, useLayoutEffect, useState } from "preact/hooks";

import { GlyphButton } from "../controls/glyph";
import { Empty } from "../controls/parts";
import type { Status } from "../live/connection";
import type { Job } from "../live/job";
import type { Live } from "../live/live";

const NOTICE_MS = 4000;
const UNDO_MS = 12_000;

const STATUS_WORDS: Record<Status, string> = {
  connecting: "Connecting",
  connected: "Connected",
  offline: "Not connected",
  silent: "Not answering",
  stranger: "Port taken",
  "other-key": "Not connected",
  expired: "Not connected",
  "no-key": "Not connected",
  "companion-older": "Versions differ",
  "companion-newer": "Versions differ",
};

export function ConnectionLight({ live }: { live: Live }) {
  const status = live.connection.status.value;
  return (
    <span class="light" data-status={status} role="status">
      {STATUS_WORDS[status]}
    </span>
  );
}

function adviceFor(status: Status, inBrowser: boolean): { title: string; command: string; then: string } | undefined {
  const mismatch = `This panel is ${status === "companion-older" ? "newer" : "older"} than the companion`;
  const reopen = "and open the plugin again";
  switch (status) {
    case "offline":
      return inBrowser
        ? { title: "The companion is out of reach", command: "panel", then: "to start it" }
        : { title: "The companion is not running", command: "serve", then: "and the panel connects by itself" };
    case "silent":
      return {
        title: "The companion is starting, or is suspended",
        command: "doctor",
        then: "if the panel does not connect by itself",
      };
    case "stranger":
      return {
        title: "Another program is using the companion’s port",
        command: "setup --port N",
        then: `with another number, ${inBrowser ? "and open the panel again" : reopen}`,
      };
    case "other-key":
    case "expired":
      return inBrowser
        ? { title: "This link has been used, or has expired", command: "panel", then: "to get a new one" }
        : { title: "The companion has another key than this plugin", command: "setup", then: reopen };
    case "no-key":
      return inBrowser
        ? { title: "Open the panel from its own link", command: "panel", then: "to get one" }
        : {
            title: "This copy of the plugin is not set up",
            command: "setup",
            then: "and import the plugin that it names",
          };
    case "companion-older":
      return { title: mismatch, command: "serve", then: "to replace the old companion" };
    case "companion-newer":
      return inBrowser
        ? { title: mismatch, command: "panel", then: "to open the new one" }
        : { title: mismatch, command: "setup", then: reopen };
    default:
      return undefined;
  }
}

export function ConnectionAdvice({ live, brief }: { live: Live; brief: boolean }) {
  const status = live.connection.status.value;
  const inBrowser = live.host.companion.page !== undefined;
  const advice = adviceFor(status, inBrowser);
  if (!advice) return null;
  const sentence = (
    <>
      Run <code>glyphwise {advice.command}</code> in a terminal {advice.then}.
    </>
  );
  if (brief) {
    return (
      <p class="banner">
        <span>
          {advice.title}. {sentence}
        </span>
      </p>
    );
  }
  return (
    <Empty glyph="plug" title={advice.title}>
      <p>{sentence}</p>
      {status === "offline" && !inBrowser && (
        <p class="afterthought">
          If it is running already, <code>glyphwise doctor</code> finds the cause.
        </p>
      )}
    </Empty>
  );
}

/** The style sheet holds it back for a moment, so quick work shows nothing. */
export function JobProgress({ live }: { live: Live }) {
  const jobs = [live.job, live.checker.job, live.comparer.job, live.rater.job];
  const running = jobs.filter((job) => job.progress.value);
  const progress = running[0]?.progress.value;
  if (!progress) return null;
  const { label, done, total } = progress;
  return (
    <div class="toast progress">
      <span class="grow">
        {label}
        {total > 1 && `: ${done} of ${total}`}
      </span>
      <button onClick={() => running.forEach((job) => job.cancel())}>Cancel</button>
      <progress aria-label={label} {...(total > 1 && { value: done, max: total })} key={total > 1} />
    </div>
  );
}

export function JobProblem({ job }: { job: Job | undefined }) {
  const { problem } = job ?? {};
  if (!job || !problem?.value) return null;
  return (
    <div class="banner problem" role="alert">
      <span class="grow verbatim">{problem.value}</span>
      <button class="button" onClick={() => job.retry()}>
        Try again
      </button>
    </div>
  );
}

export function Toast({ live }: { live: Live }) {
  const notice = live.notice.value;
  const [held, setHeld] = useState(false);
  const dismiss = () => {
    live.notice.value = null;
    setHeld(false);
  };
  useEffect(() => {
    if (!notice || notice.failed || held) return undefined;
    const timer = setTimeout(dismiss, notice.undo ? UNDO_MS : NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice, held]);

  const undo = () => {
    dismiss();
    notice?.undo?.();
  };
  useLayoutEffect(() => {
    if (!notice?.undo) return undefined;
    const onKey = (event: KeyboardEvent) => {
      const typing = (event.target as Element).matches("input, textarea");
      if (event.key !== "z" || !(event.ctrlKey || event.metaKey) || event.shiftKey || typing) return;
      event.preventDefault();
      undo();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [notice]);

  return (
    <div aria-live="polite">
      {notice && (
        <div
          class="toast"
          onPointerEnter={() => setHeld(true)}
          onPointerLeave={() => setHeld(false)}
          onFocusIn={() => setHeld(true)}
          onFocusOut={() => setHeld(false)}
        >
          <div class="grow verbatim">
            {notice.text}
            {notice.details?.map((detail) => (
              <p key={detail}>{detail}</p>
            ))}
          </div>
          {notice.undo && (
            <button aria-keyshortcuts="Control+Z Meta+Z" onClick={undo}>
              Undo
            </button>
          )}
          <GlyphButton glyph="close" label="Dismiss" onClick={dismiss} />
        </div>
      )}
    </div>
  );
}

export function ReadOnlyNote({ live }: { live: Live | undefined }) {
  return live?.readOnly ? <p class="footnote">{live.readOnly}</p> : null;
}
