/** Groups in order of first appearance. Items whose key is undefined are left out. */
export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K | undefined): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (key === undefined) continue;
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** As `flatMap`, but one item at a time, and anew each time that it is walked. */
export function flatMapped<T, U>(items: Iterable<T>, map: (item: T) => Iterable<U>): Iterable<U> {
  return {
    *[Symbol.iterator]() {
      for (const item of items) yield* map(item);
    },
  };
}

/** A count or a total for each key, in order of first appearance. */
export class Tally<Key = string> extends Map<Key, number> {
  add(key: Key, amount = 1): void {
    this.set(key, this.of(key) + amount);
  }

  of(key: Key): number {
    return this.get(key) ?? 0;
  }

  /** The largest first. Equal ones keep their order. */
  ranked(): [Key, number][] {
    return [...this].sort((a, b) => b[1] - a[1]);
  }
}

export function tally<Key>(keys: Iterable<Key>): Tally<Key> {
  const counts = new Tally<Key>();
  for (const key of keys) counts.add(key);
  return counts;
}

export function unique<T>(items: Iterable<T>): T[] {
  return [...new Set(items)];
}

export function sum(numbers: Iterable<number>): number {
  let total = 0;
  for (const number of numbers) total += number;
  return total;
}

/** As `Math.max`, whose arguments overflow the stack at about 100,000. */
export function largest(numbers: Iterable<number>, least = Number.NEGATIVE_INFINITY): number {
  let found = least;
  for (const number of numbers) found = Math.max(found, number);
  return found;
}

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

/** Code-unit order, which unlike `localeCompare` is the same on every machine. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** Works out each object's answer once, and keeps it as long as the object lives. Neither may change afterwards. */
export function perObject<Key extends object, Answer>(work: (key: Key) => Answer): (key: Key) => Answer {
  const answers = new WeakMap<Key, Answer>();
  return (key) => obtained(answers, key, work);
}

/** Works out the answer for a text once. A table's columns repeat their values, mostly in rows that lie close together. */
export function remembering<Answer>(work: (text: string) => Answer, most = 20_000): (text: string) => Answer {
  const answers = new Map<string, Answer>();
  const learn = (text: string): Answer => {
    if (answers.size >= most) answers.clear();
    return work(text);
  };
  return (text) => obtained(answers, text, learn);
}

/** What a map holds for a key. If it holds nothing yet, that is made and put in. */
export function obtained<Key, Value>(
  map: Pick<Map<Key, Value>, 'get' | 'has'> & { set(key: Key, value: Value): unknown },
  key: Key,
  make: (key: Key) => Value,
): Value {
  const known = map.get(key);
  if (known !== undefined || map.has(key)) return known as Value;
  const made = make(key);
  map.set(key, made);
  return made;
}

/**
 * As `{ ...base, ...more }`, for objects that are made by the thousand. Node 20 gives each result of a spread that adds
 * a key a hidden class of its own, which takes memory and slows down all code that reads such objects.
 */
export function extended<Base extends object, More extends object>(base: Base, more: More): Base & More {
  return Object.assign({}, base, more);
}
