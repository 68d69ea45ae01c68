/** The survey that participants get: one page at a time, with no request and no account. */

import "./survey.css";

import { effect, signal } from "@preact/signals";
import { render } from "preact";
import { useLayoutEffect } from "preact/hooks";

import { keep, newSitting, type RatedStep, recall, type Sitting } from "./answers";
import { AboutYou, Rating, Thanks, Welcome } from "./pages";
import { readSurvey } from "./survey";

const ABOUT_YOU = 1;
const FIRST_STEP = 2;

const survey = readSurvey();
const sitting = signal(recall(survey) ?? newSitting(survey));
const canKeep = signal(true);

effect(() => {
  canKeep.value = keep(survey, sitting.value);
});
// Or a tab that was left open would overwrite what was answered in another.
addEventListener("storage", () => (sitting.value = recall(survey) ?? sitting.value));
addEventListener("beforeunload", (event) => {
  if (!canKeep.value && sitting.value.page > ABOUT_YOU) event.preventDefault();
});

function change(part: Partial<Sitting>): void {
  sitting.value = { ...sitting.value, ...part };
}

/** What an entry of the browser's history stands for. `turned` when the page before it is the entry before it. */
type Visit = Pick<Sitting, "rater" | "page"> & { turned?: boolean };

function visit(): Visit {
  const { rater, page } = sitting.value;
  return { rater, page };
}

function turnForward(): void {
  history.replaceState({ ...(history.state as Visit | null), ...visit() }, "");
  change({ page: sitting.value.page + 1 });
  history.pushState({ ...visit(), turned: true }, "");
}

function turnBack(): void {
  const here = history.state as Visit | null;
  const isInStep = here?.turned && here.page === sitting.value.page;
  change({ page: sitting.value.page - 1 });
  if (isInStep) history.back();
  else history.replaceState(visit(), "");
}

addEventListener("popstate", ({ state }) => {
  const there = state as Visit | null;
  // An earlier participant's pages would let this one skip questions.
  if (there?.rater === sitting.value.rater) change({ page: there.page });
});

function Page() {
  const { page, steps } = sitting.value;
  if (page < ABOUT_YOU) return <Welcome survey={survey} steps={steps.length} canKeep={canKeep.value} />;
  if (page === ABOUT_YOU) return <AboutYou sitting={sitting.value} change={change} />;
  const step = steps[page - FIRST_STEP];
  const icon = step && survey.icons[step.icon];
  if (!icon)
    return <Thanks survey={survey} sitting={sitting.value} restart={() => (sitting.value = newSitting(survey))} />;
  const answer = (rated: RatedStep) => change({ steps: steps.map((old) => (old === step ? rated : old)) });
  return <Rating icon={icon} iconPx={survey.iconPx} step={step} change={answer} />;
}

function App() {
  const { page, steps } = sitting.value;
  const done = page - FIRST_STEP;
  useLayoutEffect(() => {
    scrollTo(0, 0);
    document.querySelector("h1")?.focus();
  }, [page]);
  const turn = (event: Event) => {
    event.preventDefault();
    turnForward();
  };
  return (
    <main>
      {done >= 0 && done < steps.length && (
        <label class="progress">
          <progress value={done} max={steps.length} />
          {done + 1} of {steps.length}
        </label>
      )}
      <form key={page} onSubmit={turn} autocomplete="off">
        <Page />
        <div class={page ? "turning" : "turning start"}>
          {page > 0 && (
            <button type="button" onClick={turnBack}>
              Back
            </button>
          )}
          {done < steps.length && <button class="primary">{page ? "Next" : "Start"}</button>}
        </div>
      </form>
    </main>
  );
}

document.title = `${survey.name} · Icon survey`;
// Until now the page has said what to do in a preview that runs no script.
document.body.replaceChildren();
render(<App />, document.body);
