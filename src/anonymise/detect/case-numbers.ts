import { isOrdinary } from '../words/dictionary.js';
import { CALENDAR } from '../words/grammar.js';
import { wordSet } from '../words/tokens.js';
import { isCompactDate, isYear } from './figures.js';
import { type Finding, inZone, matchesOf, type Scene, ZONE } from './scene.js';

/** Letters before a number that name a standard, a currency, a period or a code of the books. */
const NO_REGISTER = wordSet(`
  iso iec ieee en bs din ansi astm rfc utf ucs sha md aes rsa crc cp win windows latin covid ral ias ifrs frs asc sfas fas
  usd eur gbp chf cad aud hkd jpy fy cy ytd gl cc acct form misc api sdk ios utc gmt
`);

/** Parts that hyphens or slashes join, as in a planning reference, a docket number or a ticket's key. */
const JOINED = /(?<![\p{L}\d]|\d[.,])[A-Z\d]{1,10}(?:[-/][A-Z\d]{1,10}){1,6}(?![\p{L}\d]|[.,]\d)/gu;
const TICKET_KEY = /^([A-Z]{2,10})-(\d{1,7})$/;
/** A court's docket, and a register's number that was typed with a space after its slash. */
const DOCKET = /\b(?:\d\d-(?:cv|cr|bk|ap|mc)-|[A-Z]{1,3}\/ (?=\d{5}))(\d{3,6})\b(?![.,]\d)/g;
const TICKET_WORD = `(?:issues?|tickets?|bugs?|bugzilla|pull requests?|prs?|case|docket|incident|application|id(?= ?#))`;
const CUED = new RegExp(
  String.raw`\b${TICKET_WORD}(?: (?:no|nr|number|id)\.?)?:? ?(?:# ?)?(\d{3,9})(?![\w%/-]|[.,]\d)`,
  'gi',
);
const HASH_NUMBER =
  /(?<![&#]|\b(?:account|acct|check|cheque|invoice|order|item|part|line|colou?r\W{0,4}) ?)#(\d{2,9})(?![\w-]|[.,]\d)/gi;

/** The surrogate of a reference keeps a year unchanged, so a number that reads as one is replaced as an id. */
function caseNumber(start: number, digits: string): Finding {
  const type = isYear(digits) ? 'RECORD_ID' : 'REFERENCE';
  return { start, end: start + digits.length, type, reason: 'the number of a case or a ticket' };
}

function* inJoinedCode(scene: Scene, code: { start: number; value: string }): Generator<Finding> {
  const letters = code.value.match(/[A-Z]+/g) ?? [];
  if (letters.some((word) => NO_REGISTER.has(word.toLowerCase()) || CALENDAR.has(word.toLowerCase()))) return;
  const key = TICKET_KEY.exec(code.value)?.[1];
  const isProject = key !== undefined && key.length > 3 && !isOrdinary(key.toLowerCase(), scene.languages);
  // Without letters, only a long series of digits is more than a range or a fraction.
  if (letters.length === 0 && !/^\d{2,}(?:[-/]\d+)*$/.test(code.value)) return;
  const hasSeries = /^[A-Z]{2,}\d*[-/]\d+[-/]\d+$/.test(code.value);
  const least = isProject ? 1 : letters.length === 0 ? 7 : key || hasSeries ? 3 : 4;
  for (const { start, end, value } of matchesOf(code.value, /\d+/g)) {
    const isMeasure = /[A-Z]/.test(code.value.charAt(end)) || (!isProject && /^[1-9]\d?00+$/.test(value));
    if (value.length < least || isMeasure || (isYear(value) && !isProject) || isCompactDate(value)) continue;
    if (!scene.figures[code.start + start]) yield caseNumber(code.start + start, value);
  }
  if (isProject)
    yield {
      start: code.start,
      end: code.start + key.length,
      type: 'HANDLE',
      reason: "a tracker's project key",
    };
}

/** Numbers under which a register or a tracker shows a case to anyone. Each maps as it does when it stands alone. */
export function* caseNumbers(scene: Scene): Generator<Finding> {
  const { text, figures } = scene;
  for (const code of matchesOf(text, JOINED)) {
    if (!inZone(scene, code, ZONE.code, ZONE.figure) && /\d/.test(code.value))
      yield* inJoinedCode(scene, code);
  }
  for (const { start, value } of [
    ...matchesOf(text, DOCKET),
    ...matchesOf(text, CUED),
    ...matchesOf(text, HASH_NUMBER),
  ]) {
    const isDated = isYear(value) && text[start - 1] !== '#';
    if (!figures[start] && !isDated && !/^(\d)\1\1+$/.test(value)) yield caseNumber(start, value);
  }
}

const ANY_KEY = /(?:(?<![\p{L}\d])[A-Z][A-Z\d_]{1,15}-|(?<!&)#)(\d{2,9})(?![\p{L}\d]|[.,]\d)/gu;

/**
 * The part by which a ticket's key is recognised elsewhere: its project, such as `AB-`, or all of `#333`, since other
 * numbers after `#` may be colours.
 */
export const trackerOf = (key: string): string => /#\d+$/.exec(key)?.[0] ?? key.replace(/\d+$/, '');

/** The numbers of the estate's own tickets. One that stayed could equal the surrogate of another. */
export function* ticketNumbers(text: string, trackers: ReadonlySet<string>): Generator<Finding> {
  for (const { 0: key, 1: digits = '', index } of trackers.size > 0 ? text.matchAll(ANY_KEY) : [])
    if (trackers.has(trackerOf(key))) yield caseNumber(index + key.length - digits.length, digits);
}
