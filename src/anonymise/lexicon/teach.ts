import { fold } from '../../text/folding.js';
import { isLegalForm } from '../../text/legal-forms.js';
import { isCompactDate, isYear } from '../detect/figures.js';
import { coreOf, type Reference } from '../detect/references.js';
import type { Entity } from '../harvest.js';
import { hostOf } from '../surrogates/internet.js';
import { isNeutral, isOrdinary, isRare, isSurelyOrdinary, type Language } from '../words/dictionary.js';
import { englishLevel } from '../words/english.js';
import { isPersonName, isRegion, listing, US_STATE_CODES } from '../words/gazetteer.js';
import { isGeneric, STREET_WORDS, TITLES, TRADE_WORDS } from '../words/grammar.js';
import { memoised } from '../words/memo.js';
import { camelParts, isWord, type Token, tokenise } from '../words/tokens.js';
import {
  FEWEST_DIGITS,
  type KnownReferences,
  type KnownWord,
  type Lexicon,
  type WordKind,
} from './lexicon.js';
import { addPhrase, isSkipped } from './phrases.js';
import { isOrdinaryPhrase } from './verdicts.js';

const SPEAKABLE = /^[^aeiouy]{0,2}[aeiouy]+[^aeiouy]{1,2}[aeiouy]?$/;

/** The commonest names are taught first, so where sources differ on a word's kind, the first holds. */
export function learnWord(
  lexicon: Lexicon,
  { key, shape }: Pick<Token, 'key' | 'shape'>,
  facts: Omit<KnownWord, 'distinctive' | 'acronym'> & { distinctive?: boolean },
): void {
  if (key.length < 2) return;
  const known = lexicon.words.get(key);
  const isPlain = lexicon.ordinary.has(key);
  const isWord = isPlain || isOrdinary(key, lexicon.languages);
  // A given name must get a given name as its surrogate, so that kind overrules an earlier one.
  const keepsKind =
    known &&
    known.kind !== 'name' &&
    !(facts.kind === 'given' && !listing(key).place && (listing(key).given || known.kind === 'place'));
  lexicon.words.set(key, {
    kind: keepsKind ? known.kind : facts.kind,
    language: keepsKind ? known.language : facts.language,
    distinctive:
      known?.distinctive === true ||
      ((key.length > 2 || key.charCodeAt(0) >= 0x370) &&
        (!isWord || (facts.distinctive === true && !isPlain)) &&
        !isRare(key)),
    standsAlone: (facts.standsAlone && !isPlain) || known?.standsAlone === true,
    vouched: facts.vouched || known?.vouched === true,
    ...(known?.settled && { settled: known.settled }),
    ...((known?.gender ?? facts.gender) && { gender: known?.gender ?? facts.gender }),
    ...((facts.inCapitals ?? known?.inCapitals) && { inCapitals: true }),
    acronym:
      known?.acronym === true ||
      (shape === 'upper' &&
        key.length <= 4 &&
        !isWord &&
        !isPersonName(key) &&
        (key.length < 4 || !SPEAKABLE.test(key))),
  });
}

function kindOf(key: string, { type }: Entity, position: number, count: number): WordKind {
  const { given, family, place } = listing(key);
  if (type === 'PERSON')
    return (given && !family) || (position === 0 && count > 1 && (given || !family)) ? 'given' : 'family';
  if (given && !place && type !== 'ADDRESS' && !isOrdinary(key, [])) return family ? 'family' : 'given';
  if (type === 'ORG') return 'firm';
  return type === 'NAME' && !place ? 'name' : 'place';
}

function learnPhrases(lexicon: Lexicon, keys: string[], { type, vouched }: Entity): void {
  const add = (words: string[], anyCase = vouched === true): void => {
    const isTelling =
      words.some((key) => key.length > 1 && !isNeutral(key) && !isGeneric(key)) ||
      (words.length > 2 && words.every((key) => key.length === 1));
    const isFormal = words.length > 1 && isLegalForm(words.at(-1) ?? '');
    const isTradeName =
      vouched &&
      words.length > 1 &&
      (words.length === keys.length || words.some((key) => key.length > 1 && !isNeutral(key)));
    if (words.length > 1 && (isTelling || isFormal || isTradeName))
      addPhrase(lexicon.phrases, words, {
        type,
        anyCase: anyCase && (isTelling || isFormal) && !isOrdinaryPhrase(words, lexicon.ordinary),
      });
  };
  add(keys);
  if (type === 'PERSON') {
    const names = keys.filter((key) => key.length > 1);
    const [first = '', last = ''] = [names[0], names.at(-1)];
    if (names.length < 2) return;
    add([first, last]);
    add([last, first], false);
    for (const [initial, name] of [
      [first.charAt(0), last],
      [last.charAt(0), first],
    ] as const) {
      if (!/[ai]/.test(initial)) add([initial, name], false);
    }
    add([last, first.charAt(0)], false);
    return;
  }
  const core = keys.slice(0, keys.findLastIndex((key) => !isLegalForm(key)) + 1);
  add(core);
  for (let length = core.length - 1; length >= 2 && vouched; length--) {
    add(
      core.slice(0, length),
      core.slice(length).every((key) => TRADE_WORDS.has(key)),
    );
  }
}

function isLoneAcronym({ key, shape }: Token): boolean {
  if (shape !== 'upper' || key.length > 4 || isNeutral(key) || isGeneric(key)) return false;
  return englishLevel(key) > 10 && !US_STATE_CODES.has(key.toUpperCase()) && !STREET_WORDS.has(key);
}

/** A list of people has labels among its names, such as "Observing". */
function isParticiple(key: string): boolean {
  return /.{4}(?:ing|ed)$/.test(key) && englishLevel(key) <= 35 && !isPersonName(key);
}

const isUncommonName = (key: string): boolean =>
  isPersonName(key) && englishLevel(key) > 20 && !isNeutral(key);

function learnName(lexicon: Lexicon, entity: Entity, language: Language): void {
  const tokens = tokenise(entity.text).filter(({ key, shape }) => shape !== 'opaque' && !TITLES.has(key));
  const words = tokens.filter((token) => isWord(token) && !isSkipped(token.key));
  const telling = words.filter(({ key }) => !isGeneric(key));
  const isReversed = entity.type === 'PERSON' && entity.text.includes(',');
  const vouched = entity.vouched === true;
  const hasTrade = words.some(({ key }) => TRADE_WORDS.has(key));
  for (const token of tokens.filter(isWord)) {
    const position = words.indexOf(token);
    const kind = kindOf(token.key, entity, isReversed ? words.length - 1 - position : position, words.length);
    const isWholeName =
      telling.length === 1 &&
      telling[0] === token &&
      (vouched || !isOrdinary(token.key, [language])) &&
      (!hasTrade || isPersonName(token.key) || englishLevel(token.key) > 20);
    const standsAlone =
      entity.type === 'PERSON'
        ? position >= 0 &&
          !(position === 0 && isParticiple(token.key)) &&
          (vouched || words.length > 1 || !isOrdinary(token.key, []) || isUncommonName(token.key))
        : entity.type !== 'ADDRESS' &&
          (isWholeName || (isRare(token.key) && !isOrdinary(token.key, [language])));
    // The German list passes many names as nouns, so a person whom the structure names outweighs it.
    const distinctive =
      vouched && entity.type === 'PERSON' && !isSurelyOrdinary(token.key, lexicon.languages);
    const isAcronym = words.length === 1 && entity.type !== 'ADDRESS' && isLoneAcronym(token);
    learnWord(lexicon, token, {
      ...(isAcronym && { inCapitals: true }),
      ...(kind === 'given' && { gender: entity.gender }),
      kind,
      language,
      vouched,
      distinctive,
      standsAlone: standsAlone && !isRegion(token.key),
    });
  }
  if (entity.type === 'ADDRESS') return;
  // An account or a file runs a person's names together, which other documents write apart.
  const parts = words.length === 1 && words[0]?.shape === 'mixed' ? camelParts(entity.text) : [];
  if (
    parts.length > 1 &&
    parts.every((part) => part.length > 2) &&
    listing(fold(parts[0] ?? '')).given &&
    vouched
  )
    learnName(lexicon, { ...entity, type: 'PERSON', text: parts.join(' ') }, language);
  const keys = words.map(({ key }) => key);
  learnPhrases(lexicon, keys, entity);
  keys.forEach((key, at) => {
    const next = keys[at + 1];
    if (next && vouched)
      lexicon.followers.set(key, (lexicon.followers.get(key) ?? new Set<string>()).add(next));
  });
}

function learnInternetAddress(lexicon: Lexicon, { type, text }: Entity, language: Language): void {
  const host = hostOf(text, type);
  const owner = text.slice(host.owner.start, host.owner.end);
  if (type === 'EMAIL') lexicon.emails.add(text.toLowerCase());
  if (tokenise(owner).length > 1) learnName(lexicon, { type: 'ORG', text: owner }, language);
  const local = type === 'EMAIL' ? text.slice(0, host.start - 1) : '';
  const parts = tokenise(local).filter(isWord);
  const isPersonal = parts.some(
    ({ key }) => key.length > 1 && (isPersonName(key) || !isOrdinary(key, lexicon.languages)),
  );
  if (isPersonal && (parts.length > 1 || listing(parts[0]?.key ?? '').given))
    learnName(lexicon, { type: 'PERSON', text: local, vouched: true }, language);
  for (const token of tokenise(text).filter(isWord)) {
    const isOwner = token.start >= host.owner.start && token.end <= host.owner.end;
    if (isOwner || token.start < host.start) {
      learnWord(lexicon, token, {
        kind: isOwner ? 'firm' : 'name',
        language,
        vouched: true,
        standsAlone: false,
      });
    } else if (!lexicon.words.has(token.key)) {
      // A word of a link's path is as often a piece of a program as a name, so it is replaced only there.
      lexicon.words.set(token.key, {
        kind: 'name',
        language: 'en',
        distinctive: false,
        standsAlone: false,
        vouched: false,
        acronym: false,
      });
    }
  }
}

function learnNumber(lexicon: Lexicon, { type, text }: Entity): void {
  const forms = [text, ...(type === 'PHONE' ? [text.replace(/^\(?(?:\+|00)(?:1|\d\d)/, '')] : [])];
  for (const form of forms) {
    const digits = (/[\d ./()-]*\d(?=\D*$)/.exec(form)?.[0] ?? '').replace(/\D/g, '').replace(/^0+/, '');
    if (digits.length < FEWEST_DIGITS || digits.endsWith('0000') || isCompactDate(digits)) continue;
    if (!lexicon.accountCodes.has(digits) && !lexicon.numbers.has(digits))
      lexicon.numbers.set(digits, type === 'IBAN' ? 'ACCOUNT' : type);
  }
}

export function learnEntity(lexicon: Lexicon, entity: Entity, language: Language): void {
  switch (entity.type) {
    case 'PERSON':
    case 'ORG':
    case 'NAME':
    case 'PLACE':
    case 'ADDRESS':
      learnName(lexicon, entity, language);
      break;
    case 'EMAIL':
    case 'URL':
      learnInternetAddress(lexicon, entity, language);
      break;
    case 'BIC':
      learnWord(
        lexicon,
        { key: entity.text.toLowerCase().replace(/\d.*/, ''), shape: 'upper' },
        { kind: 'name', language, vouched: true, standsAlone: true },
      );
      break;
    case 'IP':
    case 'HANDLE':
    case 'RECORD_ID':
      break;
    default:
      learnNumber(lexicon, entity);
  }
}

/** Many references have their serial number at the same offsets, so they share one pair of offsets to save memory. */
const placeOf = memoised((bounds) => bounds.split(' ').map(Number) as [number, number]);

export function learnReference(known: KnownReferences, { runs, serial, prefix }: Reference): void {
  const run = runs[serial] ?? '';
  const core = coreOf(run);
  known.cores.add(core);
  if (prefix) known.prefixes.add(prefix);
  for (const other of runs.filter((_, at) => at !== serial)) {
    if (isYear(other) || other.length === 2) known.dated.add(`${core}/${other.slice(-2)}`);
  }
  if (run.length >= 6 && isYear(run.slice(0, 4))) known.dated.add(`${core}/${run.slice(2, 4)}`);
  const start = runs.slice(0, serial).join('').length;
  if (runs.join('').length >= 5 && (runs.length > 1 || !known.joined.has(run)))
    known.joined.set(runs.join(''), placeOf(`${start} ${start + run.length}`));
}
