import { type ComponentChildren, render } from "preact";

import type { Host } from "./host";
import { Live } from "./live/live";
import { PanelContext } from "./panel";
import { App } from "./views/app";

/** Fills the page with a live panel. A host may add a header, and its own advice for when nothing is chosen. */
export function mount(host: Host, parts: { header?: ComponentChildren; welcome?: ComponentChildren } = {}): Live {
  const live = new Live(host);
  render(
    <PanelContext.Provider value={live.panel}>
      <App {...parts} />
    </PanelContext.Provider>,
    document.body.appendChild(document.createElement("div")),
  );
  return live;
}
