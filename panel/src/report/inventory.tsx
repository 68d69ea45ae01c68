/** Each distinct icon of the report's designs, and the library's icons that none of them uses. */

import { Section, Thumbnail } from "../controls/parts";
import { save } from "../live/download";
import type { InventoryEntry, Report } from "../protocol";
import { count } from "../words";

const SCREENS_UNFOLDED = 3;

export function Inventory({ report: { inventory, inventory_csv } }: { report: Report }) {
  const used = inventory.filter(({ uses }) => uses);
  const unused = inventory.filter(({ uses }) => !uses);
  const saveCsv = () => save({ name: "icon-inventory.csv", media_type: "text/csv", data: inventory_csv });
  const saving = (
    <button class="button" onClick={saveCsv}>
      Save as CSV
    </button>
  );
  return (
    <>
      <Section title="Icons in use" count={used.length} aside={saving}>
        <table class="inventory">
          <thead class="quiet">
            <tr>
              <th>Icon</th>
              <th>Source</th>
              <th>Functions</th>
              <th>Screens</th>
            </tr>
          </thead>
          <tbody>
            {used.map((entry, index) => (
              <Row key={index} entry={entry} />
            ))}
          </tbody>
        </table>
      </Section>
      {unused.length > 0 && (
        <Section title="Library icons that nothing uses" count={unused.length}>
          <ul class="unused">
            {unused.map(({ name, thumbnail }, index) => (
              <li key={index}>
                <Thumbnail png={thumbnail} />
                {name}
              </li>
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}

function Row({ entry: { name, thumbnail, source, functions, screens, uses } }: { entry: InventoryEntry }) {
  return (
    <tr>
      <th scope="row">
        <span>
          <Thumbnail png={thumbnail} />
          {name}
        </span>
      </th>
      <td>{source ? `${source.title}: ${source.name}` : <span class="quiet">Unknown</span>}</td>
      <td>{functions.join(", ") || <span class="quiet">None stated</span>}</td>
      <td>
        {screens.length <= SCREENS_UNFOLDED ? (
          screens.join(", ")
        ) : (
          <details>
            <summary>
              {count(uses, "use")} in {count(screens.length, "screen")}
            </summary>
            {screens.join(", ")}
          </details>
        )}
      </td>
    </tr>
  );
}
