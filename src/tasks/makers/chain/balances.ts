import { folded } from '../../../../verifiers/derivations/conditions.js';
import { journalLines } from '../../../../verifiers/jobs/journal.js';
import { groupBy, unique } from '../../../model/collections.js';
import type { Derivation, TypedRow } from '../../../model/derivation.js';
import { Fraction } from '../../../model/fraction.js';
import { derivedId } from '../../../model/ids.js';
import { type Fact, type FactRow, factId } from '../../../model/job.js';
import { type NewTable, newTable } from '../../jobs/new-table.js';
import type { Entry } from '../continue/books.js';
import type { Setting } from '../continue/draft.js';
import type { Feed } from '../continue/feeds.js';
import { rolesOf } from '../continue/labels.js';

/** Its second column is named after the book's own. */
export const balancesTable = ({ by }: Measure): NewTable =>
  newTable('balances.csv', [
    { name: 'date', type: 'date' },
    { name: by, type: 'text' },
    { name: 'balance', type: 'number' },
  ]);
const [DATE, NAME, BALANCE] = [0, 1, 2];

/** What a book's balances are sums of. */
export interface Measure {
  /** The column by which rows are added up, and how a brief names it. */
  by: string;
  label: string;
  plus: string;
  minus?: string;
  /** The amounts, as a brief names them. */
  words: string;
}

/** A table needs one column of amounts, or two of which each row fills one, as with debits and credits. */
export function measureOf(
  { book, context }: Setting,
  feed: Feed | undefined,
  entries: readonly Entry[],
): Measure | undefined {
  if (book.kind === 'journal')
    return { by: 'account', label: 'account', plus: 'amount', words: 'its own amounts' };
  const [by] = feed?.wanted ?? [];
  if (!feed || !by) return undefined;
  const rows = entries.flatMap((entry) => entry.rows);
  const isFilled = ({ cells }: TypedRow, name: string): boolean => Number(cells[name] ?? 0) !== 0;
  const used = feed.amounts.filter((name) => rows.some((row) => isFilled(row, name)));
  const roles = rolesOf(unique(entries.map(({ part }) => part)), context.evidence);
  const sides = used
    .flatMap((one, at) => used.slice(at + 1).map((other) => [one, other] as const))
    .find(([one, other]) => !rows.some((row) => isFilled(row, one) && isFilled(row, other)));
  const [plus, minus] = sides ?? [used.find((name) => used.length === 1 || roles.get(name) === 'amount')];
  // Words in place of an amount would leave the sum to the reader.
  const isUnread = ({ part, segments, rows: [row] }: Entry): boolean =>
    part.columns.some(
      ({ name, column }) =>
        (name === plus || name === minus) &&
        row?.cells[name] === undefined &&
        segments[0]?.row?.cells.some((cell) => cell.column === column && /\d/.test(cell.text)),
    );
  if (!plus || entries.some(isUnread)) return undefined;
  return { by, label: `"${by}"`, plus, minus, words: `its "${plus}"${minus ? ` less "${minus}"` : ''}` };
}

/**
 * Each account's balance at each close, which is the one before and the period's own amounts. It is graded once the
 * agent has had to post to the account. Until then the desk alone gives it, and it is open.
 */
export function balancesOf(
  entries: readonly Entry[],
  closes: readonly string[],
  asked: readonly FactRow[],
  measure: Measure,
): FactRow[] {
  const { by, plus, minus } = measure;
  const { document } = balancesTable(measure).deliverable;
  const askedRows = new Map(asked.map((row) => [row.id, row]));
  const lines = entries.flatMap(({ day, rows, segments, askable, part }) => {
    const period = closes.findIndex((close) => day <= close);
    // The grader and the reader may see such an entry differently, and so may an agent.
    const isUnclear = part.deliverable.kind === 'journal' && !askable;
    const written = isUnclear
      ? journalLines(segments).map(({ cells }) => cells.find(({ column }) => column === 2)?.text)
      : [];
    return [
      ...rows.map((row) => ({ period, isUnclear, name: row.cells[by], row })),
      ...written.map((name) => ({ period, isUnclear, name, row: undefined })),
    ];
  });
  const termsOf = (row: TypedRow): { amount: Fraction; derivation: Derivation }[] => {
    const own = askedRows.get(derivedId('fact', row.id));
    const stated = own?.facts.find(({ type, state }) => type === 'number' && state === 'graded');
    return [plus, minus].flatMap((column) => {
      const amount = column && Fraction.parse(row.cells[column] ?? '');
      if (!column || !amount) return [];
      const of: Derivation =
        own && stated ? { op: 'result', of: factId(own, stated) } : { op: 'cell', row: row.id, column };
      return column === plus
        ? { amount, derivation: of }
        : { amount: amount.negated(), derivation: { op: 'negate', of } };
    });
  };
  return [...groupBy(lines, ({ name }) => (name ? folded(name) : undefined)).values()].flatMap((own) => {
    let total = new Fraction(0n);
    let terms: Derivation[] = [];
    return closes.flatMap((close, period): FactRow[] => {
      const soFar = own.filter((line) => line.period <= period);
      const [first] = soFar;
      if (!first?.name) return [];
      for (const { amount, derivation } of soFar.flatMap(({ row, period: at }) =>
        row && at === period ? termsOf(row) : [],
      )) {
        total = total.plus(amount);
        terms.push(derivation);
      }
      // Scores show a row's id, so it comes from the first line and not from the account's name.
      const id = derivedId(
        'fact',
        'balance',
        String(lines.indexOf(first)),
        entries[0]?.rows[0]?.id ?? '',
        close,
      );
      const value = total.toString();
      const isGraded =
        Number(value) !== 0 &&
        !soFar.some(({ isUnclear }) => isUnclear) &&
        soFar.some(({ row }) => row && askedRows.has(derivedId('fact', row.id)));
      const balance: Fact = isGraded
        ? {
            column: BALANCE,
            type: 'number',
            value,
            places: 2,
            state: 'graded',
            derivation: { op: 'add', of: terms },
          }
        : { column: BALANCE, type: 'number', value, state: 'open' };
      if (isGraded) terms = [{ op: 'result', of: factId({ id }, balance) }];
      const facts: Fact[] = [
        { column: DATE, type: 'date', value: close, state: 'given' },
        { column: NAME, type: 'text', value: first.name, state: 'given' },
        balance,
      ];
      return [{ id, document, table: 0, period, facts }];
    });
  });
}
