import "../style/index.css";

import type { ComponentChildren } from "preact";

import { moveFocus } from "../controls/keys";
import { usePanel } from "../panel";
import { IconView } from "./icon";
import { SetMap } from "./map";
import { Mockup } from "./mockup";
import { ReviewView } from "./review";
import { SetView } from "./set";
import { ConnectionAdvice, ConnectionLight, JobProgress, Toast } from "./status";
import { TooltipsView } from "./tooltips";

export function App({ header, welcome }: { header?: ComponentChildren; welcome?: ComponentChildren }) {
  const { tab, checked, set, subject, live } = usePanel();
  const hasResults = checked.value.length > 0 || set.value !== null || subject.value !== null;
  const away = live && live.connection.status.value !== "connected";
  const hasMockup = checked.value.some(({ preview }) => preview);
  const hasMap = !!set.value?.icons.length && (tab.value === "Set" || (tab.value === "Icon" && !hasMockup));
  const stage = hasMap ? <SetMap review={set.value} /> : hasMockup && <Mockup />;
  const views = {
    Review: <ReviewView welcome={welcome} />,
    Icon: <IconView />,
    Set: <SetView />,
    Tooltips: <TooltipsView />,
  };

  return (
    <div class={stage ? "app staged" : "app"} data-tab={tab.value}>
      {header}
      <nav class="bar" aria-label="Views">
        {!header && <h1 class="unseen">Glyphwise</h1>}
        <Tabs />
        {live && <ConnectionLight live={live} />}
      </nav>
      <main>
        {stage && <div class="stage">{stage}</div>}
        <div
          key={tab.value}
          id="view"
          class="view"
          role="tabpanel"
          aria-label={tab.value}
          tabIndex={0}
          onKeyDown={(event) => moveFocus(event, ".row-button", "down")}
        >
          {away && <ConnectionAdvice live={live} brief={hasResults} />}
          {(!away || hasResults) && views[tab.value]}
        </div>
        {live && (
          <div class="floating">
            <JobProgress live={live} />
            <Toast live={live} />
          </div>
        )}
        <datalist id="functions">
          {live?.choices.value?.functions.map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
      </main>
    </div>
  );
}

function Tabs() {
  const { tabs, tab } = usePanel();
  return (
    <div class="tabs" role="tablist" onKeyDown={(event) => moveFocus(event, "[role=tab]", "across")?.click()}>
      {tabs.map((name) => (
        <button
          key={name}
          role="tab"
          aria-selected={name === tab.value}
          aria-controls="view"
          tabIndex={name === tab.value ? 0 : -1}
          onClick={() => (tab.value = name)}
        >
          {name}
        </button>
      ))}
    </div>
  );
}
