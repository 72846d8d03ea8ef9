import type { TextRange } from '../../../model/content.js';
import { addMonths } from '../../../model/dates.js';
import { findDates } from '../../../text/dates.js';
import { monthName } from '../../../text/months.js';
import type { Meeting } from './meetings.js';
import { itemsOf } from './passages.js';
import { type Passage, passageAt } from './sentences.js';

/** A passage of one meeting's minutes that corrects earlier ones. */
export interface Correction extends Passage {
  meeting: Meeting;
}

const MONTHS = Array.from({ length: 12 }, (_, at) => monthName(at + 1)).join('|');
const MINUTES =
  /(?<!(?:\d|few|five|ten)[ -]?|\()\bminute[sd]?\b(?! (?:taker|by|taken by)\b)|\bmeeting notes\b/i;
const EARLIER_MEETING = new RegExp(
  String.raw`\b(?:(?:last|previous|prior|${MONTHS})\s+meeting|last\s+(?:month|time)|(?:in|for)\s+(?:${MONTHS}))\b`,
  'i',
);
const MISTAKE =
  /\b(?:correct(?:ed|ions?|ing)|to\s+correct|incorrect|inaccura|wrong|erro(?:r|neous)|mistake|omi(?:tted|ssion)|mis-?(?:record|stat|report|spel|typ)|left\s+(?:out|off)|should\s+(?:have\s+)?(?:read|said|stated?|shown?)\b|should\s+(?:not\s+)?have\s+been|in\s+fact)/i;
/** Rules and plans are amended too, so these words count only where minutes are the subject. */
const CHANGE =
  /\b(?:amend|alter(?:ed|ation)|chang(?:e|ed|es)\b|revis|add(?:ed|ing|ition)\b|delet|strik|struck|subject\s+to|except|apart\s+from|instead\s+of|rather\s+than|and\s+not\b)|,\s+not\b/i;
const NO_CHANGE =
  /\b(?:no|any|without)\s+(?:further\s+)?(?:(?:correction|amendment|change|addition|alteration|error|omission|revision)s?(?:,|\s+n?or|\s+and)?\s*)+/gi;
const NEW_HEADING = /^\s*(?:#|\*\*|\d+(?:\/\d+)?[.):]?\s+\p{Lu}|[\p{Lu} ]{6,}(?:\n|$))/u;
const SUB_POINT = /^[\s\d.]*\(?(?:[ivx]+|[a-z])\)/;
const LONGEST_HEADING = 100;
const MOST_POINTS = 8;

const NAMED_MINUTES = new RegExp(`\\b(?:${MONTHS}) minutes\\b`, 'g');
const isOfNamedMonth = (text: string): boolean =>
  text.search(NAMED_MINUTES) >= 0 && !MINUTES.test(text.replace(NAMED_MINUTES, ' '));

export function correctionsIn(meeting: Meeting): Correction[] {
  const items = itemsOf(meeting);
  return items.flatMap((item, at) => {
    const isOfMinutes = MINUTES.test(item.text) && !/\barising\b/i.test(item.text.slice(0, LONGEST_HEADING));
    if (!MINUTES.test(item.text) && !EARLIER_MEETING.test(item.text)) return [];
    // The first item is the title, and what stands under it is the whole meeting.
    const points = isOfMinutes && at > 0 ? pointsUnder(item, items.slice(at + 1, at + 1 + MOST_POINTS)) : [];
    const passage = passageAt(meeting.text, { start: item.start, end: (points.at(-1) ?? item).end });
    const words = passage.text.replace(NO_CHANGE, ' ');
    return MISTAKE.test(words) || (isOfMinutes && CHANGE.test(words)) ? { ...passage, meeting } : [];
  });
}

/** What stands under a heading, or is listed after a sentence. */
function pointsUnder({ text }: Passage, following: readonly Passage[]): Passage[] {
  const isHeading =
    text.trim().length < LONGEST_HEADING && !SUB_POINT.test(text) && !/^\s*[-*+•]\s|\.\s*$/.test(text);
  const leadsOn = isHeading || /:\s*$|\bfollow(?:s|ing)\b/i.test(text);
  const indent = text.search(/\S/);
  const end = following.findIndex(
    (point) =>
      NEW_HEADING.test(point.text) ||
      !(
        leadsOn ||
        (/^\s*[-*+•]/.test(point.text) && point.text.search(/\S/) > indent) ||
        (SUB_POINT.test(point.text) && !SUB_POINT.test(text))
      ),
  );
  return following.slice(0, end < 0 ? undefined : end);
}

/**
 * For each of `meetings`, what the later ones among them may correct in it. A correction is taken to be of any meeting
 * whose day it gives, or whose month it names within a year. It is also of the one before its own in `series`, unless it
 * calls the minutes by another month.
 */
export function correctionsOf(
  meetings: readonly Meeting[],
  series: readonly Meeting[],
): Map<Meeting, Correction[]> {
  const all = meetings.flatMap(correctionsIn);
  const isOf = (earlier: Meeting, { meeting, text }: Correction): boolean =>
    (series[series.indexOf(meeting) - 1] === earlier && !isOfNamedMonth(text)) ||
    findDates(text).some(({ readings }) => Object.values(readings).includes(earlier.date)) ||
    (earlier.date >= addMonths(meeting.date, -12) &&
      new RegExp(
        `\\b${monthName(Number(earlier.date.slice(5, 7))).replace(/(?<=^...).+/, '(?:$&)?')}\\b`,
      ).test(text));
  return new Map(
    meetings.flatMap((earlier) => {
      const own = all.filter((one) => one.meeting.date > earlier.date && isOf(earlier, one));
      return own.length > 0 ? [[earlier, own] as const] : [];
    }),
  );
}

/** Whether a passage is part of a correction, and so may tell of another meeting than its own. */
export const isInCorrection = (corrections: readonly TextRange[], { start, end }: TextRange): boolean =>
  corrections.some((one) => one.start < end && start < one.end);
