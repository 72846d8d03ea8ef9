import { groupBy, remembering } from '../../../model/collections.js';
import type { TextRange } from '../../../model/content.js';
import type { TextRow } from './rows.js';
import {
  dateIn,
  firstNumber,
  hasCurrency,
  isDate,
  isMoney,
  isNumber,
  isTotalLabel,
  isZero,
  lastNumber,
  MENTIONS_TOTAL,
  MONEY_NAME,
  namesDayOrMonth,
  OTHER_NAME,
  PERHAPS_MONEY_NAME,
  REPORT_TITLE,
  spelledOut,
} from './shapes.js';

export interface MoneyLine extends TextRange {
  datedBy: 'itself' | 'entry' | 'heading';
}

/** A number in a dated line. Whether it is money depends on the others that stand in the same place. */
interface Candidate {
  line: MoneyLine;
  number: string;
  place: string;
  heading?: string;
  /** It is the first or the last thing in its line. */
  isAtEdge?: boolean;
}

const LONGEST_LINE = 4000;
/** How many lines above a list can say what it is. A sheet's first lines say so for all of it. */
const TITLE_LINES = 4;
const BULLET = /^\s*(?:[-*+•] +|\(?(?:\d{1,2}|[ivx]{1,5}|[a-z])[.)] +(?!\p{L}+\.? \d{4}))?/u;
const COMMENT = /^\s*(?:[#;%]|\/\/)|^P \d|^\s*(?:Page )?\d+ of \d+\s/;
const SENTENCE_WORDS =
  /\b(?:the|was|were|is|are|be|been|had|has|have|that|this|it|we|i|you|would|will|which)\b/gi;

/** A line from the middle of a paragraph: it starts in lower case, and is long. */
const WRAPPED_SENTENCE = /^\p{Ll}{2,}(?: \S+){9}/u;

const DATE_HEADING = /^(?:date|day(?! (?!of\b|paid\b)\p{L})|\p{L}*datum|fecha)\b/iu;
const POSTED = /\S(?:\s\s|\t)(\D*\d.*)|:\S+ (-?\p{Sc}?-?\d[\d.,]*(?: [A-Z]+)?) *$/u;
const YEAR_OR_ZONE = /^(?:(?:19|20)\d\d|[-+]?0\d{3})$/;

const isProse = (text: string): boolean => (text.match(SENTENCE_WORDS)?.length ?? 0) >= 2;

/** The numbers at the ends of a line and beside its date. A sentence has neither there. */
function edgeNumbers(text: string, date: TextRange): [place: string, number: string | undefined][] {
  const [before, after] = [text.slice(0, date.start).trim(), text.slice(date.end).trim()];
  const columns = after.split(/\s{2,}/);
  const standsApart =
    before.split(/\s+/).length <= 2 || !after || isNumber(after) || /\s\s$/.test(text.slice(0, date.start));
  const isRangeOfDays = /^[-–]\d/.test(text.slice(date.end));
  if (!standsApart || isRangeOfDays) return [];
  return [
    ['first', firstNumber(before)],
    ['before', lastNumber(before)],
    ['after', firstNumber(after.replace(/^[-–:] +/, ''))],
    ['last', lastNumber(after.replace(/(?:\s+[#!@]\S{1,40}){1,8}$/, ''))],
    ['column', columns.find((column) => isNumber(column) && isMoney(column))],
    [
      'within',
      isProse(text) || date.start > 0
        ? undefined
        : after.split(' ').find((word) => isNumber(word) && isMoney(word)),
    ],
  ];
}

/** What a field of a row holds. */
interface Shape {
  isDate: boolean;
  /** The field, if it is a number, or else the result of a sum in it. */
  number?: string;
  /** The field, if it is words. */
  label?: string;
  isTotal: boolean;
}

function shapeOf(field: string): Shape {
  const hasDigit = /\d/.test(field);
  const [dated, numeric] = [hasDigit && isDate(field), hasDigit && isNumber(field)];
  const sum = /= *\S+$/.test(field) ? lastNumber(field) : undefined;
  const label = !dated && !numeric && /\p{L}{3}/u.test(field) ? field : undefined;
  const isTotal = label !== undefined && isTotalLabel(label);
  return { isDate: dated, number: numeric && !dated ? field : sum, label, isTotal };
}

/** Goes down a text, and remembers what dates the line that it is at. */
class Scan {
  readonly candidates: Candidate[] = [];
  /** Lines that only a heading dates, by the list that they stand in. */
  readonly lists: MoneyLine[][] = [[]];
  #isDated: boolean;
  #entry?: 'open' | 'balances';
  #header: string[] = [];
  #dateColumn = -1;
  #table = 0;
  /** By column, the `place` of the current table's numbers. */
  #places: string[] = [];
  readonly #shapeOf = remembering(shapeOf);
  #lastRowDated = false;
  #above: string[] = [];
  #section = '';
  #sinceListed = 0;
  #isStruckOut = false;
  readonly #hasCommentBlocks: boolean;

  constructor(
    readonly rows: readonly TextRow[],
    readonly title: string,
  ) {
    this.#isDated = namesDayOrMonth(title);
    this.#hasCommentBlocks = rows.some(({ text }) => /^end (?:comment|test)/.test(text));
    for (const [at, row] of rows.entries()) this.#take(row, rows[at + 1]);
  }

  #take(row: TextRow, next: TextRow | undefined): void {
    const { text } = row;
    if (this.#hasCommentBlocks && /^(?:end )?(?:comment|test)\b/.test(text))
      this.#isStruckOut = !text.startsWith('end');
    if (this.#isStruckOut) return;
    if (!/^\s+\S/.test(text)) this.#entry = undefined;
    if (!text.trim() || text.length > LONGEST_LINE) return;
    if (/^#{1,6} /.test(text)) this.#section = text;
    if (COMMENT.test(text) && !row.fields) this.#heading(text);
    else if (this.#entry) this.#posting(row);
    else if (
      !this.#opensEntry(row, next) &&
      !this.#datedRow(row) &&
      !this.#datedLine(row) &&
      !this.#listed(row)
    )
      this.#heading(text, row.fields);
  }

  #add(row: TextRow, datedBy: MoneyLine['datedBy'], numbers: Omit<Candidate, 'line'>[]): void {
    const line = { start: row.start, end: row.end, datedBy };
    for (const number of numbers) this.candidates.push({ line, ...number });
  }

  /** A date at the margin, above indented lines that start with an account. */
  #opensEntry({ text }: TextRow, next: TextRow | undefined): boolean {
    const date = /^\d/.test(text) ? dateIn(text) : undefined;
    if (
      date?.start !== 0 ||
      !/^\s+(?:[;#^]|[[(*! ]*\p{L}[^\t:]*:\S|\p{L}\S*(?: \S+)*(?: {2,}|\t)\S*\d\S*(?: \S+)?$|\w+: ")/u.test(
        next?.text.slice(0, 300) ?? '',
      )
    )
      return false;
    if (next && isDate(next.fields?.find(Boolean) ?? '')) return false;
    this.#entry = isTotalLabel(text.slice(date.end).split(';')[0] ?? '') ? 'balances' : 'open';
    return true;
  }

  #posting(row: TextRow): void {
    const [posting = ''] = row.text.trim().split(/[;=@{]/);
    if (/^[a-z][\w-]*: /.test(posting)) return;
    // Any figure after the account will do, since it may be a sum or in any commodity.
    const number = POSTED.exec(posting.slice(0, 300))?.slice(1).find(Boolean);
    if (number && this.#entry === 'open')
      this.#add(row, 'entry', [{ number, place: 'posting', heading: 'amount' }]);
  }

  /** A row with a date, with any figure under a heading for dates, or a blank where the row above has its date. */
  #datedRow(row: TextRow): boolean {
    const { fields } = row;
    if (!fields) return false;
    const shapes = fields.map(this.#shapeOf);
    const dates = shapes.filter(({ isDate }) => isDate).length;
    const cell = fields[this.#dateColumn];
    const own = dates > 0 || (cell !== undefined && /\d/.test(cell) && cell.length <= 30);
    if (dates > 3 && !fields.some((field) => isNumber(field) && isMoney(field))) return false;
    if (!own && !(cell === '' && this.#lastRowDated)) return false;
    this.#lastRowDated = true;
    const labels = shapes.filter(({ label }) => label !== undefined);
    const isTotal = own
      ? labels.some((label) => label.isTotal)
      : labels.length === 0 || labels.some(({ label = '' }) => MENTIONS_TOTAL.test(label));
    if (isTotal) return true;
    const line: MoneyLine = { start: row.start, end: row.end, datedBy: own ? 'itself' : 'entry' };
    const before = this.candidates.length;
    shapes.forEach(({ number }, column) => {
      if (!number) return;
      const isAtEdge = column === 0 || column === fields.length - 1;
      this.#places[column] ??= `${this.#table}:${column}`;
      this.candidates.push({
        line,
        number,
        place: this.#places[column],
        heading: this.#header[column],
        isAtEdge,
      });
    });
    return this.candidates.length > before;
  }

  #datedLine(row: TextRow): boolean {
    const text = row.text.replace(BULLET, '').replace(/\t/g, '  ').trimEnd();
    const date = dateIn(text);
    if (!date) return false;
    const numbers = edgeNumbers(text, date).flatMap(([place, number]) =>
      number && !(place !== 'first' && YEAR_OR_ZONE.test(number))
        ? { place, number, isAtEdge: place === 'first' || place === 'last' }
        : [],
    );
    const label = `${text.slice(0, date.start)} ${text.slice(date.end)}`;
    const isTotal =
      isTotalLabel(label) ||
      /^\s*(?:balance|price) /.test(label) ||
      (date.start > 0 && MENTIONS_TOTAL.test(text.slice(0, date.start)));
    if (numbers.length === 0 || (isProse(text) && date.start > 20)) return false;
    if (!isTotal) this.#add(row, 'itself', numbers);
    return numbers.some(({ number }) => isMoney(number) || text.startsWith(number));
  }

  /** Words and then an amount, as in a list of cheques. A row of many figures belongs to a report. */
  #listed(row: TextRow): boolean {
    const fields =
      row.fields?.filter(Boolean) ?? row.text.trim().split(/(?<!\p{Sc} *)\s{2,}|(?<=\d ?\p{Sc})\s{2,}/u);
    const number =
      fields.findLast((field) => isNumber(field) && isMoney(field)) ?? lastNumber(fields.at(-1) ?? '');
    if (!number || !isMoney(number)) return false;
    const isReport = REPORT_TITLE.test([this.title, this.#section, ...this.#above].join('\n'));
    const figures = row.text.match(/(?<=\s\(?)\d[\d.,]*(?=\)?(?:\s\s|\s?$| \(?\d+[.,]))/g)?.length ?? 0;
    const isItem =
      /\p{L}{3}/u.test(row.text) && fields.filter(isNumber).length <= 3 && figures <= 2 && !isZero(number);
    const column = row.fields?.lastIndexOf(number) ?? -1;
    const isOther = OTHER_NAME.test(spelledOut(this.#header[column] ?? ''));
    const isSentence = fields.length === 1 && (isProse(row.text) || WRAPPED_SENTENCE.test(row.text));
    this.#sinceListed = 0;
    if (this.#isDated && isItem && !isReport && !isOther && !isSentence && !MENTIONS_TOTAL.test(row.text))
      this.lists.at(-1)?.push({ start: row.start, end: row.end, datedBy: 'heading' });
    return true;
  }

  #heading(text: string, fields?: string[]): void {
    if (!/[\p{L}\d]/u.test(text)) return;
    if (text.length <= 200 && namesDayOrMonth(text)) this.#isDated = true;
    const filled = fields?.filter(Boolean) ?? [];
    if (
      fields &&
      !filled.some((field) => isNumber(field) || isDate(field)) &&
      2 * filled.length >= this.#header.filter(Boolean).length
    ) {
      [this.#header, this.#lastRowDated] = [fields, false];
      this.#dateColumn = fields.findIndex((name) => DATE_HEADING.test(name));
      this.#table++;
      this.#places = [];
    }
    // One line between two items is the first one's overflow.
    if (++this.#sinceListed === 2) this.lists.push([]);
    if (!isProse(text)) this.#above = [...this.#above, text].slice(-TITLE_LINES);
  }
}

/** By its heading, or because its numbers are written as money is. */
function holdsMoney(place: readonly Candidate[], isAboutMoney: boolean, isBesideMoney: boolean): boolean {
  const heading = spelledOut(place[0]?.heading ?? '');
  const numbers = place.map(({ number }) => number);
  if (OTHER_NAME.test(heading) || heading.includes('%')) return false;
  if (MONEY_NAME.test(heading) || hasCurrency(heading.toUpperCase())) return true;
  // Prices and measures are finer than a cent.
  if (numbers.some((number) => /[.,]\d{4}/.test(number))) return false;
  if (numbers.some((number) => /\.\d{3}$/.test(number)) && numbers.some((number) => /\.\d\d$/.test(number)))
    return false;
  const telling = numbers.filter(isMoney).length;
  if (isBesideMoney && /^(?:in|out|paid|received|spent)$/.test(heading)) return true;
  if (heading) return telling >= numbers.length / (PERHAPS_MONEY_NAME.test(heading) ? 20 : 4);
  const signed = numbers.filter((number) => /^[-−+]/.test(number)).length;
  const isEdge = place[0]?.isAtEdge === true;
  return (
    telling + (isEdge ? signed : 0) >= numbers.length / 20 || (isEdge && isAboutMoney && numbers.length >= 3)
  );
}

const ABOUT_MONEY = /\b(?:cash|dues|rent|bills?|paid|payments?|expenses?|donations?|ledger|kasse|caisse)\b/i;

/** The money lines of text, delimited rows and sheets. `title` is the file's name, or a sheet's name and first lines. */
export function writtenLines(rows: readonly TextRow[], title: string): MoneyLine[] {
  const { candidates, lists } = new Scan(rows, title);
  const isAboutMoney = candidates.length > 0 && rows.slice(0, 50).some(({ text }) => ABOUT_MONEY.test(text));
  const isBesideMoney = candidates.some(({ number }) => isMoney(number));
  const places = [...groupBy(candidates, ({ place }) => place).values()];
  const dated = places
    .filter((place) => holdsMoney(place, isAboutMoney, isBesideMoney))
    .flatMap((place) => place.flatMap(({ line, number }) => (isZero(number) ? [] : line)));
  const listed = lists.filter((list) => list.length > 1).flat();
  return [...new Set(dated), ...listed].sort((a, b) => a.start - b.start);
}
