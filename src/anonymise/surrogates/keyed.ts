import { createHmac } from 'node:crypto';
import { compareText } from '../../model/collections.js';
import { isYear } from '../detect/figures.js';
import { memoised } from '../words/memo.js';

/** Gives a whole number below the bound. */
export type Draw = (bound: number) => number;

const NO_BYTES = Buffer.alloc(0);

/** An endless series of draws that only the key and the label decide. */
export function keyedDraws(key: Uint8Array, label: string): Draw {
  let [block, used, blocks] = [NO_BYTES, 0, 0];
  return (bound) => {
    if (used === block.length) {
      block = createHmac('sha512', key).update(`surrogate\0${label}\0${blocks++}`).digest();
      used = 0;
    }
    used += 4;
    return block.readUInt32BE(used - 4) % bound;
  };
}

export function pick<T>(draw: Draw, items: ArrayLike<T>): T {
  return items[draw(items.length)] as T;
}

function shuffled(draw: Draw, symbols: string): string {
  let order = '';
  for (let left = symbols; left; ) {
    const at = draw(left.length);
    order += left.charAt(at);
    left = left.slice(0, at) + left.slice(at + 1);
  }
  return order;
}

/** Each symbol's successor in one keyed cycle through them all, so that none maps to itself. */
function successorIn(order: string, symbol: string): string {
  return order.charAt((order.indexOf(symbol) + 1) % order.length);
}

// Letters swap with others that begin about as many names, so that John does not need a name in X.
const LETTER_CLASSES = ['abcdjlmrsk', 'efghnptw', 'iovz', 'quxy'];

const DIGITS = '0123456789';

const [FIRST_YEAR, YEARS] = [1990, 50];

const ID_CLASSES = [DIGITS, 'abcdef', 'ghijklmnopqrstuvwxyz'];
/**
 * The first symbols of an id each start a new series of draws. This many tell most ids apart, so the rest share the
 * last series.
 */
const TELLING_SYMBOLS = 12;

function mapId(key: Uint8Array, original: string): string {
  let before = '';
  let draw = keyedDraws(key, 'id');
  return original.replace(/[A-Za-z\d]/g, (symbol) => {
    const lower = symbol.toLowerCase();
    const symbols = ID_CLASSES.find((members) => members.includes(lower)) ?? lower;
    const mapped = symbols.charAt((symbols.indexOf(lower) + 1 + draw(symbols.length - 1)) % symbols.length);
    if (before.length < TELLING_SYMBOLS) {
      before += lower;
      draw = keyedDraws(key, `id ${before}`);
    }
    return symbol === lower ? mapped : mapped.toUpperCase();
  });
}

export interface Ciphers {
  /** One-to-one on a to z. */
  letter(letter: string): string;
  /**
   * One-to-one on runs of digits. It keeps the length, leading zeros and a leading year, and numbers that
   * begin alike still do, so that lookalike and truncated references stay so.
   */
  digits(run: string): string;
  /**
   * One-to-one on ids, whatever their case. Digits stay digits and hex stays hex, and ids that begin alike
   * still do, so that a short hash is still the beginning of the long one.
   */
  id(original: string): string;
  /** As `digits`, for a number that is known to be no year. Those that read as years change among themselves. */
  serial(run: string): string;
  /** The real numbers that `digits` maps in another way, since their surrogates would be real too. */
  moved: ReadonlyMap<string, string>;
}

/** Shorter numbers are too few for each to get one that nothing else has. */
const SHORTEST_AVOIDED = 4;
const MOST_ATTEMPTS = 200;

/** Picks another surrogate for each real number whose usual one is a real number too, which would look like a leak. */
function otherSurrogates(
  key: Uint8Array,
  real: ReadonlySet<string>,
  map: (run: string) => string,
): Map<string, string> {
  const images = [...real].sort(compareText).map((run) => [run, map(run)] as const);
  const taken = new Set([...real, ...images.map(([, image]) => image)]);
  const moved = new Map<string, string>();
  // A long book may use up every number of four digits, and no attempt could then succeed.
  const free = new Set<string>();
  for (let number = 1000; number <= 9999; number++)
    if (!taken.has(String(number)) && !isYear(String(number))) free.add(String(number));
  for (const [run, image] of images) {
    if (!real.has(image) || (run.length === 4 && free.size === 0)) continue;
    const draw = keyedDraws(key, `detour ${run}`);
    for (let attempt = 0; attempt < MOST_ATTEMPTS && !moved.has(run); attempt++) {
      let other = pick(draw, DIGITS.slice(1));
      while (other.length < run.length) other += pick(draw, DIGITS);
      if (taken.has(other) || isYear(other.slice(0, 4))) continue;
      taken.add(other);
      free.delete(other);
      moved.set(run, other);
    }
  }
  return moved;
}

/**
 * `numbers` are the estate's own references and ids. None of them may become the surrogate of another. Checking
 * that is slow, so a caller may instead pass the `moved` map of ciphers that were made from the same numbers.
 */
export function createCiphers(
  key: Uint8Array,
  numbers: string[] | ReadonlyMap<string, string> = [],
): Ciphers {
  const letters = new Map(
    LETTER_CLASSES.flatMap((group) => {
      const order = shuffled(keyedDraws(key, `letters ${group}`), group);
      return Array.from(order, (letter) => [letter, successorIn(order, letter)] as const);
    }),
  );
  // There is a table of successors for every prefix of every number, so each is kept as one short string.
  const after = memoised((prefix) => {
    const order = shuffled(keyedDraws(key, `digits ${prefix}`), prefix ? DIGITS : DIGITS.slice(1));
    let successors = '';
    for (const digit of DIGITS) successors += order.includes(digit) ? successorIn(order, digit) : ' ';
    return successors;
  });
  const step = (run: string): string => {
    let mapped = '';
    for (let at = 0; at < run.length; at++)
      mapped += after(run.slice(Math.max(0, at - 20), at))
        .charAt(DIGITS.indexOf(run.charAt(at)))
        .trim();
    return mapped;
  };
  const hasYear = (run: string): boolean => (run.length === 4 || run.length >= 6) && isYear(run.slice(0, 4));
  const walk = (run: string): string => {
    let mapped = step(run);
    while (hasYear(mapped)) mapped = step(mapped);
    return mapped;
  };
  const isAvoided = (run: string): boolean =>
    run.length >= SHORTEST_AVOIDED && /^[1-9]\d+$/.test(run) && !hasYear(run);
  const moved = Array.isArray(numbers)
    ? otherSurrogates(key, new Set(numbers.filter(isAvoided)), walk)
    : new Map(numbers);
  const digits = (run: string): string => {
    const fixed = hasYear(run) ? 4 : (/^0*/.exec(run)?.[0].length ?? 0);
    return fixed > 0 ? run.slice(0, fixed) + digits(run.slice(fixed)) : (moved.get(run) ?? walk(run));
  };
  const yearShift = 1 + keyedDraws(key, 'years')(YEARS - 1);
  return {
    moved,
    letter: (letter) =>
      letters.get(letter) ?? String.fromCharCode(97 + keyedDraws(key, `letter ${letter}`)(26)),
    digits: memoised(digits),
    serial: (run) =>
      isYear(run) ? String(FIRST_YEAR + ((Number(run) - FIRST_YEAR + yearShift) % YEARS)) : digits(run),
    id: memoised((original) => mapId(key, original)),
  };
}
