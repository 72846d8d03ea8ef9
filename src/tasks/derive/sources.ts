import { wordsIn } from '../../../verifiers/derivations/conditions.js';
import type { Sources } from '../../../verifiers/derivations/index.js';
import { plainDecimal } from '../../../verifiers/derivations/values.js';
import type { Workbook } from '../../../verifiers/formulas/workbook.js';
import { groupBy, obtained, perObject, remembering } from '../../model/collections.js';
import type { TypedRow, TypedTable, ValueType } from '../../model/derivation.js';
import { formatMoney } from '../../model/money.js';
import type { AnyField } from '../../model/records.js';
import type { Segment, WorldCell, WorldTable } from '../../model/world.js';
import { positionsIn } from '../../runtime/world/edits.js';
import type { View } from '../../runtime/world/view.js';
import { readWorkbook } from '../../runtime/world/workbooks.js';
import { foldWords } from '../../text/folding.js';
import type { Evidence, EvidenceRecord } from '../evidence.js';

export interface DeskSources extends Sources {
  /** A document's tables or, if it has none, its records as a table for each type. */
  tablesOf(document: string): TypedTable[];
}

type Records = Pick<Evidence, 'record' | 'recordsIn'>;

/** What derivations may read of a view. A record counts only as far as the view shows the words it was read from. */
export function sourcesOf(view: View, evidence: Records): DeskSources {
  const [tables, workbooks] = [new Map<string, TypedTable[]>(), new Map<string, Workbook | undefined>()];
  const tablesOf = (id: string): TypedTable[] => obtained(tables, id, () => readTables(view, evidence, id));
  const [segments, rows] = [new Map<string, Segment[]>(), new Map<string, TypedRow | undefined>()];
  const rowOf = (record: EvidenceRecord): TypedRow | undefined => {
    // A document with tables is read by their rows, and not by its records.
    if (view.file(record.document)?.tables.length !== 0) return undefined;
    const shown = obtained(segments, record.document, (id) => view.segmentsOf(id));
    return recordRow(record, standingIn(record, shown));
  };
  return {
    tablesOf,
    workbook: (id) => obtained(workbooks, id, () => readWorkbook(view, id)),
    text: (id) => view.segmentAt({ id })?.text,
    day: (id) => view.segmentAt({ id })?.knownAt,
    table: ({ document, table }) => tablesOf(document).find((found) => found.table === table),
    row(id) {
      const record = evidence.record(id);
      if (record) return obtained(rows, id, () => rowOf(record));
      const segment = view.segmentAt({ id });
      const table = segment?.row && view.file(segment.document)?.tables[segment.row.table];
      return segment && table && typedIn(table)(segment);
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
    rows: (byTable.get(table) ?? []).map(typedIn(found)),
  }));
}

/** Successive jobs show nearly the same rows, so each is typed once. */
const typedIn = perObject(({ columns }: WorldTable) =>
  perObject(({ id, knownAt, row }: Segment): TypedRow => {
    const byColumn: WorldCell[] = [];
    for (const cell of row?.cells ?? []) byColumn[cell.column] = cell;
    const cells: [string, string][] = [];
    for (const { column, name, type } of columns) {
      const cell = byColumn[column];
      // Words in a column of numbers or dates are a note, and have no value.
      const isTyped = type === 'text' || cell?.value !== undefined || cell?.type === type;
      const value = cell && isTyped ? valueOfCell(cell) : undefined;
      if (value !== undefined) cells.push([name, value]);
    }
    return { id, segment: id, day: knownAt, cells: Object.fromEntries(cells) };
  }),
);

const TYPES: Record<AnyField['kind'], ValueType> = {
  text: 'text',
  date: 'date',
  money: 'number',
  decimal: 'number',
};
/** The lines of an entry take their date and description from its first, which lies at most so far above. */
export const LONGEST_ENTRY = 30;

/** Of a document's visible segments, those in which a record may stand. A line's own comes first. */
function standingIn({ row }: EvidenceRecord, segments: readonly Segment[]): readonly Segment[] {
  if (!row) return segments;
  const end = (positionsIn(segments).get(row) ?? -1) + 1;
  return segments.slice(Math.max(0, end - LONGEST_ENTRY), end).reverse();
}

function recordTables(
  records: readonly EvidenceRecord[],
  segments: Segment[],
  document: string,
): TypedTable[] {
  return [...groupBy(records, ({ record }): string => record.type)].flatMap(([table, ofType]) => {
    const columns = new Map<string, ValueType>();
    const rows = ofType.flatMap((record) => {
      const row = recordRow(record, standingIn(record, segments));
      for (const [name, { kind }] of row ? fieldsOf(record) : []) columns.set(name, TYPES[kind]);
      return row ?? [];
    });
    const described = [...columns].map(([name, type]) => ({ name, type }));
    return rows.length > 0 ? [{ document, table, columns: described, rows }] : [];
  });
}

const fieldsOf = ({ record }: EvidenceRecord): [string, AnyField][] =>
  Object.entries(record).filter(
    (entry): entry is [string, AnyField] => Array.isArray(entry[1]?.confirmedBy) && entry[1].value !== '',
  );

/** A record's fields, as far as the segments in which it stands show them. A line's own segment comes first. */
export function recordRow(record: EvidenceRecord, shown: readonly Segment[]): TypedRow | undefined {
  if (!shown[0]) return undefined;
  const cells: Record<string, string> = {};
  for (const [name, field] of fieldsOf(record)) {
    const text = field.kind === 'money' ? formatMoney(field.value) : field.value.trim();
    const value = TYPES[field.kind] === 'number' ? (plainDecimal(text) ?? text) : text;
    if (isShown(field, value, shown, !!record.row)) cells[name] = value;
  }
  return { id: record.id, segment: shown[0].id, day: record.knownAt, cells };
}

// Pages are long, so few are remembered.
const wordsOnPage = remembering((text) => new Set(foldWords(text)), 1000);
const digitsIn = remembering((text) => text.replace(/\D/g, ''), 1000);

/**
 * Text must stand in the visible segments. So must the digits of a paper's amounts, since a paper may be partly hidden.
 * A book's line is shown whole, and may leave its balancing amount or its year to the reader.
 */
function isShown({ kind }: AnyField, value: string, segments: readonly Segment[], isLine: boolean): boolean {
  if (kind === 'text')
    return (
      segments[0]?.row?.cells.some(({ text }) => text === value) ||
      wordsIn(value).every((word) =>
        segments.some(({ text }) => (isLine ? wordsIn(text).includes(word) : wordsOnPage(text).has(word))),
      )
    );
  if (kind === 'date' || isLine) return true;
  const whole = value.replace(/^-|\..*/g, '');
  return segments.some(({ text }) => digitsIn(text).includes(whole));
}
