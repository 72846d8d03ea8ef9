import type { TextRange } from '../../model/content.js';
import { isOrdinary } from '../words/dictionary.js';
import { isPersonName } from '../words/gazetteer.js';
import { fold } from '../words/tokens.js';
import { PAY } from './recognise.js';

const AMOUNT = /[$€£¥]\s?\d|\d[.,]\d\d(?![.,/]?\d)|\d[,.' ]\d{3}(?!\d)|\d\s?(?:[$€£]|eur|usd|gbp|chf)/i;
const ITEM_MARK = /^\s*(?:[-*•–|]|\(?[\d.]*(?:\d|[ivx]+|[a-z])[.)]\s)/i;
const POST =
  'clerk|caretaker|cleaner|treasurer|secretary|director|manager|administrator|bookkeeper|warden|groundsman|president|ceo|cfo|coordinator|officer|assistant';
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
  return capitalised.some((key) => isPersonName(key) && !isOrdinary(key, ['fr', 'de']));
}

function statesPay(entry: string): boolean {
  const text = entry.replace(/\s+/g, ' ');
  return [...fold(text).matchAll(new RegExp(PAY, 'g'))].some(({ index }) => {
    const near = text.length <= LONGEST_ENTRY ? text : text.slice(Math.max(0, index - REACH), index + REACH);
    return AMOUNT.test(near) && namesPerson(near);
  });
}

/**
 * The entries and paragraphs that give one person's pay, outside any book. In a list each takes a neighbouring
 * amount with it, or the total less the other entries would give it away.
 */
export function payMentions(text: string): TextRange[] {
  if (!PAY.test(fold(text))) return [];
  const entries = entriesOf(text);
  const textOf = (position: number): string => {
    const entry = entries[position];
    return entry ? text.slice(entry.start, entry.end) : '';
  };
  const isListed = (position: number): boolean =>
    textOf(position).length <= LONGEST_ENTRY &&
    AMOUNT.test(
      textOf(position)
        .replace(/[\s|*]+$/, '')
        .slice(-12),
    );
  const stating = new Set([...entries.keys()].filter((position) => statesPay(textOf(position))));
  const covers = [...stating].flatMap((position) => {
    if (!isListed(position) || stating.has(position - 1)) return [];
    let after = position + 1;
    while (stating.has(after)) after++;
    return [position - 1, after].find(isListed) ?? [];
  });
  const withheld = new Set([...stating, ...covers]);
  return entries.filter((_, position) => withheld.has(position));
}
