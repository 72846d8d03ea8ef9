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

/** Code-unit order, which unlike `localeCompare` is the same on every machine. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** Works out each object's answer once, and keeps it as long as the object lives. Neither may change afterwards. */
export function perObject<Key extends object, Answer>(work: (key: Key) => Answer): (key: Key) => Answer {
  const answers = new WeakMap<Key, Answer>();
  return (key) => {
    let answer = answers.get(key);
    if (answer === undefined && !answers.has(key)) {
      answer = work(key);
      answers.set(key, answer);
    }
    return answer as Answer;
  };
}

/** Works out the answer for a text once. A table's columns repeat their values, mostly in rows that lie close together. */
export function remembering<Answer>(work: (text: string) => Answer, most = 20_000): (text: string) => Answer {
  const answers = new Map<string, Answer>();
  return (text) => {
    let answer = answers.get(text);
    if (answer === undefined && !answers.has(text)) {
      if (answers.size >= most) answers.clear();
      answer = work(text);
      answers.set(text, answer);
    }
    return answer as Answer;
  };
}

/** What a map holds for a key. If it holds nothing yet, that is made and put in. */
export function obtained<Key, Value>(map: Map<Key, Value>, key: Key, make: (key: Key) => Value): Value {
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
