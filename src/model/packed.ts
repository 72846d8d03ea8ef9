import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { type EncodedList, ListDecoder, ListEncoder } from './list-codec.js';
import { restoredWords, storedWords } from './stored-words.js';

// A long table's rows, readings, records and findings take 2.5 KB a row as objects, and a tenth of that when packed.
// A packed list reads as an array does, but makes an item anew each time that it is asked for. So a pass over it holds
// one item at a time. Nobody may change the list or an item, or know an item by its identity: use its position.

/** A list with fewer items stays an ordinary array. */
const LONG_LIST = 500;
/** From so many bytes, a list's items are stored deflated. A job holds its document's JSON, which is then half as long. */
const DEFLATED_FROM = 2 ** 20;

/** The keys of the lists that are stored packed, and of what holds them. */
const LISTS = ['rows', 'records', 'findings', 'replacements', 'suspects'];
const HOLDERS = ['source', 'document', 'content', 'extraction', 'harvest', 'tables', 'privacy'];
const KEYS = [...LISTS, ...HOLDERS];

/** A packed list in JSON. Its bytes are in base64. */
interface StoredList extends Pick<EncodedList, 'shapes' | 'literals'> {
  starts: string;
  items: string;
  /** Set where the items are deflated: their true length. */
  size?: number;
}

const decoders = new WeakMap<object, ListDecoder>();

export const isPacked = (list: readonly unknown[]): boolean => decoders.has(list);

/** The items as an array if they are few, and otherwise packed as they come. They must be JSON values. */
export function packList<Item>(items: Iterable<Item>): Item[] {
  const first: Item[] = [];
  let encoder: ListEncoder | undefined;
  for (const item of items) {
    if (encoder) encoder.add(item);
    else if (first.push(item) === LONG_LIST) encoder = encoderOf(first);
  }
  return encoder ? asArray(new ListDecoder(encoder.finish())) : first;
}

/** As `list.map`, but a packed list gives a packed one. */
export function mapList<From, To>(list: readonly From[], change: (item: From, position: number) => To): To[] {
  if (!isPacked(list)) return list.map(change);
  const encoder = new ListEncoder();
  let position = 0;
  for (const item of list) encoder.add(change(item, position++));
  return asArray(new ListDecoder(encoder.finish()));
}

/** A document, an extraction or a harvest with its long lists packed. */
export function packed<Value>(value: Value): Value {
  return withLists(value, (list) =>
    Array.isArray(list) && list.length >= LONG_LIST && !isPacked(list) ? packList(list) : list,
  ) as Value;
}

/** The same with ordinary arrays in their place, whose items may be changed. */
export function unpacked<Value>(value: Value): Value {
  return withLists(value, (list) => (Array.isArray(list) && isPacked(list) ? [...list] : list)) as Value;
}

/** JSON in which the long lists and the pages' words are packed. A list that is packed already is copied without being read. */
export function toJson(value: unknown): string {
  return JSON.stringify(
    withLists(
      value,
      (list) => {
        if (!Array.isArray(list) || list.length < LONG_LIST) return list;
        const { starts, items, ...rest } = decoders.get(list)?.encoded ?? encoderOf(list).finish();
        const size = items.length < DEFLATED_FROM ? undefined : items.length;
        return {
          ...rest,
          starts: starts.toString('base64'),
          items: (size ? deflateRawSync(items, { level: 1 }) : items).toString('base64'),
          size,
        } satisfies StoredList;
      },
      storedWords,
    ),
  );
}

/** What `toJson` wrote, with its long lists left packed. */
export function viewJson<Value>(json: string): Value {
  return parse(json, asArray);
}

/** What `toJson` wrote, all as ordinary objects that may be changed. */
export function fromJson<Value>(json: string): Value {
  return parse(json, (decoder) => Array.from(itemsOf(decoder)));
}

function parse<Value>(json: string, open: (decoder: ListDecoder) => unknown[]): Value {
  return withLists(
    JSON.parse(json),
    (list) => {
      if (!('shapes' in list)) return list;
      const { starts, items, size, ...rest } = list as StoredList;
      const bytes = { starts: Buffer.from(starts, 'base64'), items: Buffer.from(items, 'base64') };
      // With room to spare in its first chunk, zlib has no chunks to join.
      if (size) bytes.items = inflateRawSync(bytes.items, { chunkSize: size + 1 });
      return open(new ListDecoder({ ...rest, ...bytes }));
    },
    restoredWords,
  ) as Value;
}

/** The value with each of its lists changed, and perhaps each page's words. What holds no changed list is not copied. */
function withLists(
  value: unknown,
  change: (list: object) => object,
  changeWords?: (words: never) => object,
): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((member) => withLists(member, change, changeWords));
  let members = value as Record<string, unknown>;
  for (const key of KEYS) {
    const member = members[key];
    if (typeof member !== 'object' || member === null) continue;
    const changed = LISTS.includes(key) ? change(member) : withLists(member, change, changeWords);
    if (changed !== member) members = { ...members, [key]: changed };
  }
  if (!changeWords || !Array.isArray(members.pages)) return members;
  const pages = members.pages.map((page) =>
    typeof page?.words === 'object' ? { ...page, words: changeWords(page.words as never) } : page,
  );
  return { ...members, pages };
}

function encoderOf(items: readonly unknown[]): ListEncoder {
  const encoder = new ListEncoder();
  for (const item of items) encoder.add(item);
  return encoder;
}

function* itemsOf(decoder: ListDecoder): Iterable<unknown> {
  for (let position = 0; position < decoder.length; position++) yield decoder.item(position);
}

function refuse(): never {
  throw new TypeError('A packed list cannot be changed, or searched for an item by its identity.');
}

function asArray<Item>(decoder: ListDecoder): Item[] {
  const { length } = decoder;
  const positionOf = (key: string | symbol): number | undefined => {
    const position = typeof key === 'string' ? Number(key) : Number.NaN;
    return Number.isInteger(position) && position >= 0 && position < length ? position : undefined;
  };
  const own = {
    indexOf: refuse,
    lastIndexOf: refuse,
    includes: refuse,
    [Symbol.iterator]: () => itemsOf(decoder),
  };
  const list = new Proxy<Item[]>(Object.assign([], own), {
    get(target, key) {
      if (key === 'length') return length;
      const position = positionOf(key);
      return position === undefined ? Reflect.get(target, key) : decoder.item(position);
    },
    has: (target, key) => positionOf(key) !== undefined || key in target,
    // Without this, `Object.entries` would quietly see an empty list.
    ownKeys: refuse,
    set: refuse,
    defineProperty: refuse,
    deleteProperty: refuse,
  });
  decoders.set(list, decoder);
  return list;
}
