import { compareText, firstAtLeast } from '../../model/collections.js';
import { addDays, type IsoDate } from '../../model/dates.js';
import { type Key, KeyIndex } from '../store/database.js';
import type { LinkStore } from '../store/index.js';

/** Days before and after a date. */
export type Window = readonly [before: number, after: number];

const MOST_FOUND = 200;

const dateOf = (item: { date?: IsoDate }): string => item.date ?? '';

/** Dated items by party, amount or any other key, so that a look-up costs a search and not a scan. */
export class DatedIndex<Item extends { date?: IsoDate }> {
  private readonly dated: Item[];
  private positions?: KeyIndex;

  constructor(
    private readonly store: LinkStore,
    items: readonly Item[],
    private readonly keysOf: (item: Item) => readonly Key[],
  ) {
    this.dated = items.filter(({ date }) => date).sort((a, b) => compareText(dateOf(a), dateOf(b)));
  }

  /** Oldest first. Where many fit, only the latest are given, which is enough to show that a match is unsure. */
  around(key: Key, date: IsoDate | undefined, [before, after]: Window): Item[] {
    if (!date || this.dated.length === 0) return [];
    const start = firstAtLeast(this.dated, addDays(date, -before), dateOf);
    const end = firstAtLeast(this.dated, addDays(date, after + 1), dateOf);
    this.positions ??= this.fileItems();
    return this.positions.last(key, MOST_FOUND, start, end).map((position) => this.dated[position] as Item);
  }

  private fileItems(): KeyIndex {
    const positions = new KeyIndex(this.store.database);
    for (const [position, item] of this.dated.entries())
      for (const key of this.keysOf(item)) positions.add(key, position);
    return positions;
  }
}
