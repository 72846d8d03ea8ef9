import { type TextRange, textAt } from '../../model/content.js';
import { findDates } from '../../text/dates.js';
import { shifted } from '../lines.js';
import { trimmed } from './ranges.js';

export interface PaymentFields {
  date?: TextRange;
  payee?: TextRange;
  purpose?: TextRange;
  cheque?: TextRange;
  /** Words after the cheque's number, or after a payee that follows the purpose. */
  rest?: TextRange;
}

const CHEQUE =
  /(?<!\p{L})\(?(?:ch[eè]que|chq|check|chk|scheck|siec|voucher|warrant|ref)\.?\s{0,9}(?:(?:no|nr|n°|number|rhif)\.?|#)?:?\s{0,9}(\d{3,10})\b\)?/dgiu;
/** A number or a means of payment that is the first or the last field of the item. */
const BARE_CHEQUE =
  /^#?(\d{3,10}|D\/?D|S\/?O|BACS|EFT|ACH)(?=\s)|(?<=\s\s|\t|, )#?(\d{3,10}|D\/?D|S\/?O|BACS|EFT|ACH)$/d;
const BREAK = /,\s(?!(?:Inc|Ltd|LLC|LLP)\b)|\s[-–—]\s|:\s|[ \t]{2}|\t|\s(?=\()|\s(?=for\s)/;
/** Where an item opens with only one of these, the payee follows it. */
const PURPOSE =
  /^(?:donation|grant|payment|refund|salary|wages|subscription|don|spende|rhodd|cyflog)(?:\s+(?:to|à|an|i)\s|\s*[,:–-]\s)/iu;

export const namesCheque = (words: string): boolean => words.search(CHEQUE) >= 0;

/** The words at a range without the dashes, commas and dots that set them off. */
export function bare(text: string, range: TextRange): TextRange | undefined {
  const words = textAt({ text }, range);
  const lead = /^[\s,:;*–—-]*/.exec(words)?.[0].length ?? 0;
  let end = words.length;
  const isLeader = (): boolean => words[end - 1] === '.' && /[.\s]/.test(words.charAt(end - 2));
  while (
    end > lead &&
    (/[\s,:;=*…–—-]/.test(words.charAt(end - 1)) || isLeader() || words.startsWith('..', end - 1))
  )
    end--;
  return trimmed(text, shifted({ start: lead, end }, range.start));
}

function around(
  text: string,
  words: TextRange,
  { index, 0: found }: RegExpExecArray,
): (TextRange | undefined)[] {
  const start = words.start + index;
  return [
    bare(text, { start: words.start, end: start }),
    bare(text, { start: start + found.length, end: words.end }),
  ];
}

function payeeAndPurpose(text: string, words: TextRange): PaymentFields {
  const written = textAt({ text }, words);
  const leads = PURPOSE.exec(written);
  if (leads) {
    const purpose = { start: words.start, end: words.start + written.search(/[\s,:–-]/) };
    const others = around(text, words, leads)[1];
    const { payee, purpose: rest } = others ? cutAtBreak(text, others) : {};
    return { purpose, payee, rest };
  }
  // In `$85.00 to Hall Trust` the word before the name is no part of it.
  const toward = /^(?:paid )?(?:to|an|à) (?=\p{Lu})/u.exec(written)?.[0].length ?? 0;
  return cutAtBreak(text, { ...words, start: words.start + toward });
}

function cutAtBreak(text: string, words: TextRange): PaymentFields {
  const cut = BREAK.exec(textAt({ text }, words));
  const [payee, purpose] = cut ? around(text, words, cut) : [words];
  return { payee, purpose };
}

/** Cuts an item such as `Hall Trust, hire for May, cheque no 104`. The payee ends at the first comma, dash or gap. */
export function paymentFields(text: string, words: TextRange): PaymentFields {
  const written = textAt({ text }, words);
  const [date] = findDates(written);
  if (date?.start === 0) {
    const others = bare(text, { ...words, start: words.start + date.end });
    return { ...(others && paymentFields(text, others)), date: shifted(date, words.start) };
  }
  const number = [...written.matchAll(CHEQUE)].at(-1) ?? BARE_CHEQUE.exec(written);
  const [start, end] = number?.indices?.[1] ?? number?.indices?.[2] ?? [];
  if (!number || start === undefined || end === undefined) return payeeAndPurpose(text, words);
  const [before, after] = around(text, words, number);
  const main = before ?? after;
  return {
    ...(main && payeeAndPurpose(text, main)),
    cheque: shifted({ start, end }, words.start),
    ...(before && after && { rest: after }),
  };
}
