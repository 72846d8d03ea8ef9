import type { EstateDocument } from '../../../../extract/revision.js';
import { overlaps, type TextRange } from '../../../../model/content.js';
import { type IsoDate, latest } from '../../../../model/dates.js';
import type { Extraction, TableReading } from '../../../../model/extraction.js';
import { mapList } from '../../../../model/packed.js';
import type { BusinessRecord } from '../../../../model/records.js';
import type { BankLineRecord, ListRowRecord, PostingRecord } from '../../records.js';
import { FEWEST_NEIGHBOURS, farFrom, outOfTurn } from './strays.js';

export type BookRow = BankLineRecord | PostingRecord | ListRowRecord;

const DATES_SHOWN = 3;

export const isBookRow = (record: BusinessRecord): record is BookRow =>
  record.type === 'bank_line' || record.type === 'posting' || record.type === 'list_row';

/** The dated rows in the book's order, by their positions among its records. The lines of one journal entry count once. */
function entriesOf({ records }: Extraction): { day: IsoDate; rows: number[] }[] {
  const entries: { day: IsoDate; rows: number[] }[] = [];
  let first: BookRow | undefined;
  records.forEach((row, position) => {
    if (!isBookRow(row)) return;
    const [entry, day] = [entries.at(-1), row.date?.value];
    const continues = row.type === 'posting' && first?.type === 'posting' && first.entry === row.entry;
    if (continues && entry?.day === day) entry?.rows.push(position);
    else if (day) {
      entries.push({ day, rows: [position] });
      first = row;
    }
  });
  return entries;
}

/** Marks the rows whose dates are far from the book's others. A very short book is held against the estate. */
export function withStrayRows(
  book: EstateDocument,
  isFarFromEstate: (day: IsoDate) => boolean,
): Extraction | undefined {
  const extraction = book.extraction();
  const entries = entriesOf(extraction);
  const days = entries.map(({ day }) => day);
  const [isFar, unordered] = [
    days.length < FEWEST_NEIGHBOURS ? isFarFromEstate : farFrom(days),
    outOfTurn(days),
  ];
  const found = entries.filter(({ day }, place) => isFar(day) || unordered.has(place));
  if (found.length === 0) return undefined;

  const strays = new Set(found.flatMap(({ rows }) => rows));
  const strayDays = found.map(({ day }) => day);
  const shown = [...new Set(strayDays)].slice(0, DATES_SHOWN).join(', ');
  const counted = found.length === 1 ? '1 row has a date' : `${found.length} rows have dates`;
  const sound = entries.filter(({ rows: [first = -1] }) => !strays.has(first));
  const lastDay = latest(sound.map(({ day }) => day));
  const lastDate = extraction.records[sound.findLast(({ day }) => day === lastDay)?.rows.at(-1) ?? -1]?.date;
  const misdated = new Set(strayDays);
  return {
    ...extraction,
    date: misdated.has(extraction.date ?? '') ? lastDay : extraction.date,
    records: mapList(extraction.records, (record, position) => {
      // A statement with no date of its own took that of its latest line.
      if (record.type === 'statement' && misdated.has(record.date?.value ?? ''))
        return { ...record, date: structuredClone(lastDate) };
      return isBookRow(record) && record.date && strays.has(position)
        ? { ...record, date: { ...record.date, stray: true } }
        : record;
    }),
    tables: undated(
      book,
      extraction.tables,
      [...strays].flatMap((position) => extraction.records[position]?.at ?? []),
    ),
    warnings: [
      ...extraction.warnings,
      `${counted} far from the neighbouring ones (${shown}). Such a row makes no task, and stays out of every desk that is wound back to a day.`,
    ],
  };
}

function undated(book: EstateDocument, readings: TableReading[], strays: TextRange[]): TableReading[] {
  const tables = (readings.length > 0 && book.document().tables) || [];
  const places = strays.sort((a, b) => a.start - b.start);
  return readings.map((reading) => {
    let next = 0;
    const lost = new Set<number>();
    for (const row of tables[reading.table]?.rows ?? []) {
      while ((places[next]?.end ?? Number.POSITIVE_INFINITY) <= row.start) next++;
      const place = places[next];
      if (place && overlaps(place, row)) lost.add(row.index);
    }
    return {
      ...reading,
      rows: mapList(reading.rows, (row) => (lost.has(row.index) ? { ...row, date: undefined } : row)),
    };
  });
}
