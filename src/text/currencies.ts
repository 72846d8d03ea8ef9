import { Tally } from '../model/collections.js';
import type { TextRange } from '../model/content.js';
import { allMatches } from './patterns.js';

// Codes that are also common words or abbreviations (ALL, TOP, CUP, PEN, MOP, SOS, GEL) are left out.
const CODES = `AED ARS AUD BDT BGN BHD BRL CAD CHF CLP CNY COP CZK DKK DZD EGP EUR GBP GHS HKD HRK HUF IDR ILS
  INR ISK JOD JPY KES KRW KWD LKR MAD MUR MXN MYR NGN NOK NZD OMR PHP PKR PLN QAR RON RSD RUB SAR SEK SGD THB
  TND TRY TWD UAH USD VND XAF XOF XPF ZAR IQD LYD TZS UGX RWF PYG UYU KZT ETB NPR BWP NAD ZMW JMD TTD FJD
  ATS BEF DEM FRF ITL NLG`.split(/\s+/);

/** A bare `$` is taken as USD; `settleCurrency` lets a named dollar in the same document overrule it. */
const SIGNS: Record<string, string | undefined> = {
  US$: 'USD',
  CA$: 'CAD',
  AU$: 'AUD',
  NZ$: 'NZD',
  HK$: 'HKD',
  // Only this sign may have a space: in a card's line, `CA $12.00` is a state and then an amount.
  'US $': 'USD',
  C$: 'CAD',
  A$: 'AUD',
  S$: 'SGD',
  R$: 'BRL',
  $: 'USD',
  '€': 'EUR',
  '£': 'GBP',
  '₹': 'INR',
  '₩': 'KRW',
  '₺': 'TRY',
  '₽': 'RUB',
  '₪': 'ILS',
  '₱': 'PHP',
  '₦': 'NGN',
  '₴': 'UAH',
  '₫': 'VND',
  '฿': 'THB',
  円: 'JPY',
  'JP¥': 'JPY',
  '¥': undefined,
};

const WORDS: Record<string, string | undefined> = {
  euros: 'EUR',
  euro: 'EUR',
  eur: 'EUR',
  rm: 'MYR',
  'rs.': 'INR',
  rs: 'INR',
  'sfr.': 'CHF',
  zł: 'PLN',
  kč: 'CZK',
  'kr.': undefined,
  kr: undefined,
};

const BEFORE_FILS = '(?= {0,3}\\d[\\d,]{0,12}\\.\\d{3}(?![\\d.]))';

/** These abbreviations have other meanings, so each counts only beside an amount in its country's style. */
const LOCAL_SIGNS = new Map(
  Object.entries({
    KD: { currency: 'KWD', beside: BEFORE_FILS },
    BD: { currency: 'BHD', beside: BEFORE_FILS },
    JD: { currency: 'JOD', beside: BEFORE_FILS },
    RO: { currency: 'OMR', beside: BEFORE_FILS },
    DT: { currency: 'TND', beside: '(?<=\\d[.,]\\d{3} ?DT)' },
    'Fr.': { currency: 'CHF', beside: "(?= {0,3}\\d{1,3}(?:['’]\\d{3}|\\.[-–—]{1,2}(?!\\d)))" },
  }),
);

const DOLLARS = new Set(['USD', 'CAD', 'AUD', 'NZD', 'HKD', 'SGD', 'MXN', 'TWD', 'ARS', 'CLP', 'COP']);
const CODE_SET = new Set(CODES);

const escaped = (text: string): string => text.replace(/[$.]/g, '\\$&');
const spellings = (word: string): string[] => [
  word,
  word.toUpperCase(),
  word.charAt(0).toUpperCase() + word.slice(1),
];
const NAMES = [
  ...[...Object.keys(WORDS).flatMap(spellings), ...CODES].map(escaped),
  ...[...LOCAL_SIGNS].map(([sign, { beside }]) => escaped(sign) + beside),
].join('|');
/** A sign with a space in it must not be the end of a word, as in `BONUS $5`. */
const signSource = (sign: string): string => (sign.includes(' ') ? '(?<!\\p{L})' : '') + escaped(sign);

/** Regular expression source (for the `u` flag) that matches one currency sign, word or code. */
export const CURRENCY_PATTERN = `(?:${Object.keys(SIGNS).map(signSource).join('|')}|(?<!\\p{L})(?:${NAMES})(?!\\p{L}))`;
const MENTION = new RegExp(CURRENCY_PATTERN, 'gu');

export interface CurrencyMention extends TextRange {
  /** As written: `€`, `USD`, `Euro`. */
  written: string;
  /** ISO 4217. Left out for a sign that several currencies share, such as `kr`. */
  currency?: string;
}

/** The ISO 4217 code for a sign, word or code that stands alone. */
export function readCurrency(written: string): string | undefined {
  const text = written.trim();
  if (CODE_SET.has(text.toUpperCase())) return text.toUpperCase();
  if (Object.hasOwn(SIGNS, text)) return SIGNS[text];
  return Object.hasOwn(WORDS, text.toLowerCase())
    ? WORDS[text.toLowerCase()]
    : LOCAL_SIGNS.get(text)?.currency;
}

export function findCurrencies(text: string): CurrencyMention[] {
  return allMatches(text, MENTION).map((match) => ({
    start: match.index,
    end: match.index + match[0].length,
    written: match[0],
    currency: readCurrency(match[0]),
  }));
}

/** The currency that most of these signs and codes name, or nothing if none has a majority. */
export function settleCurrency(written: Iterable<string | undefined>): string | undefined {
  const counts = new Tally();
  let bareDollars = 0;
  for (const text of written) {
    const currency = text === undefined ? undefined : readCurrency(text);
    if (text === '$') bareDollars++;
    else if (currency) counts.add(currency);
  }
  if (bareDollars) counts.add(counts.ranked().find(([code]) => DOLLARS.has(code))?.[0] ?? 'USD', bareDollars);
  const [first, second] = counts.ranked();
  return first && first[1] > (second?.[1] ?? 0) ? first[0] : undefined;
}
