import { Select, TextField } from "../controls/fields";
import { GlyphButton } from "../controls/glyph";
import { Empty, LevelHeadings, LevelMeter, Levels, Section, Thumbnail } from "../controls/parts";
import type { Live } from "../live/live";
import { choose, findIcon, framesShown, type Subject, subjectOf, usePanel } from "../panel";
import type { Rating } from "../protocol";
import { capitalised, inTenths, percent, sourceName } from "../words";
import { foldedIcons } from "./icon-list";
import { References } from "./references";
import { RevisionFeedback } from "./revision";
import { JobProblem } from "./status";

const READINGS_SHOWN = 4;

export function IconView() {
  const { subject, details: latest, checked, live } = usePanel();
  if (!subject.value) return <IconChooser />;
  const found = findIcon(checked.value, subject.value);
  // The scores of an earlier version must not stand beside the reason why this one has none.
  const failed = !!live?.rater.job.problem.value;
  const details = failed ? null : latest.value;
  const rating = failed ? null : (details?.rating ?? (found ?? subject.value).rating);
  const { frame, layer, box } = subject.value;
  const source = failed ? null : (rating?.source ?? found?.source);
  const intended = subject.value.function ?? rating?.function ?? "";
  return (
    <>
      <div class="scope">
        <GlyphButton glyph="back" label="All icons" onClick={() => (subject.value = null)} />
        <strong class="grow line">{found?.name ? capitalised(found.name) : subject.value.name}</strong>
        {source && (
          <span class="line quiet" title={sourceName(source)}>
            {sourceName(source)}
          </span>
        )}
        <CloseIcon subject={subject.value} />
      </div>
      <JobProblem job={live?.rater.job} />
      <div class="hero">
        <Thumbnail png={failed ? null : (details?.thumbnail ?? subject.value.thumbnail)} />
        <div class="grow fields">
          {live ? (
            <>
              <TextField
                key={[frame, layer, box].join()}
                label="Function"
                value={intended}
                placeholder="What it is meant to do"
                list="functions"
                commit={(text) => live.setFunction(text)}
              />
              <AudienceSelect live={live} />
            </>
          ) : (
            <p>
              <span class="line quiet">Function</span>
              <strong>{intended || "None given"}</strong>
            </p>
          )}
        </div>
      </div>
      {rating && <Scores rating={rating} />}
      {live && details?.revision?.changed && <RevisionFeedback live={live} revision={details.revision} />}
      {rating && <Readings rating={rating} />}
      {live && <ByAudience live={live} ratings={details?.by_audience ?? []} />}
      {details && <References references={details.references} rating={details.rating} />}
    </>
  );
}

/** For an icon that is an open file of its own. */
export function CloseIcon({ subject: { frame, layer, name } }: { subject: Subject }) {
  const { live } = usePanel();
  if (!live?.host.close || frame !== null || layer === null) return null;
  return (
    <button class="button plain" onClick={() => live.closeFiles([{ id: layer, name }])}>
      Close file
    </button>
  );
}

function IconChooser() {
  const panel = usePanel();
  const inFrames = framesShown(panel).flatMap((frame) =>
    foldedIcons(frame).flatMap(([icon]) => (icon.role === "decoration" ? [] : subjectOf(frame, icon))),
  );
  const { picked, comparer } = panel.live ?? {};
  const layers = picked?.value?.frame === null ? [picked.value] : (comparer?.picked.value ?? []);
  const loose = layers.map((layer): Subject => ({ ...layer, layer: layer.id }));
  const ofSet = panel.setSubjects.value;
  const subjects = inFrames.length
    ? [...loose.filter(({ frame }) => frame === null), ...inFrames]
    : ofSet.length
      ? ofSet
      : loose;
  if (!subjects.length) {
    return (
      <Empty glyph="icon" title={panel.live?.overlay ? "Select an icon to rate it" : "Drop an icon to rate it"}>
        <p>See how clearly it says its function and how familiar it is. The rating follows your edits as you draw.</p>
      </Empty>
    );
  }
  return (
    <Section title="Choose an icon">
      <ul class="chooser">
        {subjects.map((subject, index) => (
          <li key={index}>
            <button class="row-button" onClick={() => choose(panel, subject)}>
              <Thumbnail png={subject.thumbnail} />
              <span class="line">{capitalised(subject.name)}</span>
            </button>
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function AudienceSelect({ live }: { live: Live }) {
  const options = live.choices.value?.audiences ?? [];
  return (
    <Select
      label="Audience"
      value={live.audience.value}
      options={options}
      choose={(id) => (live.audience.value = id)}
    />
  );
}

function Scores({ rating }: { rating: Rating }) {
  const { live } = usePanel();
  const audience = live?.choices.value?.audiences.find(({ id }) => id === rating.audience);
  const scores = [
    { id: "semantics", level: rating.semantics_level, value: rating.semantics },
    { id: "familiarity", level: rating.familiarity_level, value: rating.familiarity },
  ] as const;
  const unjudged = rating.function ? rating.note : live && "Type its function to see how clearly the icon says it.";
  const understood = rating.understood_as && `Judged as “${rating.understood_as}”.`;
  return (
    <section class="scores" aria-label="Scores" aria-live="polite">
      {scores.map(({ id, level, value }) => (
        <div key={id} class="score">
          <span class="quiet" aria-hidden="true">
            {capitalised(id)}
          </span>
          <LevelMeter score={capitalised(id)} level={level} />
          {value !== null && (
            <span class="quiet">
              {inTenths(value)} of 5 · {rating.from_study.includes(id) ? "from your study" : "estimate"}
            </span>
          )}
        </div>
      ))}
      <p class="quiet">
        {[rating.semantics === null ? unjudged : understood, audience?.explanation].filter(Boolean).join(" ")}
      </p>
    </section>
  );
}

function Readings({ rating }: { rating: Rating }) {
  return (
    <Section title="Reads as">
      {rating.reads_as.length === 0 && <p class="remark">Nothing in particular.</p>}
      <ul class="readings">
        {rating.reads_as.slice(0, READINGS_SHOWN).map(({ name, share }) => (
          <li key={name}>
            <span class="line">{capitalised(name)}</span>
            <span class="share">
              <i style={{ width: percent(share) }} />
            </span>
            <span class="quiet">{percent(share)}</span>
          </li>
        ))}
      </ul>
    </Section>
  );
}

/** Without a study every icon is shifted alike, and a table would look like knowledge of this one. */
function ByAudience({ live, ratings }: { live: Live; ratings: Rating[] }) {
  if (!ratings.some(({ from_study }) => from_study.length)) return null;
  return (
    <Section title="By audience" aside={<LevelHeadings />}>
      <ul>
        {ratings.map((rating) => (
          <li key={rating.audience} class="row">
            <button class="row-button" onClick={() => (live.audience.value = rating.audience)}>
              <span class="grow">
                <span class="line">
                  {live.choices.value?.audiences.find(({ id }) => id === rating.audience)?.label}
                </span>
                <span class="quiet">{rating.from_study.length ? "From your study" : "Estimate"}</span>
              </span>
              <Levels rating={rating} />
            </button>
          </li>
        ))}
      </ul>
    </Section>
  );
}
