import { folded, wordsIn } from '../../../verifiers/derivations/conditions.js';
import { groupBy, perObject, remembering } from '../../model/collections.js';
import { daysBetween } from '../../model/dates.js';
import type { TypedRow, TypedTable, ValueType } from '../../model/derivation.js';
import { foldText } from '../../text/folding.js';
import { LEAST_SUPPORT } from './guards.js';

export type Columns = TypedTable['columns'];

/** Tables of one layout, such as a bank's monthly statements, taken as one. */
export interface Pool {
  tables: TypedTable[];
  columns: Columns;
  rows: TypedRow[];
}

export function pooled(tables: readonly TypedTable[]): Pool[] {
  const layouts = groupBy(tables, ({ table, columns }) =>
    typeof table === 'string' ? table : columns.map(({ name }) => folded(name)).join('\t'),
  );
  return [...layouts.values()].map((alike) => ({
    tables: alike,
    columns: columnsOf(alike),
    rows: rowsOfAll(alike),
  }));
}

/** `flatMap` would take ten times as long over a long book. */
export function rowsOfAll(tables: readonly { rows: readonly TypedRow[] }[]): TypedRow[] {
  const all: TypedRow[] = [];
  for (const { rows } of tables) for (const row of rows) all.push(row);
  return all;
}

export function columnsOf(tables: readonly TypedTable[]): Columns {
  return [...new Map(tables.flatMap(({ columns }) => columns.map((found) => [found.name, found]))).values()];
}

export function named(columns: Columns, type: ValueType): string[] {
  return columns.filter((column) => column.type === type).map(({ name }) => name);
}

/** A way in which rows of one table answer to rows of another: an equal amount near the same day, or a reference. */
export interface Join {
  id: number;
  pool: Pool;
  own: string;
  other: string;
  dates?: { own: string; other: string };
  /** A column whose words stand in the matching row too, as a description that is copied does. */
  worded?: string;
  index: Map<string, TypedRow[]>;
  /** Each list of `index` that has been asked for, by runs of days. */
  periods: Map<TypedRow[], Map<number, TypedRow[]>>;
}

export interface Match {
  join: Join;
  row: TypedRow;
}

const SAMPLE = 150;
const MOST_JOINS = 6;
const MOST_DAYS_APART = 5;

const keyOf = remembering((value) => foldText(value).replace(/^-/, ''));

/** The joins that hold on the latest earlier rows, the most used first. They read only the `usable` columns. */
export function learnJoins(earlier: readonly TypedRow[], usable: Columns, pools: readonly Pool[]): Join[] {
  const sample = earlier.slice(-SAMPLE);
  const least = Math.max(LEAST_SUPPORT, sample.length / 30);
  const [ownDate] = named(usable, 'date');
  const found: { join: Join; rows: TypedRow[] }[] = [];
  const ownKeys = usable.map((column) => ({
    ...column,
    keys: [...new Set(sample.map(({ cells }) => keyOf(cells[column.name] ?? '')))],
  }));
  for (const pool of pools)
    for (const { name: other, type } of pool.columns.filter((column) => column.type !== 'date')) {
      const index = groupBy(pool.rows, ({ cells }) => {
        const value = cells[other];
        return value && value !== '0' && /\d/.test(value) ? keyOf(value) : undefined;
      });
      const isReference = type === 'text' && index.size >= 0.8 * pool.rows.length;
      if (type === 'text' && !isReference) continue;
      const pairs =
        ownDate && !isReference
          ? named(pool.columns, 'date').map((name) => ({ own: ownDate, other: name }))
          : [];
      for (const own of ownKeys.filter((column) => column.type === type)) {
        if (!own.keys.some((key) => index.has(key))) continue;
        for (const dates of pairs.length > 0 ? pairs : [undefined]) {
          const join: Join = {
            id: found.length,
            pool,
            own: own.name,
            other,
            dates,
            index,
            periods: new Map(),
          };
          const near = sample.map((row) => ({ row, others: candidatesFor(row, join) }));
          const rowsUnder = (worded?: string): TypedRow[] =>
            near.flatMap(({ row, others }) =>
              wordedAlike(row, others, dates && worded).length > 0 ? row : [],
            );
          const loosely = rowsUnder().length;
          if (loosely < least) continue;
          join.worded = named(usable, 'text').find((name) => rowsUnder(name).length >= 0.8 * loosely);
          found.push({ join, rows: rowsUnder(join.worded) });
        }
      }
    }
  // Each further join must explain rows that the ones before it do not.
  const joins: Join[] = [];
  const explained = new Set<TypedRow>();
  for (const { join, rows } of found.sort((a, b) => b.rows.length - a.rows.length)) {
    const added = rows.filter((row) => !explained.has(row));
    if (added.length < least || joins.length === MOST_JOINS) continue;
    joins.push(join);
    for (const row of added) explained.add(row);
  }
  return joins;
}

function daysApart(row: TypedRow, other: TypedRow, { dates }: Join): number {
  if (!dates) return 0;
  const [from, to] = [row.cells[dates.own], other.cells[dates.other]];
  return from && to ? Math.abs(daysBetween(from, to)) : Number.POSITIVE_INFINITY;
}

const periodOf = (date: string): number => Math.floor(daysBetween('1970-01-01', date) / MOST_DAYS_APART);

function candidatesFor(row: TypedRow, join: Join): TypedRow[] {
  const equal = join.index.get(keyOf(row.cells[join.own] ?? '')) ?? [];
  const { dates } = join;
  if (!dates) return equal.length === 1 ? equal : [];
  const date = row.cells[dates.own];
  if (!date || equal.length === 0) return [];
  // A subscription's amount recurs thousands of times, so its rows are indexed by day as well.
  const periods =
    join.periods.get(equal) ?? groupBy(equal, ({ cells }) => periodOf(cells[dates.other] ?? date));
  join.periods.set(equal, periods);
  const own = periodOf(date);
  const near = (periods.get(own - 1) ?? []).concat(periods.get(own) ?? [], periods.get(own + 1) ?? []);
  return wordedAlike(
    row,
    near.filter((other) => daysApart(row, other, join) <= MOST_DAYS_APART),
    join.worded,
  );
}

/** Those of the other rows that have all the words of one of the row's cells. */
function wordedAlike(row: TypedRow, others: TypedRow[], column: string | undefined): TypedRow[] {
  if (column === undefined || others.length === 0) return others;
  const words = wordsIn(row.cells[column] ?? '');
  return others.filter((other) => {
    const own = allWords(other);
    return words.length > 0 && words.every((word) => own.has(word));
  });
}

/** Pairs rows with their matching rows. An amount in another table answers to one debit and one credit at most. */
export class Matcher {
  readonly #taken = new Map<string, string>();

  constructor(
    readonly joins: readonly Join[],
    readonly usable: Columns,
  ) {}

  /** The nearest in time and then in wording, of those that no other row has taken. */
  find(row: TypedRow): Match | undefined {
    const free: Match[] = [];
    for (const join of this.joins)
      for (const other of candidatesFor(row, join)) {
        const match = { join, row: other };
        if ((this.#taken.get(claimOf(row, match)) ?? row.id) === row.id) free.push(match);
      }
    if (free.length < 2) return free[0];
    const words = named(this.usable, 'text').flatMap((name) => wordsIn(row.cells[name] ?? ''));
    const distances = free.map(({ join, row: other }) => {
      const own = allWords(other);
      const shared = words.filter((word) => own.has(word)).length;
      return daysApart(row, other, join) - shared / (words.length + 1);
    });
    return free[distances.indexOf(Math.min(...distances))];
  }

  take(row: TypedRow): Match | undefined {
    const match = this.find(row);
    if (match) this.#taken.set(claimOf(row, match), row.id);
    return match;
  }
}

const allWords = perObject(
  ({ cells }: TypedRow) => new Set(Object.values(cells).flatMap((cell) => wordsIn(cell))),
);

function claimOf({ id, cells }: TypedRow, { join, row }: Match): string {
  // Several lines may cite one reference.
  if (!join.dates) return id;
  return `${row.id} ${cells[join.own]}`;
}
