import type { TextRange } from '../../model/content.js';
import type { Span } from '../../model/private/span.js';
import { forEachMatch } from '../../text/patterns.js';
import { matchesOf } from '../detect/scene.js';
import { FEWEST_DIGITS, type KnownWord, type Lexicon } from '../lexicon/lexicon.js';
import { beginsEnglishWord } from '../words/english.js';
import { isPersonName } from '../words/gazetteer.js';
import { memoisedInDocument } from '../words/memo.js';
import type { Token } from '../words/tokens.js';

// What is an original wherever it stands. Finding and the rescan share these rules, so that the rescan
// cannot flag anything that finding leaves.

const TYPES = { given: 'PERSON', family: 'PERSON', firm: 'ORG', place: 'PLACE', name: 'NAME' } as const;

export function typeOfWord({ kind }: KnownWord): Span['type'] {
  return TYPES[kind];
}

/** The known word that this token is, if no context could make it harmless. */
export function distinctiveWord(lexicon: Lexicon, { key, shape }: Token): KnownWord | undefined {
  const known = lexicon.words.get(key);
  if (!known?.distinctive) return undefined;
  const isSure = known.vouched || (known.inCapitals && !beginsEnglishWord(key)) || isPersonName(key);
  return key.length > 3 || shape !== 'lower' || isSure ? known : undefined;
}

const DIGIT_GROUPS = /\d+(?:(?:[./-]| {1,3}|\) ?| \/ )\d+){0,12}/g;
const DIGITS = /\d+/g;

function isAmount(text: string, { start, end }: TextRange): boolean {
  return (
    /^[.,]\d\d?(?!\d)/.test(text.slice(end, end + 4)) ||
    /\d[.,]$/.test(text.slice(Math.max(0, start - 2), start)) ||
    /^[\d ]+\.\d\d$/.test(text.slice(start, end))
  );
}

function countDigits(written: string): number {
  let count = 0;
  for (let at = 0; at < written.length; at++) if (written.charAt(at) >= '0') count++;
  return count;
}

type KnownNumber = Span & { digits: string };
const REASON = 'a number that identifies someone elsewhere in the estate';

/** A text shorter than this seldom repeats a number, so its answers are not worth caching. */
const LONG_TEXT = 1000;

/** Each stretch of whole groups that spells a known number. */
function knownAmongGroups(lexicon: Lexicon, written: string, fewest: number): Omit<KnownNumber, 'reason'>[] {
  const groups = matchesOf(written, DIGITS);
  const known: Omit<KnownNumber, 'reason'>[] = [];
  for (const [first, { start }] of groups.entries()) {
    let digits = '';
    for (let last = first; last < groups.length; last++) {
      const { value, end } = groups[last] as (typeof groups)[number];
      digits += digits || value[0] !== '0' ? value : value.replace(/^0+/, '');
      const type = digits.length >= fewest && lexicon.numbers.get(digits);
      if (type) known.push({ start, end, type, digits });
    }
  }
  return known;
}

/** Known phone, account and identity numbers, however they are spaced. */
export function knownNumbers(lexicon: Lexicon, text: string, fewest = FEWEST_DIGITS): KnownNumber[] {
  const found: KnownNumber[] = [];
  if (text.length < fewest || !/\d/.test(text)) return found;
  const search = (written: string) => knownAmongGroups(lexicon, written, fewest);
  const knownIn = text.length < LONG_TEXT ? search : memoisedInDocument(search);
  forEachMatch(text, DIGIT_GROUPS, ({ 0: written, index }) => {
    if (written.length < fewest || countDigits(written) < fewest) return;
    for (const { start, end, type, digits } of knownIn(written)) {
      const number = { start: index + start, end: index + end, type, digits, reason: REASON };
      if (!isAmount(text, number)) found.push(number);
    }
  });
  return found;
}

/** A number this long is not an amount by chance. */
export const CERTAIN_DIGITS = 8;
