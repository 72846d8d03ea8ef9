import { CannotMerge, type Edit, removal } from '../../../anonymise/edited-text.js';
import { groupBy } from '../../../model/collections.js';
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
import { packList } from '../../../model/packed.js';
import type { MoneyField, TextField } from '../../../model/records.js';
import { type AmountStyle, withMinor } from './amounts.js';
import { DraftSheet } from './draft-sheet.js';
import { type BookRecord, namesSomebody, personOfAccount } from './recognise.js';
import { emptyValue, recordRemovals } from './record-rows.js';
import type { Merge } from './runs.js';

const HARMLESS_COLUMNS = new Set<ColumnRole>(['date', 'currency', 'journal', 'entry', 'debit', 'credit']);
const STAFF_ACCOUNT_NAME = 'Staff pay';

interface Place {
  sheet: DraftSheet;
  row: Row;
}

/** Merges rows of a sheet or a delimited file. It changes neither `content` nor `readings`. */
export class TableRows {
  readonly edits: Edit[] = [];
  /** By their positions among the tables. */
  readonly #sheets = new Map<number, DraftSheet>();

  constructor(
    private readonly content: Content,
    private readonly readings: TableReading[],
    private readonly style: AmountStyle,
  ) {}

  /** The tables and readings after the merges, with their ranges still those of the old text. */
  result(): { tables?: Table[]; readings: TableReading[] } {
    return {
      tables: this.content.tables?.map((table, position) => {
        const sheet = this.#sheets.get(position);
        return sheet ? { ...table, rows: packList(sheet.rows.without()) } : table;
      }),
      readings: this.readings.map((reading) => {
        const sheet = this.#sheets.get(reading.table);
        if (sheet?.reading !== reading) return reading;
        return { ...reading, rows: packList(sheet.readings.without(({ index }) => sheet.gone.has(index))) };
      }),
    };
  }

  holds(record: BookRecord): boolean {
    return this.content.tables?.some((table) => overlaps(table, record.at)) ?? false;
  }

  drop(records: BookRecord[]): void {
    const { text } = this.content;
    const places = records.map((record) => this.placeOf(record));
    for (const [sheet, inSheet] of groupBy(places, (place) => place.sheet)) {
      const { table } = sheet;
      const rows = new Set(inSheet.map(({ row }) => row));
      const removals =
        table.layout === 'records'
          ? recordRemovals(text, { ...table, rows: table.rows.map((_, at) => sheet.rows.at(at)) }, rows)
          : [...rows].map((row) => removal(text, row));
      for (const edit of removals) this.edits.push(edit);
      for (const { index } of rows) sheet.gone.add(index);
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
      if (place.sheet.reading?.columns.some(({ role }) => role === 'balance'))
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
    const { row, sheet } = this.placeOf(record);
    const cell = row.cells.find((candidate) => field.at && overlaps(candidate, field.at));
    const values = sheet.readingOf(row)?.values;
    if (cell) delete cell.formula;
    if (cell && values?.[cell.column]) {
      // A "Paid out" column shows without a sign what the record holds with one.
      const flipped = values[cell.column]?.startsWith('-') !== field.value.minor < 0;
      values[cell.column] = formatMoney({ ...field.value, minor: flipped ? -minor : minor });
    }
    return withMinor(field, minor);
  }

  /** Whatever else the row says is one payee's: an account number, a reference, a clearing code. */
  private clearRest({ sheet, row }: Place, settled: Set<TextRange | undefined>): void {
    const { table, reading } = sheet;
    const rowReading = sheet.readingOf(row);
    delete rowReading?.filledOn;
    for (const cell of row.cells) {
      delete cell.formula;
      const role = reading?.columns.find(({ column }) => column === cell.column)?.role ?? 'other';
      // A cell outside its row is shared with the other rows.
      if (settled.has(cell) || !overlaps(cell, row) || HARMLESS_COLUMNS.has(role)) continue;
      const text = cellText(this.content, cell);
      if (role === 'other' && sheet.count(cell.column, text) >= Math.max(5, table.rows.length * 0.8))
        continue;
      const empty = table.layout === 'records' ? emptyValue(this.content.text, cell) : '';
      this.edits.push({ start: cell.start, end: cell.end, text: empty });
      delete rowReading?.values?.[cell.column];
    }
  }

  private placeOf({ at }: BookRecord): Place {
    const position = this.content.tables?.findIndex((table) => overlaps(table, at)) ?? -1;
    const table = this.content.tables?.[position];
    const reading = this.readings.find((one) => one.table === position);
    const sheet = table && (this.#sheets.get(position) ?? new DraftSheet(this.content, table, reading));
    const [place, another] = sheet?.places.overlapping(at) ?? [];
    if (!sheet || !place || another) throw new CannotMerge('a pay line is not one row of its table');
    this.#sheets.set(position, sheet);
    return { sheet, row: sheet.rows.at(place.position) };
  }
}
