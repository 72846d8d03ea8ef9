import { BUSINESS_WORDS } from './business.js';
import { englishLevel } from './english.js';
import { isFrench } from './french.js';
import { isPersonName, isRegion, listing } from './gazetteer.js';
import { isGerman, isLowerCaseGerman } from './german.js';
import { CALENDAR, FUNCTION_WORDS, isGeneric, NAME_ENDINGS, STREET_WORDS, TRADE_WORDS } from './grammar.js';
import { memoised } from './memo.js';

export type Language = 'en' | 'fr' | 'de';

const ORDINARY_LEVEL = 50;
const LONG_WORD = 8;

function beginnings(words: string[], least: number): string[] {
  return words.flatMap((word) => Array.from(word.slice(least), (_, extra) => word.slice(0, least + extra)));
}

const ABBREVIATED = new Set([
  ...beginnings([...TRADE_WORDS, 'limited'], 4),
  ...beginnings([...BUSINESS_WORDS], 6),
]);

function isListed(key: string): boolean {
  const { organisation, place } = listing(key);
  return isPersonName(key) || organisation === true || place === true;
}

/** A word of labels and headers, in full, in the plural or cut short. */
export const isBusinessWord = memoised((key): boolean => {
  if (BUSINESS_WORDS.has(key)) return true;
  if (isListed(key)) return false;
  if (key.length > 3 && key.endsWith('s') && BUSINESS_WORDS.has(key.slice(0, -1))) return true;
  return ABBREVIATED.has(key) && englishLevel(key) > ORDINARY_LEVEL;
});

/** A word that is no evidence of a name, even when it is capitalised. */
export const isNeutral = memoised(
  (key): boolean =>
    isBusinessWord(key) || FUNCTION_WORDS.has(key) || CALENDAR.has(key) || key.endsWith("n't"),
);

/** Whether it is two business words that were written without their space. */
export function isRunTogether(key: string): boolean {
  for (let cut = 3; cut <= key.length - 3; cut++) {
    if (BUSINESS_WORDS.has(key.slice(0, cut)) && BUSINESS_WORDS.has(key.slice(cut))) return true;
  }
  return false;
}

const isOrdinaryEnglish = memoised((key): boolean => {
  if (isNeutral(key) || isGeneric(key) || STREET_WORDS.has(key) || NAME_ENDINGS.has(key)) return true;
  if (isRegion(key) || /^[a-z]$|^[ivx]{2,4}$|^x+$/.test(key)) return true;
  const level = englishLevel(key);
  if (listing(key).chiefly) return level <= 20;
  if (level <= ORDINARY_LEVEL) return true;
  return key.length >= LONG_WORD && !isListed(key) && level < Infinity;
});

const isOrdinaryFrench = memoised((key) => !listing(key).chiefly && !listing(key).place && isFrench(key));
const isOrdinaryGerman = memoised((key) =>
  listing(key).chiefly || listing(key).place ? isLowerCaseGerman(key) : isGerman(key),
);

/** Whether the word is known to be harmless. English counts in every document. */
export function isOrdinary(key: string, languages: readonly Language[]): boolean {
  return (
    isOrdinaryEnglish(key) ||
    (languages.includes('fr') && isOrdinaryFrench(key)) ||
    (languages.includes('de') && isOrdinaryGerman(key))
  );
}

/** The same, but without German nouns, which the list cannot tell from names for certain. */
export function isSurelyOrdinary(key: string, languages: readonly Language[]): boolean {
  const others = languages.filter((language) => language !== 'de');
  return isOrdinary(key, others) || (others.length < languages.length && isLowerCaseGerman(key));
}

/** In a dictionary, but so rare that with a capital it is more likely a name. */
export function isRare(key: string): boolean {
  return !isPersonName(key) && englishLevel(key) < Infinity;
}
