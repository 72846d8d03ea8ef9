import type { TextRange } from '../../model/content.js';
import { LEAD_INS } from '../words/business.js';
import { isNeutral } from '../words/dictionary.js';
import { isPersonName, listing } from '../words/gazetteer.js';
import { CONNECTORS, FUNCTION_WORDS, isGeneric, LEGAL_FORMS, TITLES } from '../words/grammar.js';
import { isWord, type Token, tokenise } from '../words/tokens.js';
import type { Finding } from './scene.js';

const MAX_WORDS = 12;

function readsAsPerson(words: Token[]): boolean {
  const names = words.filter(({ key }) => !TITLES.has(key) && !CONNECTORS.has(key));
  if (names.length > 4 || names.some(({ key }) => isGeneric(key))) return false;
  if (TITLES.has(words[0]?.key ?? '')) return true;
  return (
    names.some(({ key }) => listing(key).given) &&
    !names.some(({ key }) => key.length > 1 && isNeutral(key) && !listing(key).given && !listing(key).family)
  );
}

/**
 * The name in a place where the structure expects one. Nothing, where that place holds a label or a
 * category such as "Bank charges".
 */
export function partyAt(text: string, range: TextRange, reason: string, person = false): Finding | undefined {
  const words = tokenise(
    text.slice(range.start, range.end).replace(/\S+@\S+/g, (address) => ' '.repeat(address.length)),
  ).filter(isWord);
  const hasLegalForm = words.length > 1 && words.some(({ key }) => LEGAL_FORMS.has(key));
  const telling = ({ key }: Token): boolean =>
    key.length > 1 &&
    ((!isNeutral(key) && !isGeneric(key)) ||
      (words.length > 1 && person && listing(key).given !== undefined));
  const isInitialled =
    words.length > 2 && words.every(({ key, shape }) => key.length === 1 && shape === 'upper');
  const isTradeName =
    words.length > 1 &&
    words.some(({ key }) => !isNeutral(key) && key.length > 1) &&
    words.every(({ key, shape }) => shape !== 'lower' || CONNECTORS.has(key));
  const isSentence =
    !hasLegalForm &&
    words.filter(({ key }) => key.length > 2 && FUNCTION_WORDS.has(key) && !CONNECTORS.has(key)).length > 1;
  if (
    words.length > MAX_WORDS ||
    isSentence ||
    !(hasLegalForm || isInitialled || isTradeName || words.some(telling))
  )
    return undefined;
  // "Office Manager, Acme Ltd" names Acme.
  const comma = text.slice(range.start, range.end).indexOf(',');
  const role = words.filter(({ end }) => end <= comma);
  const named =
    role.length < words.length - 1 && role.every(({ key }) => isNeutral(key) && !isPersonName(key))
      ? words.slice(role.length)
      : words;
  const first = named.find(
    ({ key, shape }, at) =>
      (key.length === 1 && shape === 'upper') ||
      listing(key).given ||
      LEGAL_FORMS.has(named[at + 1]?.key ?? '') ||
      /^(?:de|la|le)$/.test(key) ||
      !(key.length === 1 || LEAD_INS.has(key) || FUNCTION_WORDS.has(key)),
  );
  const last = words.at(-1);
  if (!first || !last) return undefined;
  const isPerson =
    readsAsPerson(named.slice(named.indexOf(first))) ||
    (person && !words.some(({ key }) => isGeneric(key) || isNeutral(key)));
  return {
    start:
      range.start +
      (first === words[0] && /^\d{1,4} ?$/.test(text.slice(range.start, range.start + first.start))
        ? 0
        : first.start),
    end: range.start + last.end,
    type: isPerson ? 'PERSON' : 'ORG',
    reason,
    vouched: true,
  };
}
