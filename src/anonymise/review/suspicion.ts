import { fold } from '../../text/folding.js';
import { LEGAL_FORMS } from '../../text/legal-forms.js';
import type { Lexicon } from '../lexicon/lexicon.js';
import { isNeutral, isOrdinary, isRare } from '../words/dictionary.js';
import { englishLevel } from '../words/english.js';
import { isPersonName, isRegion, listing } from '../words/gazetteer.js';
import {
  CALENDAR,
  DETERMINERS,
  FUNCTION_WORDS,
  isGeneric,
  NAME_ENDINGS,
  TRADE_WORDS,
} from '../words/grammar.js';
import { camelParts, type Token, wordSet } from '../words/tokens.js';

/** How likely something that was left standing is to identify someone. */
export interface Suspicion {
  /** From 1 to 100. It orders a queue, and is no probability. */
  risk: number;
  why: string;
  type: 'PERSON' | 'ORG' | 'PLACE' | 'NAME' | 'ID_NUMBER';
}

/** A word, or a run of words, with what stands around it. */
export interface Setting {
  /** The neighbours' keys, if only a space lies between. */
  before?: string;
  after?: string;
  opensSentence: boolean;
  /** On a line of its own, or before a comma at its start, as in a greeting or a signature. */
  standsApart: boolean;
  besideNumber: boolean;
  inPath: boolean;
  besidePerson: boolean;
  /** A comma or an "and" joins it to a person who was replaced. */
  listedWithPerson: boolean;
  /** It stands alone on the last line of a message, where a signature would. */
  closesMessage: boolean;
  /** It follows a replaced word, as do the trade and legal form that a firm's surrogate keeps. */
  followsReplaced: boolean;
  poorlyRead: boolean;
}

const BEFORE_A_PERSON = wordSet(`
  ask asked tell told call called ring rang thank thanks thx cheers regards cc hi hey hello dear meet met
  attn mr mrs ms dr named hallo liebe lieber merci bonjour
`);
const AFTER_A_PERSON = wordSet(
  'said says asked asks told thinks wants wrote called rang knows agreed confirmed',
);
const AFTER_A_SUBJECT = wordSet('is was has had does did will would can needs s');
const BEFORE_A_MONTH = wordSet('in of for since until during by early late last next through from to');
const BEFORE_A_PARTY = wordSet('from with at by to for paid pay owe owes via chez bei von');

const suspicion = (risk: number, why: string, type: Suspicion['type']): Suspicion => ({ risk, why, type });

/** Words that are no sign of a name, however they are written. */
function isDull(key: string): boolean {
  return key.length < 2 || isNeutral(key) || isGeneric(key) || isRegion(key);
}

/** Dull words that are common too. A rare one, such as an abbreviation, can still be a name where it stands as one. */
function isEveryday(key: string): boolean {
  return (
    isDull(key) &&
    (englishLevel(key) <= 50 || isGeneric(key) || isRegion(key) || NAME_ENDINGS.has(key) || CALENDAR.has(key))
  );
}

function ofPersonName({ key, shape }: Token, setting: Setting, lexicon: Lexicon): Suspicion | undefined {
  const known = lexicon.words.get(key);
  const isSomeone = known?.standsAlone === true && (known.kind === 'given' || known.kind === 'family');
  if (!isSomeone && !isPersonName(key)) return undefined;
  const person = (risk: number, why: string): Suspicion =>
    suspicion(risk + (isSomeone ? 8 : 0), why, 'PERSON');
  const { before = '', after = '' } = setting;
  const capital = shape === 'title';
  const isSpokenOf = BEFORE_A_PERSON.has(before) || AFTER_A_PERSON.has(after);
  const level = englishLevel(key);
  if (capital && setting.besidePerson && !isNeutral(key))
    return person(78, 'beside a name that was replaced');
  if (isSpokenOf && (capital || (key.length > 2 && (level > 10 || !isDull(key)))))
    return person(capital || level > 10 ? 76 : 44, 'spoken of as a person');
  if (capital && setting.standsApart && listing(key).given && !setting.besideNumber && !setting.inPath)
    return person(isDull(key) ? 44 : 64, 'opens or signs a message');
  if (isDull(key)) {
    const couldBeOne =
      capital && key.length > 2 && listing(key).given && !setting.besideNumber && !DETERMINERS.has(before);
    return couldBeOne
      ? person(
          setting.opensSentence || BEFORE_A_MONTH.has(before) ? 12 : 34,
          'a word that is also a first name',
        )
      : undefined;
  }
  if (!isOrdinary(key, lexicon.languages))
    return person(key.length > 2 ? 84 : 30, 'a known first name or surname');
  if (setting.inPath) return person(level > 10 ? 74 : 56, 'a first name or surname, in a path');
  if (DETERMINERS.has(before) && !capital) return undefined;
  const why = isSomeone ? 'replaced as a name elsewhere' : 'a word that is also a name';
  if (capital) return person((setting.opensSentence ? 30 : 50) + (level > 20 ? 14 : 0), why);
  if (level > 20 || (isSomeone && level > 10)) return person(level > 35 ? 40 : 24, why);
  return listing(key).given || level > 10 ? person(10, why) : undefined;
}

function ofStrangeWord(
  { key, shape }: Token,
  written: string,
  setting: Setting,
  lexicon: Lexicon,
): Suspicion | undefined {
  const isPlain = (part: string): boolean => isOrdinary(fold(part), lexicon.languages);
  if (key.length < 3 || (shape === 'mixed' && camelParts(written).every(isPlain))) return undefined;
  const { organisation, place } = listing(key);
  if (organisation) return suspicion(80, 'a known organisation', 'ORG');
  if (place) return suspicion(66, 'a known place', 'PLACE');
  const { before = '', after = '', inPath } = setting;
  if (BEFORE_A_PERSON.has(before) || AFTER_A_PERSON.has(after))
    return suspicion(isRare(key) ? 40 : 74, 'spoken of as a person', 'PERSON');
  if (setting.poorlyRead) return suspicion(shape === 'lower' ? 26 : 46, 'poorly read from a scan', 'NAME');
  if (isRare(key))
    return shape === 'lower' && !inPath
      ? suspicion(14, 'a rare word', 'NAME')
      : suspicion(44, 'a rare word', 'NAME');
  if (shape === 'upper' && key.length <= 4) return suspicion(34, 'initials, or a code', 'ORG');
  if (inPath) return suspicion(72, 'in no dictionary, in a path', 'NAME');
  const lowerRisk = (key.length > 3 ? 46 : 28) + (BEFORE_A_PARTY.has(before) ? 16 : 0);
  return suspicion(shape === 'lower' ? lowerRisk : 70, 'in no dictionary', 'NAME');
}

/** Whether no setting but a path could make the word suspect. Most are so, and a setting is slow to work out. */
export function isAboveSuspicion({ key, shape }: Token, lexicon: Lexicon): boolean {
  if (lexicon.words.has(key) || isPersonName(key)) return false;
  return shape === 'lower' ? isDull(key) || isOrdinary(key, lexicon.languages) : isEveryday(key);
}

/** A word that stands where only a person would, whatever the word is. */
function ofPosition({ key, shape }: Token, setting: Setting, lexicon: Lexicon): Suspicion | undefined {
  if (setting.inPath || isEveryday(key) || (shape === 'lower' && !isPersonName(key))) return undefined;
  if (
    setting.closesMessage &&
    (shape === 'upper' ? key.length <= 3 : englishLevel(key) > 10 || isPersonName(key))
  )
    return suspicion(68, 'signs a message', 'PERSON');
  if (setting.listedWithPerson && shape !== 'upper' && !setting.opensSentence)
    return suspicion(66, 'listed with a person', 'PERSON');
  if (shape === 'lower' && setting.besidePerson && englishLevel(key) > 10)
    return suspicion(64, 'beside a name that was replaced', 'PERSON');
  if (shape === 'lower' && setting.standsApart && listing(key).given)
    return suspicion(62, 'opens or signs a message', 'PERSON');
  if (shape !== 'title') return undefined;
  const isSeldomAWord = englishLevel(key) > 20 && isOrdinary(key, []) && !lexicon.ordinary.has(key);
  if (isSeldomAWord && AFTER_A_SUBJECT.has(setting.after ?? '') && !DETERMINERS.has(setting.before ?? ''))
    return suspicion(62, 'an uncommon word that acts like a person', 'PERSON');
  return isSeldomAWord && !setting.opensSentence
    ? suspicion(50, 'an uncommon word with a capital in mid-sentence', 'NAME')
    : undefined;
}

export function suspicionOfWord(
  token: Token,
  written: string,
  setting: Setting,
  lexicon: Lexicon,
): Suspicion | undefined {
  if (token.key.length < 2 || FUNCTION_WORDS.has(token.key)) return undefined;
  const [byPosition, byWord] = [
    ofPosition(token, setting, lexicon),
    ofWordItself(token, written, setting, lexicon),
  ];
  return (byPosition?.risk ?? 0) > (byWord?.risk ?? 0) ? byPosition : byWord;
}

function ofWordItself(
  token: Token,
  written: string,
  setting: Setting,
  lexicon: Lexicon,
): Suspicion | undefined {
  const { key, shape } = token;
  if (shape === 'upper' && key.length < 3) return undefined;
  const person = ofPersonName(token, setting, lexicon);
  if (person || isDull(key)) return person;
  if (!isOrdinary(key, lexicon.languages)) return ofStrangeWord(token, written, setting, lexicon);
  if (listing(key).organisation && shape !== 'lower') return suspicion(52, 'a known organisation', 'ORG');
  if (setting.inPath)
    return suspicion(shape === 'title' ? 32 : 18, 'not a word of business, in a path', 'NAME');
  // German gives every noun a capital.
  if (shape === 'lower' || !isOrdinary(key, [])) return undefined;
  if (shape !== 'title')
    return setting.opensSentence ? undefined : suspicion(16, 'capitals in mid-sentence', 'ORG');
  if (setting.opensSentence) {
    const risk = (setting.standsApart ? 14 : 0) + (englishLevel(key) > 20 ? 12 : 0);
    return risk > 0 ? suspicion(risk, 'an uncommon or lone word with a capital', 'NAME') : undefined;
  }
  const { before = '', after = '' } = setting;
  if (BEFORE_A_PERSON.has(before) || AFTER_A_PERSON.has(after))
    return suspicion(60, 'spoken of as a person', 'PERSON');
  return suspicion(BEFORE_A_PARTY.has(before) ? 48 : 30, 'a capital in mid-sentence', 'ORG');
}

/** Two or more capitalised words, as a firm of ordinary words is written. */
export function suspicionOfRun(run: readonly Token[], setting: Setting): Suspicion | undefined {
  const telling = run.filter(({ key }) => !isDull(key));
  const last = run.at(-1)?.key ?? '';
  if (run.length === 2 && telling.length > 0 && listing(run[0]?.key ?? '').given && listing(last).family)
    return suspicion(66, 'a first name and a surname', 'PERSON');
  if (telling.length === 0) {
    const isBody =
      !setting.opensSentence && !setting.followsReplaced && run.some(({ key }) => TRADE_WORDS.has(key));
    return isBody ? suspicion(26, 'written like a firm', 'ORG') : undefined;
  }
  if (LEGAL_FORMS.has(last)) return suspicion(82, 'ends in a legal form', 'ORG');
  const signs = [
    !setting.opensSentence && 14,
    BEFORE_A_PARTY.has(setting.before ?? '') && 14,
    TRADE_WORDS.has(last) && 20,
    telling.length === run.length && 8,
    setting.inPath && 14,
    run[0]?.shape === 'upper' && -8,
  ];
  const risk = signs.reduce<number>((total, sign) => total + (sign || 0), 18);
  return suspicion(
    Math.min(risk, 76),
    TRADE_WORDS.has(last) ? 'written like a firm' : 'capitalised words',
    'ORG',
  );
}

/** Lower-case words that make a full name, or a firm's. */
export function suspicionOfLowerRun(run: readonly Token[], setting: Setting): Suspicion | undefined {
  const keys = run.map(({ key }) => key);
  const [first = '', last = ''] = [keys[0], keys.at(-1)];
  if (keys.slice(0, -1).some(isDull)) return undefined;
  if (LEGAL_FORMS.has(last) && last !== 'limited') return suspicion(72, 'ends in a legal form', 'ORG');
  if (TRADE_WORDS.has(last) && (BEFORE_A_PARTY.has(setting.before ?? '') || setting.inPath))
    return suspicion(keys.length > 2 ? 50 : 30, 'written like a firm', 'ORG');
  if (keys.length > 2 || isDull(last) || !listing(first).given || !listing(last).family) return undefined;
  return suspicion(
    Math.max(englishLevel(first), englishLevel(last)) > 10 ? 72 : 40,
    'a first name and a surname',
    'PERSON',
  );
}
