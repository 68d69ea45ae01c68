/** The survey's pages. */

import { useSignal } from "@preact/signals";

import { save } from "../src/live/download";
import { answerFile, type Question, type RatedStep, type Sitting } from "./answers";
import { Choice, Scale } from "./questions";
import type { Survey, SurveyIcon } from "./survey";

/** EvIcon's raters took eight minutes for 25 icons and their check items. */
const STEPS_PER_MINUTE = 4;
const FAMILIAR: [string, string] = ["Very unfamiliar", "Very familiar"];

export function Welcome({ survey, steps, canKeep }: { survey: Survey; steps: number; canKeep: boolean }) {
  const minutes = Math.max(2, Math.round(steps / STEPS_PER_MINUTE));
  return (
    <>
      <p class="eyebrow">{survey.name}</p>
      <h1 tabIndex={-1}>What do these icons say to you?</h1>
      <p>
        You will see {steps} icons, each with the function that it is meant to stand for. It takes about {minutes}{" "}
        minutes. There are no wrong answers: we are testing the icons, not you.
      </p>
      <dl>
        <dt>Related</dt>
        <dd>How closely the picture matches its function. Could you have guessed it without the words?</dd>
        <dt>Familiar</dt>
        <dd>How often you have come across the icon, or one much like it.</dd>
      </dl>
      <p>
        An icon may come up twice. We can use your answers only if you rate every icon, do not give them all the same
        rating, and do not contradict yourself.
      </p>
      <p class="quiet">
        This page sends nothing, and does not ask your name. At the end you get a small file to send back.{" "}
        {canKeep ? "You can stop and come back later in this browser." : "Keep the page open until then."}
      </p>
    </>
  );
}

export function AboutYou({ sitting, change }: { sitting: Sitting; change: (part: Partial<Sitting>) => void }) {
  return (
    <>
      <h1 tabIndex={-1}>About you</h1>
      <p class="quiet">Different groups of people read icons differently.</p>
      <Choice
        name="age"
        value={sitting.age}
        onAnswer={(age) => change({ age })}
        options={[
          ["adults", "50 or under"],
          ["elders", "51 or over"],
          [null, "Prefer not to say"],
        ]}
      >
        How old are you?
      </Choice>
      <Choice
        name="occupation"
        value={sitting.occupation}
        onAnswer={(occupation) => change({ occupation })}
        options={[
          ["technology", "Technology or engineering"],
          ["business", "Business, finance or sales"],
          ["other", "Another field, or not working"],
          [null, "Prefer not to say"],
        ]}
      >
        Which field do you work in?
      </Choice>
    </>
  );
}

interface RatingProps {
  icon: SurveyIcon;
  iconPx: number;
  step: RatedStep;
  change: (step: RatedStep) => void;
}

export function Rating({ icon, iconPx, step, change }: RatingProps) {
  const asking = (name: Question) => ({
    name,
    value: step[name],
    onAnswer: (point: number) => change({ ...step, [name]: point }),
  });
  return (
    <>
      <div class="subject">
        <div class="tile" style={{ background: `rgb(${icon.backdrop.join()})` }}>
          <img src={`data:image/png;base64,${icon.picture}`} width={iconPx} height={iconPx} alt="The icon to rate" />
        </div>
        <h1 tabIndex={-1}>
          <span class="eyebrow">Its function</span> <bdi>{icon.function}</bdi>
        </h1>
      </div>
      {step.opensFunction && (
        <Scale {...asking("function_familiarity")} ends={FAMILIAR}>
          Icon aside, how familiar is this function to you?
        </Scale>
      )}
      <Scale {...asking("semantics")} ends={["Highly unrelated", "Highly related"]}>
        How closely is the icon related to the function?
      </Scale>
      <Scale {...asking("familiarity")} ends={FAMILIAR}>
        How familiar does the icon look to you?
      </Scale>
    </>
  );
}

export function Thanks({ survey, sitting, restart }: { survey: Survey; sitting: Sitting; restart: () => void }) {
  const saved = useSignal(false);
  const asking = useSignal(false);
  const name = `icon-answers-${sitting.rater}.json`;
  const text = answerFile(survey, sitting);
  const download = () => {
    save({ name, media_type: "application/json", data: new TextEncoder().encode(text) });
    saved.value = true;
  };
  return (
    <>
      <h1 tabIndex={-1}>Thanks, nearly done</h1>
      <p>Your answers have not been sent. Save them as a file, and send that to the person who invited you.</p>
      <button type="button" class="primary" onClick={download}>
        Save my answers
      </button>
      <p class="quiet" role="status">
        {saved.value && `Look for ${name} among your downloads.`}
      </p>
      <details>
        <summary>The file does not save</summary>
        <label>
          Copy all of this text into a message instead.
          <textarea readOnly rows={5} value={text} onFocus={(event) => event.currentTarget.select()} />
        </label>
      </details>
      <details>
        <summary>Someone else wants to take part on this device</summary>
        <p>Save your answers first, as this clears them.</p>
        <button type="button" aria-expanded={asking.value} onClick={() => (asking.value = !asking.value)}>
          {asking.value ? "Keep my answers" : "Clear and start again"}
        </button>
        {asking.value && (
          <>
            <p role="alert">
              {!saved.value && "You have not saved your answers as a file. "}Clear them? They cannot be brought back.
            </p>
            <button type="button" onClick={restart}>
              Yes, clear them
            </button>
          </>
        )}
      </details>
    </>
  );
}
