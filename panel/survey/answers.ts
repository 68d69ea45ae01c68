/** One participant's answers: kept in the browser as they go, and handed over as a file at the end. */

import { planFor, type Step } from "./plan";
import type { Survey } from "./survey";

const ANSWERS_FORMAT = 1;
const RATER_ID_BYTES = 5;

export type Question = "function_familiarity" | "semantics" | "familiarity";
export type RatedStep = Step & Partial<Record<Question, number>>;

export interface Sitting {
  rater: string;
  /** Null is "Prefer not to say". */
  age?: "adults" | "elders" | null;
  occupation?: "technology" | "business" | "other" | null;
  steps: RatedStep[];
  /** The welcome, the questions about the participant, each step, and the end are counted from 0. */
  page: number;
}

export function newSitting(survey: Survey): Sitting {
  const random = crypto.getRandomValues(new Uint8Array(RATER_ID_BYTES));
  // The letter in front keeps a spreadsheet from reading the id as a number.
  const rater = `r${Array.from(random, (byte) => byte.toString(16).padStart(2, "0")).join("")}`;
  return { rater, steps: planFor(survey), page: 0 };
}

function storageKey(survey: Survey): string {
  return `glyphwise-survey-${ANSWERS_FORMAT}-${survey.id}`;
}

export function recall(survey: Survey): Sitting | null {
  try {
    return JSON.parse(localStorage.getItem(storageKey(survey)) ?? "null") as Sitting | null;
  } catch {
    return null;
  }
}

/** False where the browser allows no storage, as some do for a file. */
export function keep(survey: Survey, sitting: Sitting): boolean {
  try {
    localStorage.setItem(storageKey(survey), JSON.stringify(sitting));
    return true;
  } catch {
    return false;
  }
}

/** companion_server/studies/answer_file.py reads it. */
export function answerFile({ id, name }: Survey, { rater, age, occupation, steps }: Sitting): string {
  const answers = steps.map(({ icon, semantics, familiarity, function_familiarity }) => ({
    icon,
    semantics,
    familiarity,
    function_familiarity,
  }));
  return JSON.stringify({ glyphwise_answers: ANSWERS_FORMAT, study: id, name, rater, age, occupation, answers });
}
