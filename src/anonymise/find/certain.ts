import type { TextRange } from '../../model/content.js';
import type { Span } from '../../model/private/span.js';
import { allMatches } from '../../text/patterns.js';
import { matchesOf } from '../detect/scene.js';
import { FEWEST_DIGITS, type KnownWord, type Lexicon } from '../lexicon/lexicon.js';
import { beginsEnglishWord } from '../words/english.js';
import { isPersonName } from '../words/gazetteer.js';
import type { Token } from '../words/tokens.js';

// What is an original wherever it stands. Finding and the rescan share these rules, so that the rescan
// cannot flag anything that finding leaves.

export function typeOfWord({ kind }: KnownWord): Span['type'] {
  return ({ given: 'PERSON', family: 'PERSON', firm: 'ORG', place: 'PLACE', name: 'NAME' } as const)[kind];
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

/** Known phone, account and identity numbers, however they are spaced. */
export function knownNumbers(lexicon: Lexicon, text: string): (Span & { digits: string })[] {
  const found: (Span & { digits: string })[] = [];
  for (const written of allMatches(text, DIGIT_GROUPS)) {
    if (written[0].length < FEWEST_DIGITS) continue;
    const groups = matchesOf(written[0], DIGITS);
    groups.forEach((group, first) => {
      let digits = '';
      for (const last of groups.slice(first)) {
        digits += digits ? last.value : last.value.replace(/^0+/, '');
        const type = digits.length >= FEWEST_DIGITS && lexicon.numbers.get(digits);
        if (!type) continue;
        const range = { start: written.index + group.start, end: written.index + last.end };
        if (!isAmount(text, range))
          found.push({
            ...range,
            type,
            digits,
            reason: 'a number that identifies someone elsewhere in the estate',
          });
      }
    });
  }
  return found;
}

/** A number this long is not an amount by chance. */
export const CERTAIN_DIGITS = 8;
