import { DOTTED_LEGAL_FORM, isLegalForm } from '../../text/legal-forms.js';
import { isNeutral, isOrdinary } from '../words/dictionary.js';
import { englishLevel } from '../words/english.js';
import { isPersonName, isRegion, US_STATE_CODES } from '../words/gazetteer.js';
import { CONNECTORS, isGeneric } from '../words/grammar.js';
import { wordKeys } from '../words/tokens.js';
import type { EstateCensus } from './census.js';
import type { Lexicon } from './lexicon.js';
import { addPhrase, isSkipped } from './phrases.js';
import { learnWord } from './teach.js';

// The consent gives the owner's name in full. Its own people shorten it in every way, and each way identifies it.

const SHORTEST_STEM = 4;
const LONGEST_WORD = 60;

/** The most words whose beginnings, in order, spell all of `rest`. Small and generic words may be left out. */
function spelling(rest: string, words: string[]): number {
  if (rest === '') return 0;
  const [word, ...later] = words;
  if (!word) return -Infinity;
  let most = isGeneric(word) || isNeutral(word) ? spelling(rest, later) : -Infinity;
  for (let length = 1; length <= word.length && rest[length - 1] === word[length - 1]; length++)
    most = Math.max(most, 1 + spelling(rest.slice(length), later));
  return most;
}

/** What the name's words, or their initials, give when they are run together from the first on. */
function stemsOf(words: string[]): string[] {
  const full = words.filter((word) => !CONNECTORS.has(word));
  const joins = [words, full].flatMap((some) => some.slice(1).map((_, at) => some.slice(0, at + 2).join('')));
  const rare = full.filter(
    (word) => englishLevel(word) === Infinity && !isOrdinary(word, []) && !isPersonName(word),
  );
  return [...joins, ...rare].filter((stem) => stem.length > SHORTEST_STEM);
}

function acronymsOf(words: string[]): string[] {
  const named = words.filter((word) => !isLegalForm(word));
  const forms = [words, named].flatMap((some) => [some, some.filter((word) => !CONNECTORS.has(word))]);
  const initials = forms.map((some) => some.map((word) => word.charAt(0)).join(''));
  return [...initials, ...initials.map((acronym) => acronym.slice(0, Math.max(3, acronym.length - 1)))];
}

function isShortForm(key: string, words: string[], stems: string[], acronyms: string[]): boolean {
  if (stems.some((stem) => key.includes(stem))) return true;
  if (key.length >= 3 && spelling(key, words) >= (key.length >= SHORTEST_STEM ? 2 : 3)) return true;
  if (key.length >= SHORTEST_STEM && stems.some((stem) => stem.startsWith(key))) return true;
  const isAffix = (rest: string): boolean => rest.length > 2 && isOrdinary(rest, []);
  return acronyms.some(
    (acronym) =>
      acronym.length >= 3 &&
      ((key.startsWith(acronym) && isAffix(key.slice(acronym.length))) ||
        (key.endsWith(acronym) && isAffix(key.slice(0, -acronym.length)))),
  );
}

/** Teaches the parts, acronyms and run-together forms of the owner's name that occur among `written`. */
export function learnOwnName(lexicon: Lexicon, name: string, written: Iterable<string>): void {
  const withoutForm = name
    .split(/(?<=\.)(?= [-–]|,|$)/)
    .map((part) => part.replace(/\.$/, '').replace(DOTTED_LEGAL_FORM, ''));
  const words = wordKeys(withoutForm.join(' ')).slice(0, 8);
  const [stems, acronyms] = [stemsOf(words), acronymsOf(words)];
  const teach = (
    key: string,
    shape: 'upper' | 'lower',
    facts: { distinctive?: true; inCapitals?: true },
  ): void => {
    if (facts.distinctive) lexicon.ordinary.delete(key);
    learnWord(
      lexicon,
      { key, shape },
      { kind: 'firm', language: 'en', vouched: true, standsAlone: false, ...facts },
    );
  };
  for (const key of written) {
    if (key.length > LONGEST_WORD) continue;
    const isWord = englishLevel(key) < Infinity || isRegion(key) || isPersonName(key);
    if (acronyms.includes(key)) {
      if (key.length > 2 && !isWord) teach(key, 'upper', { distinctive: true });
      else if ((key.length > 2 || !isNeutral(key)) && !US_STATE_CODES.has(key.toUpperCase()))
        teach(key, 'upper', { inCapitals: true });
    } else if (!isWord && !isOrdinary(key, lexicon.languages) && isShortForm(key, words, stems, acronyms))
      teach(key, 'lower', { distinctive: true });
  }

  const keys = words.filter((key) => !isSkipped(key));
  const isTelling = (key: string): boolean => !isGeneric(key) && !isNeutral(key) && !isRegion(key);
  for (let first = 0; first < keys.length; first++) {
    for (let end = first + 2; end <= keys.length; end++) {
      const part = keys.slice(first, end);
      const isCommon = part.every((key) => lexicon.ordinary.has(key) || !isTelling(key));
      if (part.some(isTelling) && (first === 0 || !isCommon))
        addPhrase(lexicon.phrases, part, { type: 'ORG', anyCase: true });
    }
  }
  for (const key of keys.filter(isTelling)) {
    // A letter can be a name, and "UofZ" is also written "U of Z".
    const letters =
      key.length === 1
        ? [key]
        : key.length > 3 && key.length <= 6
          ? key.split(/(?<=^.)(?:of|and)(?=.{1,2}$)/)
          : [];
    if (letters.every((letter) => letter.length <= 2) && !/^[ai]?$/.test(letters.join('')))
      addPhrase(lexicon.phrases, letters, { type: 'ORG', anyCase: false });
    if (key.length === 1 && !/[aie]/.test(key) && !lexicon.words.has(key))
      lexicon.words.set(key, {
        kind: 'firm',
        language: 'en',
        distinctive: false,
        standsAlone: false,
        vouched: true,
        acronym: false,
      });
    const known = lexicon.words.get(key);
    if (known && (englishLevel(key) > 35 || (englishLevel(key) > 10 && !lexicon.ordinary.has(key)))) {
      lexicon.ordinary.delete(key);
      known.settled = 'with a capital';
    }
  }
  for (const acronym of acronyms)
    if (acronym.length > 2) addPhrase(lexicon.phrases, [...acronym], { type: 'ORG', anyCase: false });
}

const FEWEST_CAPITALS = 5;

/** An uncommon word that the owner's links put after its name, and that sentences capitalise, is its product. */
export function learnOwnProducts(
  lexicon: Lexicon,
  name: string,
  links: string[],
  census: EstateCensus,
): void {
  const own = new Set(wordKeys(name).filter((key) => lexicon.words.get(key)?.distinctive));
  for (const link of own.size > 0 ? links : []) {
    const keys = wordKeys(link);
    const at = keys.findIndex((key) => own.has(key));
    const key = at < 0 ? undefined : keys.slice(at + 1).find((word) => word.length > 3);
    const [known, uses] = [lexicon.words.get(key ?? ''), census.words.get(key ?? '')];
    if (!key || !known || !uses || englishLevel(key) <= 20 || isNeutral(key)) continue;
    if (uses.capital < Math.max(FEWEST_CAPITALS, uses.lower / 5)) continue;
    lexicon.ordinary.delete(key);
    known.settled = 'in any case';
  }
}
