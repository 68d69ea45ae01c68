import "../style/library.css";

import { Glyph } from "../controls/glyph";
import { Menu, type MenuItem } from "../controls/menu";
import type { Live } from "../live/live";
import { count } from "../words";

/** Says which library is in use. In a browser it also takes a dropped folder. */
export function LibraryBar({ live: { library, host } }: { live: Live }) {
  const inUse = library.inUse.value;
  const source = host.library;
  const choose = () => library.choose(source.read);
  const items: MenuItem[] = [{ label: source.label, choose }];
  if (inUse?.origin === "chosen") items.push({ label: "Remove this library", choose: () => library.remove() });
  return (
    <div class="library">
      <Glyph name="set" />
      {inUse ? (
        <>
          <span class="grow line">
            Library: <strong>{inUse.name}</strong>
            <span class="quiet">
              {` · ${count(inUse.icons, "icon")}`}
              {inUse.origin === "team-file" && ", from the team file"}
            </span>
          </span>
          {inUse.mistakes.length > 0 && (
            <button class="button" onClick={() => library.showMistakes()}>
              {count(inUse.mistakes.length, "mistake")}
            </button>
          )}
          <Menu label="Change library" items={items} />
        </>
      ) : (
        <>
          <span class="grow line quiet">{inUse === null && "No icon library"}</span>
          <button class="button" title={source.hint} onClick={choose}>
            {source.label}
          </button>
        </>
      )}
    </div>
  );
}
