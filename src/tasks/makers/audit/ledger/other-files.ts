import { wordsIn } from '../../../../../verifiers/derivations/conditions.js';
import { extended, groupBy, obtained, perObject, unique } from '../../../../model/collections.js';
import { daysBetween, earliest, latest } from '../../../../model/dates.js';
import type { TypedRow } from '../../../../model/derivation.js';
import { named, type Pool } from '../../../derive/matching.js';
import type { Entry } from './entries.js';
import { negated, type Survey } from './survey.js';

const FEWEST_PAIRS = 10;
const MOST_DAYS_APART = 5;
/** A file lists all of the book's entries of its kind if the book has this share of its rows. */
const LISTED_SHARE = 0.95;
/** Beyond so many rows of one amount, as a subscription has, only those of the same day are looked at. */
const MOST_OF_A_SIZE = 60;

/** A row of another file, read for matching. */
interface Line {
  row: TypedRow;
  sizes: Map<number, string>;
  dates: [column: string, day: string][];
  words: string[];
}

/** Tables of one layout, indexed once for all of an estate's books. */
export interface Source {
  pool: Pool;
  lines: Line[];
  bySize: Map<number, Line[]>;
  byWord: Map<string, Line[]>;
}

const sizeOf = (cell: string): number => Math.round(Math.abs(Number(cell)) * 100);
const isReference = (word: string): boolean => word.length >= 4 && /\d/.test(word);

export function sourceOf(pool: Pool): Source {
  const [numbers, dates, texts] = (['number', 'date', 'text'] as const).map((type) =>
    named(pool.columns, type),
  );
  const filled = ({ cells }: TypedRow, names: string[] = []): [string, string][] =>
    names.flatMap((name) => (cells[name] ? [[name, cells[name]] as [string, string]] : []));
  const lines = pool.rows
    .filter((row) => filled(row, dates).length > 0)
    .map((row) => ({
      row,
      sizes: new Map(
        filled(row, numbers).flatMap(([name, cell]) => (sizeOf(cell) ? [[sizeOf(cell), name] as const] : [])),
      ),
      dates: filled(row, dates),
      words: unique(filled(row, texts).flatMap(([, cell]) => wordsIn(cell))),
    }));
  return { pool, lines, bySize: indexed(lines, ({ sizes }) => sizes.keys()), byWord: linesByWord(lines) };
}

function indexed<Key>(lines: readonly Line[], keysOf: (line: Line) => Iterable<Key>): Map<Key, Line[]> {
  const index = new Map<Key, Line[]>();
  for (const line of lines) for (const key of keysOf(line)) obtained(index, key, () => []).push(line);
  return index;
}

const linesByWord = perObject((lines: readonly Line[]) => indexed(lines, ({ words }) => words));

/** By an entry's rows, which its decoy shares. */
const wordLists = new WeakMap<object, string[]>();
const textColumns = perObject(({ typed }: Entry['part']) => named(typed.columns, 'text'));

function wordsOf({ segments, rows, part }: Entry): string[] {
  const known = wordLists.get(rows);
  if (known) return known;
  const words = new Set<string>();
  const add = (text = ''): void => {
    for (const word of wordsIn(text)) words.add(word);
  };
  if (part.deliverable.kind === 'journal')
    for (const { text } of segments) add(text.replace(/^\d\S*|^[ \t]+[^\s;].*$/gm, ''));
  else for (const { cells } of rows) for (const name of textColumns(part)) add(cells[name]);
  wordLists.set(rows, [...words]);
  return [...words];
}

/** For each word, how many of the entries have it. */
const entriesByWord = perObject((entries: readonly Entry[]) => {
  const counts = new Map<string, number>();
  for (const entry of entries)
    for (const word of wordsOf(entry)) counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
});

/**
 * Pairs entries with the rows of a statement, an export or a set of papers. A row is a witness only if it would still
 * be known as the entry's with the amount spoilt: by a reference of its own, or by its day and its words.
 */
export function surveySource(survey: Survey, { lines, bySize, byWord }: Source): void {
  const apart = (entry: Entry, { dates }: Line): number =>
    Math.min(...dates.map(([, day]) => Math.abs(daysBetween(entry.day, day))));
  const largest = ({ amounts }: Entry): number => Math.max(0, ...amounts.map(({ cents }) => Math.abs(cents)));
  if (survey.entries.filter((entry) => bySize.has(largest(entry))).length < FEWEST_PAIRS) return;
  const rarity = (word: string): number => byWord.get(word)?.length ?? 0;
  const cited = (entry: Entry): Line[] =>
    unique(
      wordsOf(entry).flatMap((word) =>
        isReference(word) && rarity(word) === 1 ? (byWord.get(word)?.[0] ?? []) : [],
      ),
    ).filter((line) => apart(entry, line) <= MOST_DAYS_APART);
  const byDay = groupBy(lines, ({ dates }) => dates[0]?.[1]);
  const ofDay = groupBy(survey.entries, ({ day }) => day);
  const worded = (entry: Entry): Line[] => {
    const sayers = entriesByWord(ofDay.get(entry.day) ?? []);
    const words = wordsOf(entry).filter(
      (word) => word.length >= 4 && rarity(word) > 0 && sayers.get(word) === 1,
    );
    return words.flatMap((word) => {
      const holders = linesByWord(byDay.get(entry.day) ?? []).get(word) ?? [];
      return holders.length === 1 ? holders : [];
    });
  };

  const pairs = new Map<Entry, { line: Line; isCited: boolean }>();
  const taken = new Set<Line>();
  const loose = new Set<Entry>();
  const near = (entry: Entry): Line[] => {
    const equal = bySize.get(largest(entry)) ?? [];
    return equal.length > MOST_OF_A_SIZE
      ? (byDay.get(entry.day) ?? [])
      : equal.filter((line) => apart(entry, line) <= MOST_DAYS_APART);
  };
  for (const find of [cited, worded, near])
    for (const entry of survey.entries.filter(
      (one) => !pairs.has(one) && !loose.has(one) && bySize.has(largest(one)),
    )) {
      const line = find(entry).find((one) => !taken.has(one) && one.sizes.has(largest(entry)));
      if (!line) continue;
      taken.add(line);
      if (find === near) loose.add(entry);
      else pairs.set(entry, { line, isCited: find === cited });
    }
  if (pairs.size < FEWEST_PAIRS) return;
  survey.rules.add('files');

  const days = [...pairs.keys()].map(({ day }) => day);
  const [from = '', to = ''] = [earliest(days), latest(days)];
  const during = lines.filter(
    ({ dates, sizes }) => sizes.size > 0 && dates.some(([, day]) => day >= from && day <= to),
  );
  const missing = during.filter((line) => !taken.has(line));
  for (const { sizes, dates } of missing)
    for (const cents of sizes.keys()) survey.unbooked.push({ day: dates[0]?.[1] ?? '', cents });
  const shapeOf = ({ amounts, wording }: Entry): string =>
    `${wording} ${amounts.map(({ role }) => role).sort()}`;
  const listedShapes = new Set([...pairs.keys()].map(shapeOf));
  for (const entry of survey.entries)
    if (
      !pairs.has(entry) &&
      !loose.has(entry) &&
      (listedShapes.has(shapeOf(entry)) || cited(entry).some((line) => !taken.has(line)))
    )
      survey.open(entry);

  const dayColumn = [...pairs.values()][0]?.line.dates
    .map(([name]) => name)
    .find((name) => [...pairs].every(([{ day }, { line }]) => line.row.cells[name] === day));
  const isComplete = missing.length <= (1 - LISTED_SHARE) * during.length;
  const missingDays = unique(missing.flatMap(({ dates }) => dates.map(([, day]) => day)));
  const doubtfulDays = new Set(
    unique(days).filter((day) =>
      missingDays.some((other) => Math.abs(daysBetween(day, other)) <= MOST_DAYS_APART),
    ),
  );
  for (const entry of loose) survey.open(entry, entry.layout.days);
  for (const [entry, { line, isCited }] of pairs) {
    const { id: row, cells } = line.row;
    const from = {
      distance: isCited ? 2 : 3,
      uses: [row],
      script: isCited ? 'copies each amount from the row with its reference' : undefined,
    };
    for (const amount of entry.amounts) {
      const column = line.sizes.get(Math.abs(amount.cents));
      const derivation =
        column && negated({ op: 'cell', row, column }, Number(cells[column]) * amount.cents < 0);
      if (derivation)
        survey.confirm(survey.amounts, amount, extended(from, { derivation, isUnsigned: true }));
      else if (entry.amounts.length > 2) survey.open(entry, [amount.column]);
    }
    const [[column = ''] = []] = line.dates;
    const witness = extended(from, {
      script: undefined,
      derivation: { op: 'cell', row, column: dayColumn ?? column } as const,
    });
    survey.confirm(survey.once, entry, witness);
    if (cells[column] !== entry.day && !dayColumn) survey.open(entry, entry.layout.days);
    if (dayColumn && isCited) survey.confirm(survey.days, entry, { ...witness, distance: 3 });
    if (dayColumn && isComplete && !doubtfulDays.has(entry.day))
      survey.listed.set(entry, { ...witness, distance: 3 });
  }
}
