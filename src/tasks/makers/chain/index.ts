import { unique } from '../../../model/collections.js';
import { daysBetween } from '../../../model/dates.js';
import { HARDENING } from '../../jobs/harden.js';
import type { Maker } from '../../jobs/maker.js';
import { levelsAt } from '../../settings.js';
import { complete } from '../continue/complete.js';
import { chosen, cutUp, type Period } from '../continue/periods.js';
import { bookSearches } from '../continue/search.js';
import { writeUp } from '../continue/write-up.js';
import { chained } from './chained.js';

const LENGTHS = { closes: [3, 4, 6] } as const;
/** The entries of one period, where whole months allow it. */
const PERIOD = { enough: 14, most: 36 };
/** A chain costs as much to prove as several jobs. So a book gives one for each year, and only the longest that can. */
const MOST_CHAINS = 4;
const DAYS_PER_CHAIN = 365;
const SPARE_TRIES = 2;
const BOOKS_TRIED = 2;

export const chainMaker: Maker = {
  id: 'chain',
  title: 'Close several periods in turn',
  divides: 'period',
  needs: 'a book that continue can use, with amounts and three or more periods of 14 entries in one half',
  settings: { ...LENGTHS, ...HARDENING },
  *make(context, catalogue) {
    const { seed, tasks, settings } = context.generate?.chain ?? {};
    const { closes } = levelsAt(LENGTHS, 0, settings);
    const searches = bookSearches(context, catalogue, [chained(writeUp), chained(complete)])
      .map((search) => ({ search, spans: spansOf(cutUp(search.book.entries, PERIOD), closes, seed) }))
      .filter(({ spans }) => spans.length > 0)
      .sort((a, b) => b.spans.length - a.spans.length)
      .slice(0, BOOKS_TRIED);
    for (const { search, spans } of searches) {
      const days = daysBetween(spans[0]?.from ?? '', spans.at(-1)?.to ?? '');
      const most = tasks ?? Math.min(MOST_CHAINS, Math.ceil(days / DAYS_PER_CHAIN));
      let made = 0;
      for (const span of chosen(spans, most + SPARE_TRIES, seed).toReversed()) {
        const draft = search.draft(span);
        if (draft) yield { ...draft, settings: { ...draft.settings, closes } };
        else for (const _ of span.entries) context.drop('too little of its periods follows from the desk');
        if (draft && ++made === most) break;
      }
      if (made > 0 && tasks === undefined) return;
    }
  },
};

/** Runs of so many periods, each taken as one. Without a seed they do not overlap, and the last ends with the book. */
function spansOf(periods: readonly Period[], length: number, seed: string | undefined): Period[] {
  return periods.flatMap(({ from }, at) => {
    const run = periods.slice(at, at + length);
    const closes = unique(run.map(({ to }) => to));
    if (closes.length < length || (!seed && (periods.length - at) % length > 0)) return [];
    return { from, to: closes.at(-1) ?? from, closes, entries: run.flatMap(({ entries }) => entries) };
  });
}
