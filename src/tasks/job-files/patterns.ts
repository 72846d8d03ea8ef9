import { plainDecimal } from '../../../verifiers/derivations/values.js';
import type { Derivation, ValueType } from '../../model/derivation.js';
import type { Segment } from '../../model/world.js';
import { findAmounts, readDecimal, settleDecimalMark } from '../../text/amounts.js';
import { findDates, readDate, settleDateOrder } from '../../text/dates.js';
import { malformed } from './refusal.js';

/** Words with one blank among them, such as `Payments ... Total {number}`. */
export interface Pattern {
  type: ValueType;
  /** Phrases that stand somewhere earlier in the document, in this order. */
  leads: string[];
  before: string;
  after: string;
  /** Phrases that stand somewhere later, in this order. */
  trails: string[];
}

export interface Match {
  segment: Segment;
  /** Where the value stands in the segment's text. */
  start: number;
  value: string;
  quote: Derivation & { op: 'quote' };
}

const BLANK = /\{(number|date|text)\}/;
const GAP = '[^\\p{L}\\d]';
/** Digits stay together, since 1.5 is not 15. */
const PIECE = /\p{L}|\d+/gu;
const SKIP = /\.\.\.|…/;
/** How far from its blank a pattern's words may reach. Printed columns are far apart. */
const REACH = 600;
const LONGEST_TEXT = 80;

export const PATTERN_ADVICE =
  'Copy the words that stand right by the value, and put ... where other words or numbers lie between, or a new row begins. A {date} needs its year.';

export const isPattern = (text: string): boolean => BLANK.test(text);

export function parsePattern(text: string): Pattern {
  const [left = '', type, right = '', ...rest] = text.split(BLANK);
  if (rest.length > 0 || (type !== 'number' && type !== 'date' && type !== 'text'))
    return malformed(
      `The pattern "${text}" needs exactly one of {number}, {date} and {text}, where the value stands.`,
    );
  const leads = left.split(SKIP);
  const [after = '', ...trails] = right.split(SKIP);
  const before = leads.pop() ?? '';
  if (!/[\p{L}\d]/u.test(type === 'text' ? before : left + right))
    malformed(
      `The pattern "${text}" needs the words that stand ${type === 'text' ? 'right before' : 'by'} its blank.`,
    );
  return { type, leads, before, after, trails };
}

/** Case, spacing and punctuation do not matter, since people and readers of print vary them. */
const phrase = (words: string): string =>
  (words.match(PIECE) ?? []).reduce(
    (all, piece) => (all ? `${all}${GAP}${/\d$/.test(all) && /\d/.test(piece) ? '+' : '*'}${piece}` : piece),
    '',
  );
const whole = (words: string): string => `(?<![\\p{L}\\d])${phrase(words)}(?![\\p{L}\\d])`;

/** Where the last of some phrases ends, if they all stand in a text in this order. */
function endOf(phrases: readonly string[], text: string): number | undefined {
  let reached = 0;
  for (const words of phrases.filter(phrase)) {
    const found = new RegExp(whole(words), 'iu').exec(text.slice(reached));
    if (!found) return undefined;
    reached += found.index + found[0].length;
  }
  return reached;
}

/** The first place in a document's segments that fits the pattern. */
export function firstMatch(pattern: Pattern, segments: readonly Segment[]): Match | undefined {
  const text = segments.map((segment) => segment.text).join('\n');
  const reached = endOf(pattern.leads, text);
  if (reached === undefined) return undefined;
  const before = new RegExp(phrase(pattern.before) && whole(pattern.before), 'iu');
  const isBeside = new RegExp(`${before.source}${GAP}*$`, 'iu');
  const follows = new RegExp(
    phrase(pattern.after) && `^${GAP}*${phrase(pattern.after)}(?![\\p{L}\\d])`,
    'iu',
  );
  let offset = 0;
  for (const segment of segments) {
    const base = offset;
    offset += segment.text.length + 1;
    if (offset <= reached || !before.test(segment.text)) continue;
    // The words by a blank stand in its own row or page, or a label would take the first value of the next row.
    const place = placesIn(segment.text, pattern).find(
      ({ start, end }) =>
        base + start >= reached &&
        isBeside.test(segment.text.slice(Math.max(0, reached - base, start - REACH), start)) &&
        follows.test(segment.text.slice(end, end + REACH)),
    );
    if (!place) continue;
    const isFollowed = endOf(pattern.trails, text.slice(base + place.end)) !== undefined;
    return isFollowed ? matchAt(segment, place, pattern, text) : undefined;
  }
  return undefined;
}

function placesIn(text: string, { type, before, after }: Pattern): { start: number; end: number }[] {
  if (type !== 'text') return type === 'number' ? findAmounts(text) : findDates(text);
  const mark = after.trim().replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
  const end = phrase(after) ? `[\\s,;:()]*${whole(after)}` : mark || '\\t| {2}|\\s*$';
  const search = new RegExp(
    `(${whole(before)}${GAP}*)([\\p{L}\\d][^\\t\\n]{0,${LONGEST_TEXT}}?)(?=${end})`,
    'gimu',
  );
  return Array.from(text.matchAll(search), ({ index, 0: all, 1: lead = '' }) => ({
    start: index + lead.length,
    end: index + all.length,
  }));
}

function matchAt(
  segment: Segment,
  { start, end }: { start: number; end: number },
  { type, before }: Pattern,
  document: string,
): Match | undefined {
  const text = segment.text.slice(start, end).trim();
  const read = type === 'text' ? { value: text } : (type === 'number' ? numberIn : dateIn)(text, document);
  if (!read.value) return undefined;
  const { value, ...how } = read;
  const line = segment.text.slice(segment.text.lastIndexOf('\n', start) + 1, start);
  const label = phrase(before) ? new RegExp(whole(before), 'iu').exec(line)?.[0] : undefined;
  return {
    segment,
    start,
    value,
    quote: { op: 'quote', segment: segment.id, text, as: type, label, ...how },
  };
}

type Reading = { value?: string; notation?: Match['quote']['notation'] };

function numberIn(text: string, document: string): Reading {
  const [amount] = findAmounts(text);
  const notation =
    amount && !readDecimal(amount) ? (settleDecimalMark(findAmounts(document)) ?? '.') : undefined;
  return { value: plainDecimal((amount && readDecimal(amount, notation)) ?? ''), notation };
}

function dateIn(text: string, document: string): Reading {
  const [date] = findDates(text);
  const notation = date && !readDate(date) ? settleDateOrder(findDates(document)) : undefined;
  return { value: date && readDate(date, notation), notation };
}

/** The line in which a match stands. */
export function lineOf({ segment: { text }, start }: Pick<Match, 'segment' | 'start'>): string {
  const end = text.indexOf('\n', start);
  return text.slice(text.lastIndexOf('\n', start) + 1, end < 0 ? undefined : end);
}
