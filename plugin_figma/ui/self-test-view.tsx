/** The window of the self-test: its report, and two ways to take it along. */

import "./self-test.css";

import { render } from "preact";

import type { Address } from "../../panel/src/host";
import { save } from "../../panel/src/live/download";
import type { Bridge } from "./bridge";
import { selfTestReport } from "./self-test";

export async function showSelfTest(bridge: Bridge, companion: Address): Promise<void> {
  const holder = document.body.appendChild(document.createElement("div"));
  render(<SelfTest report={null} />, holder);
  render(<SelfTest report={await selfTestReport(bridge, companion)} />, holder);
}

function SelfTest({ report }: { report: string | null }) {
  return (
    <main class="self-test">
      <h1>Self-test</h1>
      <p role="status">
        {report === null
          ? "Running on a page of its own, which it then removes. Keep this window open."
          : "Paste this report into an issue. It holds nothing of your design. If Save gives no file, say that too."}
      </p>
      {report !== null && (
        <>
          <textarea aria-label="Report" readOnly value={report} />
          <div>
            <button class="button" onClick={copyReport}>
              Copy
            </button>{" "}
            <button class="button" onClick={() => saveReport(report)}>
              Save
            </button>
          </div>
        </>
      )}
    </main>
  );
}

function copyReport(): void {
  document.querySelector("textarea")?.select();
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- Figma's iframe has no `navigator.clipboard`.
  document.execCommand("copy");
}

function saveReport(report: string): void {
  save({ name: "glyphwise-self-test.txt", media_type: "text/plain", data: new TextEncoder().encode(report) });
}
