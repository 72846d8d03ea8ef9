import type { TextRange } from '../../model/content.js';
import { allMatches, forEachMatch } from '../../text/patterns.js';
import { CALENDAR } from '../words/grammar.js';
import { markRange } from './marks.js';

const MONTH = `(?:${[...CALENDAR].join('|')}|août|février|décembre|märz)`;
const YEAR = String.raw`(?:19|20)\d\d`;
const [DD, MM] = [String.raw`(?:0?[1-9]|[12]\d|3[01])`, '(?:0?[1-9]|1[0-2])'];
const CURRENCY = '(?:[$€£¥]|(?<![a-z])(?:eur|euros?|usd|gbp|chf|rm|dollars|pounds)(?![a-z]))';

export const DATE = [
  `${YEAR}[-/._]${MM}[-/._]${DD}`,
  String.raw`${DD}[-/._]${DD}[-/._](?:${YEAR}|\d\d)`,
  String.raw`${DD}(?:st|nd|rd|th|er|\.)?[- /]?${MONTH}(?![a-z])\.?(?:[- /,]{0,2}(?:${YEAR}|\d\d))?`,
  String.raw`(?<![a-z])${MONTH}\.?[- ]?${DD}(?:st|nd|rd|th)?(?:,? ${YEAR})?`,
].join('|');

const CLOCK = String.raw`(?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:[.,]\d{1,9})?)?(?:Z|[+-]\d\d:?\d\d)?`;
const TIMESTAMP = String.raw`${YEAR}-\d\d-\d\d(?:[T ]${CLOCK}|[ _](?:at )?[0-2]\d[-._][0-5]\d[-._][0-5]\d(?!\d))|${YEAR}[01]\d[0-3]\dT\d{6}Z?`;
/** Seconds or milliseconds since 1970, under a key that says so. */
const EPOCH =
  /(?:\bts|_ts|_at|[a-z]At|[Tt]ime|[Ss]tamp|[Dd]ate|created|updated|edited|modified|expires|expiration|latest|_reply|_read|_set)"? ?[:=] ?"?(1\d{9}(?:\d{3}|\.\d{1,6})?)(?!\d)/g;

/** A laid-out page is mostly spaces, so the pattern rejects a space before it tries anything else. */
const SURE_FIGURE = new RegExp(
  `(?=\\S)(?:${[
    String.raw`(?<!\d)(?:${TIMESTAMP})`,
    String.raw`(?<!\d)(?:${YEAR}([-/._])${MM}\1${DD}|${DD}([-/._])${DD}\2${YEAR})(?!\d)`,
    String.raw`(?<!\d)${DD}(?:st|nd|rd|th|er|\.)?[- ]${MONTH}\.?,?[- ]${YEAR}(?!\d)`,
    String.raw`(?<![a-z])${MONTH}\.? ${DD}(?:st|nd|rd|th)?,? ${YEAR}(?!\d)`,
    String.raw`(?<![\w.,])(?:\d{1,3}(?:,\d{3})+|\d{1,12})\.\d\d(?!\w|[.,-]\d)`,
    String.raw`(?<![\w.,])\d{1,3}(?:\.\d{3})+,\d\d(?!\w|[.,-]\d)`,
    String.raw`[$€£¥] ?\d+(?:[.,]\d+)*(?!\w)`,
  ].join('|')})`,
  'gi',
);

function epochs(text: string): TextRange[] {
  return (/1\d{9}/.test(text) ? allMatches(text, EPOCH) : []).map(({ 0: whole, 1: seconds = '', index }) => ({
    start: index + whole.length - seconds.length,
    end: index + whole.length,
  }));
}

/** What can only be a date, a time or an amount, so that no finding may change it. */
export function sureFigures(text: string): TextRange[] {
  const figures: TextRange[] = [];
  forEachMatch(text, SURE_FIGURE, ({ 0: figure, index }) =>
    figures.push({ start: index, end: index + figure.length }),
  );
  return figures.concat(epochs(text));
}

const FIGURE = new RegExp(
  String.raw`(?! )(?:(?<!\d)(?:${TIMESTAMP}|${DATE}|${YEAR}-(?:0[1-9]|1[0-2])(?![-/]\d)|\d{1,2}:\d\d(?::\d\d)?|` +
    String.raw`\d{1,3}(?:[,.']\d{3})+(?:[.,]\d+)?|\d{1,3}(?: \d{3})+,\d\d|(?!${YEAR}\.\d{3})0*\d{1,13}(?:\.\d+|,\d{1,2})|` +
    String.raw`\d+ ?(?:%|${CURRENCY}(?! ?\d)))(?!\d)|${CURRENCY} ?-?\d+(?:[.,]\d+)*)`,
  'gi',
);

/** A whole number that its key or its unit shows to be a size, a count or an amount. */
const MEASURE =
  /(?:size|bytes|length|count|duration|quantity|qty|total|amount|balance|cents)"? ?[:=] ?"?-?\d{5,}(?![\w-])|(?<![\w.])\d{5,} ?(?:bytes|[kmg]b|kwh|mmbtu|kg|km|units|shares)\b/gi;

/** Currency codes match in capitals only, and those that are also common words are left out. */
const CURRENCY_CODE = Intl.supportedValuesOf('currency')
  .filter((code) => !/^(?:ALL|TOP|TRY|CUP|PEN|MAD|BOB|RON|SOS|GEL|MOP|AMD)$/.test(code))
  .join('|');
const WORLD_AMOUNT = new RegExp(
  String.raw`(?:\b(?:${CURRENCY_CODE}) |\b(?:Rs|Rp|Ksh|Tsh)\.? ?|\p{Sc} ?)\d+(?:[.,']\d+)*(?![\w-])|(?<![\w-])\d+(?:[.,']\d+)* (?:${CURRENCY_CODE})\b`,
  'gu',
);

/** Two years such as 2023/24 are a financial year if the second follows the first. */
const TWO_YEARS = /(?<!\d)(?:19|20|(?<=FY ?))(\d\d)[-/_](\d\d)(?!\d)/g;

/** Marks the characters of whatever is written like a date, a time or an amount. */
export function markFigures(text: string): Uint8Array {
  const marks = new Uint8Array(text.length);
  if (!/\d/.test(text)) return marks;
  const mark = (figure: RegExpExecArray): void =>
    markRange(marks, 1, figure.index, figure.index + figure[0].length);
  for (const pattern of [FIGURE, WORLD_AMOUNT]) forEachMatch(text, pattern, mark);
  for (const { 0: measure, index } of allMatches(text, MEASURE))
    marks.fill(1, index + measure.search(/\d/), index + measure.length);
  for (const { start, end } of epochs(text)) marks.fill(1, start, end);
  forEachMatch(text, TWO_YEARS, (years) => {
    if (Number(years[2]) === (Number(years[1]) + 1) % 100) mark(years);
  });
  return marks;
}

/** Years that business papers carry. A run of digits that is one, or begins with one, keeps it. */
export function isYear(digits: string): boolean {
  return digits.length === 4 && /^(?:199|20[0-3])\d$/.test(digits);
}

/** YYYYMM, YYYYMMDD or DDMMYYYY, or a timestamp that begins with the second. */
export function isCompactDate(digits: string): boolean {
  if (digits.length < 6) return false;
  return (
    /^(?:199|20[0-3])\d(?:0[1-9]|1[0-2])(?:(?:0[1-9]|[12]\d|3[01])(?:[0-2]\d[0-5]\d(?:[0-5]\d(?:\d{3})?)?)?)?$/.test(
      digits,
    ) || /^[0-3]\d[01]\d(?:199|20[0-3])\d$/.test(digits)
  );
}
