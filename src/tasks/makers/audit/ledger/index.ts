import type { Catalogue } from '../../../../model/catalogue.js';
import { compareText, groupBy, obtained, unique } from '../../../../model/collections.js';
import { addDays } from '../../../../model/dates.js';
import type { Decoys } from '../../../../model/derivation.js';
import { sha256 } from '../../../../model/ids.js';
import type { AuditScope, Edit } from '../../../../model/job.js';
import { median } from '../../../../model/statistics.js';
import { View } from '../../../../runtime/world/view.js';
import { decoyDraws } from '../../../derive/guards.js';
import { pooled } from '../../../derive/matching.js';
import { sourcesOf } from '../../../derive/sources.js';
import type { MiningContext } from '../../../family.js';
import type { Dice } from '../../../generate/dice.js';
import { type Book, booksOf, sourceDocuments } from '../../continue/books.js';
import { layoutOf, listed } from '../../continue/draft.js';
import { type Auditable, chooseFaults } from '../faults.js';
import { carriedBalances, recalculator } from './carrying.js';
import { type Entry, entriesOf } from './entries.js';
import { surveyHabits, surveyUsualRates } from './habits.js';
import { type Source, sourceOf, surveySource } from './other-files.js';
import {
  type Correction,
  correctionsIn,
  surveyBalances,
  surveyDoubles,
  surveySettlements,
  unclearedAccounts,
} from './own-records.js';
import { openingsOf } from './slips.js';
import { Survey } from './survey.js';
import { Hand } from './writing.js';

const MOST_BOOKS = 6;
/** A proof writes and reads the whole file, which for a longer workbook takes seconds. */
const MOST_WORKBOOK_ROWS = 5000;
const MOST_FILES = 3;
/** For each fault, a period has about so many confirmed entries, as far as the book and the bounds below allow. */
const CONFIRMED_PER_FAULT = 50;
const [FEWEST_PER_FAULT, MOST_PER_FAULT] = [8, 75];
/** A book gives one audit for so many entries that could take a slip. */
const ENTRIES_PER_AUDIT = 6;
const LONG_BOOK = 400;
const DECOY_EVERY = 5;
/** A file is a version of the book if it has this share of the book's rows. */
const COPIED_SHARE = 0.1;

/** The longest books that are kept entry by entry, each searched once for what confirms its entries. */
export function ledgersOf(context: MiningContext, catalogue: Catalogue): Auditable[] {
  const { world, evidence } = context;
  const view = new View(world, { hide: [], show: [], inbox: [] });
  const sources = sourcesOf(view, evidence);
  const isQuick = ({ parts }: Book): boolean =>
    parts.every(
      ({ deliverable }) =>
        !deliverable.path.endsWith('.xlsx') ||
        !world.hasMoreSegments(deliverable.document, MOST_WORKBOOK_ROWS),
    );
  const books = booksOf(context, { view, sources }, catalogue.kinds)
    .filter(isQuick)
    .sort((a, b) => b.entries.length - a.entries.length)
    .slice(0, MOST_BOOKS);
  if (books.length === 0) return [];
  const tables = sourceDocuments(context, catalogue.records).withFigures.flatMap((id) =>
    sources.tablesOf(id),
  );
  const pools = pooled(tables).map((pool) => ({ pool, source: undefined as Source | undefined }));
  return books.flatMap((book) => {
    const own = new Set(book.parts.map(({ deliverable }) => deliverable.document));
    const layouts = new Set(book.parts.map(({ typed }) => layoutOf(typed)));
    const versions = versionsOf(
      own,
      tables.filter((table) => layouts.has(layoutOf(table))).map(({ document }) => document),
      context,
    );
    const others = pools
      .filter(
        ({ pool }) => !pool.tables.some(({ document }) => own.has(document) || versions.includes(document)),
      )
      .map((one) => (one.source ??= sourceOf(one.pool)));
    return auditableOf(entriesOf(book, evidence, catalogue), others, versions, context);
  });
}

function versionsOf(
  own: ReadonlySet<string>,
  alike: readonly string[],
  { world, evidence }: MiningContext,
): string[] {
  const others = unique(alike).filter((id) => !own.has(id));
  const texts = others.length > 0 ? [...own].flatMap((id) => world.textsOf(id)) : [];
  const rows = new Set(texts.filter((text) => /\d/.test(text)));
  const repeats = (id: string): boolean => {
    const its = unique(world.textsOf(id));
    return its.filter((text) => rows.has(text)).length > Math.max(3, COPIED_SHARE * its.length);
  };
  const versions = others.filter(repeats);
  return unique([...own, ...versions].flatMap((id) => evidence.copiesOf(id))).filter((id) => !own.has(id));
}

function surveyOf(
  entries: readonly Entry[],
  sources: readonly Source[],
  corrections: readonly Correction[],
): Survey {
  const survey = new Survey(entries);
  const cancelled = new Set(corrections.flatMap(({ wrong, reversal }) => [wrong, reversal]));
  surveyUsualRates(survey);
  surveyHabits(survey, cancelled);
  surveyAmounts(survey, sources);
  surveyDoubles(survey);
  for (const entry of cancelled) survey.open(entry);
  return survey;
}

/** All of the search that can confirm an amount. It needs the book's usual rates. */
function surveyAmounts(survey: Survey, sources: readonly Source[]): void {
  for (const source of sources) surveySource(survey, source);
  // A table's own running balance follows its slips, unless nothing else would show them.
  if (!survey.rules.has('files') || !survey.entries[0]?.layout.balance) surveyBalances(survey);
  surveySettlements(survey);
}

/** Searches a book in which some entries have shifted amounts, and counts those that the search confirms. */
function decoysOf(entries: readonly Entry[], sources: readonly Source[]): Decoys {
  const draw = decoyDraws();
  const decoys = new Set<Entry>();
  const mixed = entries.map((entry, at) => {
    if (at % DECOY_EVERY > 0 || entry.amounts.length === 0) return entry;
    const step = 1 + draw(5000);
    const shifts = entry.amounts.map((_, line, { length }) =>
      line > 0 ? -step : Math.max(1, length - 1) * step,
    );
    const decoy = {
      ...entry,
      amounts: entry.amounts.map((amount, line) => ({
        ...amount,
        cents: amount.cents + (shifts[line] ?? 0),
      })),
    };
    decoys.add(decoy);
    return decoy;
  });
  const survey = new Survey(mixed);
  surveyUsualRates(survey);
  surveyAmounts(survey, sources);
  const { amounts } = survey;
  return {
    tried: decoys.size,
    explained: [...decoys].filter((decoy) => decoy.amounts.some((amount) => amounts.has(amount))).length,
  };
}

function auditableOf(
  entries: Entry[],
  sources: Source[],
  concealed: string[],
  { world }: MiningContext,
): Auditable[] {
  const corrections = correctionsIn(entries);
  const survey = surveyOf(entries, sources, corrections);
  const isConfirmed = (entry: Entry): boolean =>
    !survey.isOdd(entry) &&
    (survey.once.has(entry) || entry.labels.some((label) => survey.labels.has(label)));
  const confirmed = entries.filter(isConfirmed).sort((a, b) => compareText(a.day, b.day));
  const choices = confirmed.filter(({ askable }) => askable);
  const capacity = Math.floor(choices.length / ENTRIES_PER_AUDIT);
  if (capacity < 2) return [];
  const [hand, decoys] = [new Hand(entries), decoysOf(entries, sources)];
  const recalculators = new Map<string, ReturnType<typeof recalculator>>();
  const uncleared = unclearedAccounts(entries);
  const days = entries.map(({ day }) => day).sort();
  const files = unique(choices.map(({ part }) => part.deliverable.document)).length;
  const keepsBalances = survey.rules.has('balances');

  const plant: Auditable['plant'] = (dice, settings) => {
    const { from, to } = periodOf({ confirmed, askable: choices, files, days }, settings.faults, dice);
    const period = entries.filter(({ day }) => day >= from && day <= to);
    const firsts = [...groupBy(period, ({ part }) => part).values()].flatMap(([first]) => first ?? []);
    const deliverables = [
      ...new Map(firsts.map(({ part }) => [part.deliverable.document, part.deliverable])).values(),
    ];
    const askable = period.filter((entry) => entry.askable);
    const most = Math.min(settings.faults, Math.floor(askable.length / FEWEST_PER_FAULT));
    const faults = chooseFaults(
      openingsOf({ survey, hand, corrections, period }),
      { ...settings, faults: most },
      dice,
    );
    const edits: Edit[] = faults.flatMap((fault) => fault.edits);
    const carriers = [
      ...(keepsBalances ? [] : firsts.map((first) => () => carriedBalances(first, edits, world))),
      ...deliverables.map(({ document }) => () => {
        return obtained(recalculators, document, () => recalculator(document, world))(edits);
      }),
    ];
    for (const carry of carriers) {
      const carried = carry();
      if (!carried) return undefined;
      edits.push(...carried);
    }
    const [since, until] = survey.unbooked.length > 0 ? [addDays(from, -5), addDays(to, 5)] : [from, to];
    const near = survey.unbooked.filter(({ day }) => day >= since && day <= until);
    const audit: AuditScope = {
      open: survey.openRows(period),
      unbooked: unique(near.map(({ cents }) => Math.abs(cents))),
      uncleared,
      unsettled: period.flatMap((entry) =>
        survey.unsettled.has(entry) ? entry.segments.map(({ id }) => id) : [],
      ),
      carried: firsts.flatMap((first) => carriedColumns(first, period, keepsBalances)),
      entryRows: median(period.map(({ rows }) => rows.length)),
    };
    const brief = briefOf(listed(deliverables.map(({ path }) => `"${path}"`)), from, to, survey, audit);
    const traits = { book: 'ledger', entries: lengthOf(entries) };
    return { faults, edits, traits, brief, deliverables, concealed, decoys, audit };
  };
  const secret = sha256(entries.flatMap(({ segments }) => segments.map(({ text }) => text)).join('\n'));
  return [{ name: entries[0]?.id ?? '', secret, capacity, isLong: entries.length >= LONG_BOOK, plant }];
}

function carriedColumns(
  { part, layout }: Entry,
  period: readonly Entry[],
  keepsBalances: boolean,
): AuditScope['carried'] {
  const cells = period
    .filter((entry) => entry.part === part)
    .flatMap(({ segments }) => segments.flatMap(({ row }) => row?.cells ?? []));
  const columns = cells.filter(({ formula }) => formula).map(({ column }) => column);
  if (layout.balance && !keepsBalances) columns.push(layout.balance.column);
  return unique(columns).map((column) => ({
    document: part.deliverable.document,
    table: part.table,
    column,
  }));
}

/** A model reads a book of hundreds of entries by eye, and misses what only a calculation shows. For thousands it writes scripts. */
function lengthOf({ length }: readonly Entry[]): string {
  return length < 200 ? 'dozens' : length < 1000 ? 'hundreds' : 'thousands';
}

/** A book's confirmed entries in the order of their days. */
interface Chronology {
  confirmed: readonly Entry[];
  /** Those that the half may ask for, and how many files they lie in. */
  askable: readonly Entry[];
  files: number;
  /** Of all its entries. */
  days: readonly string[];
}

/**
 * A run of days with enough confirmed entries for so many faults, in few enough files to be named. Where a half may
 * ask for fewer, the run begins earlier, so that its slips lie among as many entries.
 */
function periodOf(
  { confirmed, askable, files: parts, days }: Chronology,
  faults: number,
  dice: Dice,
): { from: string; to: string } {
  const size = faults * CONFIRMED_PER_FAULT;
  const reach = Math.min(size, Math.ceil(askable.length * Math.min(1, MOST_FILES / parts)));
  const last = askable[reach - 1 + dice.below(askable.length - reach + 1)];
  if (!last) return { from: '', to: '' };
  const end = confirmed.indexOf(last) + 1;
  const earliest = days[days.lastIndexOf(last.day) - faults * MOST_PER_FAULT] ?? '';
  const files = new Set<string>();
  const own = confirmed
    .slice(Math.max(0, end - size), end)
    .reverse()
    .filter(({ day }, at) => day > earliest || at < faults * FEWEST_PER_FAULT)
    .filter(({ part }) => files.add(part.deliverable.document).size <= MOST_FILES);
  return { from: own.at(-1)?.day ?? '', to: last.day };
}

/** It says which records rule. That is the same for every audit of a book, so it hints at no slip. */
function briefOf(
  paths: string,
  from: string,
  to: string,
  { rules, usualRates }: Survey,
  { carried }: AuditScope,
): string {
  const right = [
    'descriptions',
    'references',
    ...(rules.has('balances') ? ['stated balances'] : []),
    ...(rules.has('payments') ? ['the days and amounts of bank and cash entries'] : []),
    ...(usualRates.length > 0 ? ["an entry's total where no record disputes it"] : []),
    'all other files',
  ];
  return [
    `Audit the entries dated ${from} to ${to} in ${paths}. Slips may have been made in keeping them. Find them, and mend`,
    'the book so that it records each transaction once and rightly. Edit, add or delete the entries themselves: post no reversals or adjustments.',
    `Take as right: ${listed(right)}.`,
    'What the book otherwise does without exception is its rule. Change as little as mends it: changing a sound entry counts against you.',
    ...(carried.length > 0 ? ['Running balances are not graded.'] : []),
  ].join(' ');
}
