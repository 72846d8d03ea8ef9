import { wordsIn } from '../../../verifiers/derivations/conditions.js';
import type { Sources } from '../../../verifiers/derivations/index.js';
import { plainDecimal } from '../../../verifiers/derivations/values.js';
import type { Workbook } from '../../../verifiers/formulas/workbook.js';
import { groupBy } from '../../model/collections.js';
import type { TypedRow, TypedTable, ValueType } from '../../model/derivation.js';
import { formatMoney } from '../../model/money.js';
import type { AnyField } from '../../model/records.js';
import type { Segment, WorldCell, WorldTable } from '../../model/world.js';
import type { View } from '../../runtime/world/view.js';
import { readWorkbook } from '../../runtime/world/workbooks.js';
import type { Evidence, EvidenceRecord } from '../evidence.js';

export interface DeskSources extends Sources {
  /** A document's tables or, if it has none, its records as a table for each type. */
  tablesOf(document: string): TypedTable[];
}

type Records = Pick<Evidence, 'record' | 'recordsIn'>;

function lazily<T>(work: (document: string) => T): (document: string) => T {
  const known = new Map<string, { result: T }>();
  return (document) => {
    const found = known.get(document) ?? { result: work(document) };
    known.set(document, found);
    return found.result;
  };
}

/** What derivations may read of a view. A record counts only as far as the view shows the words it was read from. */
export function sourcesOf(view: View, evidence: Records): DeskSources {
  const tablesOf = lazily((document) => readTables(view, evidence, document));
  const rowsOf = lazily(
    (id) => new Map(tablesOf(id).flatMap(({ rows }) => rows.map((row) => [row.id, row]))),
  );
  return {
    tablesOf,
    workbook: lazily((document): Workbook | undefined => readWorkbook(view, document)),
    text: (id) => view.segmentAt({ id })?.text,
    day: (id) => view.segmentAt({ id })?.knownAt,
    table: ({ document, table }) => tablesOf(document).find((found) => found.table === table),
    row(id) {
      const record = evidence.record(id);
      if (record) return rowsOf(record.document).get(id);
      const segment = view.segmentAt({ id });
      const table = segment?.row && view.file(segment.document)?.tables[segment.row.table];
      return segment && table && tableRow(segment, table);
    },
    cell(id, column) {
      const cell = view.segmentAt({ id })?.row?.cells.find((other) => other.column === column);
      return cell && valueOfCell(cell);
    },
  };
}

/** A cell as derivations read it. An empty cell, or a formula without its result, gives nothing. */
export function valueOfCell({ text, value, type }: WorldCell): string | undefined {
  if (type === 'number') return plainDecimal(text) ?? text;
  return value === undefined ? text.trim() || undefined : (plainDecimal(value) ?? value);
}

function readTables(view: View, evidence: Records, document: string): TypedTable[] {
  const described = view.file(document)?.tables;
  if (!described) return [];
  const segments = view.segmentsOf(document);
  if (described.length === 0) return recordTables(evidence.recordsIn(document), segments, document);
  const byTable = groupBy(segments, ({ row }) => (row?.data ? row.table : undefined));
  return described.map((found, table) => ({
    document,
    table,
    columns: found.columns,
    rows: (byTable.get(table) ?? []).map((segment) => tableRow(segment, found)),
  }));
}

// Successive jobs show nearly the same rows, so each is typed once.
const tableRows = new WeakMap<Segment, TypedRow>();
const recordRows = new WeakMap<EvidenceRecord, { row: TypedRow; fields: [string, AnyField][] }>();

function tableRow(segment: Segment, { columns }: WorldTable): TypedRow {
  const known = tableRows.get(segment);
  if (known) return known;
  const byColumn = new Map(segment.row?.cells.map((cell) => [cell.column, cell]));
  const cells = columns.flatMap(({ column, name, type }) => {
    const cell = byColumn.get(column);
    // Words in a column of numbers or dates are a note, and have no value.
    const isTyped = type === 'text' || cell?.value !== undefined || cell?.type === type;
    const value = cell && isTyped ? valueOfCell(cell) : undefined;
    return value === undefined ? [] : [[name, value] as const];
  });
  const row = { id: segment.id, segment: segment.id, day: segment.knownAt, cells: Object.fromEntries(cells) };
  tableRows.set(segment, row);
  return row;
}

const TYPES: Record<AnyField['kind'], ValueType> = {
  text: 'text',
  date: 'date',
  money: 'number',
  decimal: 'number',
};
/** The lines of an entry take their date and description from its first, which lies at most so far above. */
export const LONGEST_ENTRY = 30;

export function recordTables(
  records: readonly EvidenceRecord[],
  segments: Segment[],
  document: string,
): TypedTable[] {
  const positions = new Map(segments.map(({ id }, position) => [id, position]));
  const standingIn = ({ row }: EvidenceRecord): Segment[] => {
    if (!row) return segments;
    const end = (positions.get(row) ?? -1) + 1;
    return segments.slice(Math.max(0, end - LONGEST_ENTRY), end).reverse();
  };
  return [...groupBy(records, ({ record }): string => record.type)].flatMap(([table, ofType]) => {
    const columns = new Map<string, ValueType>();
    const rows = ofType.flatMap((record) => {
      const shown = standingIn(record);
      if (!shown[0]) return [];
      const { row, fields } = wholeRow(record, shown[0].id);
      for (const [name, { kind }] of fields) columns.set(name, TYPES[kind]);
      const lost = fields.filter(
        ([name, field]) => !isShown(field, row.cells[name] ?? '', shown, !!record.row),
      );
      if (lost.length === 0) return [row];
      const kept = Object.entries(row.cells).filter(([name]) => !lost.some(([other]) => other === name));
      return [{ ...row, cells: Object.fromEntries(kept) }];
    });
    const described = [...columns].map(([name, type]) => ({ name, type }));
    return rows.length > 0 ? [{ document, table, columns: described, rows }] : [];
  });
}

function wholeRow(record: EvidenceRecord, segment: string): { row: TypedRow; fields: [string, AnyField][] } {
  const known = recordRows.get(record);
  if (known?.row.segment === segment) return known;
  const fields = Object.entries(record.record).filter(
    (entry): entry is [string, AnyField] => Array.isArray(entry[1]?.confirmedBy) && entry[1].value !== '',
  );
  const cells = fields.map(([name, field]) => {
    const value = field.kind === 'money' ? formatMoney(field.value) : field.value.trim();
    return [name, TYPES[field.kind] === 'number' ? (plainDecimal(value) ?? value) : value] as const;
  });
  const made = {
    fields,
    row: { id: record.id, segment, day: record.knownAt, cells: Object.fromEntries(cells) },
  };
  recordRows.set(record, made);
  return made;
}

/**
 * Text must stand in the visible segments. So must the digits of a paper's amounts, since a paper may be partly hidden.
 * A book's line is shown whole, and may leave its balancing amount or its year to the reader.
 */
function isShown({ kind }: AnyField, value: string, segments: readonly Segment[], isLine: boolean): boolean {
  if (kind === 'text')
    return wordsIn(value).every((word) => segments.some(({ text }) => wordsIn(text).includes(word)));
  if (kind === 'date' || isLine) return true;
  const whole = value.replace(/^-|\..*/g, '');
  return segments.some(({ text }) => text.replace(/\D/g, '').includes(whole));
}
