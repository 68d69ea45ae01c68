import "./report.css";

import type { Report } from "../protocol";

export function Cover({ report }: { report: Report }) {
  return (
    <header class="masthead cover">
      <div class="grow">
        <h1 class="line">{report.title}</h1>
        <p class="quiet">{report.subtitle}</p>
      </div>
      <dl class="figures">
        {report.figures.map(({ value, label }) => (
          <div key={label}>
            <dt class="quiet">{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {report.left_out.map((sentence) => (
        <p key={sentence} class="banner problem" style={{ width: "100%" }}>
          {sentence}
        </p>
      ))}
      <details>
        <summary>How to read this report</summary>
        {report.notes.map((note) => (
          <p key={note}>{note}</p>
        ))}
      </details>
    </header>
  );
}
