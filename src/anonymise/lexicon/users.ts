import { compareText } from '../../model/collections.js';
import type { ListedUser } from '../../model/private/document.js';
import { isGeneric } from '../words/grammar.js';
import { wordKeys } from '../words/tokens.js';
import type { Lexicon } from './lexicon.js';

/**
 * Marks the words of listed users' names, and ties each handle to its owner's name, so that the handle's surrogate
 * is made of the new name. It runs after all else is learnt.
 */
export function learnUsers({ words, variants, identifiers }: Lexicon, users: readonly ListedUser[]): void {
  const listed = users
    .map(({ names, handles, isBot }) => ({
      // An app called "Channel Tools" is replaced as a phrase, and makes no name of either word.
      names: names.map(wordKeys).filter((keys) => !isBot || keys.length === 1),
      handles: handles
        .filter((handle) => !handle.includes('@'))
        .map((handle) => wordKeys(handle.replace(/\d/g, ' '))),
    }))
    .sort((a, b) => compareText(JSON.stringify(a), JSON.stringify(b)));
  for (const key of listed.flatMap(({ names }) => names.flat())) {
    const known = words.get(key);
    if (known && !isGeneric(key)) known.listed = true;
  }
  // Common words with hyphens between them are no phrase where a user goes by them.
  for (const name of users.flatMap(({ names, handles }) => [...names, ...handles]))
    if (/^\p{L}+(?:-\p{L}+)+$/u.test(name)) identifiers.known.set(wordKeys(name).join(''), 'HANDLE');
  const inFullNames = new Set(listed.flatMap(({ names }) => names.filter((keys) => keys.length > 1).flat()));
  for (const { names, handles } of listed) {
    const full = names.find((keys) => keys.length > 1)?.filter((key) => words.has(key)) ?? [];
    const isCoined = (key: string): boolean =>
      words.get(key)?.kind === 'name' && words.get(key)?.distinctive === true && !inFullNames.has(key);
    // A handle of several words, such as `ada.quill`, already follows its words.
    const handle = [...handles, ...names].flatMap((keys) => (keys.length === 1 ? keys : [])).find(isCoined);
    const parts = [full[0], full.at(-1)].flatMap((word) => (word ? { word, length: word.length } : []));
    if (handle && full.length > 1 && !variants.has(handle)) variants.set(handle, { form: 'joined', parts });
  }
}
