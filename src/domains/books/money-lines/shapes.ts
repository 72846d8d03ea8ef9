import type { TextRange } from '../../../model/content.js';

// These shapes are looser than the readers' own and share no code with them, so that a date or an amount
// which the readers cannot parse is still counted against them.

const MONTH =
  '(?:jan|feb|f[eé]v|mar|m[aä]r|mrt|apr|avr|abr|ma[iyj]|mei|mag|jun|jui|jul|giu|lug|aug|ao[uû]|ago|sep|set|o[ck]t|ott|nov|d[eé][cz]|dic|ene|gen)' +
  '(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember|uari?|ruari?|z|i|vier|rier|s|n|llet|tembre|obre|embre|ro|rero|zo|o|io|sto|tiembre|ubre|iembre)?';
const DAY = '(?:0?[1-9]|[12]\\d|3[01])';
const NTH = `${DAY}(?: ?(?:st|nd|rd|th|er)|\\.)?`;
const YEAR = '(?:19|20)\\d\\d';
const bounded = (...forms: string[]): RegExp =>
  new RegExp(`(?<![\\p{L}\\d]|\\d[.,/-])(?:${forms.join('|')})(?![\\d]|[.,/]\\d\\d?(?![\\d,]))`, 'iu');

const FULL_DATE = [
  `${YEAR}[-/.](?:\\d\\d?|${MONTH})[-/.]${DAY}(?:[T ]\\d\\d:\\d\\d(?::\\d\\d)?)?`,
  `${YEAR}年\\d\\d?月${DAY}日`,
  `${DAY}[-/.]${DAY}[-/.](?:${YEAR}|\\d\\d)`,
  `${NTH}[- ]{0,2}(?:of |de )?${MONTH}\\.?[-, ]{1,2}(?:de )?${YEAR}`,
  `${DAY}[-/]?${MONTH}[-/]?\\d\\d`,
  `${MONTH}\\.? ${NTH},? ${YEAR}`,
  `${DAY}(?:st|nd|rd|th|e?g|ain|fed|ydd|af|\\.)? \\p{Lu}\\p{L}{2,9},? ${YEAR}`,
];
const DATE = new RegExp(`(?<![\\p{L}\\d]|\\d[./-])(?:${FULL_DATE.join('|')})(?!\\d)`, 'iu');
/** These are dates only as a whole field or at the start of a line. */
const SHORT_DATE = new RegExp(
  `^(?:${YEAR}(?:0[1-9]|1[0-2])[0-3]\\d(?:\\d{6})?|${DAY}/${DAY}|${DAY}\\.${DAY}\\.|${NTH}[- ]${MONTH}|${MONTH}\\.? ${NTH})(?![\\p{L}\\d/]|[.,]\\d)`,
  'iu',
);
const MONTH_OF_YEAR = bounded(
  `${MONTH}\\.?[-, ]{1,2}${YEAR}`,
  `${YEAR}[- ]${MONTH}(?!\\p{L})`,
  `${YEAR}[-_/](?:0[1-9]|1[0-2])`,
);

export function dateIn(text: string): TextRange | undefined {
  const full = DATE.exec(text);
  const found = full?.index === 0 ? full : (SHORT_DATE.exec(text) ?? full);
  return found ? { start: found.index, end: found.index + found[0].length } : undefined;
}

/** A field that holds a date and little else, such as a weekday or a time zone. */
export function isDate(field: string): boolean {
  const date = field.length <= 40 ? dateIn(field) : undefined;
  return date !== undefined && field.length - (date.end - date.start) <= 11 && date.start <= 10;
}

export const namesDayOrMonth = (text: string): boolean => DATE.test(text) || MONTH_OF_YEAR.test(text);

const CODES =
  'USD|EUR|GBP|CHF|CAD|AUD|NZD|HKD|SGD|JPY|CNY|INR|SEK|NOK|DKK|PLN|CZK|HUF|ZAR|BRL|MXN|RM|Rs\\.?|kr\\.?|zł|Kč';
const CURRENCY = `(?:[A-Z]{0,2}\\p{Sc}|${CODES})`;
const DIGITS = "(?:\\d{1,3}(?:[.,'’ \\u00a0\\u202f]\\d{3}){1,4}|\\d{1,16})(?:[.,]\\d{1,16}|[.,]-)?";
const NUMBER = `\\(?[-−–+]?(?:${CURRENCY} {0,3})?\\(?[-−–]?${DIGITS}(?: ?${CURRENCY})?\\)?-?(?: ?(?:CR|DR|Cr|Dr))?`;
const WHOLE_NUMBER = new RegExp(`^${NUMBER}$`, 'u');
const FIRST_NUMBER = new RegExp(`^${NUMBER}(?=\\s|$)`, 'u');
const LAST_NUMBER = new RegExp(`(?<=^|[\\s=])${NUMBER}$`, 'u');
const HAS_CURRENCY = new RegExp(`\\p{Sc}|(?<!\\p{L})(?:${CODES})(?!\\p{L})`, 'u');

export const isNumber = (field: string): boolean => field.length <= 40 && WHOLE_NUMBER.test(field);
export const firstNumber = (text: string): string | undefined => FIRST_NUMBER.exec(text)?.[0];
export const lastNumber = (text: string): string | undefined => LAST_NUMBER.exec(text.slice(-40))?.[0];
export const isZero = (number: string): boolean => !/[1-9]/.test(number);
export const hasCurrency = (text: string): boolean => HAS_CURRENCY.test(text);

/** It has a currency or exactly two decimals. */
export const isMoney = (number: string): boolean =>
  hasCurrency(number) || /[.,](?:\d\d|-)(?!\d)/.test(number);

/** A heading or a field's name as words: `netAmount` and `net_amount` are `net amount`. */
export function spelledOut(name: string): string {
  return name
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')
    .replace(/[_:-]/g, ' ')
    .toLowerCase();
}

const words = (list: string): RegExp => new RegExp(`(?<!\\p{L})(?:${list})s?(?!\\p{L})`, 'iu');

export const MONEY_NAME = words(
  '\\p{L}*amount|\\p{L}*amt|cost|debit|credit|income|expense|expenditure|deposit|withdrawal|' +
    'fee|donation|cent|money|\\p{L}*betrag|umsatz|soll|haben|einnahmen?|ausgaben?|montant|débit|crédit|importe?|importo|bedrag|belopp|beløb|beløp|valor|kwota|swm',
);
/** Also said of hours and heads, so the numbers must look like money too. */
export const PERHAPS_MONEY_NAME = words(
  'total|sum|summe|paid|payment|spent|receipt|gross|net|charge|value|in|out',
);
/** A number under such a name is no movement of money, whatever it looks like. */
export const OTHER_NAME = words(
  'balance|bal|saldo|solde|kontostand|rate|price|hour|stunden|qty|quantity|count|percent|pct|volume|mmbtu|weight|version|score|mile|km|number|no|id|date|budget|forecast',
);
const TOTAL_WORDS =
  '(?:sub|grand)?[- ]?totals?|sum|summe|gesamt\\p{L}*|totaal|totale|cyfanswm|balances?|\\p{L}*saldo|solde|kontostand|(?:brought|carried) (?:forward|down|over)|übertrag|vortrag|[bc]/f(?:wd)?';
export const MENTIONS_TOTAL = words(`${TOTAL_WORDS}|net (?:income|profit|loss)|amount due|change`);
const ONLY_TOTAL = new RegExp(
  `^(?:(?:opening|closing|starting|beginning|ending|initial|previous|new|final|daily|monthly|running|bank|cash|ancien|nouveau|alter|neuer) ){0,2}(?:${TOTAL_WORDS})(?: (?:${TOTAL_WORDS}|(?:for|from|as|at|of|on|au|aus|am|vom)(?: .*)?|assets.*|liabilities.*))?$`,
  'iu',
);

/** `Opening balance` is a total, and `Total Fitness` is a payee. */
export const isTotalLabel = (text: string): boolean =>
  ONLY_TOTAL.test(text.replace(/[^\p{L}/]+/gu, ' ').trim());

/** A path under which lines are plans, however they are written. */
export const PLAN_PATH =
  /(?:^|\/)(?:cash(?: ?flow)?[-_ ])?(?:(?:future|planned|upcoming)\/|(?:forecast|projection)s?[-_ \d]*[/.])/i;

/** The title of a report, whose figures are sums, balances or plans. */
export const REPORT_TITLE = words(
  '(?:annual|financial|quarterly)[-_ ]report|rapport.financier|jahresabschluss|balance sheet|trial balance|profit (?:and|&) loss|p ?& ?l|pnl|income statement|statement of (?:financial|activit|cash)\\p{L}*|cash flow|budget|forecast|projection|summary|equity|asset|liabilities|ag(?:e?ing|ed)|ytd|estimate|price|pricing|bilanz?|précepte?|precept|cyllideb',
);
