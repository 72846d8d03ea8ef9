import { compareText, groupBy, unique } from '../../model/collections.js';
import type { EntityType } from '../../model/private/span.js';
import { fold } from '../../text/folding.js';
import { compact } from '../detect/checksums.js';
import { mayBeHandle } from '../detect/handles.js';
import { initialsOf } from '../detect/initials.js';
import { isMachineId } from '../detect/machine-ids.js';
import type { Entity } from '../harvest.js';
import { ibanParts } from '../surrogates/numbers.js';
import { isNeutral, isOrdinary, type Language } from '../words/dictionary.js';
import { englishLevel } from '../words/english.js';
import { isPersonName, listing } from '../words/gazetteer.js';
import { isWord, tokenise } from '../words/tokens.js';
import type { EstateCensus } from './census.js';
import type { Lexicon } from './lexicon.js';
import { learnWord } from './teach.js';
import type { Proposal } from './verdicts.js';

/** Words above this level are rare enough that, beside a user of that name, they mean the user. */
const RARE_WORD = 35;
/** The same, for a word that is also a name. */
const COMMON_WORD = 20;

/** An identifier without its case and separators, which is how the lexicon holds it. */
function identifierKey(written: string): string {
  return fold(written).replace(/[^\p{L}\d]/gu, '');
}

function remember({ identifiers }: Lexicon, written: string, type: EntityType): void {
  const key = identifierKey(written);
  if (!identifiers.known.has(key)) identifiers.known.set(key, type);
}

function learnHandle(lexicon: Lexicon, handle: string, language: Language): void {
  const tokens = tokenise(handle);
  const words = tokens.filter(isWord);
  for (const { key } of words) {
    const { given, family } = listing(key);
    const kind = given ? 'given' : family ? 'family' : 'name';
    learnWord(
      lexicon,
      { key, shape: 'lower' },
      { kind, language, vouched: true, standsAlone: kind !== 'name' },
    );
  }
  const key = identifierKey(handle);
  const isCommon = (word: string): boolean =>
    isOrdinary(word, lexicon.languages) &&
    ((isNeutral(word) && lexicon.ordinary.has(word)) ||
      englishLevel(word) <= (isPersonName(word) && !isNeutral(word) ? COMMON_WORD : RARE_WORD));
  const isPlain =
    tokens.length === 1
      ? key.length < 3 || isCommon(key)
      : /^\p{L}+(?:-\p{L}+)+$/u.test(handle) &&
        words.every((word) => isCommon(word.key) && !isPersonName(word.key));
  if (isPlain) lexicon.identifiers.plainHandles.add(key);
  else remember(lexicon, handle, 'HANDLE');
}

/** Learns what must be replaced wherever else it stands, though nothing there shows what it is. */
export function learnIdentifier(lexicon: Lexicon, { type, text }: Entity, language: Language): void {
  const key = identifierKey(text);
  if (type === 'HANDLE') learnHandle(lexicon, text, language);
  else if (
    type === 'RECORD_ID' &&
    key.length >= 4 &&
    !isMachineId(text) &&
    !/^\d{4}$/.test(key) &&
    !lexicon.accountCodes.has(key)
  )
    remember(lexicon, text, type);
  else if (type === 'ID_NUMBER' && /\p{L}.*\p{L}.*\p{L}/u.test(key) && /\d/.test(key))
    remember(lexicon, text, type);
  else if (type === 'CARD' && /^\d{4}$|^\d{13,}$/.test(key)) remember(lexicon, key.slice(-4), type);
  else if (type === 'ACCOUNT' && /^\d{6}$/.test(key) && !lexicon.accountCodes.has(key))
    remember(lexicon, key, type);
  else if (type === 'IBAN') {
    const digits = ibanParts(compact(text)).map((part) => part.replace(/^[A-Z]+/, ''));
    for (const part of digits.flatMap((run) => [run, run.replace(/^0+/, '')]))
      if (/^\d{6,}$/.test(part)) remember(lexicon, part, 'ACCOUNT');
  }
}

/** A tag holds people if a third of its values, across the estate, are people's names. Then all of them are. */
export function learnTags(lexicon: Lexicon, tags: Iterable<string>): void {
  const pairs = [...tags].sort(compareText).map((tag) => tag.split(':') as [string, string]);
  const isName = (value: string): boolean =>
    tokenise(value).some(({ key }) =>
      isOrdinary(key, lexicon.languages)
        ? listing(key).given !== undefined && englishLevel(key) > 10
        : isPersonName(key) || /given|family/.test(lexicon.words.get(key)?.kind ?? ''),
    );
  for (const [key, tagged] of groupBy(pairs, ([name]) => name)) {
    const values = unique(tagged.map(([, value]) => value)).filter(mayBeHandle);
    const names = values.filter(isName).length;
    if (names < Math.min(2, tagged.length) || names * 3 < tagged.length) continue;
    lexicon.identifiers.userTags.add(key);
    for (const value of values) learnHandle(lexicon, value, 'en');
  }
}

/** Initials get the surrogates of their letters, so that they are those of the person's new name. */
export function learnInitials(
  lexicon: Lexicon,
  declared: Iterable<string>,
  proposals: Proposal[],
  census: EstateCensus,
): void {
  const { initials } = lexicon.identifiers;
  for (const { entity } of proposals) {
    if (entity.type !== 'PERSON' || !entity.vouched) continue;
    for (const key of initialsOf(entity.text))
      if (key.length === 2 && census.words.has(key)) initials.set(key, 'derived');
  }
  for (const key of declared) initials.set(key, 'declared');
  for (const key of initials.keys()) {
    if (!lexicon.words.has(key))
      learnWord(
        lexicon,
        { key, shape: 'upper' },
        { kind: 'name', language: 'en', vouched: false, standsAlone: false },
      );
    lexicon.variants.set(key, { form: 'joined', parts: Array.from(key, (word) => ({ word, length: 1 })) });
  }
}
