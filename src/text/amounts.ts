import type { TextRange } from '../model/content.js';
import { decimalsOf, type Money, moneyFromDecimal, NO_CURRENCY } from '../model/money.js';
import { CURRENCY_PATTERN } from './currencies.js';
import { allMatches } from './patterns.js';

export type DecimalMark = '.' | ',';

/** A number as it was written. Its range includes its sign, brackets, currency and DR or CR. */
export interface WrittenAmount extends TextRange {
  /** The digits with their separators: `1.234,50`. */
  digits: string;
  /** It has a minus, before or after, or stands in brackets. */
  negative: boolean;
  /** A DR, CR or OD (overdrawn) mark. Which of them is negative depends on whose books these are. */
  side?: 'debit' | 'credit';
  /** The sign or code as written; see `readCurrency` and `settleCurrency`. */
  currency?: string;
  /** The unsigned plain decimal under each decimal mark that fits. `1.234` has two different ones. */
  readings: Partial<Record<DecimalMark, string>>;
}

const GAP = '[ \\u00a0\\u202f\\u2009]';
const MINUS = '[-−–]';
/** What stands for the cents of a whole amount, as in `12.–`. */
const NO_CENTS = '[-−–—=]{1,2}';
/** What ends a whole amount in India and in Sweden, as in `500/-` and `500:-`. */
const WHOLE = '[/:][-–=]';
const GROUP_MARKS = /[ \u00a0\u202f\u2009'’´`]/g;
const ENDS_WHOLE = new RegExp(`${WHOLE}$`);
const grouped = (other: string): string =>
  `(?:\\d*|[1-9]\\d{0,2}(?:${other}\\d{3})+|[1-9]\\d{0,2}(?:_\\d{3})+|[1-9]\\d?(?:${other}\\d{2})+${other}\\d{3})`;
const FORMS: Record<DecimalMark, RegExp> = {
  '.': new RegExp(`^(${grouped(',')})(?:\\.(\\d*|${NO_CENTS}))?$`),
  ',': new RegExp(`^(${grouped('\\.')})(?:,(\\d*|${NO_CENTS}))?$`),
};

function readingsOf(digits: string): WrittenAmount['readings'] | undefined {
  if (digits.length > 40) return undefined;
  const readings: WrittenAmount['readings'] = {};
  const text = digits.replace(GROUP_MARKS, '_').replace(ENDS_WHOLE, '');
  for (const mark of ['.', ','] as const) {
    const match = FORMS[mark].exec(text);
    if (!match) continue;
    const whole = (match[1] ?? '').replace(/\D/g, '').replace(/^0+/, '') || '0';
    const fraction = (match[2] ?? '').replace(/\D/g, '');
    readings[mark] = fraction ? `${whole}.${fraction}` : whole;
  }
  return readings['.'] || readings[','] ? readings : undefined;
}

const SIDE = '(?:DR|CR|Dr|Cr|dr|cr|DB|Db)\\.?';
const CELL = new RegExp(
  `^(?<open>\\()?\\s*(?<sign>${MINUS}|\\+)?\\s*(?<before>${CURRENCY_PATTERN})?\\s*(?<innerOpen>\\()?` +
    `(?<innerSign>${MINUS}|\\+)?\\s*(?<digits>[.,]?\\d(?:(?:[\\d.,'’´\`]|${GAP})*\\d)?(?:[.,](?:${NO_CENTS})?|${WHOLE})?)` +
    `\\s*(?<trailing>${MINUS}|\\+)?\\s*(?<innerClose>\\))?\\s*(?<after>${CURRENCY_PATTERN})?\\s*(?<close>\\))?` +
    `(?<last>${MINUS})?\\s*(?<side>${SIDE}|OD|[SHDC])?$`,
  'u',
);

const sideOf = (mark: string): 'debit' | 'credit' => (/^[dso]/i.test(mark) ? 'debit' : 'credit');

/** Reads a cell or field that holds one amount and nothing else. The range is into `text`. */
export function parseAmount(text: string): WrittenAmount | undefined {
  const trimmed = text.trim();
  const parts = trimmed.length <= 60 ? CELL.exec(trimmed.replace(/\s{2,}/g, '  '))?.groups : undefined;
  const readings = parts?.digits ? readingsOf(parts.digits) : undefined;
  if (!parts?.digits || !readings) return undefined;
  const given = (...marks: (string | undefined)[]): string[] => marks.filter((mark) => mark !== undefined);
  const signs = given(parts.sign, parts.innerSign, parts.trailing, parts.last);
  const opened = given(parts.open, parts.innerOpen).length;
  if (signs.length > 1 || opened > 1 || opened !== given(parts.close, parts.innerClose).length)
    return undefined;
  // `12C` is more often a code than an amount.
  if (parts.side?.length === 1 && !/[.,]\d\d$/.test(parts.digits)) return undefined;
  const start = text.length - text.trimStart().length;
  return {
    start,
    end: start + trimmed.length,
    digits: parts.digits,
    negative: opened > 0 || (signs.length > 0 && signs[0] !== '+'),
    side: parts.side ? sideOf(parts.side) : undefined,
    currency: parts.before ?? parts.after,
    readings,
  };
}

const IN_TEXT = new RegExp(
  `(?<![\\d]|\\d[.,/:'’-])(?:[1-9]\\d{0,2}(?:${GAP}\\d{3}){1,4}(?:[.,]\\d+)?(?![.,]?\\d)|\\d+(?:[.,'’]\\d+)*)` +
    `(?:(?:[.,]${NO_CENTS}|${WHOLE})(?![\\d-]))?`,
  'gu',
);
const LEADS = new RegExp(
  `(?<open>\\()?(?:(?<![\\p{L}\\d-])(?<sign>${MINUS}|\\+))?(?:(?<before>${CURRENCY_PATTERN})${GAP}{0,3})?` +
    `(?<innerOpen>\\()?(?:(?<![\\d-])(?<innerSign>${MINUS}))?$`,
  'u',
);
const FOLLOWS = new RegExp(
  `^(?<trailing>${MINUS}(?![\\p{L}\\d-]))?(?<innerClose>\\))?` +
    `(?:${GAP}{0,2}(?<after>${CURRENCY_PATTERN})(?<next>${GAP}?${MINUS}?\\d)?)?(?<close>\\))?` +
    `(?<side>${GAP}{0,2}${SIDE}(?!\\p{L}))?`,
  'u',
);

function withSurroundings(
  text: string,
  from: number,
  digits: string,
  floor: number,
): WrittenAmount | undefined {
  const readings = readingsOf(digits);
  const to = from + digits.length;
  const rest = text.slice(to, to + 20);
  if (!readings || /^[/:-]\d/.test(rest)) return undefined;
  const lead = LEADS.exec(text.slice(Math.max(floor, from - 14), from));
  const follow = FOLLOWS.exec(rest);
  const { open, sign, before, innerOpen, innerSign } = lead?.groups ?? {};
  const { trailing, innerClose, after, next, close, side } = follow?.groups ?? {};
  let start = from - (lead?.[0].length ?? 0);
  // In `2 $5.00` the sign belongs to the next number.
  const ownsAfter = after !== undefined && !before && !(next && !new RegExp(`^${GAP}`).test(next));
  const stopsEarly = after !== undefined && (!ownsAfter || next !== undefined);
  let end = to + (follow?.[0].length ?? 0);
  if (stopsEarly) end = ownsAfter ? to + rest.indexOf(after) + after.length : to + (trailing ?? '').length;
  if (stopsEarly && !ownsAfter && innerClose) end++;
  const [opened, closed] = [open ?? innerOpen, innerClose ?? (stopsEarly ? undefined : close)];
  if (!closed && text[start] === '(') start++;
  if (!opened && text[end - 1] === ')') end--;
  const glued = /\p{L}/u;
  if (!opened && !before && glued.test(text[start - 1] ?? '')) return undefined;
  if (end === to && glued.test(text[end] ?? '') && !/[.,]\d\d$/.test(digits)) return undefined;
  const minus = (sign !== undefined && sign !== '+') || innerSign !== undefined || trailing !== undefined;
  return {
    start,
    end,
    digits,
    negative: minus || Boolean(opened && closed),
    side: side && !stopsEarly ? sideOf(side.trim()) : undefined,
    currency: before ?? (ownsAfter ? after : undefined),
    readings,
  };
}

/**
 * Every number in running text, whole numbers and percentages too; `looksLikeMoney` tells them apart.
 * Parts of dates, times and codes such as `INV-12` are left out. One space may group thousands.
 */
export function findAmounts(text: string): WrittenAmount[] {
  const found: WrittenAmount[] = [];
  for (const match of allMatches(text, IN_TEXT)) {
    const amount = withSurroundings(text, match.index, match[0], found.at(-1)?.end ?? 0);
    if (amount) found.push(amount);
  }
  return found;
}

const CENTS = new RegExp(`(?:[.,](?:\\d\\d|${NO_CENTS})|${WHOLE})$`);

/** It has a currency, or two decimals, or a dash in their place. */
export function looksLikeMoney(amount: WrittenAmount): boolean {
  return amount.currency !== undefined || CENTS.test(amount.digits);
}

/** As `looksLikeMoney`, where the currency is known: `1.250` is money in dinars, and `1,250` in yen. */
export function looksLikeMoneyIn(amount: WrittenAmount, currency: string): boolean {
  return looksLikeMoney(amount) || (decimalsOf(currency) !== 2 && /[.,]\d{3}$/.test(amount.digits));
}

/**
 * The decimal mark that a currency's own decimals give to `1.250` or `1,250`. Yen have none, so the mark
 * groups thousands. Dinars have three, after a point, or in Tunisia after either mark.
 */
export function markByCurrency({ digits }: WrittenAmount, currency: string): DecimalMark | undefined {
  const [written, other] = digits.includes('.') ? (['.', ','] as const) : ([',', '.'] as const);
  if (decimalsOf(currency) === 0) return other;
  return decimalsOf(currency) === 3 && (written === '.' || currency === 'TND') ? written : undefined;
}

/** The mark that nine in ten of the telling amounts use. `1.234` and `12` tell nothing. */
export function settleDecimalMark(amounts: Iterable<WrittenAmount>): DecimalMark | undefined {
  let points = 0;
  let commas = 0;
  for (const { readings } of amounts) {
    if (!readings[',']) points++;
    else if (!readings['.']) commas++;
  }
  if (points > 0 && points >= commas * 9) return '.';
  return commas > 0 && commas >= points * 9 ? ',' : undefined;
}

/**
 * The signed plain decimal. An amount that can be read one way only is read so; `1.234` needs `mark`.
 * DR and CR are not applied.
 */
export function readDecimal(amount: WrittenAmount, mark?: DecimalMark): string | undefined {
  const { '.': point, ',': comma } = amount.readings;
  const size = point && comma && point !== comma ? mark && amount.readings[mark] : (point ?? comma);
  if (!size) return undefined;
  return amount.negative && /[1-9]/.test(size) ? `-${size}` : size;
}

/** Gives nothing where the amount is ambiguous, or finer than the currency. */
export function readMoney(amount: WrittenAmount, currency: string, mark?: DecimalMark): Money | undefined {
  const decimal = readDecimal(amount, mark ?? markByCurrency(amount, currency));
  return decimal === undefined ? undefined : moneyFromDecimal(decimal, currency);
}

const THOUSANDS = /^\d{1,3}(?:,\d{3})+(?:\.\d)?$/;
const SCALED = /^ ?(?:%|(?:k|mm?|bn|million|billion|thousand)\b)/i;

/**
 * The sums of money in running text, in order, as unsigned hundredths. A sum has a currency, two decimals or
 * commas between its thousands. Percentages and round figures such as `$5 million` are left out.
 */
export function sumsIn(text: string, amounts = findAmounts(text)): number[] {
  return amounts.flatMap((amount) => {
    const isMoney = looksLikeMoney(amount) || THOUSANDS.test(amount.digits);
    if (!isMoney || SCALED.test(text.slice(amount.end, amount.end + 10))) return [];
    const minor = readMoney(amount, NO_CURRENCY, '.')?.minor;
    return minor === undefined ? [] : [Math.abs(minor)];
  });
}
