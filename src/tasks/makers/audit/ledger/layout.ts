import type { Posted } from '../../../../model/catalogue.js';
import { groupBy, sum, unique } from '../../../../model/collections.js';
import type { TypedRow } from '../../../../model/derivation.js';
import { JOURNAL_COLUMNS } from '../../../../model/job.js';
import type { WorldColumn } from '../../../../model/world.js';
import { rowsOfAll } from '../../../derive/matching.js';
import type { Evidence } from '../../../evidence.js';
import type { Part, Entry as Written } from '../../continue/books.js';

interface Signed {
  column: WorldColumn;
  sign: number;
}

/** What the columns of one table are for. It is learnt from how their values hang together. */
export interface Layout {
  /** One column of amounts, or two of which a row fills one. */
  sides: Signed[];
  /** Or else three columns that add up to zero in each row, such as net, tax and gross. */
  terms: Signed[];
  balance?: WorldColumn;
  /** The columns that hold an entry's own day. */
  days: WorldColumn[];
  words: WorldColumn[];
  labels: { kind: 'account' | 'party'; columns: WorldColumn[] }[];
  /** No row can be added, moved or taken away unseen: its entries are numbered, or its rows have addresses. */
  isFixed: boolean;
}

const NEARLY_ALL = 0.9;
/** A column of dates follows the entry's own if it does so in more than this share of the rows. */
const OWN_DAY_SHARE = 0.6;
const MOST_NUMBER_COLUMNS = 8;
const [DATE, , ACCOUNT, AMOUNT] = JOURNAL_COLUMNS;
const JOURNAL: Layout = {
  sides: [{ column: AMOUNT, sign: 1 }],
  terms: [],
  days: [DATE],
  words: [],
  labels: [{ kind: 'account', columns: [ACCOUNT] }],
  isFixed: false,
};

/** It is no whole number if the cell has more than two decimals. */
export function centsIn({ cells }: Pick<TypedRow, 'cells'>, { name }: WorldColumn): number {
  return Math.round(Number(cells[name] ?? 0) * 1e6) / 1e4;
}

function nearlyAll<T>(all: readonly T[], holds: (one: T, at: number) => boolean): boolean {
  // Most guesses about a column fail early in a long book.
  let left = all.length;
  return left > 0 && all.every((one, at) => holds(one, at) || --left >= NEARLY_ALL * all.length);
}

export function layoutOf(
  part: Part,
  written: readonly Written[],
  posted: ReadonlyMap<string | undefined, Posted>,
  evidence: Evidence,
): Layout {
  if (part.deliverable.kind === 'journal') return JOURNAL;
  const rows = rowsOfAll(written);
  const readings = evidence
    .document(part.deliverable.document)
    ?.columns.find(({ table }) => table === part.table)?.columns;
  const withRole = (role: string): WorldColumn[] =>
    part.columns.filter(({ column }) =>
      readings?.some((read) => read.column === column && read.role === role),
    );
  const filled = part.columns.filter(({ name }) => rows.some(({ cells }) => cells[name] !== undefined));
  const texts = filled.filter(({ type }) => type === 'text');
  const holding = (field: 'account' | 'party'): WorldColumn[] => {
    const stated = rows
      .map(({ id, cells }) => ({ cells, value: posted.get(id)?.[field] }))
      .filter(({ value }) => value);
    return texts.filter(({ name }) => nearlyAll(stated, ({ cells, value }) => cells[name] === value));
  };
  const described = withRole('text');
  const parties = [...holding('party'), ...withRole('party')];
  // Where a register has no description, the party's name is what tells its rows apart.
  const words = described.length > 0 ? [...described, ...(posted.size > 0 ? [] : parties)] : parties;
  const labels = (
    [
      ['account', [...holding('account'), ...withRole('category')]],
      ['party', parties],
    ] as const
  ).flatMap(([kind, columns]) => {
    const first = columns.find((column) => !words.includes(column));
    if (!first) return [];
    const companions = texts.filter(
      (other) => other !== first && !words.includes(other) && goesWith(rows, first, other),
    );
    return { kind, columns: [first, ...companions] };
  });
  const firsts = [...groupBy(rows, (row) => posted.get(row.id)?.entry ?? row).values()].flatMap(
    ([row]) => row ?? [],
  );
  const isSerial = ({ name, type }: WorldColumn): boolean => {
    const numbers = firsts.map(({ cells }) => Number(/\d+(?=\D*$)/.exec(cells[name] ?? '')?.[0]));
    const present = new Set(numbers);
    return (
      type !== 'date' &&
      2 * present.size > numbers.length &&
      nearlyAll([...present], (number) => present.has(number + 1) || present.has(number - 1))
    );
  };
  const serials = filled.filter(isSerial);
  const numbers = filled.filter(
    (column) =>
      column.type === 'number' && !serials.includes(column) && rows.some((row) => centsIn(row, column)),
  );
  return {
    ...amountColumns(numbers.slice(0, MOST_NUMBER_COLUMNS), rows, posted),
    days: filled.filter(
      ({ name, type }) =>
        type === 'date' &&
        rows.filter(({ day, cells }) => cells[name] === day).length > OWN_DAY_SHARE * rows.length,
    ),
    words,
    labels,
    isFixed: serials.length > 0 || part.deliverable.path.endsWith('.xlsx'),
  };
}

/** Whether two columns say the same thing, as an account's number and its name do. */
function goesWith(rows: readonly TypedRow[], first: WorldColumn, other: WorldColumn): boolean {
  const groups = [...groupBy(rows, ({ cells }) => cells[first.name]).values()];
  const values = groups.map((own) => unique(own.map(({ cells }) => cells[other.name])));
  return (
    groups.length > 2 &&
    values.every(([value]) => value !== undefined) &&
    nearlyAll(values, ({ length }) => length === 1) &&
    2 * unique(values.flat()).length > groups.length
  );
}

function amountColumns(
  numbers: readonly WorldColumn[],
  rows: readonly TypedRow[],
  posted: ReadonlyMap<string | undefined, Posted>,
): Pick<Layout, 'sides' | 'terms' | 'balance'> {
  const total = (row: TypedRow, terms: readonly Signed[]): number =>
    sum(terms.map(({ column, sign }) => sign * centsIn(row, column)));
  const pairs = numbers.flatMap((a) => numbers.filter((b) => b !== a).map((b) => [a, b] as const));
  const ways: Signed[][] = [
    ...pairs
      .filter(([a, b]) => nearlyAll(rows, (row) => !centsIn(row, a) || !centsIn(row, b)))
      .map(([a, b]) => [
        { column: a, sign: 1 },
        { column: b, sign: -1 },
      ]),
    ...numbers.flatMap((column) => [1, -1].map((sign) => [{ column, sign }])),
  ];
  if (posted.size > 0) {
    const agrees = (sides: Signed[]): boolean =>
      nearlyAll(
        rows,
        (row) => Math.sign(total(row, sides)) === Math.sign(posted.get(row.id)?.amount.minor ?? 0),
      );
    return { sides: ways.find(agrees) ?? [], terms: [] };
  }
  for (const balance of numbers) {
    const step = (row: TypedRow, at: number): number =>
      centsIn(row, balance) - centsIn(rows[at] ?? row, balance);
    const sides = ways.find((way) =>
      nearlyAll(rows.slice(1), (row, at) => step(row, at) === total(row, way)),
    );
    if (sides) return { sides, terms: [], balance };
  }
  const terms = pairs
    .flatMap(([a, b]) =>
      numbers
        .filter((whole) => whole !== a && whole !== b)
        .map((whole) => [
          { column: a, sign: 1 },
          { column: b, sign: 1 },
          { column: whole, sign: -1 },
        ]),
    )
    .find((way) => nearlyAll(rows, (row) => total(row, way) === 0));
  return {
    sides: terms ? [] : (ways.find(({ length }) => length === numbers.length) ?? []),
    terms: terms ?? [],
  };
}
