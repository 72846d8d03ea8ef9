import { obtained } from '../../../model/collections.js';
import type { TypedRow } from '../../../model/derivation.js';
import type { Fact, FactRow } from '../../../model/job.js';
import type { WorldColumn } from '../../../model/world.js';

/** How books write that a side has no amount. */
const NOTHING = ['', '0', '-'];

/**
 * Two columns are sides, as debit and credit are, if the earlier rows use both and no row uses both at once. Gives a
 * function by which a row with a graded figure on one side must have none on the other. Otherwise an agent could
 * write each amount on both sides, and never decide which way the money went.
 */
export function withUnusedSides(
  earlier: readonly TypedRow[],
  asked: readonly TypedRow[],
): (row: FactRow, columns: readonly WorldColumn[]) => FactRow {
  const known = new Map<string, boolean>();
  const uses = ({ cells }: TypedRow, name: string): boolean => Boolean(Number(cells[name]));
  const areSides = (...names: string[]): boolean =>
    obtained(
      known,
      JSON.stringify(names),
      () =>
        ![asked, earlier].some((rows) => rows.some((row) => names.every((name) => uses(row, name)))) &&
        names.every((name) => earlier.some((row) => uses(row, name))),
    );
  return (row, columns) => {
    const factIn = ({ column }: WorldColumn): Fact | undefined =>
      row.facts.find((fact) => fact.column === column);
    const figures = columns.filter(({ type }) => type === 'number');
    const used = figures.filter((one) => factIn(one)?.state === 'graded' && Number(factIn(one)?.value));
    const unused = figures.filter(({ name }) => used.some((one) => areSides(one.name, name)));
    const kept = row.facts.filter((fact) => !unused.some(({ column }) => column === fact.column));
    const empty = unused.map(
      (one): Fact => ({
        column: one.column,
        type: 'number',
        value: factIn(one)?.value ?? '',
        also: NOTHING,
        state: 'given',
      }),
    );
    return { ...row, facts: [...kept, ...empty] };
  };
}
