import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { Glyph, type GlyphName } from "./glyph";
import { moveFocus } from "./keys";

export interface MenuItem {
  label: string;
  choose: () => void;
  /** Makes it a checkbox. */
  checked?: boolean;
  disabled?: boolean;
}

const EDGE_PX = 8;

/** A button with a menu. It shows `children` and a chevron, or else only the glyph. */
export function Menu(props: { label: string; items: MenuItem[]; glyph?: GlyphName; children?: ComponentChildren }) {
  const { label, items, glyph = "more", children } = props;
  const [open, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const menu = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    if (!menu.current || !button.current) return;
    menu.current.showPopover();
    place(menu.current, button.current.getBoundingClientRect());
    menu.current.querySelector<HTMLElement>("button:enabled")?.focus();
  }, [open]);

  const close = () => {
    button.current?.focus();
    setOpen(false);
  };

  return (
    <span
      class="menu-anchor"
      onFocusOut={({ currentTarget, relatedTarget }) => {
        if (!currentTarget.contains(relatedTarget as Node | null)) setOpen(false);
      }}
      onKeyDown={(event) => {
        if (event.key === "Escape" && open) close();
        moveFocus(event, "[role^=menuitem]", "down");
      }}
    >
      <button
        ref={button}
        class={children ? "button" : "glyph-button"}
        aria-label={children ? undefined : label}
        title={children ? undefined : label}
        aria-haspopup="menu"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        {children}
        <Glyph name={children ? "chevron" : glyph} />
      </button>
      {open && (
        // Safari does not focus a clicked button, so the menu would lose the focus and close before the click lands.
        <div
          ref={menu}
          class="menu"
          popover="manual"
          role="menu"
          aria-label={label}
          onMouseDown={(event) => event.preventDefault()}
        >
          {items.map(({ label, choose, checked, disabled }) => (
            <button
              key={label}
              role={checked === undefined ? "menuitem" : "menuitemcheckbox"}
              aria-checked={checked}
              disabled={disabled}
              tabIndex={-1}
              onClick={() => {
                close();
                choose();
              }}
            >
              {checked && <Glyph name="tick" />}
              {label}
            </button>
          ))}
        </div>
      )}
    </span>
  );
}

/** Under its button and ending with it, unless the window's edge is in the way. */
function place(menu: HTMLElement, anchor: DOMRect): void {
  const { offsetWidth: width, offsetHeight: height } = menu;
  const fitsBelow = anchor.bottom + height + EDGE_PX < innerHeight;
  menu.style.left = `${Math.max(EDGE_PX, anchor.right - width)}px`;
  menu.style.top = `${Math.max(EDGE_PX, fitsBelow ? anchor.bottom + 4 : anchor.top - height - 4)}px`;
}
