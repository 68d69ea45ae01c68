/** Questions with one answer. They are native radio buttons, for keyboards, screen readers and the check for gaps. */

import type { ComponentChildren } from "preact";

const POINTS = [1, 2, 3, 4, 5];

interface Asking<Value> {
  name: string;
  value: Value | undefined;
  onAnswer: (value: Value) => void;
  children: ComponentChildren;
}

export function Choice<Value extends string | null>(props: Asking<Value> & { options: [Value, string][] }) {
  return (
    <fieldset>
      <legend>{props.children}</legend>
      <div class="choices">
        {props.options.map(([option, label]) => (
          <label key={label}>
            <Radio asking={props} option={option} />
            {label}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Scale(props: Asking<number> & { ends: [string, string] }) {
  const [low, high] = props.ends;
  const meanings = [low, "", "", "", high];
  return (
    <fieldset>
      <legend>{props.children}</legend>
      <div class="scale">
        {POINTS.map((point, index) => (
          <label key={point}>
            <Radio asking={props} option={point} />
            {point} <span class="unseen">{meanings[index]}</span>
          </label>
        ))}
      </div>
      <div class="ends" aria-hidden="true">
        <span>{low}</span>
        <span>{high}</span>
      </div>
    </fieldset>
  );
}

function Radio<Value>({ asking, option }: { asking: Asking<Value>; option: Value }) {
  return (
    <input
      type="radio"
      name={asking.name}
      required
      checked={asking.value === option}
      onChange={() => asking.onAnswer(option)}
    />
  );
}
