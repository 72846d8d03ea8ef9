import { groupBy, largest, sum } from '../../../model/collections.js';
import type { TypedRow } from '../../../model/derivation.js';
import type { ColumnRole } from '../../../model/extraction.js';
import type { Evidence } from '../../evidence.js';
import type { Part } from './books.js';

/** Columns of these roles say what happened. They come with a row, and are nobody's choice. */
const DESCRIPTIVE: readonly ColumnRole[] = ['party', 'text', 'reference', 'status', 'currency'];
const MOST_ROWS = 0.7;
const NEARLY_ALL = 0.97;

/** By column name. */
export function rolesOf(parts: readonly Part[], evidence: Evidence): Map<string, ColumnRole> {
  return new Map(
    parts.flatMap(({ deliverable, table, columns }) => {
      const read = evidence
        .document(deliverable.document)
        ?.columns.find((one) => one.table === table)?.columns;
      return columns.map(({ column, name }) => [
        name,
        read?.find((one) => one.column === column)?.role ?? 'other',
      ]);
    }),
  );
}

/** The column by which people sort a table's rows, and after it those that would give it away. */
export function labelColumns(
  texts: readonly string[],
  rows: readonly TypedRow[],
  roles: ReadonlyMap<string, ColumnRole>,
): string[] {
  const groupsOf = (name: string): TypedRow[][] => [...groupBy(rows, ({ cells }) => cells[name]).values()];
  const shareOf = (groups: readonly TypedRow[][]): number =>
    sum(groups.map(({ length }) => length)) / rows.length;
  const recurs = (name: string): boolean =>
    shareOf(groupsOf(name).filter((group) => group.some(({ day }) => day !== group[0]?.day))) >= MOST_ROWS;
  const [finest] = texts
    .filter((name) => !DESCRIPTIVE.includes(roles.get(name) ?? 'other') && recurs(name))
    .sort((a, b) => groupsOf(b).length - groupsOf(a).length);
  const chief = texts.find((name) => roles.get(name) === 'category') ?? finest;
  if (!chief) return [];

  /** Whether the label settles something about a row, and that something varies with the label. */
  const follows = (of: (row: TypedRow) => unknown): boolean => {
    const agreeing = (group: readonly TypedRow[]): number =>
      largest([...groupBy(group, of).values()].map(({ length }) => length));
    const labelled = groupsOf(chief);
    const enough = labelled.flat().length * NEARLY_ALL;
    return sum(labelled.map(agreeing)) >= enough && agreeing(labelled.flat()) < enough;
  };
  const isTelling = (name: string): boolean => {
    const role = roles.get(name) ?? 'other';
    // A party that only the rows of some labels have tells those labels by being there.
    if (role === 'party') return follows(({ cells }) => cells[name] === undefined);
    // Notes and columns that nobody recognised are kept unevenly, so to ask for them would be to ask for a guess.
    if (role === 'other' || DESCRIPTIVE.includes(role)) return false;
    return follows(({ cells }) => cells[name] === undefined) || follows(({ cells }) => cells[name] ?? '');
  };
  return [chief, ...texts.filter((name) => name !== chief && isTelling(name))];
}
