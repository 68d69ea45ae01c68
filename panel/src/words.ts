import type { Icon } from "./protocol";

/** "1 icon", "3 icons". */
export function count(amount: number, one: string, many = `${one}s`): string {
  return `${amount} ${amount === 1 ? one : many}`;
}

/** Only an icon whose function is known gets a semantics score. */
export function judgedForMeaning(icons: Pick<Icon, "rating">[]): string {
  return `${icons.filter(({ rating }) => typeof rating?.semantics === "number").length} judged for meaning`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

/** Cut, not rounded, so that a score of 3.48 is not shown as "3.5" beside "Neutral". */
export function inTenths(score: number): string {
  return (Math.floor(score * 10) / 10).toFixed(1);
}

/** "Lucide trash-2". */
export function sourceName({ title, name }: { title: string; name: string }): string {
  return `${title} ${name}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
