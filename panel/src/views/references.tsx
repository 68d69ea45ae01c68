import { GlyphButton } from "../controls/glyph";
import { Drawing, LevelHeadings, Levels, Section } from "../controls/parts";
import type { Live } from "../live/live";
import { usePanel } from "../panel";
import type { Rating, Reference } from "../protocol";
import { ReadOnlyNote } from "./status";

export function References({ references, rating }: { references: Reference[]; rating: Rating }) {
  const { live } = usePanel();
  if (!references.length) {
    if (!live) return null;
    return (
      <Section title="References">
        <p class="remark">
          {rating.function
            ? `There are none for “${rating.function}”. Try a plainer word.`
            : "They appear once the icon has a function."}
        </p>
      </Section>
    );
  }
  return (
    <div class="references" data-actions={!live ? 0 : live.overlay ? 2 : 1}>
      <Section title="References" aside={<LevelHeadings />}>
        <ul>
          {references.map((reference) => (
            <li key={`${reference.set} ${reference.name}`} class="row">
              <div class="row-body">
                <Drawing svg={reference.svg} coloured={reference.own} />
                <span class="grow">
                  <strong class="line" title={reference.name}>
                    {reference.name}
                  </strong>
                  <span class="line quiet">
                    {reference.own ? "Your team’s" : `${reference.set} · ${reference.licence}`}
                  </span>
                </span>
                <Levels rating={reference.rating} />
              </div>
              {live && <ReferenceActions live={live} reference={reference} />}
            </li>
          ))}
        </ul>
        <ReadOnlyNote live={live} />
      </Section>
    </div>
  );
}

function ReferenceActions({ live, reference }: { live: Live; reference: Reference }) {
  const { rater } = live;
  const name = `${reference.name} (${reference.set})`;
  const disabled = live.readOnly !== null;
  if (!live.overlay)
    return <GlyphButton glyph="download" label={`Save ${name}`} onClick={() => rater.download(credited(reference))} />;
  return (
    <>
      <GlyphButton glyph="add" label={`Insert ${name}`} disabled={disabled} onClick={() => rater.insert(reference)} />
      <GlyphButton
        glyph="swap"
        label={`Swap for ${name}`}
        disabled={disabled || rater.layer === null}
        onClick={() => rater.swap(reference)}
      />
    </>
  );
}

/** A saved file leaves the list that names its set and licence, so it says both itself. */
function credited(reference: Reference): Reference {
  const { name, set, licence, own } = reference;
  if (own) return reference;
  const drawing = new DOMParser().parseFromString(reference.svg, "image/svg+xml");
  const root = drawing.documentElement;
  // An element, where a comment would be dropped by the first program that saves the file again.
  const credit = drawing.createElementNS(root.namespaceURI, "metadata");
  credit.textContent = `“${name}” from ${set}. Licence: ${licence}.`;
  root.prepend(credit);
  return { ...reference, name: `${name} (${set}, ${licence})`, svg: new XMLSerializer().serializeToString(drawing) };
}
