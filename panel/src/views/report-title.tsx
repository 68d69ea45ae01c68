import { TextField } from "../controls/fields";
import type { MenuItem } from "../controls/menu";
import type { Live } from "../live/live";

export function titleItem({ exports: { title } }: Live): MenuItem {
  return {
    label: "Give reports a title",
    checked: title.value !== null,
    choose: () => (title.value = title.value === null ? "" : null),
  };
}

export function ReportTitle({ live: { exports } }: { live: Live }) {
  if (exports.title.value === null) return null;
  return (
    <div class="scope report-title">
      <TextField
        label="Report title"
        value={exports.title.value}
        placeholder="Such as the product and its version"
        commit={(text) => (exports.title.value = text.trim())}
      />
    </div>
  );
}
