import { createHash } from 'node:crypto';

// A result that rests on something large, such as the lexicon or a world, usually reads little of it. The large thing
// names each part that is read from it, and the result holds for as long as those parts are unchanged.

/** The name of the whole, for work that goes through all of it. */
export const EVERYTHING = '\0';
/** Work that reads more parts than this counts as having read everything, which bounds the list. */
const MOST_NAMES = 200_000;
const HASHED_AT_ONCE = 2 ** 14;

/** Gives a text that changes whenever the named part does. */
export type StateOf = (name: string) => string;

let recording: { names?: Set<string>; last?: string } | undefined;

export function noteRead(name: string): void {
  // A word is looked up in several maps in turn, and a book is read a row at a time.
  if (!recording || recording.last === name) return;
  recording.last = name;
  recording.names ??= new Set();
  recording.names.add(recording.names.size < MOST_NAMES ? name : EVERYTHING);
}

/** For a cache. Whoever is given a remembered answer has also read what that answer was made from. */
export function noteReads(names: Iterable<string> = []): void {
  for (const name of names) noteRead(name);
}

/** The names that the present work has read. The set goes on growing until that work ends. */
export function readsSoFar(): ReadonlySet<string> | undefined {
  if (recording) recording.names ??= new Set();
  return recording?.names;
}

/** Runs synchronous work, and lists what it read, if anything. */
export function withReads<Value>(work: () => Value): { value: Value; names?: ReadonlySet<string> } {
  const outer = recording;
  const inner: NonNullable<typeof recording> = {};
  recording = inner;
  try {
    const value = work();
    return { value, names: inner.names };
  } finally {
    recording = outer;
  }
}

/** The names of what some work read, and a digest of what it found there. */
export interface Reads {
  names: string[];
  digest: string;
}

/** All work counts as having read the part with the empty name. */
export function readsOf(read: Iterable<string>, stateOf: StateOf): Reads {
  const all = new Set(['', ...read]);
  const names = all.has(EVERYTHING) ? ['', EVERYTHING] : [...all];
  return { names, digest: stateOfAll(names, stateOf) };
}

export function stillHold({ names, digest }: Reads, stateOf: StateOf): boolean {
  return stateOfAll(names, stateOf) === digest;
}

function stateOfAll(names: readonly string[], stateOf: StateOf): string {
  return digestOf([names.map((name) => stateOf(name)).join('\0')]);
}

export function digestOf(values: Iterable<unknown>): string {
  const digest = createHash('sha256');
  // An update costs more than the hashing of a short value.
  let waiting = '';
  for (const value of values) {
    waiting += `${typeof value === 'string' ? value : written(value)}\0`;
    if (waiting.length < HASHED_AT_ONCE) continue;
    digest.update(waiting);
    waiting = '';
  }
  return digest.update(waiting).digest('base64');
}

function written(value: unknown): string {
  return JSON.stringify(value, (_, part) => (part instanceof Map || part instanceof Set ? [...part] : part));
}

type Collection = Map<string, unknown> | Set<string>;

/**
 * From now on, each key that is looked up in one of the maps and sets of `root` counts as read, whether or not it is
 * there. The other values of `root` count as read by everyone, under the empty name.
 */
export function watchLookups(root: object): StateOf {
  const collections: Collection[] = [];
  const rest = JSON.stringify(root, (_, part) =>
    part instanceof Map || part instanceof Set ? collections.push(part) : part,
  );
  const sizeName = (at: number): string => `\0size ${at}`;
  // Only names that are in the collections are listed, and a state is worked out when it is first asked for.
  const states = new Map<string, string | null>([[EVERYTHING, null]]);
  for (const [at, collection] of collections.entries()) {
    for (const key of collection.keys()) states.set(key, null);
    states.set(sizeName(at), String(collection.size));
    watch(collection, sizeName(at));
  }
  const entriesOf = (key: string): unknown[] =>
    collections.map((one) => (one instanceof Map ? (one.get(key) ?? 0) : Number(one.has(key))));
  states.set('', digestOf([rest, entriesOf('')]));
  return (name) => {
    const known = states.get(name);
    if (known !== null) return known ?? '';
    const state = digestOf(name === EVERYTHING ? collections : [entriesOf(name)]);
    states.set(name, state);
    return state;
  };
}

function watch(collection: Collection, sizeName: string): void {
  const original = Object.getPrototypeOf(collection);
  const replace = (member: PropertyKey, nameOf: (key: string) => string): void => {
    const method = original[member]?.bind(collection);
    if (!method) return;
    const value = (key: string): unknown => {
      noteRead(nameOf(key));
      return method(key);
    };
    Object.defineProperty(collection, member, { value, configurable: true });
  };
  for (const member of ['get', 'has']) replace(member, (key) => key);
  for (const member of ['keys', 'values', 'entries', 'forEach', Symbol.iterator])
    replace(member, () => EVERYTHING);
  Object.defineProperty(collection, 'size', {
    configurable: true,
    get() {
      noteRead(sizeName);
      return Reflect.get(original, 'size', collection);
    },
  });
}
