/** Which icons one participant rates, and in which order. */

import type { Survey } from "./survey";

/** As in EvIcon, a function is shown with up to five of its icons in a row. */
const ICONS_IN_A_ROW = 5;
const ICONS_PER_CHECK = 10;

export interface Step {
  icon: number;
  /** Whether it also asks how familiar the function is. */
  opensFunction: boolean;
}

export function planFor({ icons, iconsEach }: Pick<Survey, "icons" | "iconsEach">): Step[] {
  const functionOf = (icon: number) => icons[icon]?.function;
  // Chosen before they are grouped, so that every icon has the same chance.
  const chosen = shuffled(icons.keys()).slice(0, iconsEach);
  const functions = new Set(chosen.map(functionOf));
  const runs = [...functions].flatMap((name) => inRuns(chosen.filter((icon) => functionOf(icon) === name)));
  const order = withChecks(shuffled(runs).flat());
  return order.map((icon) => ({ icon, opensFunction: functions.delete(functionOf(icon)) }));
}

/** Icons of the first half come again in the second, too late for an answer to be simply copied. */
function withChecks(order: number[]): number[] {
  const half = Math.floor(order.length / 2);
  const checks = shuffled(order.slice(0, half)).slice(0, Math.ceil(order.length / ICONS_PER_CHECK));
  const all = [...order];
  for (const icon of checks) all.splice(half + 1 + below(all.length - half), 0, icon);
  return all;
}

function inRuns(icons: number[]): number[][] {
  const starts = [...icons.keys()].filter((index) => index % ICONS_IN_A_ROW === 0);
  return starts.map((start) => icons.slice(start, start + ICONS_IN_A_ROW));
}

function shuffled<Item>(items: Iterable<Item>): Item[] {
  const result: Item[] = [];
  for (const item of items) result.splice(below(result.length + 1), 0, item);
  return result;
}

function below(limit: number): number {
  return Math.floor(Math.random() * limit);
}
