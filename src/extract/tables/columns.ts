import type { Table } from '../../model/content.js';
import { fold } from '../../text/folding.js';
import type { BlockRow, Column } from './block.js';
import { joinContinued } from './continued.js';
import { currencyIn } from './currency.js';
import { cellsOf, type GridCell, type GridRow, share } from './grid.js';
import { labelOf } from './headers.js';
import { type Candidate, candidatesFor, KEYWORD_RANK } from './labels.js';
import { knownSides, namesItsMarks, type Sides, twoMarksOf } from './sides.js';
import { dateUnixTimes } from './unix-times.js';
import { DATE_MEANINGS, type Meaning, MONEY_MEANINGS, typeOfMeaning } from './vocabulary.js';

/** A word such as "Deposit" gives a direction only where the column also holds its opposite. */
function sidesOf(label: string, meaning: Meaning | undefined, cells: GridCell[]): Sides | undefined {
  if (meaning === 'side' || namesItsMarks(label, cells)) return knownSides(cells, true);
  if (meaning !== undefined && meaning !== 'type') return undefined;
  const oneSided =
    meaning === 'type' &&
    cells.every(({ text }) => /^(?:debit|credit|[dc]r?|in|incoming|income)$/i.test(text));
  return knownSides(cells, oneSided);
}

/** A spreadsheet's day count for a date from 1982 to 2064. */
export function isSerialDay(cell: GridCell): boolean {
  return /^[345]\d{4}(?:[.,]\d+)?$/.test(cell.text);
}

/** Digits that name something: whole numbers with leading zeros, or all of one length. */
function looksLikeCodes(cells: GridCell[]): boolean {
  if (cells.length === 0 || !cells.every(({ text }) => /^\d+$/.test(text))) return false;
  if (cells.some(({ text }) => /^0\d/.test(text))) return true;
  const length = cells[0]?.text.length ?? 0;
  return (
    length >= 4 &&
    cells.length >= 3 &&
    cells.every(({ text }) => text.length === length) &&
    share(cells, ({ text }) => text.endsWith('00')) < 0.5
  );
}

const hasFraction = ({ amount }: GridCell): boolean => /[.,](?:\d\d|[1-9])$/.test(amount?.digits ?? '');

/** Unformatted days of a few years lie closer together than amounts do. */
function areSerialDays(cells: GridCell[]): boolean {
  const days = cells.map(({ text }) => Number(text.slice(0, 5)));
  return (
    cells.every(isSerialDay) && days.every((day) => Math.abs(day - (days[0] ?? 0)) < 800 && day % 1000 !== 0)
  );
}

function fits({ meaning, rank }: Candidate, cells: GridCell[]): boolean {
  if (cells.length === 0) return true;
  const listed = rank < KEYWORD_RANK;
  if (DATE_MEANINGS.includes(meaning)) {
    if (listed && cells.length > 1 && areSerialDays(cells)) return true;
    return (
      share(cells, ({ date }) => date) >= 0.5 &&
      (listed || share(cells, ({ text }) => /^\d{6}$/.test(text)) < 0.5)
    );
  }
  if (MONEY_MEANINGS.includes(meaning)) return share(cells, ({ amount }) => amount) >= 0.6;
  if (meaning === 'side') return (knownSides(cells, true) ?? twoMarksOf(cells)) !== undefined;
  if (meaning === 'currency')
    return share(cells, ({ text }) => currencyIn(text) ?? /^[A-Z]{3}$/.test(text)) >= 0.6;
  if (meaning === 'other') return true;
  if (['party', 'text', 'status', 'account_name'].includes(meaning)) {
    return share(cells, ({ shape }) => shape === 'text') >= (meaning === 'text' ? 0.2 : 0.5);
  }
  return (
    share(cells, ({ shape }) => shape === 'date') < 0.6 &&
    (meaning === 'tax_code' || share(cells, hasFraction) < 0.6)
  );
}

/** After "Description" and "Details", and before "Notes". */
const PROSE_RANK = 10;

/** "Purpose" heads a list of categories in one book, and a sentence for each payment in another. */
function isProse(cells: GridCell[]): boolean {
  const texts = cells.map(({ text }) => text);
  const isSentence = (text: string): boolean => (text.match(/ \p{Ll}/gu)?.length ?? 0) >= 2;
  return texts.length >= 5 && new Set(texts).size > texts.length * 0.6 && share(texts, isSentence) >= 0.6;
}

function choose(label: string, cells: GridCell[]): Candidate | undefined {
  const candidates = candidatesFor(label);
  const [first] = candidates;
  if (!first) return undefined;
  const listed = candidates.filter(({ rank }) => rank < KEYWORD_RANK);
  const found = listed.find((candidate) => fits(candidate, cells));
  if (found?.meaning === 'category' && isProse(cells)) return { ...found, meaning: 'text', rank: PROSE_RANK };
  // One long number on every row is the bank account that the export is of.
  const [sample] = cells;
  const isOwnAccount =
    found?.meaning === 'account' &&
    /\d{8}/.test(sample?.text ?? '') &&
    cells.length > 1 &&
    cells.every(({ text }) => text === sample?.text);
  if (isOwnAccount) return { ...found, meaning: 'bank_detail' };
  if (found) return found;
  // A column that is headed as a date but holds none keeps its meaning, so that it is reported.
  const saysDate = /date|datum|[a-z]{4}tag$/i.test(label);
  if (saysDate && listed.length > 0 && DATE_MEANINGS.includes(first.meaning)) return first;
  if (first.meaning === 'party' && listed.length > 0) return { ...first, meaning: 'party_code' };
  if (
    listed.length > 0 &&
    ['amount', 'debit', 'credit'].includes(first.meaning) &&
    share(cells, ({ text }) => /\d/.test(text)) > 0.6
  )
    return first;
  const usable =
    cells.length > 0 || saysDate
      ? candidates
      : candidates.filter(({ meaning }) => !DATE_MEANINGS.includes(meaning));
  return usable.find((candidate) => fits(candidate, cells));
}

function typeOf(meaning: Meaning | undefined, cells: GridCell[]): Column['type'] {
  const meant = meaning && typeOfMeaning(meaning);
  if (meant) return meant;
  if (share(cells, ({ shape }) => shape === 'date') >= 0.6) return 'date';
  const compactDates =
    cells.length > 1 && cells.every(({ text, date }) => date && /^(?:19|20)\d{6}$/.test(text));
  if (compactDates) return 'date';
  return share(cells, ({ shape }) => shape === 'number') >= 0.6 && !looksLikeCodes(cells) ? 'number' : 'text';
}

/** Beside an amount, "Debit" and "Credit" columns that are both always filled with codes name accounts. */
function findAccountPair(columns: Column[], rows: number): void {
  const [debit, credit, amount] = (['debit', 'credit', 'amount'] as const).map((wanted) =>
    columns.find(({ meaning }) => meaning === wanted),
  );
  const holdsCodes = ({ cells }: Column): boolean =>
    cells.length >= rows * 0.9 && cells.every(({ text }) => /^\d{3,10}$/.test(text));
  if (!debit || !credit || !amount || !holdsCodes(debit) || !holdsCodes(credit)) return;
  Object.assign(debit, { meaning: 'debit_account', type: 'text' });
  Object.assign(credit, { meaning: 'credit_account', type: 'text' });
}

/** "From" and "To" name accounts where both hold paths such as `Assets:Bank`. */
function findAccountPaths(columns: Column[]): void {
  const [from, to] = [/^from\b|^source/i, /^to\b|^(?:target|destination)/i].map((heading) =>
    columns.find(
      ({ label, cells }) =>
        heading.test(label) && share(cells, ({ text }) => /^\p{L}+:\p{L}/u.test(text)) >= 0.9,
    ),
  );
  if (!from || !to) return;
  from.meaning = 'credit_account';
  to.meaning = 'debit_account';
}

/** A first and a last name together are the party, where no other column names one. */
function findPersonName(columns: Column[]): void {
  const [first, last] = [
    /^(?:(?:first|given|fore) ?name|vorname|prenom|voornaam)$/,
    /^(?:(?:last|family|sur) ?name|nachname|name|nom|achternaam)$/,
  ].map((heading) => columns.find(({ label }) => heading.test(fold(label).replaceAll('_', ' '))));
  if (!first || !last || columns.some((one) => one.meaning === 'party' && one !== first && one !== last))
    return;
  Object.assign(first, { meaning: 'party', continued: [last] });
  Object.assign(last, { meaning: 'other' });
}

/** Each column with the meaning that its heading has, if its content bears that out. */
export function describeColumns(
  headers: GridRow[],
  data: BlockRow[],
  labels: Table['labels'] = {},
): Column[] {
  const byColumn = new Map<number, GridCell[]>();
  for (const header of headers) for (const { column } of cellsOf(header)) byColumn.set(column, []);
  for (const row of data) {
    for (const cell of cellsOf(row)) {
      if (!byColumn.has(cell.column)) byColumn.set(cell.column, []);
      if (!row.shifted) byColumn.get(cell.column)?.push(cell);
    }
  }
  const columns = [...byColumn]
    .sort(([a], [b]) => a - b)
    .map(([column, cells]): Column => {
      const label = labelOf(headers, column) || (labels[column] ?? '');
      const isUnixTime = dateUnixTimes(label, cells);
      const chosen = choose(label, cells);
      // "Time" alone usually heads a time of day, but a Unix time holds the date too.
      const usable = isUnixTime && chosen?.meaning === 'other' && /^time$/i.test(label) ? undefined : chosen;
      const { meaning: headed, rank = KEYWORD_RANK * 2, language } = usable ?? {};
      const sides = sidesOf(label, headed, cells);
      const meaning = sides || (namesItsMarks(label, cells) && twoMarksOf(cells)) ? 'side' : headed;
      const distinct = new Set(cells.map(({ text }) => text)).size;
      const type = typeOf(meaning, cells);
      return {
        column,
        role: 'other',
        type,
        label,
        meaning,
        rank,
        // Deskwork's own headings say nothing of the language that the book is kept in.
        language: labelOf(headers, column) ? language : undefined,
        sides,
        cells,
        distinct,
        values: new Map(),
        warnings: isUnixTime ? [`Column "${label}" holds Unix times, which were dated in UTC.`] : [],
      };
    });
  findPersonName(columns);
  joinContinued(columns);
  findAccountPair(columns, data.length);
  findAccountPaths(columns);
  // Beside a column of categories, "Purpose" is the narrative.
  const coded = columns.filter(({ meaning }) => meaning === 'category');
  const purpose = coded.find(({ label }) => /^purpose$/i.test(label));
  if (purpose && coded.length > 1) Object.assign(purpose, { meaning: 'text', rank: PROSE_RANK });
  return columns;
}
