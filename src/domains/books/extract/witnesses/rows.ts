import type { EstateDocument } from '../../../../extract/revision.js';
import { overlaps } from '../../../../model/content.js';
import { type IsoDate, latest } from '../../../../model/dates.js';
import type { Extraction, TableReading } from '../../../../model/extraction.js';
import type { BusinessRecord } from '../../../../model/records.js';
import type { BankLineRecord, ListRowRecord, PostingRecord } from '../../records.js';
import { FEWEST_NEIGHBOURS, farFrom, outOfTurn } from './strays.js';

export type BookRow = BankLineRecord | PostingRecord | ListRowRecord;

const DATES_SHOWN = 3;

export const isBookRow = (record: BusinessRecord): record is BookRow =>
  record.type === 'bank_line' || record.type === 'posting' || record.type === 'list_row';

/** The dated rows in the book's order. The lines of one journal entry count once. */
function entriesOf({ records }: Extraction): { day: IsoDate; rows: BookRow[] }[] {
  const entries: { day: IsoDate; rows: BookRow[] }[] = [];
  for (const row of records.filter(isBookRow)) {
    const [entry, day] = [entries.at(-1), row.date?.value];
    const first = entry?.rows[0];
    const continues = row.type === 'posting' && first?.type === 'posting' && first.entry === row.entry;
    if (continues && entry?.day === day) entry?.rows.push(row);
    else if (day) entries.push({ day, rows: [row] });
  }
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

  const strays = new Set<BusinessRecord>(found.flatMap(({ rows }) => rows));
  const strayDays = found.map(({ day }) => day);
  const isSound = (record: BusinessRecord): record is BookRow => isBookRow(record) && !strays.has(record);
  const shown = [...new Set(strayDays)].slice(0, DATES_SHOWN).join(', ');
  const counted = found.length === 1 ? '1 row has a date' : `${found.length} rows have dates`;
  const sound = extraction.records.filter(isSound);
  const lastDay = latest(sound.map(({ date }) => date?.value));
  const lastDate = sound.findLast(({ date }) => date?.value === lastDay)?.date;
  const misdated = new Set(strayDays);
  return {
    ...extraction,
    date: misdated.has(extraction.date ?? '') ? lastDay : extraction.date,
    records: extraction.records.map((record) => {
      // A statement with no date of its own took that of its latest line.
      if (record.type === 'statement' && misdated.has(record.date?.value ?? ''))
        return { ...record, date: structuredClone(lastDate) };
      return isBookRow(record) && record.date && strays.has(record)
        ? { ...record, date: { ...record.date, stray: true } }
        : record;
    }),
    tables: undated(book, extraction.tables, [...strays].filter(isBookRow)),
    warnings: [
      ...extraction.warnings,
      `${counted} far from the neighbouring ones (${shown}). Such a row makes no task, and stays out of every desk that is wound back to a day.`,
    ],
  };
}

function undated(book: EstateDocument, readings: TableReading[], strays: readonly BookRow[]): TableReading[] {
  const tables = (readings.length > 0 && book.document().tables) || [];
  const places = strays.map(({ at }) => at).sort((a, b) => a.start - b.start);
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
      rows: reading.rows.map((row) => (lost.has(row.index) ? { ...row, date: undefined } : row)),
    };
  });
}
