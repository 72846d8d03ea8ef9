/** 2^16 sums take under a millisecond. With more items, chance alone finds a subset for any amount. */
export const MOST_SUBSET_ITEMS = 16;

/** Up to two subsets that add up to `target`: a second one is a rival. Gives nothing if there are too many items. */
export function subsetsWithSum<Item>(
  items: readonly Item[],
  amountOf: (item: Item) => number,
  target: number,
): Item[][] | undefined {
  if (items.length > MOST_SUBSET_ITEMS) return undefined;
  const amounts = items.map(amountOf);
  const [most, least] = [[0], [0]];
  for (const amount of amounts.toReversed()) {
    most.unshift((most[0] ?? 0) + Math.max(0, amount));
    least.unshift((least[0] ?? 0) + Math.min(0, amount));
  }
  const found: Item[][] = [];
  const search = (position: number, left: number, chosen: number): void => {
    if (found.length > 1 || left > (most[position] ?? 0) || left < (least[position] ?? 0)) return;
    const amount = amounts[position];
    if (amount === undefined) {
      if (chosen) found.push(items.filter((_, index) => chosen & (1 << index)));
      return;
    }
    if (amount !== 0) search(position + 1, left - amount, chosen | (1 << position));
    search(position + 1, left, chosen);
  };
  search(0, target, 0);
  return found;
}
