import type { EstateDocument } from '../../../../extract/revision.js';
import { addDays, type IsoDate } from '../../../../model/dates.js';
import { formatMoney } from '../../../../model/money.js';
import { findAmounts, looksLikeMoney } from '../../../../text/amounts.js';
import { foldInPlace } from '../../../../text/folding.js';
import type { TradeRecord } from '../../records.js';
import type { BookRow } from './rows.js';

/** Which of a paper's values something else states too. */
export interface Stated {
  number?: boolean;
  date?: boolean;
  total?: boolean;
}

const CARD_CLEARS_WITHIN_DAYS = 4;
const MOST_PARTS = 6;
const SHORTEST_NUMBER = 3;
/** A covering message says what it has to say at its top. */
const COVER_LENGTH = 4000;

const partsOf = (text: string): string[] => foldInPlace(text).match(/\p{L}+|\d+/gu) ?? [];

/** A paper's number without its separators, unless it is so short, or so like a year, that it turns up by chance. */
function keyOf({ number }: TradeRecord): string | undefined {
  const key = partsOf(number?.value ?? '').join('');
  return key.length >= SHORTEST_NUMBER && !/^(?:19|20)\d\d$/.test(key) ? key : undefined;
}

/** Every run of letters and digits that could be a number. */
function* keysIn(text: string): Iterable<string> {
  const parts = partsOf(text);
  for (const start of parts.keys()) {
    let run = '';
    for (const part of parts.slice(start, start + MOST_PARTS)) {
      run += part;
      yield run;
    }
  }
}

export function quotesNumber(text: string, paper: TradeRecord): boolean {
  const key = keyOf(paper);
  return key !== undefined && [...keysIn(text)].includes(key);
}

const sizeOf = ({ total }: TradeRecord): number => Math.abs(total?.value.minor ?? 0);

/** What the estate's books say about its papers. A row speaks of a paper only if it has the paper's total. */
export class BookMentions {
  readonly #sizes: ReadonlySet<number>;
  readonly #numbers: ReadonlySet<string>;
  readonly #said = new Set<string>();

  constructor(papers: readonly TradeRecord[]) {
    this.#sizes = new Set(papers.map(sizeOf).filter(Boolean));
    this.#numbers = new Set(papers.flatMap((paper) => keyOf(paper) ?? []));
  }

  hear(row: BookRow): void {
    const size = Math.abs(row.amount?.value.minor ?? 0);
    if (!this.#sizes.has(size)) return;
    const isPayment = row.type === 'bank_line' || (row.type === 'posting' && row.accountClass === 'bank');
    if (row.date) this.#said.add(`${size} ${isPayment ? 'paid' : 'logged'} ${row.date.value}`);
    for (const key of keysIn(`${row.reference?.value ?? ''} | ${row.text?.value ?? ''}`))
      if (this.#numbers.has(key)) this.#said.add(`${size} number ${key}`);
  }

  about(paper: TradeRecord): Stated {
    const has = (what: string, value?: string): boolean =>
      this.#said.has(`${sizeOf(paper)} ${what} ${value}`);
    const day = paper.date?.value;
    const soon = day
      ? Array.from({ length: CARD_CLEARS_WITHIN_DAYS + 1 }, (_, delay) => addDays(day, delay))
      : [];
    const number = has('number', keyOf(paper));
    return {
      number,
      // An invoice is often paid on its due date, so a payment would bear out a due date that was taken for its own.
      date: has('paid', day) ? paper.type === 'receipt' : has('logged', day),
      total: number || soon.some((later) => has('paid', later) || has('logged', later)),
    };
  }
}

/** What the message that brought a paper says about it. */
export function coveredBy(message: EstateDocument, sent: IsoDate | undefined, paper: TradeRecord): Stated {
  const text = message.document().text.slice(0, COVER_LENGTH);
  const total = paper.total && Math.abs(Number(formatMoney(paper.total.value)));
  return {
    number: quotesNumber(text, paper),
    date: sent !== undefined && sent === paper.date?.value,
    total: findAmounts(text).some(
      (amount) =>
        looksLikeMoney(amount) && Object.values(amount.readings).some((read) => Number(read) === total),
    ),
  };
}
