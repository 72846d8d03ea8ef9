import { CannotMerge, type Edit, removal } from '../../../anonymise/edited-text.js';
import { groupBy, perObject } from '../../../model/collections.js';
import {
  type Content,
  cellText,
  overlaps,
  type Row,
  type Table,
  type TextRange,
} from '../../../model/content.js';
import type { ColumnRole, TableReading } from '../../../model/extraction.js';
import { formatMoney } from '../../../model/money.js';
import { RangeIndex } from '../../../model/ranges.js';
import type { MoneyField, TextField } from '../../../model/records.js';
import { type AmountStyle, withMinor } from './amounts.js';
import { type BookRecord, namesSomebody, personOfAccount } from './recognise.js';
import { emptyValue, recordRemovals } from './record-rows.js';
import type { Merge } from './runs.js';

const HARMLESS_COLUMNS = new Set<ColumnRole>(['date', 'currency', 'journal', 'entry', 'debit', 'credit']);
const STAFF_ACCOUNT_NAME = 'Staff pay';

interface Place {
  table: Table;
  row: Row;
  reading?: TableReading;
}

const rowsOf = perObject((rows: readonly Row[]) => new RangeIndex(rows));

/** Merges rows of a sheet or a delimited file. `content` and `readings` are copies, and are changed in place. */
export class TableRows {
  readonly edits: Edit[] = [];

  constructor(
    private readonly content: Content,
    private readonly readings: TableReading[],
    private readonly style: AmountStyle,
  ) {}

  holds(record: BookRecord): boolean {
    return this.content.tables?.some((table) => overlaps(table, record.at)) ?? false;
  }

  drop(records: BookRecord[]): void {
    const { text } = this.content;
    const places = records.map((record) => this.placeOf(record));
    for (const [table, inTable] of groupBy(places, (place) => place.table)) {
      const rows = new Set(inTable.map(({ row }) => row));
      const removals =
        table.layout === 'records'
          ? recordRemovals(text, table, rows)
          : [...rows].map((row) => removal(text, row));
      for (const edit of removals) this.edits.push(edit);
      const gone = new Set([...rows].map(({ index }) => index));
      const reading = inTable[0]?.reading;
      if (reading) reading.rows = reading.rows.filter(({ index }) => !gone.has(index));
    }
  }

  /** Gives the record of the total, with its ranges still those of the old text. */
  merge({ kept, minor, label, mixed }: Merge): BookRecord {
    const place = this.placeOf(kept);
    const cellOf = (field?: { at?: TextRange }): TextRange | undefined =>
      place.row.cells.find((cell) => field?.at && overlaps(cell, field.at));
    const written = new Set<TextRange | undefined>();
    const write = (field: TextField | undefined, value: string): TextField | undefined => {
      const cell = cellOf(field);
      if (!cell || written.has(cell)) return undefined;
      written.add(cell);
      const at = { start: cell.start, end: cell.end };
      this.edits.push({ ...at, text: value });
      return { kind: 'text', value, at, confirmedBy: [] };
    };
    const text = write(kept.text, label) ??
      write(kept.party, label) ?? { kind: 'text', value: label, confirmedBy: [] };
    if (!kept.amount) throw new CannotMerge('a pay line has no amount');
    const common = { at: kept.at, text, amount: this.setAmount(kept, kept.amount, minor) };
    const category =
      kept.type === 'posting' || mixed || namesSomebody(kept.category) ? undefined : kept.category;
    let total: BookRecord;
    if (kept.type === 'posting') {
      if (place.reading?.columns.some(({ role }) => role === 'balance'))
        throw new CannotMerge('its ledger has running balances');
      const { type, entry, date, account, accountName, accountClass, journal } = kept;
      total = { ...common, type, entry, date, account, accountName, accountClass, journal };
      if (personOfAccount(kept) && accountName) total.accountName = write(accountName, STAFF_ACCOUNT_NAME);
      else if (personOfAccount(kept)) total.account = write(account, STAFF_ACCOUNT_NAME) ?? account;
    } else if (kept.type === 'bank_line')
      total = { ...common, type: kept.type, date: kept.date, category, balance: kept.balance };
    else total = { ...common, type: kept.type, date: kept.date, category };

    const fields = Object.values(total).filter((field) => typeof field === 'object' && 'kind' in field);
    this.clearRest(place, new Set([...written, ...fields.map(cellOf)]));
    return total;
  }

  setAmount(record: BookRecord, field: MoneyField, minor: number): MoneyField {
    this.edits.push(this.style.rewrite(field, minor));
    const { row, reading } = this.placeOf(record);
    const cell = row.cells.find((candidate) => field.at && overlaps(candidate, field.at));
    const values = reading?.rows.find(({ index }) => index === row.index)?.values;
    if (cell) delete cell.formula;
    if (cell && values?.[cell.column]) {
      // A "Paid out" column shows without a sign what the record holds with one.
      const flipped = values[cell.column]?.startsWith('-') !== field.value.minor < 0;
      values[cell.column] = formatMoney({ ...field.value, minor: flipped ? -minor : minor });
    }
    return withMinor(field, minor);
  }

  /** Whatever else the row says is one payee's: an account number, a reference, a clearing code. */
  private clearRest({ table, row, reading }: Place, settled: Set<TextRange | undefined>): void {
    const rowReading = reading?.rows.find(({ index }) => index === row.index);
    delete rowReading?.filledOn;
    for (const cell of row.cells) {
      delete cell.formula;
      const role = reading?.columns.find(({ column }) => column === cell.column)?.role ?? 'other';
      // A cell outside its row is shared with the other rows.
      if (settled.has(cell) || !overlaps(cell, row) || HARMLESS_COLUMNS.has(role)) continue;
      const text = cellText(this.content, cell);
      const fellows = table.rows.filter(({ cells }) =>
        cells.some((other) => other.column === cell.column && cellText(this.content, other) === text),
      );
      if (fellows.length >= Math.max(5, table.rows.length * 0.8) && role === 'other') continue;
      const empty = table.layout === 'records' ? emptyValue(this.content.text, cell) : '';
      this.edits.push({ start: cell.start, end: cell.end, text: empty });
      delete rowReading?.values?.[cell.column];
    }
  }

  private placeOf({ at }: BookRecord): Place {
    const position = this.content.tables?.findIndex((table) => overlaps(table, at)) ?? -1;
    const table = this.content.tables?.[position];
    const [row, another] = table ? rowsOf(table.rows).overlapping(at) : [];
    if (!table || !row || another) throw new CannotMerge('a pay line is not one row of its table');
    return { table, row, reading: this.readings.find((reading) => reading.table === position) };
  }
}
