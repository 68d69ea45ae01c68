/** A report: the panel's views over results that are stored in the page, with no host, key or socket. */

import { decode } from "@msgpack/msgpack";
import { computed, signal } from "@preact/signals";
import { render } from "preact";

import { findIcon, type Panel, PanelContext, type Subject, type Tab } from "../panel";
import type { Report } from "../protocol";
import { App } from "../views/app";
import { Cover } from "./cover";
import { Inventory } from "./inventory";

function panelOf({ designs, rules, icon_set, references, inventory }: Report): Panel {
  const subject = signal<Subject | null>(null);
  const checked = designs.flatMap(({ review, ...design }, index) =>
    review ? [{ ...design, review, id: String(index), name: review.file }] : [],
  );
  const tabs: [Tab, ...Tab[]] = icon_set ? ["Set", "Icon"] : ["Review", "Icon", "Tooltips"];
  if (inventory.length) tabs.push("Inventory");
  return {
    tabs,
    tab: signal(tabs[0]),
    subject,
    spotlight: signal([]),
    checked: signal(checked),
    shown: signal(null),
    rules: signal(rules),
    set: signal(icon_set),
    setSubjects: signal(icon_set?.icons.map((icon) => ({ ...icon, frame: null })) ?? []),
    details: computed(() => {
      const rating = findIcon(checked, subject.value)?.rating ?? subject.value?.rating;
      if (!rating) return null;
      const own = references.find((entry) => entry.function === rating.function)?.references ?? [];
      return { rating, references: own };
    }),
  };
}

const stored = atob(document.getElementById("report")?.textContent ?? "");
const report = decode(Uint8Array.from(stored, (byte) => byte.charCodeAt(0))) as Report;

render(
  <PanelContext.Provider value={panelOf(report)}>
    <App header={<Cover report={report} />} inventory={<Inventory report={report} />} />
  </PanelContext.Provider>,
  document.body.appendChild(document.createElement("div")),
);
