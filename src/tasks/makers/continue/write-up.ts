import { partsOf } from '../../../../verifiers/derivations/index.js';
import { journalLines } from '../../../../verifiers/jobs/journal.js';
import { groupBy, unique } from '../../../model/collections.js';
import { addDays, daysBetween } from '../../../model/dates.js';
import type { Derivation, TypedRow } from '../../../model/derivation.js';
import { derivedId } from '../../../model/ids.js';
import type { Fact, FactRow } from '../../../model/job.js';
import { View } from '../../../runtime/world/view.js';
import { rowsOfAll } from '../../derive/matching.js';
import { type DerivedRow, deriveRows } from '../../derive/rows.js';
import { rewritten } from '../../jobs/attempts.js';
import type { JobDraft } from '../../jobs/maker.js';
import type { Entry } from './books.js';
import {
  earlierTables,
  FEWEST_GRADED,
  frameOf,
  lastAlike,
  layoutOf,
  type Setting,
  spread,
  styledLike,
} from './draft.js';
import { blanksLeft, gapsLeft } from './invited.js';
import { withUnusedSides } from './sides.js';

/** Below this share of entries with a source on the desk, the job would be mostly guesswork. */
const LEAST_SOURCED = 0.7;
/** The days by which a month can be longer than the one before. */
const LONGEST_GAP = 4;
/** The column of a journal that an agent words for itself. */
const DESCRIPTION = 1;

/** The period's entries are gone, and are to be written up from other books and papers on the desk. */
export function writeUp(setting: Setting): JobDraft | undefined {
  const { book, period, others, context } = setting;
  const earlier = earlierTables(setting);
  if (earlier.length === 0 || others.length === 0) return undefined;
  const isJournal = book.kind === 'journal';
  const hidden = period.entries.flatMap(({ rows }) => rows);
  const wanted = isJournal
    ? ['date', 'text', 'amount', 'account']
    : unique(hidden.flatMap(({ cells }) => Object.keys(cells)));
  const search = deriveRows({ earlier, hidden, given: [], wanted, others, leastMatched: LEAST_SOURCED / 2 });
  const isInPeriod = ({ day = '' }: TypedRow): boolean => day >= period.from && day <= period.to;

  // Nothing says that an entry belongs to the period unless its source does, nor which row is meant without its amount.
  const isSourced = (entry: Entry): boolean =>
    entry.rows.every((row) => {
      const { source, cells = {} } = search.rows.get(row.id) ?? {};
      const key = keyOf(entry, row);
      return source && isInPeriod(source) && key && cells[key];
    });
  const sourced = new Set(period.entries.filter(isSourced));
  if (sourced.size < period.entries.length * LEAST_SOURCED) return undefined;

  const withSides = withUnusedSides(rowsOfAll(earlier), hidden);
  const stated = new Map(
    period.entries.map((entry) => [
      entry,
      entry.rows.map((row) =>
        withSides(
          factRow(entry, row, sourced.has(entry) ? search.rows.get(row.id) : undefined),
          entry.part.columns,
        ),
      ),
    ]),
  );
  const nameOf = ({ column }: Fact): string =>
    period.entries[0]?.part.columns.find((one) => one.column === column)?.name ?? '';
  const since = addDays(period.from, daysBetween(period.to, period.from) - LONGEST_GAP);
  const previous = earlier.flatMap((table) => table.rows.filter(({ day = '' }) => day >= since));
  const isRepeat = ({ facts }: FactRow): boolean => {
    const graded = facts.filter(({ state, type }) => state === 'graded' && type !== 'date');
    return (
      graded.length > 0 &&
      previous.some(({ cells }) => graded.every((fact) => cells[nameOf(fact)] === fact.value))
    );
  };
  // Half of what recurs unchanged stays in the book, so that a copy of the last period doubles as much as it adds.
  const repeats = new Set([...stated.values()].flat().filter(isRepeat));
  const recurring = period.entries.filter((entry) => stated.get(entry)?.every((row) => repeats.has(row)));
  const byLength = recurring.toSorted((a, b) => a.rows.length - b.rows.length);
  const entered = new Set(spread(byLength, Math.ceil(recurring.length / 2)));
  const isSettled = (entry: Entry): boolean =>
    (stated.get(entry) ?? []).every(({ facts }) =>
      facts.every(({ state, column }) => state === 'graded' || column === DESCRIPTION),
    );
  const entries = period.entries.filter(
    (entry) => !entered.has(entry) && (!period.closes || isSettled(entry)),
  );
  if (entries.filter((entry) => sourced.has(entry)).length < FEWEST_GRADED) return undefined;
  for (const _ of entered) context.drop('it repeats the last period');

  const rows = entries.flatMap((entry) => stated.get(entry) ?? []);
  const typedOf = new Map(
    entries.flatMap((entry) => entry.rows.map((row, at) => [stated.get(entry)?.[at]?.id, row])),
  );
  const used = [...sourced].flatMap((entry) =>
    entry.rows.flatMap(({ id }) => search.rows.get(id)?.source ?? []),
  );
  const taken = new Set(used);
  const layouts = new Set(others.filter((table) => table.rows.some((row) => taken.has(row))).map(layoutOf));
  const unused = others
    .filter((table) => layouts.has(layoutOf(table)))
    .flatMap((table) => table.rows.filter((row) => isInPeriod(row) && !taken.has(row)));

  // In a chain, a record that may or may not be entered would leave the balances open, so it is taken off the desk.
  // So is one that would arrive in another period than the entry that the book already has for it.
  const closeOf = (day = ''): string | undefined => period.closes?.find((close) => day <= close);
  const untimely = [...sourced]
    .filter((entry) => !entries.includes(entry))
    .flatMap(({ day, rows }) =>
      rows
        .flatMap(({ id }) => search.rows.get(id)?.source ?? [])
        .filter((source) => closeOf(source.day) !== closeOf(day)),
    );
  const stray = period.closes ? [...unused, ...untimely].map(({ segment }) => segment) : [];
  if (stray.some((id) => !context.world.segment(id)?.row)) return undefined;

  const { paths, ...frame } = frameOf(setting, entries);
  const gone = entries.flatMap(({ segments }) => segments.map(({ id }) => id));
  const isFromLines = used.every(({ segment }) => context.world.segment(segment)?.line);
  const recalled = lastAlike(
    earlier,
    isJournal ? ['text', 'amount'] : wanted.filter((name) => !isLabel(name)),
  );
  function isLabel(name: string): boolean {
    return hidden.some(({ id }) => search.rows.get(id)?.cells[name]?.op === 'precedent');
  }
  const view = { ...frame.view, hide: [...frame.view.hide, ...gone, ...stray] };
  const gaps = gapsLeft(setting, entries);
  const blanks = blanksLeft(setting, entries, wanted, new View(context.world, { ...view, inbox: [] }));
  return {
    ...frame,
    view,
    concealed: [...frame.concealed, ...gone],
    brief:
      `${paths} is not fully written up for ${period.from} to ${period.to}. Enter all that is missing from it for ` +
      'those days, from the other records in this folder, and keep it as it has been kept so far. ' +
      (isJournal
        ? 'Hand in that journal with the new entries added in its own format: each has a date and a description, ' +
          'and an indented line with an account and an amount for each posting. Descriptions are yours to word.'
        : 'Hand in that file with the new rows added under its own columns, in any order. Write dates as ' +
          'YYYY-MM-DD or as the file does.') +
      (gaps.length > 0 ? ' Gaps before those days may be left as they are.' : ''),
    rows: [...rows, ...toleratedRows(period.closes ? [] : unused, rows, isJournal), ...blanks, ...gaps],
    lazy: {
      'copies the last period': recurring.flatMap((entry) => stated.get(entry) ?? []),
      ...(isFromLines && {
        'copies the lines on the desk': rewritten(rows, ({ state, derivation }) =>
          state === 'graded' && !isCopy(derivation) ? '0' : undefined,
        ),
      }),
    },
    baselines: {
      "the party's last label": rewritten(rows, (fact, { id }) => {
        const row = typedOf.get(id);
        return row && fact.derivation?.op === 'precedent'
          ? (recalled(row)?.cells[nameOf(fact)] ?? '0')
          : undefined;
      }),
    },
    decoys: search.decoys,
    settings: { hides: 'rows', book: book.kind },
  };
}

const isCopy = (derivation: Derivation | undefined): boolean =>
  derivation !== undefined && partsOf(derivation).every(({ op }) => op === 'cell' || op === 'negate');

/** The column by which a row is known even when the rest of it is wrong: that of its first typed figure. */
function keyOf({ part, segments }: Entry, { cells }: TypedRow): string | undefined {
  const isTyped = (column: number): boolean =>
    !segments[0]?.row?.cells.some((cell) => cell.column === column && cell.formula);
  const size = (name: string): number => Math.abs(Number(cells[name] ?? 0));
  return part.columns.find(({ name, type, column }) => type === 'number' && size(name) > 0 && isTyped(column))
    ?.name;
}

function factRow(entry: Entry, row: TypedRow, derived: DerivedRow | undefined): FactRow {
  const { deliverable, table, columns } = entry.part;
  const isJournal = deliverable.kind === 'journal';
  const key = keyOf(entry, row);
  const description = isJournal
    ? journalLines(entry.segments)[0]?.cells.find(({ column }) => column === DESCRIPTION)?.text
    : '';
  const facts = columns.flatMap(({ column, name, type }): Fact[] => {
    const value = isJournal && column === DESCRIPTION ? description : row.cells[name];
    if (!value) return [];
    const derivation = derived?.cells[name];
    const state = derivation ? 'graded' : isJournal && !derived && type === 'date' ? 'given' : 'open';
    const text = isJournal && type === 'number' ? styledLike(entry, value) : undefined;
    return [{ column, type, value, text, state, key: name === key || undefined, derivation }];
  });
  const id = derivedId('fact', row.id);
  return {
    id,
    document: deliverable.document,
    table,
    entry: isJournal ? entry.segments[0]?.id : undefined,
    facts,
  };
}

/** People left these records out, or entered them in another shape. To enter them as they stand is no fault. */
function toleratedRows(unused: readonly TypedRow[], rows: readonly FactRow[], isJournal: boolean): FactRow[] {
  const shapes = groupBy(
    rows.flatMap((row) =>
      row.facts.filter(({ key, derivation }) => key && derivation).map((fact) => ({ row, fact })),
    ),
    ({ row, fact }) =>
      JSON.stringify([row.document, row.table, isJournal || [fact.column, copiedFrom(fact)]]),
  );
  return unused.flatMap((source) =>
    [...shapes.values()].flatMap(([example], shape): FactRow[] => {
      if (!example) return [];
      const { row, fact } = example;
      const amount = Number(source.cells[copiedFrom(fact)]);
      const facts: Fact[] = isJournal
        ? [{ column: 0, type: 'date', value: source.day ?? '', state: 'given' }]
        : [amount, -amount].filter(Boolean).map((value) => ({
            column: fact.column,
            type: 'number',
            value: String(value),
            state: 'open',
            key: true,
          }));
      return facts.map((one, at) => ({
        id: derivedId('fact', source.id, shape, at),
        document: row.document,
        table: row.table,
        tolerated: true,
        facts: [one],
      }));
    }),
  );
}

/** The column of the source from which a fact is taken. */
function copiedFrom({ derivation }: Fact): string {
  const cell = derivation && partsOf(derivation).find((part) => part.op === 'cell');
  return String(cell?.column ?? '');
}
