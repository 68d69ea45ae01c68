import { Section, Thumbnail } from "../controls/parts";
import type { Live } from "../live/live";
import type { Revision } from "../protocol";

export function RevisionFeedback({ live, revision }: { live: Live; revision: Revision }) {
  const { marksOnCanvas } = live.rater;
  const purpose = `Measure later edits against this version${live.overlay ? ", and store it in the file" : ""}`;
  const keep = (
    <button class="button" title={purpose} onClick={() => live.rater.keepVersion()}>
      Keep this version
    </button>
  );
  return (
    <Section title="Since the last checked version" aside={keep}>
      <div class="revision">
        {revision.picture && <Thumbnail png={revision.picture} />}
        <div class="grow">
          <p>{revision.message}</p>
          {revision.picture && (
            <ul class="key">
              {revision.put_back && <li class="put-back">Put back</li>}
              {revision.take_out && <li class="take-out">Take out</li>}
            </ul>
          )}
          {revision.picture && live.overlay && (
            <label class="tick">
              <input
                type="checkbox"
                checked={marksOnCanvas.value}
                disabled={live.readOnly !== null}
                onChange={({ currentTarget }) => (marksOnCanvas.value = currentTarget.checked)}
              />
              Show marks on canvas
            </label>
          )}
        </div>
      </div>
    </Section>
  );
}
