/** Small pieces that several views share. */

import type { ComponentChildren } from "preact";

import { pngAddress, svgAddress } from "../pictures";
import type { Rating, Unread } from "../protocol";
import { Glyph, GlyphButton, type GlyphName } from "./glyph";

export type Level = Rating["familiarity_level"];

const LEVELS: Level[] = ["Very Bad", "Bad", "Neutral", "Good", "Very Good"];

export function LevelMeter({ score, level }: { score: string; level: Level | null | undefined }) {
  const steps = level ? LEVELS.indexOf(level) + 1 : 0;
  return (
    <span class="level" data-steps={steps}>
      <span class="unseen">{score}: </span>
      {level ?? <span class="quiet">Not judged</span>}
      <span class="meter">
        {LEVELS.map((step, index) => (
          <i key={step} class={index < steps ? "on" : undefined} />
        ))}
      </span>
    </span>
  );
}

export function Levels({ rating }: { rating: Rating | null | undefined }) {
  if (!rating) return null;
  return (
    <>
      <LevelMeter score="Semantics" level={rating.semantics_level} />
      <LevelMeter score="Familiarity" level={rating.familiarity_level} />
    </>
  );
}

export function LevelHeadings() {
  return (
    <span class="level-headings" aria-hidden="true">
      <span title="An estimate of how clearly the drawing says its function">Semantics</span>
      <span title="An estimate of how often people will have seen a drawing like it">Familiarity</span>
    </span>
  );
}

export function EstimatesNote() {
  return <p class="remark closing">Levels are estimates. They do not replace testing with people.</p>;
}

export function Thumbnail({ png, otherwise = "icon" }: { png: Uint8Array | null | undefined; otherwise?: GlyphName }) {
  return <span class="thumbnail">{png ? <img src={pngAddress(png)} alt="" /> : <Glyph name={otherwise} />}</span>;
}

/** A one-colour drawing takes the colour of the theme's text. */
export function Drawing({ svg, coloured }: { svg: string; coloured?: boolean }) {
  const address = svgAddress(svg);
  return (
    <span class={coloured ? "thumbnail drawing coloured" : "thumbnail drawing"}>
      {coloured ? <img src={address} alt="" /> : <i style={{ maskImage: `url("${address}")` }} />}
    </span>
  );
}

export function Section(props: {
  title: string;
  count?: number;
  aside?: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <section class="section">
      <div class="section-head">
        <h2>
          {props.title} {props.count !== undefined && <span class="quiet">{props.count}</span>}
        </h2>
        {props.aside}
      </div>
      {props.children}
    </section>
  );
}

export function Empty({ glyph, title, children }: { glyph: GlyphName; title: string; children?: ComponentChildren }) {
  return (
    <div class="empty">
      <span class="emblem">
        <Glyph name={glyph} />
      </span>
      <h2>{title}</h2>
      {children}
    </div>
  );
}

export function AllClear({ children }: { children: ComponentChildren }) {
  return (
    <p class="all-clear">
      <Glyph name="tick" />
      {children}
    </p>
  );
}

/** `close` is for where the files are open, and can be closed. */
export function UnreadList({ unread, close }: { unread: Unread[]; close?: (file: string) => void }) {
  return (
    <>
      {unread.map(({ file, error }, index) => (
        <div key={index} class="banner problem">
          <p class="grow" role="alert">
            {error.includes(file) ? error : `${file}: ${error}`}
          </p>
          {close && <GlyphButton glyph="close" label={`Close ${file}`} onClick={() => close(file)} />}
        </div>
      ))}
    </>
  );
}
