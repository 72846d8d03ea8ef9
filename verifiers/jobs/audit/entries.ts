import type { CheckResult } from '../../../src/model/checks.js';
import { groupBy } from '../../../src/model/collections.js';
import { type AuditScope, type Deliverable, type FactRow, FLAG_MARK } from '../../../src/model/job.js';
import { type BookRow, columnsOf, rowsInPlay, type Work } from '../books.js';
import { comparable } from '../values.js';

export interface AuditVerdict {
  statuses: Map<FactRow, CheckResult['status']>;
  falseAlarms: number;
}

/** A row's cells by column, in a form in which equal values are equal. An amount of zero is an empty cell. */
interface Content {
  id: string;
  table: number;
  cells: Map<number, string>;
  key: string;
}

/** One mended row may have been split into so many. */
const MOST_PARTS = 3;
/** So many unsettled entries may be changed freely. Without a bound, changing them all would mend their slips by luck. */
const FREE_UNSETTLED = 5;
/** With more changed rows than this the work is far from any reward, and they are counted without being paired. */
const MOST_PAIRED = 2000;

function content(id: string, table: number, cells: Iterable<readonly [number, string]>): Content {
  const filled = [...new Map(cells)].filter(([, value]) => value !== '').sort(([a], [b]) => a - b);
  return { id, table, cells: new Map(filled), key: JSON.stringify([table, filled]) };
}

const shared = (a: Content, b: Content): number =>
  a.table === b.table ? [...a.cells].filter(([column, value]) => b.cells.get(column) === value).length : 0;

const isAlike = (a: Content, b: Content): boolean => 2 * shared(a, b) >= Math.max(1, a.cells.size);

/** Compares a book's rows by content with the right book's, so it does not matter how or where a row was mended. */
export function auditEntries(
  rows: readonly FactRow[],
  deliverable: Deliverable,
  scope: AuditScope,
  work: Work,
): AuditVerdict {
  const typeOf = (table: number, column: number) =>
    columnsOf(deliverable, table, work.start).find((other) => other.column === column)?.type ?? 'text';
  const plain = (table: number, column: number, text: string): [number, string] => {
    const type = typeOf(table, column);
    const value = comparable(text.trim(), type);
    const isCarried = scope.carried.some(
      (other) => other.document === deliverable.document && other.table === table && other.column === column,
    );
    return [column, isCarried || (type === 'number' && value === '0') ? '' : value];
  };
  const read = ({ id, table, cells }: BookRow): Content =>
    content(
      id,
      table,
      cells.map(({ column, text, value = text }) => plain(table, column, value)),
    );

  const named = new Set(rows.flatMap(({ row }) => row ?? []));
  const inPlay = rowsInPlay(deliverable, work, new Set([...named, ...work.edits.map(({ id }) => id)]));
  const [start, end] = [inPlay.start.map(read), inPlay.end.map(read)];
  const left = new Set(end.filter(({ cells }) => cells.size > 0));
  const byKey = groupBy(left, ({ key }) => key);
  const takeEqual = ({ key }: Content): boolean => {
    const found = byKey.get(key)?.pop();
    return found !== undefined && left.delete(found);
  };
  const take = (fits: (row: Content) => boolean): Content | undefined => {
    const found = left.size > MOST_PAIRED ? undefined : [...left].find(fits);
    if (found) left.delete(found);
    return found;
  };

  const lost = start.filter((row) => !named.has(row.id) && row.cells.size > 0 && !takeEqual(row));
  const faulty = rows.map((row) => {
    const stood = start.find(({ id }) => id === row.row);
    if (row.row !== undefined && !stood)
      throw new Error(`The row of the check ${row.id} is not on the desk.`);
    const graded = row.facts.filter(({ state }) => state === 'graded');
    const answer = graded.map(({ column, value }) => plain(row.table, column, value));
    return { row, stood, answer, right: content(row.id, row.table, [...(stood?.cells ?? []), ...answer]) };
  });
  const statuses: AuditVerdict['statuses'] = new Map();
  for (const { row, stood, right } of faulty)
    if (stood && !row.surplus && takeEqual(right)) statuses.set(row, 'right');
  for (const { row, stood } of faulty) {
    // A faulty row that still stands is not mended, even with a right one beside it.
    if (stood && takeEqual(stood)) statuses.set(row, 'missing');
    else if (row.surplus) statuses.set(row, 'right');
  }
  for (const { row, stood, answer } of faulty) {
    const holds = ({ table, cells }: Content): boolean =>
      table === row.table && answer.every(([column, value]) => (cells.get(column) ?? '') === value);
    if (!stood && take(holds)) statuses.set(row, 'right');
  }
  for (const { row, stood, right, answer } of faulty.filter(({ row }) => !statuses.has(row))) {
    const written = take((other) => isAlike(right, other));
    const isFlagged = answer.some(([column]) => written?.cells.get(column) === FLAG_MARK);
    statuses.set(row, isFlagged || (!written && !stood) ? 'missing' : 'wrong');
  }

  const openings = groupBy(
    scope.open.flatMap(({ rows, columns }) => (lost.length > 0 ? rows.map((id) => ({ id, columns })) : [])),
    ({ id }) => id,
  );
  const isOdd = ({ id }: Content): boolean => openings.get(id)?.some(({ columns }) => !columns) ?? false;
  const changed = lost.filter((row) => {
    const free = new Set(openings.get(row.id)?.flatMap(({ columns = [] }) => columns));
    const fixed = ({ id, table, cells }: Content): string =>
      content(
        id,
        table,
        [...cells].filter(([column]) => !free.has(column)),
      ).key;
    return !isOdd(row) && !(free.size > 0 && take((other) => fixed(other) === fixed(row)));
  });
  const unsettled = new Set(scope.unsettled);
  const excused = changed.filter(({ id }) => unsettled.has(id)).slice(0, FREE_UNSETTLED * scope.entryRows);
  const spoilt = changed.filter((row) => !excused.includes(row));
  for (const row of spoilt) take((other) => isAlike(row, other));
  const uncleared = scope.uncleared?.map((account) => comparable(account, 'text')) ?? [];
  const isUnbooked = ({ table, cells }: Content): boolean =>
    [...cells].some(([column, value]) =>
      typeOf(table, column) === 'number'
        ? scope.unbooked.includes(Math.round(Math.abs(Number(value)) * 100))
        : uncleared.includes(value),
    );
  const added = [...left]
    .filter(isUnbooked)
    .slice(0, MOST_PARTS * (scope.unbooked.length + uncleared.length));
  for (const row of added) left.delete(row);
  for (const row of [...lost.filter(isOdd), ...excused, ...added])
    for (let part = 0; part < MOST_PARTS; part++) take((other) => isAlike(row, other));
  return { statuses, falseAlarms: Math.ceil((spoilt.length + left.size) / scope.entryRows) };
}
