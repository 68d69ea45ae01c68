import { pick } from "../collections";
import { Drawing } from "../controls/parts";
import type { ListedFinding } from "../findings";
import { fixFindings } from "../live/fixer";
import type { Live } from "../live/live";
import { findIcon, usePanel } from "../panel";

/** `same` is one finding, in each design that has it. */
export function FindingFix({ same }: { same: [ListedFinding, ...ListedFinding[]] }) {
  const { live } = usePanel();
  const [{ fix }] = same;
  if (!fix) return null;
  return (
    <div class="fix">
      {fix.svg && <Drawing svg={fix.svg} coloured={fix.source?.set === "team"} />}
      {fix.colour && <span class="swatch" style={{ background: fix.colour }} />}
      <span class="grow">{fix.text}</span>
      {live?.host.canvas && same.some(({ fix }) => fix?.automatic) && <FixButtons live={live} same={same} />}
    </div>
  );
}

function FixButtons({ live, same }: { live: Live; same: ListedFinding[] }) {
  const icons = same.flatMap(({ frame, icons }) => pick(frame.review.icons, icons));
  const { checked, subject } = live.panel;
  const current = findIcon(checked.value, subject.value);
  const layer = current && icons.length > 1 && icons.includes(current) ? current.layer : null;
  const holding = same.filter(({ frame }) => frame.id === subject.value?.frame);
  const disabled = live.readOnly !== null;
  const about = `finding ${same[0]?.number ?? ""}`;
  const all = icons.length > 1 ? `Fix all ${icons.length}` : "Fix";
  return (
    <>
      {layer !== null && (
        <button
          class="button plain"
          aria-label={`This one only: ${about}`}
          disabled={disabled}
          onClick={() => fixFindings(live, holding, layer)}
        >
          This one
        </button>
      )}
      <button
        class="button"
        aria-label={`${all}: ${about}`}
        disabled={disabled}
        onClick={() => fixFindings(live, same)}
      >
        {all}
      </button>
    </>
  );
}
