/** The position of the first item whose key is not below `key`. */
export function firstAtLeast<Item, Key extends string | number>(
  sorted: ArrayLike<Item>,
  key: Key,
  keyOf: (item: Item) => Key,
): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (keyOf(sorted[middle] as Item) < key) low = middle + 1;
    else high = middle;
  }
  return low;
}
