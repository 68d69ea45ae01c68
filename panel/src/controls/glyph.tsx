/** The panel's own icons, stroked on a 16 px grid. */

const PATHS = {
  add: "M8 3v10M3 8h10",
  back: "M9.5 4l-4 4 4 4",
  box: "M2.5 5.5v-3h3M10.5 2.5h3v3M13.5 10.5v3h-3M5.5 13.5h-3v-3M8 6v4M6 8h4",
  chevron: "M5 6.5l3 3 3-3",
  close: "M4 4l8 8M12 4l-8 8",
  download: "M8 2.5v7.5M5 7l3 3 3-3M3 11v2.5h10V11",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  forward: "M6.5 4l4 4-4 4",
  frame: "M5.5 2.5v11M10.5 2.5v11M2.5 5.5h11M2.5 10.5h11",
  icon: "M8 2.2l1.8 3.8 4.1.5-3 2.9.8 4.1L8 11.5l-3.7 2 .8-4.1-3-2.9 4.1-.5z",
  less: "M3 8h10",
  more: "M3 8a.6.6 0 1 0 0-.01M7.4 8a.6.6 0 1 0 0-.01M11.8 8a.6.6 0 1 0 0-.01",
  plug: "M6 2v3M10 2v3M4 5h8v2.5a4 4 0 0 1-8 0zM8 11.5V14",
  refresh: "M13 8a5 5 0 1 1-1.6-3.7L13 5.8M13 2.8v3h-3",
  set: "M2.5 2.5h4.5v4.5H2.5zM9 9h4.5v4.5H9zM11.25 2.5a2.25 2.25 0 1 0 .01 0zM4.75 9L7 13.5H2.5z",
  swap: "M3 5.5h10L10.5 3M13 10.5H3L5.5 13",
  text: "M4 5V3.5h8V5M8 3.5v9M6.5 12.5h3",
  tick: "M3.5 8.5l3 3 6-7",
  tooltip: "M2.5 3.5h11v7H10L8 13l-2-2.5H2.5zM5.5 7h5",
  wand: "M3 13l7-7M11.5 2v2.5M14 4.5h-2.5M13.5 8H12M8 2.5V4",
};

export type GlyphName = keyof typeof PATHS;

export function Glyph({ name }: { name: GlyphName }) {
  return (
    <svg class="glyph" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

export function GlyphButton(props: {
  glyph: GlyphName;
  label: string;
  disabled?: boolean;
  pressed?: boolean;
  onClick: () => void;
}) {
  const { glyph, label, pressed, ...rest } = props;
  return (
    <button class="glyph-button" aria-label={label} title={label} aria-pressed={pressed} {...rest}>
      <Glyph name={glyph} />
    </button>
  );
}
