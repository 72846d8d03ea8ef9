import type { Span } from '../../model/private/span.js';
import { matchesOf } from '../detect/scene.js';
import type { KnownWord, Lexicon } from '../lexicon/lexicon.js';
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
  return key.length > 3 || shape !== 'lower' || known.vouched || isPersonName(key) ? known : undefined;
}

const DIGIT_GROUPS = /\d+(?:(?:[./-]| {1,3}|\) ?| \/ )\d+){0,12}/g;

/** Known phone, account and identity numbers, however they are spaced. */
export function* knownNumbers(lexicon: Lexicon, text: string): Generator<Span & { digits: string }> {
  if (lexicon.numbers.size === 0) return;
  for (const { start, value } of matchesOf(text, DIGIT_GROUPS)) {
    if (value.length < 7) continue;
    const groups = [...matchesOf(value, /\d+/g)];
    for (const [first, group] of groups.entries()) {
      let digits = '';
      for (const last of groups.slice(first)) {
        digits = (digits + last.value).replace(/^0+/, '');
        const type = lexicon.numbers.get(digits);
        const range = { start: start + group.start, end: start + last.end };
        if (!type) continue;
        const isAmount =
          /^[.,]\d\d?(?!\d)/.test(text.slice(range.end, range.end + 4)) ||
          /\d[.,]$/.test(text.slice(Math.max(0, range.start - 2), range.start)) ||
          /^[\d ]+\.\d\d$/.test(text.slice(range.start, range.end));
        if (!isAmount)
          yield {
            ...range,
            type,
            digits,
            reason: 'a number that identifies someone elsewhere in the estate',
          };
      }
    }
  }
}

/** A number this long is not an amount by chance. */
export const CERTAIN_DIGITS = 8;
