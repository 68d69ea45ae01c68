import { pick } from "../collections";
import { Select } from "../controls/fields";
import { Menu } from "../controls/menu";
import {
  AllClear,
  Empty,
  EstimatesNote,
  LevelHeadings,
  Levels,
  Section,
  Thumbnail,
  UnreadList,
} from "../controls/parts";
import type { Live } from "../live/live";
import { choose, purposeOf, show, type Subject, usePanel } from "../panel";
import type { OddOne, SetReview } from "../protocol";
import { count, judgedForMeaning, percent } from "../words";
import { CloseIcon } from "./icon";
import { ReportTitle, titleItem } from "./report-title";
import { JobProblem } from "./status";

const SIZES_PX = [12, 16, 20, 24, 32, 48];
const TRAITS: Record<OddOne["trait"], string> = {
  "stroke-weight": "Stroke weight",
  "optical-size": "Optical size",
  fill: "Outline or fill",
  colour: "Colour",
};

export function SetView() {
  const { set, setSubjects, live } = usePanel();
  const review = set.value;
  const subjects = setSubjects.value;
  if (live && !live.comparer.picked.value.length && !live.checker.frames.value.length) {
    return (
      <Empty
        glyph="set"
        title={live.overlay ? "Select a frame or a few icons" : "Drop a few icons, or a sheet of them"}
      >
        <p>See which ones people could mix up, and which is the odd one out.</p>
      </Empty>
    );
  }
  if (!review) return <JobProblem job={live?.comparer.job} />;
  return (
    <>
      {live && <SetOptions live={live} review={review} />}
      {live && <ReportTitle live={live} />}
      <UnreadList unread={review.unread} close={live?.closeByName} />
      {subjects.length < 2 && <p class="banner">It takes two icons or more to compare them.</p>}
      {subjects.length >= 2 && !review.confusable.length && (
        <AllClear>No two icons look alike at {review.size_px} px</AllClear>
      )}
      {review.confusable.length > 0 && (
        <Section
          title="Look alike"
          count={review.confusable.length}
          aside={<span class="quiet">At {review.size_px} px</span>}
        >
          <ul>
            {review.confusable.map(({ icons, similarity, message }) => (
              <Remark
                key={icons.join()}
                about={pick(subjects, icons)}
                title={`${percent(similarity)} alike`}
                message={message}
              />
            ))}
          </ul>
        </Section>
      )}
      {review.odd.length > 0 && (
        <Section title="Odd ones out" count={review.odd.length}>
          <ul>
            {review.odd.map(({ icon, trait, message }) => (
              <Remark key={`${icon} ${trait}`} about={pick(subjects, [icon])} title={TRAITS[trait]} message={message} />
            ))}
          </ul>
        </Section>
      )}
      {subjects.length > 0 && (
        <Section title="Icons" count={subjects.length} aside={<LevelHeadings />}>
          <ul>
            {subjects.map((subject, index) => (
              <Member key={index} subject={subject} />
            ))}
          </ul>
        </Section>
      )}
      <EstimatesNote />
    </>
  );
}

function SetOptions({ live, review }: { live: Live; review: SetReview }) {
  const icons = review.icons.length;
  const { size_px } = live.comparer;
  const formats = (["html", "pdf"] as const).map((format) => ({
    label: `Save report as ${format.toUpperCase()}`,
    disabled: icons === 0,
    choose: () => live.exports.setReport(format),
  }));
  return (
    <div class="scope">
      <span class="grow line">
        <strong>{count(icons, "icon")}</strong>
        <span class="quiet"> · {judgedForMeaning(review.icons)}</span>
      </span>
      <Select
        label="Used at"
        value={size_px.value}
        options={SIZES_PX.map((id) => ({ id, label: `${id} px` }))}
        choose={(size) => (size_px.value = size)}
      />
      <Menu label="More actions" items={[...formats, titleItem(live)]} />
    </div>
  );
}

function Remark({ about, title, message }: { about: Subject[]; title: string; message: string }) {
  const panel = usePanel();
  const current =
    panel.spotlight.value.length === about.length && about.every((subject) => panel.spotlight.value.includes(subject));
  return (
    <li class={current ? "row finding current" : "row finding"}>
      <button class="row-button" onClick={() => show(panel, about)}>
        <span class="thumbnails">
          {about.map(({ thumbnail }, index) => (
            <Thumbnail key={index} png={thumbnail} />
          ))}
        </span>
        <span class="grow">
          <strong class="line">{title}</strong>
          <span class="quiet">{message}</span>
        </span>
      </button>
    </li>
  );
}

function Member({ subject }: { subject: Subject }) {
  const panel = usePanel();
  const current = panel.subject.value === subject;
  return (
    <li class={current ? "row current" : "row"}>
      <button class="row-button" aria-current={current} onClick={() => choose(panel, subject)}>
        <Thumbnail png={subject.thumbnail} />
        <span class="grow">
          <strong class="line">{subject.name}</strong>
          <span class="line quiet">{purposeOf(subject.rating)}</span>
        </span>
        <Levels rating={subject.rating} />
      </button>
      {current && (
        <div class="row-editor">
          <CloseIcon subject={subject} />
          <button class="button" onClick={() => (panel.tab.value = "Icon")}>
            Rating and references
          </button>
        </div>
      )}
    </li>
  );
}
