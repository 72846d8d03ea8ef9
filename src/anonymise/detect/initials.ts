import { fold } from '../../text/folding.js';
import { allMatches } from '../../text/patterns.js';
import { isOrdinary } from '../words/dictionary.js';
import { listing } from '../words/gazetteer.js';
import { CONNECTORS, isGeneric } from '../words/grammar.js';
import { wordKeys } from '../words/tokens.js';
import type { Scene } from './scene.js';

const WORD = String.raw`\p{Lu}\p{Ll}[\p{L}'’]{0,30}`;
const NAME = String.raw`(?<name>${WORD}(?:[ -](?:\p{Ll}{2,3} )?${WORD}){1,3})`;
const LETTERS = String.raw`(?<letters>\p{Lu}{2,3})`;
const DECLARATIONS = [
  String.raw`(?<!\p{L})${NAME}(?: ?[([]| ?\| ?|\t| [-–=] )${LETTERS}(?![\p{L}\d])`,
  String.raw`(?<![\p{L}\d])${LETTERS}(?:\]?: | [-–=] | ?\| ?|\t| \()${NAME}`,
].map((source) => new RegExp(source, 'gu'));

/** The initials that a person's name gives: of all its words, and of its first and last. */
export function initialsOf(name: string): string[] {
  const letters = wordKeys(name).flatMap((key) => (CONNECTORS.has(key) ? [] : key.charAt(0)));
  return letters.length < 2 ? [] : [letters.join(''), `${letters[0]}${letters.at(-1)}`];
}

/** The initials that a text gives beside a person's name, as minutes do: "Ada Quill (AQ)". */
export function declaredInitials({ text }: Scene): string[] {
  const sorted = (letters: string): string => [...letters].sort().join('');
  return DECLARATIONS.flatMap((pattern) => allMatches(text, pattern)).flatMap(({ groups }) => {
    const [name = '', letters] = [groups?.name, fold(groups?.letters ?? '')];
    const keys = wordKeys(name);
    const isPerson = keys.some((key) => !isGeneric(key) && (listing(key).given ?? !isOrdinary(key, [])));
    return isPerson && initialsOf(name).map(sorted).includes(sorted(letters)) ? letters : [];
  });
}
