/** A small Figma file of our own drawing, with tooltips built in each of the ways that real files build them. */

import type { Reaction } from "./stand-in/figma-types";
import { translation } from "./stand-in/matrix";
import { solid, type Spec } from "./stand-in/node";
import { importSvg } from "./stand-in/svg-import";

const INK = "#1d2433";

const PATHS = {
  back: "M20 12H4M11 5l-7 7 7 7",
  search: "M10.5 3.5a7 7 0 1 0 0 14a7 7 0 1 0 0-14M15.6 15.6L21 21",
  delete: "M3.5 6.5h17M9 6.5V3.5h6v3M5.5 6.5l1 14.5h11l1-14.5M10 11v6M14 11v6",
  add: "M12 4v16M4 12h16",
  home: "M3.5 10.5L12 3l8.5 7.5V21H15v-7H9v7H3.5z",
  heart: "M12 20.5L4.4 12.7A4.9 4.9 0 0 1 12 6.6a4.9 4.9 0 0 1 7.6 6.1z",
  menu: "M3.5 6h17M3.5 12h17M3.5 18h17",
  download: "M12 3v12M7 10.5l5 5 5-5M4 16v4.5h16V16",
  edit: "M3.5 20.5l1-5L16.5 3.5l4 4-12 12zM14 6l4 4",
  mail: "M3 5h18v14H3zM3 6l9 7 9-7",
};

type Extra = Partial<Spec>;

export function iconSvg(name: keyof typeof PATHS, colour = INK): string {
  const path = `<path d="${PATHS[name]}" fill="none" stroke="${colour}" stroke-width="2"/>`;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24" viewBox="0 0 24 24">${path}</svg>`;
}

export function at(x: number, y: number): Extra {
  return { relativeTransform: translation(x, y) };
}

export function icon(name: keyof typeof PATHS, extra: Extra = {}, colour = INK): Spec {
  const frame = importSvg(iconSvg(name, colour));
  const children = frame.children?.map((vector) => ({ ...vector, ...(extra.id && { id: `${extra.id}-vector` }) }));
  return { ...frame, name, fills: [], children, ...extra };
}

export function text(characters: string, extra: Extra = {}): Spec {
  return { type: "TEXT", name: characters, characters, fontSize: 15, fills: [solid(INK)], ...extra };
}

export function screen(id: string, children: Spec[], extra: Extra = {}): Spec {
  const look = { width: 360, height: 480, fills: [solid("#ffffff")], clipsContent: true };
  return { type: "FRAME", id, name: id, ...look, children, ...extra };
}

export function page(id: string, children: Spec[]): Spec {
  return { type: "PAGE", id, name: id, children };
}

export function button(id: string, content: Spec[], extra: Extra = {}): Spec {
  return {
    type: "FRAME",
    id,
    name: "Icon button",
    layoutMode: "HORIZONTAL",
    padding: [12, 12],
    children: content,
    ...extra,
  };
}

/** Three cells by two, in a screen. */
export function grid(id: string, children: Spec[], extra: Extra = {}): Spec {
  return screen(id, children, { layoutMode: "GRID", gridColumnCount: 3, gridRowCount: 2, ...extra });
}

function bubbleText(characters: string, extra: Extra): Spec {
  return text(characters, { fontSize: 12, fills: [solid("#ffffff")], ...extra });
}

function bubble(name: string, children: Spec[], extra: Extra = {}): Spec {
  return { type: "FRAME", name, layoutMode: "VERTICAL", padding: [8, 4], ...BUBBLE, children, ...extra };
}

const BUBBLE = { fills: [solid("#30343c")], cornerRadius: 4 };

export function hoverShows(destinationId: string): Reaction[] {
  return [
    {
      trigger: { type: "ON_HOVER" },
      actions: [{ type: "NODE", destinationId, navigation: "OVERLAY", transition: null }],
    },
  ];
}

/** On a page that is not loaded at the start. */
export function componentsPage(): Spec {
  const component = { type: "COMPONENT" } as const;
  return page("Components", [
    icon("heart", { ...component, id: "heart-component" }),
    // With text properties, as in Figma's Simple Design System.
    bubble(
      "Tooltip",
      [
        bubbleText("Title", { id: "title", componentPropertyReferences: { characters: "Title#1:0" } }),
        bubbleText("Body text", {
          id: "body",
          componentPropertyReferences: { characters: "Body#1:1", visible: "Has Body#1:2" },
        }),
      ],
      {
        ...component,
        id: "property-tooltip",
        componentProperties: {
          "Title#1:0": { type: "TEXT", value: "Title" },
          "Body#1:1": { type: "TEXT", value: "Body text" },
          "Has Body#1:2": { type: "BOOLEAN", value: true },
        },
        ...at(100, 0),
      },
    ),
    // With a nested instance that is hidden until hovered, as in Carbon.
    bubble("Tooltip content", [bubbleText("Tooltip text", { id: "nested-text" })], {
      ...component,
      id: "tooltip-content",
      ...at(200, 0),
    }),
    button(
      "download-button",
      [
        icon("download", { id: "download" }),
        {
          type: "INSTANCE",
          id: "content",
          main: "tooltip-content",
          visible: false,
          layoutPositioning: "ABSOLUTE",
          ...at(-17, 52),
        },
      ],
      { ...component, ...at(300, 0) },
    ),
  ]);
}

/** Five tooltips wait to be filled, one has real text, and one is set in a missing font. */
export function tooltipsScreen(): Spec[] {
  const row = (y: number, label: string) => text(label, at(16, y + 15));
  return [
    screen("Invoices", [
      text("Invoices", { fontSize: 22, ...at(16, 18) }),
      button("search-button", [icon("search", { id: "search" })], at(280, 8)),
      { type: "INSTANCE", id: "search-tip", main: "property-tooltip", ...at(270, 58) },

      row(110, "March statement"),
      { type: "INSTANCE", id: "hidden", main: "download-button", ...at(280, 110) },

      row(190, "Draft for April"),
      button("edit-button", [icon("edit", { id: "edit" })], { reactions: hoverShows("hover-tip"), ...at(280, 190) }),

      // Drawn by hand between two controls, nearer to the first.
      button("delete-button", [icon("delete", { id: "delete" })], at(16, 270)),
      {
        type: "GROUP",
        name: "Group 7",
        children: [
          {
            type: "RECTANGLE",
            id: "drawn-bubble",
            name: "Rectangle 3",
            width: 56,
            height: 23,
            ...BUBBLE,
            ...at(66, 282),
          },
          bubbleText("Tooltip", { id: "drawn-text", textAlignHorizontal: "CENTER", ...at(74, 286) }),
        ],
      },
      button("add-button", [icon("add", { id: "add" })], at(170, 270)),

      button("home-button", [icon("home", { id: "home" })], at(40, 380)),
      bubble("Tooltip", [bubbleText("Back to the start", { id: "real-text" })], at(10, 430)),

      button("mail-button", [icon("mail", { id: "mail" })], at(260, 380)),
      bubble(
        "Tooltip",
        [bubbleText("Tooltip", { id: "missing-font", fonts: [{ family: "Brand Sans", style: "Regular" }] })],
        at(256, 430),
      ),
    ]),
    bubble(
      "Frame 40",
      [
        bubbleText("Lorem ipsum", {
          id: "hover-text",
          fonts: [
            { family: "Roboto", style: "Bold" },
            { family: "Roboto", style: "Regular" },
          ],
        }),
      ],
      { id: "hover-tip", ...at(400, 200) },
    ),
  ];
}

/** In auto layout, with no tooltips, default layer names, and one icon too faint to see. */
export function notesScreen(id = "Notes", extra: Extra = {}): Spec {
  const row = (children: Spec[]): Spec => ({
    type: "FRAME",
    name: "Row",
    layoutMode: "HORIZONTAL",
    itemSpacing: 24,
    children,
  });
  const control = (name: keyof typeof PATHS, colour = INK) =>
    button(`${id}-${name}-button`, [icon(name, { id: `${id}-${name}`, name: "Frame 12" }, colour)]);
  const heart = (suffix: string) =>
    button(`${id}-${suffix}-button`, [{ type: "INSTANCE", id: `${id}-${suffix}`, main: "heart-component" }]);
  return screen(
    id,
    [
      row([
        control("menu"),
        text("Notes", { fontSize: 22, width: 168, textAutoResize: "HEIGHT" }),
        control("search", "#d4d7dd"),
      ]),
      row([text("Packing list", { width: 240, textAutoResize: "HEIGHT" }), heart("heart")]),
      row([text("Ideas for the garden", { width: 240, textAutoResize: "HEIGHT" }), heart("second-heart")]),
      { type: "RECTANGLE", name: "Preview", width: 312, height: 140, cornerRadius: 12, fills: [solid("#eef1f6")] },
      row([control("home"), control("add"), control("delete", "#d4d7dd")]),
    ],
    { layoutMode: "VERTICAL", itemSpacing: 24, padding: [24, 32], ...extra },
  );
}
