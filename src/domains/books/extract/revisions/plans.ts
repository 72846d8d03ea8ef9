import { posix } from 'node:path';
import type { EstateDocument, Revised, Revision } from '../../../../extract/revision.js';
import { share } from '../../../../extract/tables/grid.js';
import { type IsoDate, latest } from '../../../../model/dates.js';
import type { DocumentKind, Extraction } from '../../../../model/extraction.js';
import { decimalsOf } from '../../../../model/money.js';
import { fold } from '../../../../text/folding.js';
import { BOOK_KINDS } from '../../records.js';
import { type BookRow, isBookRow } from '../witnesses/rows.js';

const BOOKS: ReadonlySet<DocumentKind> = new Set(BOOK_KINDS);
const FORECAST = 'forecasts?|projections?|previsionnel(?:le)?s?|previsions?|prognosen?|planung';
const FORECAST_FOLDER = new RegExp(`^(?:(?:cash ?flow|cash) )?(?:${FORECAST}|future|planned|upcoming)$`);
const FORECAST_FILE = new RegExp(`^(?:(?:cash ?flow|cash) )?(?:${FORECAST})$`);
/** People also keep their real books under this word, so the lines must bear it out. */
const BUDGET = /^(?:budgets?|plans?|haushaltsplan|begroting|presupuestos?)$/;
const MOST_SHARE_MATCHED = 0.5;

/** A name's words, without its years and numbers. */
const wordsOf = (name: string): string => (fold(name).match(/\p{L}{3,}/gu) ?? []).join(' ');

function namedAs(path: string): 'forecast' | 'budget' | undefined {
  const folders = posix.dirname(path).split('/').map(wordsOf);
  const file = wordsOf(posix.parse(path).name);
  if ([...folders, file].some((name) => /\bactuals?\b/.test(name))) return undefined;
  if (folders.some((name) => FORECAST_FOLDER.test(name)) || FORECAST_FILE.test(file)) return 'forecast';
  return [...folders, file].some((name) => BUDGET.test(name)) ? 'budget' : undefined;
}

const figuresOf = ({ date, amount }: BookRow): string => `${date?.value} ${amount?.value.minor}`;

/** Round sums that nothing confirms, on days that the other books have not reached. */
function liesAhead(rows: BookRow[], reached: IsoDate | undefined): boolean {
  const isGuess = ({ date, amount }: BookRow): unknown =>
    reached &&
    date &&
    date.value > reached &&
    amount?.confirmedBy.length === 0 &&
    amount.value.minor % 10 ** decimalsOf(amount.value.currency) === 0;
  return share(rows, isGuess) >= 0.8;
}

const SET_ASIDE =
  'Its name or folder says that it is a forecast or a budget, so its lines give no records. If they did happen, state its kind.';

export const isSetAside = ({ warnings }: Extraction): boolean => warnings.includes(SET_ASIDE);

function asPlan(of: EstateDocument, { tables, warnings }: Extraction): Revised {
  return {
    of,
    extraction: {
      kind: tables.length > 0 ? 'table' : 'other',
      records: [],
      // The day of a planned line is not the day on which it was written.
      tables: tables.map((table) => ({
        ...table,
        rows: table.rows.map(({ date, filledOn, ...row }) => row),
      })),
      warnings: [...warnings, SET_ASIDE],
    },
  };
}

/** A forecast may be written just as the books are, but its lines are not work that was done. */
export const setAsidePlans: Revision = function* (estate) {
  const books = estate.flatMap((of) => (BOOKS.has(of.kind) ? { of, name: namedAs(of.path) } : []));
  if (!books.some(({ name }) => name)) return;
  const happened = new Set<string>();
  let reached: IsoDate | undefined;
  for (const { of } of books.filter(({ name }) => !name)) {
    const { records, date } = of.extraction();
    for (const row of records.filter(isBookRow)) happened.add(figuresOf(row));
    reached = latest([reached, date]);
  }
  for (const { of, name } of books.filter(({ name }) => name)) {
    const extraction = of.extraction();
    const rows = extraction.records.filter(isBookRow);
    // Only a bank writes its own formats or an account's number, wherever they are then filed.
    const isFromBank =
      of.kind === 'bank_statement' &&
      (extraction.tables.length === 0 ||
        extraction.records.some((record) => record.type === 'statement' && record.account));
    const isRecord =
      rows.length >= 3 && share(rows, (row) => happened.has(figuresOf(row))) > MOST_SHARE_MATCHED;
    if (rows.length > 0 && !isFromBank && !isRecord && (name === 'forecast' || liesAhead(rows, reached)))
      yield asPlan(of, extraction);
  }
};
