/** The panel as the companion serves it to a browser. */

import "./browser.css";

import { effect } from "@preact/signals";

import type { Address } from "../host";
import { mount } from "../mount";
import { fileChooser, listenForFiles } from "./dropping";
import { BrowserHost } from "./host";
import { Intake } from "./intake";
import { droppedAsLibrary } from "./library";
import { Masthead, Welcome } from "./masthead";
import { keepTypedWording } from "./typed-wording";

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

// Read before `address` takes the ticket out.
const cameByLink = location.hash !== "";
const host = new BrowserHost(address());
const choose = fileChooser((files) => intake.open(files));
const live = mount(host, { header: <Masthead host={host} choose={choose} />, welcome: <Welcome choose={choose} /> });
const intake: Intake = new Intake(host, live);
host.onOtherFiles = () => live.close();
host.reread = async () => {
  const withheld = await intake.reread();
  if (!withheld.length) return;
  choose();
  throw new Error(
    `The browser cannot read ${withheld.join(", ")} again by itself. Choose or drop the latest version: your corrections stay.`,
  );
};
keepTypedWording(host, live.wordings);
listenForFiles(
  (files) => intake.open(files),
  (files) => live.library.choose(droppedAsLibrary(files)),
  () => host.files.value.map(({ content }) => content.fileName),
);

addEventListener("beforeunload", (event) => {
  if (!host.canKeep.value && host.files.value.length) event.preventDefault();
});

// A new link that is opened in this tab changes only the fragment.
addEventListener("hashchange", () => location.reload());

// Designs can come with the link, from Inkscape. After a reload they are kept files like any other.
const stopWaiting = effect(() => {
  if (!cameByLink || live.connection.status.value !== "connected") return;
  stopWaiting();
  live.act(async () => intake.openHeld(await live.connection.ask({ type: "held" })));
});
