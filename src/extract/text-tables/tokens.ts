import type { TextRange } from '../../model/content.js';
import { findAmounts, looksLikeMoney, type WrittenAmount } from '../../text/amounts.js';
import { findDates, parseDate } from '../../text/dates.js';
import { monthNumber } from '../../text/months.js';
import { type Line, shifted } from '../lines.js';

export interface Token extends TextRange {
  kind: 'date' | 'number' | 'word' | 'tag' | 'pair';
  /** It opens its line, or follows a tab, a run of spaces or a separator. */
  apart: boolean;
  /** A number with a currency, two decimals or a sign. */
  money?: boolean;
  /** A number whose first digits may be the end of the words before it, as in `Room 2 500.00`. */
  unsure?: boolean;
  /** The key of a pair, whose own range is its value. */
  key?: TextRange;
}

type Found = Omit<Token, 'apart'>;

/** A bullet, a box to tick, or an item's number, letter or roman numeral. */
export const MARKER =
  /^\s*(?:[-*+•·▪◦–](?: \[[ xX]\])?|\(?(?:\d{1,3}|[a-z]|[ivxl]{1,6})\)+|(?:\d{1,3}|[ivxl]{1,6})\.)\s+/;

const TAG = /(?<!\S)[#@]\p{L}[^\s,;|\p{Cc}]*/gu;
const PAIR = /(?<!\S)(!?)(\p{L}[\p{L}\d_-]{0,30})[:=](?!\/\/)(?:"([^"]+)"|([^\s;|]+))/dgu;
const TIME = /^(?:T|,? )\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AP]M\b|Z|[+-]\d\d:?\d\d(?![.,]\d))?/i;
const WEEKDAY = /(?<!\S)(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?[.,]? $/i;
const YEARLESS =
  /^(\s*)(?:\d{1,2}\/\d{1,2}|\d{1,2}\.\d{1,2}\.|\d{1,2}(?:st|nd|rd|th|\.)?[ -](\p{L}{3,10})\.?|(\p{L}{3,10})\.? \d{1,2}(?:st|nd|rd|th)?)(?=[,:]?\s)/u;
const BEFORE_VALUE = /(?:^|[\s|;*[]|\.{2})$/;
const AFTER_VALUE = /^(?:[,:.*\]]{0,3}(?:$|\s)|[|;])/;
const SEPARATOR = /^[-–—·:,=>+*[\].…_]+$/;

function datesIn(line: string): TextRange[] {
  const dates = findDates(line).map(({ start, end }) => ({
    start: start - (WEEKDAY.exec(line.slice(0, start))?.[0].length ?? 0),
    end: end + (TIME.exec(line.slice(end))?.[0].length ?? 0),
  }));
  const digits = /^\s*(?:19|20)\d{6}(?=\s)/.exec(line)?.[0];
  const compact = digits && parseDate(digits);
  if (compact && dates.length === 0) return [{ start: compact.start, end: compact.end }];
  const short = YEARLESS.exec(line);
  const month = short?.[2] ?? short?.[3];
  if (!short || (month && !monthNumber(month))) return dates;
  return dates.some(({ start }) => start < short[0].length)
    ? dates
    : [{ start: short[1]?.length ?? 0, end: short[0].length }, ...dates];
}

function numbersOf(line: string, amount: WrittenAmount): Found[] {
  const { start, digits, negative, side } = amount;
  let written = line.slice(start, amount.end);
  // In `12.00 Dr Amsel` the doctor is no debit.
  if (side && /^ \p{L}/u.test(line.slice(amount.end)) && /r\.?$/.test(written))
    written = written.replace(/\s*\p{L}{2}\.?$/u, '');
  const signed = (negative && !/^\(\d+\)$/.test(written)) || written.startsWith('+');
  const number: Found = {
    kind: 'number',
    start,
    end: start + written.length,
    money: looksLikeMoney(amount) || signed,
  };
  if (!digits.includes(' ')) return [number];
  if (looksLikeMoney(amount))
    return [{ ...number, unsure: /^\d/.test(written) && /\p{L} $/u.test(line.slice(0, start)) }];
  return [{ ...number, unsure: true }];
}

/** A line's dates, numbers, tags and words, without its bullet and its separators. */
export function tokensOf(line: Line): Token[] {
  const found: Found[] = [];
  let rest = line.text;
  const take = (token: Found, { start, end }: TextRange = token): void => {
    found.push(token);
    rest = `${rest.slice(0, start)}${'\t'.repeat(end - start)}${rest.slice(end)}`;
  };
  const standsAlone = ({ start, end }: TextRange): boolean =>
    BEFORE_VALUE.test(rest.slice(Math.max(0, start - 2), start)) &&
    AFTER_VALUE.test(rest.slice(end, end + 4));

  // A leading number may be a day, as in `3. März 2024`.
  const marker = datesIn(rest)[0]?.start === rest.search(/\S/) ? 0 : (MARKER.exec(rest)?.[0].length ?? 0);
  rest = ' '.repeat(marker) + rest.slice(marker);
  for (const { 0: tag, index } of rest.matchAll(TAG))
    take({ kind: 'tag', start: index, end: index + tag.length });
  for (const { 0: pair, index, indices } of rest.matchAll(PAIR)) {
    const [key, value] = [indices?.[2], indices?.[3] ?? indices?.[4]];
    if (!key || !value) continue;
    const token = {
      start: value[0],
      end: value[1],
      key: shifted({ start: key[0], end: key[1] }, line.start),
    };
    take({ kind: 'pair', ...token }, { start: index, end: index + pair.length });
  }
  for (const date of datesIn(rest).filter(standsAlone)) take({ kind: 'date', ...date });
  for (const number of findAmounts(rest)
    .flatMap((amount) => numbersOf(rest, amount))
    .filter(standsAlone))
    take(number);
  for (const { 0: word, index } of rest.matchAll(/[^\s|;\p{Cc}]+/gu)) {
    if (!SEPARATOR.test(word)) found.push({ kind: 'word', start: index, end: index + word.length });
  }
  return found
    .sort((a, b) => a.start - b.start)
    .map((token, at) => {
      const gap = line.text.slice(found[at - 1]?.end, token.key ? token.key.start - line.start : token.start);
      return { ...token, ...shifted(token, line.start), apart: at === 0 || /[^ !]| {2}/.test(gap) };
    });
}

export const isTag = ({ kind }: Token): boolean => kind === 'tag' || kind === 'pair';
