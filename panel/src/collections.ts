/** Groups in the order of their first members. `Map.groupBy` is too new for some browsers that open reports. */
export function groupsOf<Item>(items: Item[], keyOf: (item: Item) => unknown): [Item, ...Item[]][] {
  const groups = new Map<unknown, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return [...groups.values()];
}

export function pick<Item>(items: Item[], indices: number[]): Item[] {
  return indices.map((index) => items[index]).filter((item) => item !== undefined);
}
