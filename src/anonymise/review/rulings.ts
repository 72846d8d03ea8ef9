import { groupBy } from '../../model/collections.js';
import type { EntityType } from '../../model/private/span.js';
import { typeOfWord } from '../find/certain.js';
import type { Harvest } from '../harvest.js';
import type { Lexicon } from '../lexicon/lexicon.js';
import { addPhrase, type PhraseNode } from '../lexicon/phrases.js';
import { type Merge, type MergedName, mergedNames } from './merges.js';
import { termKey, termWords } from './terms.js';

interface Mark {
  text: string;
  type: EntityType;
  /** Otherwise it is a name only with a capital, or in a path: Bill, but not a bill. */
  anyCase: boolean;
}

export type WordedMark = Mark & { words: string[] };

/** What reviewers said about names. */
export interface NameRulings {
  marks: Mark[];
  released: string[];
  merges: Merge[];
}

/** The same, ready for look-up. Like the lexicon, it holds only what `structuredClone` can copy. */
export interface Rulings {
  /** By their first word. */
  marks: Map<string, WordedMark[]>;
  /** By their words run together. */
  stems: Map<string, WordedMark>;
  /** The last words of marked people. */
  surnames: Set<string>;
  /** Words that a finding may not keep, though it would keep a title or a trade: Lord, or Baker. */
  forced: Set<string>;
  released: Set<string>;
  /** Those of them that are also part of a person's longer name. */
  namesakes: Set<string>;
  merged: MergedName[];
  /** The operator's `never_replace` alone. The lexicon's own list also holds what was released. */
  never: PhraseNode;
}

type Taught = { path: string; harvest: Harvest };

/** The estate learns from a marked name as from any other, and learns nothing from a false hit. */
export function* withRuledEntities(
  harvests: Iterable<Taught>,
  { marks, released }: NameRulings,
): Iterable<Taught> {
  const falseHits = new Set(released.map(termKey));
  for (const taught of harvests) {
    if (falseHits.size === 0) yield taught;
    else {
      const entities = taught.harvest.entities.filter(({ text }) => !falseHits.has(termKey(text)));
      yield { ...taught, harvest: { ...taught.harvest, entities } };
    }
  }
  if (marks.length === 0) return;
  const entities = marks.map(({ type, text }) => ({ type, text, vouched: true as const }));
  const nothing = {
    findings: [],
    census: { words: [], pairs: [] },
    references: [],
    accountCodes: [],
    languages: [],
  };
  yield { path: '', harvest: { ...nothing, entities } };
}

/** What the consent or the recipe says to replace is not a reviewer's to release. */
export function isListed({ phrases }: Lexicon, words: readonly string[]): boolean {
  const end = words.reduce<PhraseNode | undefined>((node, word) => node?.next?.get(word), phrases);
  return end?.phrase?.listed === true;
}

/** Rose Field is also "Field, Rose" and "R. Field". A letter that can be a word, as in "a field", needs its capital. */
function otherOrders(mark: WordedMark): WordedMark[] {
  const [first, ...rest] = mark.words;
  const last = rest.at(-1);
  if (!first || !last) return [];
  const initial = first.charAt(0);
  return [
    { ...mark, words: [last, first] },
    { ...mark, words: [initial, last], anyCase: mark.anyCase && !/[aisdtm]/.test(initial) },
  ];
}

/** It has the same shape with no decision, so that a first one changes only the documents that it concerns. */
export function withRulings(lexicon: Lexicon, { marks, released, merges }: NameRulings): Lexicon {
  const worded = marks.map((mark) => ({ ...mark, words: termWords(mark.text) }));
  const freed = released.filter((text) => !isListed(lexicon, termWords(text)));
  const never = { next: new Map(), ...structuredClone(lexicon.never) };
  for (const text of freed) addPhrase(never, termWords(text), { type: 'NAME', anyCase: true });
  const people = worded.filter(({ type }) => type === 'PERSON');
  const isPersons = (word: string): boolean => {
    const known = lexicon.words.get(word);
    return known !== undefined && typeOfWord(known) === 'PERSON';
  };
  const names = worded.filter(({ type }) => type !== 'ID_NUMBER');
  const rulings: Rulings = {
    marks: groupBy([...worded, ...people.flatMap(otherOrders)], ({ words }) => words[0]),
    stems: new Map(names.map((mark) => [mark.words.join(''), mark])),
    surnames: new Set(people.flatMap(({ words }) => words.slice(-1))),
    forced: new Set(
      worded.flatMap(({ words, type }) => (words.length === 1 || type === 'PERSON' ? words.slice(-1) : [])),
    ),
    released: new Set(freed.map(termKey)),
    namesakes: new Set(freed.filter((text) => termWords(text).some(isPersons)).map(termKey)),
    merged: mergedNames(merges, lexicon),
    never: lexicon.never,
  };
  return { ...lexicon, never, rulings };
}
