import { useState } from "preact/hooks";

import { Glyph } from "./glyph";

interface TextProps {
  label: string;
  value: string;
  placeholder?: string;
  /** The id of a list of suggestions. */
  list?: string;
  commit: (text: string) => void;
}

/** Commits on Enter or on leaving, and gives up on Escape. A result that arrives meanwhile never replaces the typing. */
export function TextField({ label, value, placeholder, list, commit }: TextProps) {
  const [typed, setTyped] = useState<{ text: string; over: string; done: boolean } | null>(null);
  // Committed text stays on show until the value that it was typed over has been replaced.
  if (typed?.done && typed.over !== value) setTyped(null);
  const shown = typed?.text ?? value;
  const finish = () => {
    if (!typed || typed.done) return;
    setTyped({ text: shown, over: value, done: true });
    if (shown !== value) commit(shown);
  };
  return (
    <label class="field">
      <span>{label}</span>
      <input
        {...(list === undefined ? { type: "text" } : { type: "text", list })}
        placeholder={placeholder}
        value={shown}
        maxLength={200}
        autocomplete="off"
        onInput={({ currentTarget }) => setTyped({ text: currentTarget.value, over: value, done: false })}
        onBlur={finish}
        onKeyDown={({ key, isComposing }) => {
          if (key === "Enter" && !isComposing) finish();
          if (key === "Escape") setTyped(null);
        }}
      />
    </label>
  );
}

interface SelectProps<Value> {
  label: string;
  value: Value;
  options: { id: Value; label: string }[];
  disabled?: boolean;
  choose: (value: Value) => void;
}

export function Select<Value extends string | number>({ label, value, options, disabled, choose }: SelectProps<Value>) {
  return (
    <label class="field select">
      <span>{label}</span>
      <select
        value={value}
        disabled={disabled}
        onChange={({ currentTarget }) => choose(options[currentTarget.selectedIndex]?.id ?? value)}
      >
        {options.map(({ id, label }) => (
          <option key={id} value={id}>
            {label}
          </option>
        ))}
      </select>
      <Glyph name="chevron" />
    </label>
  );
}
