import { rowsMeeting, wordingOf } from '../../../../verifiers/derivations/conditions.js';
import { groupBy, obtained, perObject, sum, unique } from '../../../model/collections.js';
import type { Condition, Derivation, TypedRow, TypedTable } from '../../../model/derivation.js';
import type { Period } from '../../../text/periods.js';
import { named, type Pool, pooled } from '../matching.js';
import type { EditionForm } from './edition-forms.js';
import type { Figure } from './sheets.js';

/** Dated tables, taken together where they have one name and one layout. */
export function datedPools(tables: readonly (TypedTable & { name: string })[]): Pool[] {
  const dated = tables.filter(
    ({ columns }) => named(columns, 'date').length > 0 && named(columns, 'number').length > 0,
  );
  return [...groupBy(dated, ({ name }) => name).values()].flatMap((alike) => pooled(alike));
}

type Filter = (figure: Figure) => Condition[] | undefined;

const MOST_COLUMNS = 8;

/**
 * The sums of dated rows that a figure could be: those of its period or all to its end, and of those all, the ones of
 * one sign, or the ones that its label names.
 */
export function sumForms(pool: Pool, labelOf: (figure: Figure) => string): EditionForm[] {
  const [date = ''] = named(pool.columns, 'date');
  const within = ({ from, to }: Period, toDate: boolean): Condition[] => [
    { column: date, is: 'to', value: to },
    ...(toDate ? [] : [{ column: date, is: 'from' as const, value: from }]),
  ];
  const byLabel = named(pool.columns, 'text')
    .slice(0, MOST_COLUMNS)
    .map(
      (column): Filter =>
        (figure) => {
          // What stands in brackets is a remark on the line, and no part of its name.
          const value = labelOf(figure).replace(/\(.*/, '').trim();
          return wordingOf(value) ? [{ column, is: 'words', value }] : undefined;
        },
    );
  return named(pool.columns, 'number')
    .slice(0, MOST_COLUMNS)
    .flatMap((column) => {
      const bySign = ['+', '-'].map(
        (value): Filter =>
          () => [{ column, is: 'sign', value }],
      );
      const filters: Filter[] = [() => [], ...bySign, ...byLabel];
      return filters.flatMap((filter, position) =>
        [false, true].flatMap((toDate) =>
          [1, -1].map(
            (sign): EditionForm => ({
              // In a first edition the period's rows are also all to date, and the plainer reading then holds.
              complexity: (position === 0 || byLabel.includes(filter) ? 2 : 3) + (toDate ? 0.25 : 0),
              byLabel: byLabel.includes(filter),
              find(figure, { period }) {
                const conditions = filter(figure);
                if (!period || !conditions) return undefined;
                const where = [...within(period, toDate), ...conditions];
                const { rows, totals } = selected(pool, where);
                if (rows.length === 0) return undefined;
                const number =
                  sign *
                  obtained(totals, column, () => sum(rows.map(({ cells }) => Number(cells[column] ?? 0))));
                return {
                  number,
                  get route() {
                    const added = new Set(rows);
                    const holding = pool.tables.filter((table) => table.rows.some((row) => added.has(row)));
                    const from = holding.map(({ document, table }) => ({ document, table }));
                    const total: Derivation = {
                      op: 'sum',
                      from,
                      where,
                      column,
                    };
                    const derivation: Derivation = sign > 0 ? total : { op: 'negate', of: total };
                    return {
                      kind: 'rows' as const,
                      derivation,
                      documents: unique(from.map(({ document }) => document)),
                    };
                  },
                };
              },
            }),
          ),
        ),
      );
    });
}

/** The rows under some conditions, their totals by column, and what further conditions leave of them. */
interface Selection {
  rows: TypedRow[];
  totals: Map<string, number>;
  narrowed: Map<string, Selection>;
}

const selectionOf = (rows: TypedRow[]): Selection => ({ rows, totals: new Map(), narrowed: new Map() });
const wholeOf = perObject(({ rows }: Pool) => selectionOf(rows));

/** Each selection narrows the one before it, so the pool is walked once for a period and not once for a form. */
function selected(pool: Pool, where: readonly Condition[]): Selection {
  return where.reduce(
    ({ rows, narrowed }, condition) =>
      obtained(narrowed, `${condition.column}\t${condition.is}\t${condition.value}`, () =>
        selectionOf(rowsMeeting(rows, [condition])),
      ),
    wholeOf(pool),
  );
}
