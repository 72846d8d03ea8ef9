import { isOrdinary } from '../../../anonymise/words/dictionary.js';
import { isPersonName } from '../../../anonymise/words/gazetteer.js';
import type { TextRange } from '../../../model/content.js';
import { fold } from '../../../text/folding.js';
import { PAY, POSTS } from './recognise.js';

const AMOUNT = /[$€£¥]\s?\d|\d[.,]\d\d(?![.,/]?\d)|\d[,.' ]\d{3}(?!\d)|\d\s?(?:[$€£]|eur|usd|gbp|chf)/i;
const ITEM_MARK = /^\s*(?:[-*•–|]|\(?[\d.]*(?:\d|[ivx]+|[a-z])[.)]\s)/i;
const POST = [...POSTS].join('|');
/** In a sentence, pay also goes by words that in a book would mean any payment. */
const PAY_IN_PROSE = new RegExp(
  [
    PAY.source,
    "(?<=(?:'s|\\bhis|\\bher|\\bmy|\\brate of) )pay\\b|\\bpay (?:rise|award)|\\bhourly rate of pay",
    '\\b(?:earns|verdient|vergutung(?<=erhalt .{9,40}|monatliche .{9}))\\b',
    '\\b(?:is|be|was|been) paid\\b(?=.{1,30}\\b(?:(?:an|per) hour|a year|per annum|gross)\\b)',
  ].join('|'),
  'g',
);
/** A number without a currency counts only right after the word for pay, and not if it is a year or a reference. */
const BARE_AMOUNT =
  /^\S*(?:[\s:="]+|\D{1,40} (?:is|of|to|at|de|von|auf) )(?!(?:19|20)\d\d\b)(?:\d{3,6}|\d{2,3}k)(?![\w/-])/;
const WHOLE_CELL = /[\t|] *(?!(?:19|20)\d\d\b)[1-9]\d+ *(?=[\t|]|$)/m;
/** A field such as `"salary": 1400`, whose record names the person on another line. */
const PAY_FIELD = /^\S*[^s\s"]"?\s*[:=>]\s*"?[$€£]?\d/;
const TOTAL = /\b(?:sub-?)?total|\bsumme\b|\bgesamt/i;
const FIGURES = /\d+(?:[,.' ]\d{3})*(?:[.,]\d\d?)?(?!\d)/g;
/** A title, somebody's, or a post that one person holds. */
const SOMEBODY = new RegExp(
  `\\b(?:mrs?|ms|miss|dr|mme|herrn?|frau|his|her|my|(?:${POST})(?!s\\b))\\b|(?<!compan)\\p{L}(?<!year|month|week|firm|council|company)['’]s (?:\\S+ ){0,3}(?:salary|wages?)`,
  'u',
);
/** How far a person and an amount may stand from the word for pay, in a paragraph longer than an entry. */
const REACH = 120;
const LONGEST_ENTRY = 400;

/** A list's entries and a text's paragraphs. A line that ends in an amount, or is a row, ends its entry. */
function entriesOf(text: string): TextRange[] {
  const entries: TextRange[] = [];
  let isOpen = false;
  for (const { 0: line, index } of text.matchAll(/^.*$/gm)) {
    const last = entries.at(-1);
    const isBlank = !line.trim();
    if (!isBlank && isOpen && last && !ITEM_MARK.test(line)) last.end = index + line.length;
    else if (!isBlank) entries.push({ start: index, end: index + line.length });
    isOpen = !isBlank && !/\t|\||^#|[,;]\S+[,;]\S/.test(line) && !AMOUNT.test(line.trimEnd().slice(-8));
  }
  return entries;
}

function namesPerson(text: string): boolean {
  if (SOMEBODY.test(fold(text)) || /(?:^|\s)\p{Lu}\. ?\p{Lu}\p{Ll}{2}/u.test(text)) return true;
  const capitalised = (text.match(/\p{Lu}\p{L}{2,}/gu) ?? []).map(fold);
  const isUnknown = (key: string): boolean => !isOrdinary(key, ['fr', 'de']);
  const pairs = [...text.matchAll(/(\p{Lu}\p{Ll}{2,}) (?=(\p{Lu}\p{Ll}{2,})(?!\p{L}| \p{Lu}))/gu)];
  return (
    capitalised.some((key) => isPersonName(key) && isUnknown(key)) ||
    pairs.some((pair) => pair.slice(1).map(fold).every(isUnknown))
  );
}

/** `monthly_salary` and `grossSalary` hold the word too. */
const inWords = (text: string): string =>
  text.replace(/_|(?<=\p{Ll})(?=\p{Lu}\p{Ll})/gu, ' ').replace(/\s+/g, ' ');

/** Whether an entry gives one person's pay. `around` is the entry with the text on each side. */
export function statesPay(entry: string, around = entry): boolean {
  const text = inWords(entry);
  const folded = fold(text);
  return [...folded.matchAll(PAY_IN_PROSE)].some(({ index }) => {
    const near = text.length <= LONGEST_ENTRY ? text : text.slice(Math.max(0, index - REACH), index + REACH);
    const rest = folded.slice(index, index + REACH);
    const hasAmount = AMOUNT.test(near) || BARE_AMOUNT.test(rest) || WHOLE_CELL.test(entry);
    return hasAmount && namesPerson(PAY_FIELD.test(rest) ? inWords(around) : near);
  });
}

/** The figures that are uneven enough to be known again elsewhere. */
function tellingFigures(text: string): string[] {
  const figures = (text.match(FIGURES) ?? []).filter((figure) => /\d[.,]\d\d$/.test(figure));
  return figures
    .map((figure) => figure.replace(/\D/g, ''))
    .filter((digits) => digits.length > 4 && !digits.endsWith('00'));
}

/**
 * The entries and paragraphs that give one person's pay, outside any book, and those that repeat the amount. In a
 * list each takes a neighbouring amount with it, or the total less the other entries would give it away.
 */
export function payMentions(text: string): TextRange[] {
  if (fold(inWords(text)).search(PAY_IN_PROSE) < 0) return [];
  const entries = entriesOf(text);
  const texts = entries.map(({ start, end }) => text.slice(start, end));
  const isListed = (position: number): boolean => {
    const entry = texts[position] ?? '';
    const isItem = !entry.includes('\n') && (ITEM_MARK.test(entry) || /[\t|]/.test(entry));
    const end = entry.replace(/[\s|*]+$/, '').slice(-12);
    return entry.length <= LONGEST_ENTRY && (AMOUNT.test(isItem ? entry : end) || WHOLE_CELL.test(entry));
  };
  const stated = entries.flatMap(({ start, end }, position) =>
    statesPay(texts[position] ?? '', text.slice(Math.max(0, start - REACH), end + REACH)) ? position : [],
  );
  const figures = new Set(stated.flatMap((position) => tellingFigures(texts[position] ?? '')));
  const repeating = texts.flatMap((entry, position) =>
    tellingFigures(entry).some((figure) => figures.has(figure)) ? position : [],
  );
  const stating = new Set([...stated, ...repeating]);
  const covers = [...stating].flatMap((position) => {
    if (!isListed(position) || stating.has(position - 1)) return [];
    let after = position + 1;
    while (stating.has(after)) after++;
    const neighbours = [position - 1, after].filter(isListed);
    // The total above belongs to another list, and hides nothing of this one.
    return neighbours.find((other) => !TOTAL.test(texts[other] ?? '')) ?? neighbours.at(-1) ?? [];
  });
  const withheld = new Set([...stating, ...covers]);
  return entries.filter((_, position) => withheld.has(position));
}
