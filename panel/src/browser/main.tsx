/** The panel as the companion serves it to a browser. */

import "./browser.css";

import { effect } from "@preact/signals";

import type { Address } from "../host";
import { mount } from "../mount";
import { listenForFiles } from "./dropping";
import { BrowserHost } from "./host";
import { Masthead, Welcome } from "./masthead";

const PASS = "glyphwise-pass";

function address(): Address {
  const ticket = new URLSearchParams(location.hash.slice(1)).get("ticket");
  // The ticket works once, so it is of no use in the history or in a bookmark.
  history.replaceState(null, "", location.pathname);
  return {
    port: Number(location.port),
    key: ticket ?? sessionStorage.getItem(PASS) ?? "",
    page: { hostname: location.hostname, keepPass: (pass) => sessionStorage.setItem(PASS, pass) },
  };
}

const host = new BrowserHost(address());
const live = mount(host, { header: <Masthead host={host} />, welcome: <Welcome host={host} /> });
host.onReplace = () => live.close();
listenForFiles((files) => live.act(async () => host.open(await files)));

// A new link that is opened in this tab changes only the fragment.
addEventListener("hashchange", () => location.reload());

// Designs can come with the link, from Inkscape or from `glyphwise panel FILE`.
const stopWaiting = effect(() => {
  if (live.connection.status.value !== "connected") return;
  stopWaiting();
  live.act(async () => {
    const { designs, team } = await live.connection.ask({ type: "held" });
    host.team = team;
    host.openDesigns(designs);
  });
});
