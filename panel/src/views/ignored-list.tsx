/** How many findings the designer chose not to see and, for open files, each choice with its way back. */

import { groupsOf } from "../collections";
import { EVERY_RULE, ruleOf } from "../findings";
import type { MarksChange } from "../host";
import { framesShown, usePanel } from "../panel";
import { count } from "../words";

export function IgnoredList() {
  const panel = usePanel();
  const { live } = panel;
  const ignored = framesShown(panel).reduce((sum, frame) => sum + frame.ignored, 0);
  const shown = framesShown(panel).map(({ id }) => id);
  const choices = (live?.checker.checked.value ?? [])
    .filter(({ id }) => shown.includes(id))
    .flatMap(({ id, name, design }) =>
      (design.markings ?? []).flatMap(({ marks, layer = null, box, component_key }) => {
        const undoing = (title: string, undo: MarksChange) => ({
          title,
          undo,
          file: name,
          isWhole: !(layer ?? box ?? component_key),
          target: { frame: id, layer, box, component_key },
        });
        return [
          ...(marks.ignored ?? []).map((rule) =>
            undoing(rule === EVERY_RULE ? "Every rule" : ruleOf(panel, rule).title, { unignore: rule }),
          ),
          ...(marks.is_icon === false ? [undoing("Not an icon", { is_icon: null })] : []),
        ];
      }),
    );
  const groups = groupsOf(choices, ({ file, title, isWhole }) => JSON.stringify([file, title, isWhole]));
  const removed = choices.filter(({ undo }) => !undo.unignore).length;
  const summary = `${count(ignored, "finding")} ignored${removed ? `, ${count(removed, "icon")} removed` : ""}`;
  if (!live || !groups.length) return ignored ? <p class="remark ignored">{summary}</p> : null;
  return (
    <details class="ignored">
      <summary>{summary}</summary>
      <ul>
        {groups.map((same) => {
          const [{ title, file, isWhole, undo }] = same;
          const targets = same.map(({ target }) => target);
          return (
            <li key={[file, title, isWhole].join()} class="row">
              <span class="row-body">
                <span class="grow line">
                  <strong>{title}</strong>
                  <span class="quiet">
                    {" "}
                    · {isWhole ? "all of" : `${count(same.length, "place")} in`} {file}
                  </span>
                </span>
                <button
                  class="button"
                  aria-label={`Restore ${title} in ${file}`}
                  onClick={() => live.mark(targets, undo)}
                >
                  Restore
                </button>
              </span>
            </li>
          );
        })}
      </ul>
    </details>
  );
}
