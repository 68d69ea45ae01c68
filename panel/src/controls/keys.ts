/** Arrow keys, Home and End among the elements that match `selector`. Returns the one that took the focus. */
export function moveFocus(event: KeyboardEvent, selector: string, axis: "across" | "down"): HTMLElement | undefined {
  const items = [...(event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>(selector)].filter(
    (item) => item.checkVisibility() && !item.matches(":disabled"),
  );
  const at = items.indexOf(event.target as HTMLElement);
  const [previous, next] = axis === "across" ? ["ArrowLeft", "ArrowRight"] : ["ArrowUp", "ArrowDown"];
  const to = { [previous]: at - 1, [next]: (at + 1) % items.length, Home: 0, End: -1 }[event.key];
  if (at < 0 || to === undefined || event.defaultPrevented) return undefined;
  event.preventDefault();
  items.at(to)?.focus();
  return items.at(to);
}
