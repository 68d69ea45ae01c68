import "../style/index.css";

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { moveFocus } from "../controls/keys";
import { framesShown, type Tab, usePanel } from "../panel";
import { IconView } from "./icon";
import { LibraryBar } from "./library";
import { SetMap } from "./map";
import { Mockup } from "./mockup";
import { ReviewView } from "./review";
import { SetView } from "./set";
import { ConnectionAdvice, ConnectionLight, JobProgress, Toast } from "./status";
import { TooltipsView } from "./tooltips";

export function App({
  header,
  welcome,
  inventory,
}: Partial<Record<"header" | "welcome" | "inventory", ComponentChildren>>) {
  const panel = usePanel();
  const { tab, checked, set, subject, live } = panel;
  const hasResults = checked.value.length > 0 || set.value !== null || subject.value !== null;
  const away = live && live.connection.status.value !== "connected";
  const hasMockup = checked.value.some(({ preview }) => preview);
  const hasMap = !!set.value?.icons.length && (tab.value === "Set" || (tab.value === "Icon" && !hasMockup));
  const stage = hasMap ? <SetMap review={set.value} /> : hasMockup && tab.value !== "Inventory" && <Mockup />;
  const { main, keepScroll } = useScrollOfTabs(
    tab.value,
    framesShown(panel)
      .map(({ id }) => id)
      .join(),
  );
  const views = {
    Review: <ReviewView welcome={welcome} />,
    Icon: <IconView />,
    Set: <SetView />,
    Tooltips: <TooltipsView />,
    Inventory: inventory,
  };

  return (
    <div class={stage ? "app staged" : "app"} data-tab={tab.value}>
      {header}
      <nav class="bar" aria-label="Views">
        {!header && <h1 class="unseen">Glyphwise</h1>}
        <Tabs />
        {live && <ConnectionLight live={live} />}
      </nav>
      <main ref={main} onScrollCapture={keepScroll}>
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
          {live && !away && (tab.value === "Review" || tab.value === "Set") && <LibraryBar live={live} />}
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

/**
 * Each tab comes back where it was left, until other frames are shown.
 * `main` scrolls when the panel is narrow, and the view in it when wide.
 */
function useScrollOfTabs(tab: Tab, frames: string) {
  const main = useRef<HTMLElement>(null);
  const tops = useRef<Partial<Record<Tab, number>>>({});
  const scrollers = () => [main.current, document.getElementById("view")].filter((element) => element !== null);
  useLayoutEffect(() => void (tops.current = {}), [frames]);
  useLayoutEffect(() => {
    // The Icon tab seldom shows the same icon twice.
    for (const element of scrollers()) element.scrollTop = tab === "Icon" ? 0 : (tops.current[tab] ?? 0);
  }, [tab, frames]);
  const keepScroll = () => (tops.current[tab] = Math.max(...scrollers().map(({ scrollTop }) => scrollTop)));
  return { main, keepScroll };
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
