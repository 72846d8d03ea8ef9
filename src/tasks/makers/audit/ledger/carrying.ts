import { Workbook } from '../../../../../verifiers/formulas/workbook.js';
import { groupBy, sum } from '../../../../model/collections.js';
import type { Edit } from '../../../../model/job.js';
import type { Segment, WorldColumn } from '../../../../model/world.js';
import { withEdits } from '../../../../runtime/world/edits.js';
import type { World } from '../../../../runtime/world/world.js';
import { Carrier } from '../workbook/carrying.js';
import type { Entry } from './entries.js';
import { cellIn, holding, shapeOf, withDigits } from './writing.js';

const centsOf = (segment: Segment, column: WorldColumn): number => {
  const { text, value = text } = cellIn(segment, column);
  return Math.round((Number(value) || 0) * 100);
};

/** The edits that make a typed running balance follow the slips, as it would have. Nothing, if one cannot be written. */
export function carriedBalances(
  { part, layout }: Entry,
  edits: readonly Edit[],
  world: World,
): Edit[] | undefined {
  const { balance, sides } = layout;
  if (!balance) return [];
  const { document } = part.deliverable;
  const rowsIn = (segments: readonly Segment[]): Segment[] =>
    segments.filter(
      (segment) => segment.row?.table === part.table && segment.row.data && cellIn(segment, balance).text,
    );
  const moves = (segment: Segment): number =>
    sum(sides.map(({ column, sign }) => sign * centsOf(segment, column)));
  const whole = world.segmentsOf(document);
  const before = rowsIn(whole);
  // Where the book's own balance jumps, it still does.
  const jumps = new Map(
    before.map((row, at) => [
      row.id,
      centsOf(row, balance) - moves(row) - (before[at - 1] ? centsOf(before[at - 1] ?? row, balance) : 0),
    ]),
  );
  const shapes = groupBy(before, (row) => shapeOf(centsOf(row, balance)));
  const carried: Edit[] = [];
  let cents = 0;
  for (const row of rowsIn(
    withEdits(
      whole,
      edits.filter((edit) => edit.document === document),
    ),
  )) {
    cents += moves(row) + (jumps.get(row.id) ?? 0);
    const cell = cellIn(row, balance);
    if (cents === centsOf(row, balance) || cell.formula) continue;
    const isAsLong = (other: Segment): boolean =>
      shapeOf(centsOf(other, balance) * 10 + 1) === shapeOf(cents * 10 + 1);
    const example = shapes.get(shapeOf(cents))?.[0] ?? before.find(isAsLong);
    const text = cell.type
      ? String(cents / 100)
      : example && withDigits(cellIn(example, balance).text, centsOf(example, balance), cents);
    if (!text) return undefined;
    carried.push({ op: 'change', document, id: row.id, cells: [holding(cell, text, cents)] });
  }
  return carried;
}

/** For a book in a workbook, a function that gives the edits which bring its formulas' results up to date. */
export function recalculator(document: string, world: World): (edits: readonly Edit[]) => Edit[] | undefined {
  const segments = world.segmentsOf(document);
  const rows = segments.flatMap(({ row }) => row ?? []);
  if (!rows.some(({ cells }) => cells.some(({ formula }) => formula))) return () => [];
  const sheets = world.file(document)?.tables.map(({ name }) => name) ?? [];
  const carrier = new Carrier(new Workbook(sheets, rows), segments);
  const places = new Map(segments.map(({ id, row }) => [id, row]));
  const resultsOnly = (edit: Edit): Edit =>
    edit.op === 'change' ? { ...edit, cells: edit.cells?.filter(({ formula }) => formula) } : edit;
  return (edits) =>
    carrier
      .edits(
        edits.flatMap((edit) => {
          const row = places.get(edit.id);
          return (row && edit.op === 'change' ? (edit.cells ?? []) : []).flatMap(({ column, text, type }) => {
            const cell = row && carrier.workbook.cell({ table: row.table, row: row.index, column });
            return cell
              ? { cell, tree: { kind: 'literal' as const, value: type === 'number' ? Number(text) : text } }
              : [];
          });
        }),
      )
      ?.map(resultsOnly);
}
