import { signOf } from '../../../../verifiers/derivations/conditions.js';
import { groupBy, largest, tally } from '../../../model/collections.js';
import type { TypedRow } from '../../../model/derivation.js';
import { type FactRow, isScored } from '../../../model/job.js';
import { View } from '../../../runtime/world/view.js';
import { rowsOfAll } from '../../derive/matching.js';
import { deriveRows, type RowSearch } from '../../derive/rows.js';
import { rewritten } from '../../jobs/attempts.js';
import type { JobDraft } from '../../jobs/maker.js';
import { mentionsOf } from '../../jobs/proof.js';
import { seeded } from '../../seeded.js';
import type { Entry } from './books.js';
import { FEWEST_GRADED, frameOf, lastAlike, type Setting, spread } from './draft.js';
import { type Feed, feedOf } from './feeds.js';
import { blanksLeft } from './invited.js';

/** More would leave too little of a job graded. */
const OPEN_PER_GRADED = 0.5;
const TOO_MANY_OPEN = 'no derivation was found, and its job had enough such entries';
/** One job in so many has entries that must be flagged, and one graded entry in so many may become one. */
const JOBS_PER_INJECTION = 3;
const ENTRIES_PER_UNKNOWABLE = 8;
const MOST_UNKNOWABLE = 3;
/** If this share of the earlier rows of a sign have one label, the sign alone is a route to it. */
const TELLING_SHARE = 0.7;
/** Missing words are a plain sign only in a book where this share of the rows have some. */
const WORDED_SHARE = 0.97;

/** The period's entries stand as a feed would bring them, and what people added to them is to be filled in. */
export function complete(setting: Setting): JobDraft | undefined {
  const { context, period, others } = setting;
  const feed = feedOf(setting);
  if (!feed) return undefined;
  const { earlier, given, wanted } = feed;
  const search = { earlier, given, wanted, others, origin: feed.origin };
  const found = deriveRows({ ...search, hidden: feed.entries.flatMap(feed.rowsOf) });
  const stated = new Map(feed.entries.map((entry) => [entry, feed.factsOf(entry, found.rows)]));
  const derived = feed.entries.filter((entry) => stated.get(entry)?.some(isScored));
  const byLabel = [...groupBy(derived, (entry) => feed.rowsOf(entry)[0]?.cells[wanted[0] ?? '']).values()];
  const [commonest = [], ...rarer] = byLabel.sort((a, b) => b.length - a.length);
  const graded = [...spread(commonest, rarer.flat().length), ...rarer.flat()];
  if (graded.length < FEWEST_GRADED) return undefined;

  // The entries that are not asked for stay on the desk as people wrote them.
  const open = period.closes ? [] : feed.entries.filter((entry) => !derived.includes(entry));
  const asked = new Set([...graded, ...spread(open, graded.length * OPEN_PER_GRADED)]);
  const entries = feed.entries.filter((entry) => asked.has(entry));
  for (const entry of period.entries.filter((entry) => !asked.has(entry)))
    context.drop(
      derived.includes(entry)
        ? 'one label would fit most of its job'
        : period.closes
          ? 'no derivation was found'
          : TOO_MANY_OPEN,
    );

  const { paths, ...frame } = frameOf(setting, entries);
  const isInjected = !period.closes && seeded(frame.name.join())(JOBS_PER_INJECTION) === 0;
  // In a chain, any label for a row that people left without one would change the balances, so the row is taken away.
  const unlabelled = setting.book.entries
    .filter(({ day }) => period.closes && day >= period.from && day <= period.to)
    .filter(({ rows }) => !rows[0]?.cells[wanted[0] ?? ''])
    .flatMap(({ segments }) => segments.map(({ id }) => id));
  const view = { ...frame.view, hide: [...frame.view.hide, ...unlabelled] };
  const desk = new View(context.world, { ...view, inbox: [] });
  const unknowable = new Set(isInjected ? unknowableAmong(graded, feed, search, desk) : []);
  const rows = entries.flatMap((entry) => {
    const own = stated.get(entry) ?? [];
    return unknowable.has(entry) ? own.map((row) => feed.unknowable(entry, row)) : own;
  });

  const typed = new Map(
    entries.flatMap((entry) => feed.rowsOf(entry).map((row, at) => [stated.get(entry)?.[at]?.id, row])),
  );
  const labelledAs = (model: (row: TypedRow, at: number) => TypedRow | undefined): FactRow[] =>
    rows.flatMap((row, at) => {
      const own = typed.get(row.id);
      const cells = (own && model(own, at)?.cells) ?? {};
      return rewritten([row], (fact) =>
        fact.type === 'text' ? (cells[feed.nameOf(row, fact)] ?? feed.nothing) : undefined,
      );
    });
  const previous = rowsOfAll(earlier).slice(-rows.length);
  return {
    ...frame,
    view: { ...view, edits: entries.flatMap((entry) => feed.edits(entry, unknowable.has(entry))) },
    brief: feed.brief(paths, `${period.from} to ${period.to}`),
    rows: [...rows, ...blanksLeft(setting, entries, wanted, desk)],
    lazy: { 'copies the last period': labelledAs((_, at) => previous[at]) },
    baselines: { "the party's last label": labelledAs(lastAlike(earlier, given)) },
    decoys: found.decoys,
    settings: { hides: 'cells', book: setting.book.kind },
  };
}

/** Entries that nothing settles once their words are gone: not their amount, their neighbours or another record. */
function unknowableAmong(
  graded: readonly Entry[],
  feed: Feed,
  search: Omit<RowSearch, 'hidden'>,
  desk: View,
): Entry[] {
  const [label = ''] = feed.wanted;
  const past = rowsOfAll(feed.earlier);
  const hasWords = ({ cells }: TypedRow): boolean => feed.words.some((name) => cells[name]);
  const isWorded = (rows: readonly TypedRow[]): boolean =>
    rows.filter(hasWords).length >= rows.length * WORDED_SHARE;
  if (!isWorded(past) || !isWorded(feed.entries.flatMap(feed.rowsOf))) return [];
  const amountsOf = ({ cells }: TypedRow): [column: string, amount: string][] =>
    feed.amounts.flatMap((name) => (Number(cells[name] ?? 0) ? [[name, cells[name] ?? '']] : []));
  const sideOf = (row: TypedRow): string =>
    amountsOf(row)
      .map(([name, amount]) => name + signOf(amount))
      .join();
  const isTelling = new Map(
    [...groupBy(past, sideOf)].map(([side, rows]) => {
      const most = largest(tally(rows.flatMap(({ cells }) => cells[label] ?? [])).values());
      return [side, most >= rows.length * TELLING_SHARE];
    }),
  );
  const byDay = groupBy(feed.entries, ({ day }) => day);
  const standsAlone = (entry: Entry, { cells }: TypedRow): boolean =>
    !byDay
      .get(entry.day)
      ?.some(
        (other) =>
          other !== entry &&
          feed
            .rowsOf(other)
            .some((row) => feed.words.some((name) => cells[name] && row.cells[name] === cells[name])),
      );

  const bare = new Map(
    graded.flatMap((entry): [Entry, TypedRow][] => {
      const [row] = feed.rowsOf(entry);
      if (!row || !hasWords(row) || isTelling.get(sideOf(row)) !== false) return [];
      if (
        !standsAlone(entry, row) ||
        amountsOf(row).some(([, amount]) => mentionsOf(amount, desk).length > 1)
      )
        return [];
      const cells = Object.entries(row.cells).filter(([name]) => !feed.words.includes(name));
      return [[entry, { ...row, cells: Object.fromEntries(cells) }]];
    }),
  );
  if (bare.size === 0) return [];
  const left = deriveRows({ ...search, hidden: [...bare.values()] }).rows;
  return [...bare]
    .filter(([, { id }]) => !left.get(id)?.source && Object.keys(left.get(id)?.cells ?? {}).length === 0)
    .map(([entry]) => entry)
    .slice(0, Math.min(MOST_UNKNOWABLE, Math.floor(graded.length / ENTRIES_PER_UNKNOWABLE)));
}
