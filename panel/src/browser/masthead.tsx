import { Menu } from "../controls/menu";
import { Empty } from "../controls/parts";
import { usePanel } from "../panel";
import { count } from "../words";
import type { BrowserHost } from "./host";

export function Masthead({ host, choose }: { host: BrowserHost; choose: () => void }) {
  const { live } = usePanel();
  const files = host.files.value.map(({ id, content }) => ({ id, name: content.design.name, isIcon: content.isIcon }));
  const icons = files.filter(({ isIcon }) => isIcon).length;
  const mockups = files.length - icons;
  const items = [
    { label: "Check as mockups", checked: icons === 0, choose: () => host.treatAs(false) },
    { label: "Rate as icons", checked: mockups === 0, choose: () => host.treatAs(true) },
    { label: "Close all, and forget them", choose: () => live?.closeFiles(files) },
  ];
  return (
    <header class="masthead">
      <h1>Glyphwise</h1>
      <span class="grow danger">
        {!host.canKeep.value && "This browser is not keeping your work: it lasts until the tab closes."}
      </span>
      {files.length > 0 && (
        <Menu label="Open files" items={items}>
          {[mockups && count(mockups, "mockup"), icons && count(icons, "icon")].filter(Boolean).join(", ")}
        </Menu>
      )}
      <button class="button" onClick={choose}>
        {files.length ? "Add…" : "Open…"}
      </button>
    </header>
  );
}

export function Welcome({ choose }: { choose: () => void }) {
  return (
    <Empty glyph="download" title="Drop a mockup to check its icons">
      <p>SVG, PNG, JPEG or WebP. Drop one icon to rate it, or a few to compare them. Nothing leaves this computer.</p>
      <button class="button primary" onClick={choose}>
        Choose files
      </button>
      <p class="afterthought">Files stay in this browser, with your corrections, until you close them.</p>
    </Empty>
  );
}
