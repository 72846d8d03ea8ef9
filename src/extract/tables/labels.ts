import { CURRENCY_PATTERN } from '../../text/currencies.js';
import { fold } from '../../text/folding.js';
import { withinOneLetter } from '../../text/spelling.js';
import { HEADINGS, KEYWORDS, type Language, type Meaning } from './vocabulary.js';

export interface Candidate {
  meaning: Meaning;
  /** Lower is better. From `KEYWORD_RANK` up, only a word of the heading was known. */
  rank: number;
  language?: Language;
}

export const KEYWORD_RANK = 1000;

const SMALL_WORDS = new Set('of the de du d la l des der'.split(' '));
const NUMBER_WORDS = new Set('number num nr nbr numero nummer id n'.split(' '));
const FOOTNOTE_MARK = /[¹²³⁴-⁹]/g;
const CURRENCY = new RegExp(`(?:\\b(?:in|en) )?${CURRENCY_PATTERN}`, 'gu');

function wordsOf(label: string): string[] {
  const spaced = label.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').replace(/#|\bn[°º]/gi, ' no ');
  const words =
    fold(spaced.replace(FOOTNOTE_MARK, ''))
      .replace(/(?<=\p{L}{2})(?:nummer|nr)\b/gu, ' no')
      .match(/\p{L}+|\d+/gu) ?? [];
  // In "D/C" and "N/C" the single letters are the heading.
  if (words.every((word) => word.length === 1)) return words;
  return words.filter((word) => !SMALL_WORDS.has(word)).map((word) => (NUMBER_WORDS.has(word) ? 'no' : word));
}

const keyOf = (label: string): string =>
  wordsOf(label)
    .join('')
    .replace(/(?:number|num)$/, 'no');

function indexHeadings(): Map<string, Candidate[]> {
  const index = new Map<string, Candidate[]>();
  for (const [meaning, languages] of Object.entries(HEADINGS) as [Meaning, Record<Language, string>][]) {
    for (const [language, list] of Object.entries(languages) as [Language, string][]) {
      for (const [rank, heading] of list.split(', ').entries()) {
        const respelled = heading.replaceAll('ä', 'ae').replaceAll('ö', 'oe').replaceAll('ü', 'ue');
        for (const key of new Set([keyOf(heading), keyOf(respelled)])) {
          index.set(key, [...(index.get(key) ?? []), { meaning, rank, language }]);
        }
      }
    }
  }
  return index;
}

const INDEX = indexHeadings();
const LONG_KEYS = [...INDEX.keys()].filter((key) => key.length >= 11);

function listed(label: string): Candidate[] | undefined {
  const bare = label.replace(CURRENCY, ' ');
  const plain = bare.replace(/[([].*?[)\]]/g, ' ');
  const key = keyOf(plain);
  // A heading that is only a currency stands over amounts.
  if (bare !== label && keyOf(bare) === '') return [{ meaning: 'amount', rank: KEYWORD_RANK - 1 }];
  const found = INDEX.get(keyOf(label)) ?? INDEX.get(keyOf(bare)) ?? INDEX.get(key);
  const continued = INDEX.get(key.replace(/\d+$/, ''))?.filter(({ meaning }) => meaning === 'text');
  if (found || continued?.length) return found ?? continued;
  // A number in a heading is no slip of the pen.
  return /\d/.test(key) ? undefined : INDEX.get(LONG_KEYS.find((known) => withinOneLetter(known, key)) ?? '');
}

/** What a heading may mean, the likeliest first. */
export function candidatesFor(label: string): Candidate[] {
  if (label.length > 80) return [];
  const words = wordsOf(label).join(' ');
  const byKeyword = KEYWORDS.flatMap(([pattern, meaning], position) =>
    pattern.test(words) ? [{ meaning, rank: KEYWORD_RANK + position }] : [],
  );
  return [...(listed(label) ?? []), ...byKeyword];
}

/** The whole heading is a listed one. */
export function isListed(label: string): boolean {
  return label.length <= 80 && listed(label) !== undefined;
}
