import { compareText, groupBy } from '../../model/collections.js';
import { addDays, type IsoDate } from '../../model/dates.js';
import { firstAtLeast } from './sorted.js';

/** Days before and after a date. */
export type Window = readonly [before: number, after: number];

type Key = string | number;
const dateOf = (item: { date?: IsoDate }): string => item.date ?? '';

/** Dated items by party, amount or any other key, so that a look-up costs a search and not a scan. */
export class DatedIndex<Item extends { date?: IsoDate }> {
  private readonly lists = new Map<Key, Item[]>();

  constructor(items: readonly Item[], keysOf: (item: Item) => (Key | undefined)[]) {
    const dated = items.filter(({ date }) => date).sort((a, b) => compareText(dateOf(a), dateOf(b)));
    const filed = dated.flatMap((item) => [...new Set(keysOf(item))].map((key) => ({ key, item })));
    for (const [key, list] of groupBy(filed, ({ key }) => key)) {
      this.lists.set(
        key,
        list.map(({ item }) => item),
      );
    }
  }

  /** Oldest first. Where many fit, only the latest `most` are given, which is enough to show that a match is unsure. */
  around(key: Key | undefined, date: IsoDate | undefined, [before, after]: Window, most = 200): Item[] {
    const list = key === undefined ? undefined : this.lists.get(key);
    if (!list || !date) return [];
    const end = firstAtLeast(list, addDays(date, after + 1), dateOf);
    return list.slice(Math.max(end - most, firstAtLeast(list, addDays(date, -before), dateOf)), end);
  }
}
