import { useRef } from "preact/hooks";

import { Menu } from "../controls/menu";
import { Empty } from "../controls/parts";
import { usePanel } from "../panel";
import { count } from "../words";
import { DESIGN_SUFFIXES } from "./dropping";
import type { BrowserHost } from "./host";

export function Masthead({ host }: { host: BrowserHost }) {
  const files = host.files.value;
  const icons = files.filter(({ isIcon }) => isIcon).length;
  const mockups = files.length - icons;
  const items = [
    { label: "Check as mockups", checked: icons === 0, choose: () => host.treatAs(false) },
    { label: "Rate as icons", checked: mockups === 0, choose: () => host.treatAs(true) },
    { label: "Close", choose: () => host.show([]) },
  ];
  return (
    <header class="masthead">
      <h1>Glyphwise</h1>
      <span class="grow" />
      {files.length > 0 && (
        <Menu label="Open files" items={items}>
          {[mockups && count(mockups, "mockup"), icons && count(icons, "icon")].filter(Boolean).join(", ")}
        </Menu>
      )}
      <OpenButton host={host} class="button" label="Open…" />
    </header>
  );
}

export function Welcome({ host }: { host: BrowserHost }) {
  return (
    <Empty glyph="download" title="Drop a mockup to check its icons">
      <p>SVG, PNG, JPEG or WebP. Drop one icon to rate it, or a few to compare them. Nothing leaves this computer.</p>
      <OpenButton host={host} class="button primary" label="Choose files" />
    </Empty>
  );
}

function OpenButton({ host, label, ...look }: { host: BrowserHost; label: string; class: string }) {
  const { live } = usePanel();
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button {...look} onClick={() => input.current?.click()}>
        {label}
      </button>
      <input
        ref={input}
        type="file"
        accept={DESIGN_SUFFIXES.join()}
        multiple
        hidden
        onChange={({ currentTarget }) => {
          const files = [...(currentTarget.files ?? [])].map((file) => ({ file }));
          // Otherwise choosing a new version of the same file would go unreported.
          currentTarget.value = "";
          live?.act(() => host.open(files));
        }}
      />
    </>
  );
}
