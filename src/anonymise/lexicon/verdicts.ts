import { Tally } from '../../model/collections.js';
import { fold } from '../../text/folding.js';
import { NAME_TYPES } from '../detect/index.js';
import type { Finding } from '../detect/scene.js';
import type { Entity } from '../harvest.js';
import { isNeutral, isOrdinary, type Language } from '../words/dictionary.js';
import { englishLevel } from '../words/english.js';
import { isPersonName, isRegion, listing } from '../words/gazetteer.js';
import { isGerman, isGermanNoun, isListedGerman } from '../words/german.js';
import {
  BODY_WORDS,
  CALENDAR,
  CONNECTORS,
  FUNCTION_WORDS,
  isGeneric,
  STREET_WORDS,
} from '../words/grammar.js';
import { deletions, isAbstract } from '../words/spelling.js';
import { wordKeys, wordSet } from '../words/tokens.js';
import type { EstateCensus, Uses } from './census.js';
import type { Lexicon } from './lexicon.js';

// Each term is judged once, from all its uses in the estate. A recogniser sees one place, and so only proposes.

/** How many ordinary uses outweigh one place that calls the word a name, which may have been misread. */
const OUTWEIGHS = 10;
const LONGER_THAN_NAMES = 14;
const SHORTEST_MISSPELT = 8;
const RARE_LEVEL = 50;

const KINDS_OF_PAPER = wordSet(
  'act regulations policy report statement disclaimer protocol rules guidelines strategy plan agenda minutes form',
);
/** After ordinary words, these name everyone of a kind, as a mailing list does. */
const KINDS_OF_PEOPLE = wordSet(
  'participants coordinators members users employees staff customers managers volunteers students subscribers',
);

export interface Proposal {
  entity: Entity;
  count: number;
}

/** By word, how often the structure makes it a name by itself, and not only a piece of a firm's name. */
function vouchedWords(proposals: Proposal[], languages: Language[]): Tally {
  const counts = new Tally();
  for (const { entity, count } of proposals) {
    if (!entity.vouched && entity.type !== 'EMAIL') continue;
    const keys = wordKeys(entity.text).filter((key) => !isGeneric(key));
    for (const key of keys) {
      const isAlone = entity.type === 'PERSON' || (keys.length === 1 && entity.type !== 'ADDRESS');
      if (isAlone || !isOrdinary(key, languages)) counts.add(key, count);
    }
  }
  return counts;
}

function isWordOfDictionary(key: string, uses: Required<Uses>, vouched: number): boolean {
  const { lower, label, noun, capital, agent } = uses;
  if (lower + (uses.holder > 0 && vouched > 0 ? 0 : label) < OUTWEIGHS * (vouched + agent)) return false;
  if (isPersonName(key)) return vouched + agent === 0 && noun > 1 && lower >= 2 * capital;
  // The rarest words of the list are as often names, which people also type in lower case.
  const isShown = label > 0 || (noun > 0 && lower !== 1) || (lower > 1 && englishLevel(key) <= RARE_LEVEL);
  // "the Clerk" is a role, however often it has a capital.
  return isShown && (3 * (lower + label) >= capital || (noun > 1 && agent === 0 && englishLevel(key) <= 35));
}

function isUnlistedWord(key: string, uses: Required<Uses>, vouched: number): boolean {
  const { lower, label, noun, capital, agent } = uses;
  const { organisation, place } = listing(key);
  if (vouched + agent > 0 || isPersonName(key) || organisation || place) return false;
  if (noun > lower && isGermanNoun(key)) return true;
  if (label > 0) return true;
  return noun > 1 && lower >= capital && OUTWEIGHS * noun >= lower;
}

/** A language without a word list teaches its own words, by writing them in lower case. */
function isSelfTaught(key: string, { foreign, capital }: Required<Uses>, vouched: number): boolean {
  const isName = isPersonName(key) || listing(key).place === true;
  return (
    foreign >= OUTWEIGHS * vouched &&
    (isName ? foreign > 9 && foreign > 2 * capital : foreign > 1 && 3 * foreign > capital)
  );
}

/** German has no lower case to show a noun by, so its articles do. */
function isGermanCommonNoun(key: string, { noun, lower, agent }: Required<Uses>, vouched: number): boolean {
  const { place, organisation } = listing(key);
  const isName = isPersonName(key) || place || organisation || englishLevel(key) < Infinity;
  return (
    !isName &&
    noun > Math.max(1, lower) &&
    noun >= 3 * (vouched + agent) &&
    (isGerman(key) || isGermanNoun(key) || isListedGerman(key))
  );
}

/** Whether a name is only a word of these languages, which a text too short to show its own could not know. */
export function isForeignWord(
  text: string,
  { type, vouched, modelled }: Kind,
  languages: Language[],
): boolean {
  const isGuess = type === 'NAME' && !vouched;
  const keys =
    NAME_TYPES.has(type) && !modelled && (isGuess || text.length >= LONGER_THAN_NAMES) ? wordKeys(text) : [];
  return (
    keys.length === 1 &&
    keys.every((key) => isOrdinary(key, languages) && !isOrdinary(key, []) && !isPersonName(key))
  );
}

/** Words that name accounts of money, and that sentences capitalise and never use as words: "paid through Lantern". */
export function firmsAmongAccounts(census: EstateCensus): string[] {
  return [...census.words].flatMap(([key, { holder, lower, capital }]) => {
    const isNamed = listing(key).organisation ? capital >= lower : capital > Math.max(1, 4 * lower);
    const isKind = isNeutral(key) || isGeneric(key) || isAbstract(key) || /(?:ing|s)$/.test(key);
    return holder > 0 && isNamed && !isKind ? key : [];
  });
}

/** Misspellings of long words that the estate also spells correctly, unless a sentence capitalises them. */
function misspelt(census: EstateCensus, ordinary: ReadonlySet<string>): string[] {
  const long = [...census.words].filter(([key]) => key.length >= SHORTEST_MISSPELT);
  const slips = new Set(
    long.flatMap(([key]) => (ordinary.has(key) && englishLevel(key) <= RARE_LEVEL ? deletions(key) : [])),
  );
  return long
    .filter(([key, { capital, agent }]) => capital + agent === 0 && !isPersonName(key))
    .flatMap(([key]) => (deletions(key).some((form) => form[0] === key[0] && slips.has(form)) ? key : []));
}

const isSmall = (key: string): boolean => key.length === 1 || CONNECTORS.has(key) || FUNCTION_WORDS.has(key);
export const termOf = (text: string): string[] => wordKeys(text).filter((key) => !isSmall(key));

/** The words, and the phrases with spaces between their keys, that are no names in this estate. */
export function ordinaryTerms(
  census: EstateCensus,
  proposals: Proposal[],
  languages: Language[],
): Set<string> {
  const vouched = vouchedWords(proposals, languages);
  const ordinary = new Set<string>();
  for (const [key, uses] of census.words) {
    const judge =
      englishLevel(key) < Infinity || isOrdinary(key, languages) ? isWordOfDictionary : isUnlistedWord;
    const count = vouched.of(key);
    if (
      judge(key, uses, count) ||
      isSelfTaught(key, uses, count) ||
      (languages.includes('de') && isGermanCommonNoun(key, uses, count))
    )
      ordinary.add(key);
  }
  const people = new Set(
    proposals.flatMap(({ entity }) => (entity.type === 'PERSON' ? wordKeys(entity.text) : [])),
  );
  for (const key of misspelt(census, ordinary)) if (!vouched.has(key) && !people.has(key)) ordinary.add(key);

  const isPlain = (key: string): boolean =>
    ordinary.has(key) || isNeutral(key) || (isOrdinary(key, languages) && !listing(key).given);
  const isCommon = (key: string): boolean => ordinary.has(key) || isNeutral(key);
  for (const { entity } of proposals) {
    const keys = NAME_TYPES.has(entity.type) ? termOf(entity.text) : [];
    const [first = '', second = '', last = ''] = [keys[0], keys[1], keys.at(-1)];
    if (keys.length < 2) continue;
    if (entity.type === 'PERSON') {
      // "General Meeting" only begins as a person's name does.
      const isWords = keys.every((key) => ordinary.has(key)) && !keys.slice(1).some(isPersonName);
      if (isWords && !entity.vouched) ordinary.add(keys.join(' '));
      continue;
    }
    if (isCommon(first) && isCommon(second) && census.hasPair(first, second))
      ordinary.add(`${first} ${second}`);
    const isPurchase = /^\p{L}+s for /u.test(entity.text) && ordinary.has(first);
    if (isPurchase && !entity.vouched && keys.every((key) => isOrdinary(key, languages)))
      ordinary.add(keys.join(' '));
    if (!keys.every(isPlain)) continue;
    const isWritten = keys.slice(1).every((key, at) => census.hasPair(keys[at] as string, key));
    const areCommon = keys.every(isCommon);
    const isTopic =
      entity.type === 'NAME' &&
      ((areCommon && keys.some(isAbstract) && !keys.some((key) => BODY_WORDS.has(key))) ||
        (KINDS_OF_PAPER.has(last) && keys.slice(0, -1).every(isCommon)));
    const isGroup =
      KINDS_OF_PEOPLE.has(last) &&
      keys.slice(0, -1).every((key) => isCommon(key) && /(?:ing|ion|ment)$/.test(key));
    if (isGroup || (entity.vouched ? isWritten && areCommon : isWritten || isTopic))
      ordinary.add(keys.join(' '));
  }
  return ordinary;
}

/** Whether the estate also uses these words as ordinary ones, so that only capitals make a name of them. */
export function isOrdinaryPhrase(keys: string[], ordinary: ReadonlySet<string>): boolean {
  return ordinary.has(keys.filter((key) => !isSmall(key)).join(' '));
}

/** Whether the estate's use of a term overrules a recogniser that took it for a name by its looks. */
export function isOverruledName(text: string, proposal: Kind, ordinary: ReadonlySet<string>): boolean {
  return NAME_TYPES.has(proposal.type) && isOverruledTerm(termOf(text), proposal, ordinary);
}

type Kind = Pick<Finding, 'type' | 'vouched' | 'modelled'>;

/** As `isOverruledName`, for a name's words as `termOf` gives them. */
export function isOverruledTerm(
  keys: string[],
  { type, vouched, modelled }: Kind,
  ordinary: ReadonlySet<string>,
): boolean {
  if (modelled) return false;
  // A table of labels and their values has "Accepted" and "Seconded by" in the same column as its people.
  const isStatus =
    keys.length === 1 && keys.every((key) => key.endsWith('ed') && ordinary.has(key) && !isPersonName(key));
  if (isStatus) return true;
  if (vouched)
    return keys.length > 1 && KINDS_OF_PEOPLE.has(keys.at(-1) ?? '') && ordinary.has(keys.join(' '));
  if (keys.length > 1)
    return ordinary.has(keys.join(' ')) || keys.every((key) => ordinary.has(key) && !isOrdinary(key, []));
  const [key = ''] = keys;
  // Mark and Shell are on a list of names, and stood where a name does.
  const isListedName = type === 'PERSON' ? englishLevel(key) < Infinity : type === 'ORG';
  return ordinary.has(key) && !isListedName;
}

/** Marks the dictionary words that this estate uses as names, and hardly as anything else. */
export function settleNames(
  { words, ordinary, languages }: Lexicon,
  census: EstateCensus,
  proposals: Proposal[],
): void {
  const named = new Tally();
  for (const { entity, count } of proposals) {
    const party =
      entity.vouched && entity.type === 'ORG' && /^(?:\p{Lu}\p{L}+|\p{Ll}{3,})$/u.test(entity.text);
    const whole = party ? words.get(fold(entity.text)) : undefined;
    if (whole && !isOverruledName(entity.text, entity, ordinary)) whole.party = 'payee';
    const keys = termOf(entity.text).filter((key) => !isGeneric(key));
    if (entity.type === 'PERSON' || (keys.length === 1 && NAME_TYPES.has(entity.type)))
      for (const key of keys) named.add(key, count);
  }
  for (const [key, count] of named) {
    const [known, uses] = [words.get(key), census.words.get(key)];
    if (!known || !uses || known.distinctive || ordinary.has(key) || key.length < 3) continue;
    if (
      !known.vouched &&
      languages.includes('de') &&
      isGerman(key) &&
      !isPersonName(key) &&
      !isOrdinary(key, [])
    )
      continue;
    if (CALENDAR.has(key) || isRegion(key) || STREET_WORDS.has(key)) continue;
    const { lower, label, noun, capital, agent } = uses;
    if (!known.standsAlone && (capital < 2 || lower + label > 1 || isNeutral(key))) continue;
    const isPerson = known.vouched && /given|family/.test(known.kind);
    const isUncommon = englishLevel(key) > 20 && !isNeutral(key);
    if (isPerson && isUncommon && noun === 0 && (isPersonName(key) || lower <= count))
      known.settled = 'in any case';
    else if (4 * (lower + label) <= count + capital + agent || (isPerson && noun === 0 && capital > lower))
      known.settled = 'with a capital';
  }
}
