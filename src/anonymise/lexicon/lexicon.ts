import type { EntityType } from '../../model/private/span.js';
import type { Rulings } from '../review/rulings.js';
import type { Language } from '../words/dictionary.js';
import type { Gender } from '../words/grammar.js';
import type { PhraseNode } from './phrases.js';

export type WordKind = 'given' | 'family' | 'firm' | 'place' | 'name';

/** A word that stands in some name of the estate. */
export interface KnownWord {
  kind: WordKind;
  language: Language;
  /** In no word list, so that it is replaced wherever it stands. */
  distinctive: boolean;
  /** It can name someone without the rest of the name: Bill, or Shell. */
  standsAlone: boolean;
  vouched: boolean;
  /** Short, and only ever in capitals. */
  acronym: boolean;
  /** It is a name wherever it stands in capitals, though it is a word or has only two letters. */
  inCapitals?: true;
  /** It is in a dictionary, but the estate uses it as a name, so its setting need not show that again. */
  settled?: 'with a capital' | 'in any case';
  /** It is the whole name of a payee, or of a firm that holds an account, though it may be a word as well. */
  party?: 'payee' | 'account';
  /** It is in the name of someone on a user list, so with a capital it is taken for them. */
  listed?: true;
  /** As a title before it shows. */
  gender?: Gender;
}

/** One stretch of a run-together word: the first `length` letters of `word`. */
export interface Part {
  word: string;
  length: number;
  kept?: true;
}

/** How a word derives from others. Its surrogate derives from theirs in the same way. */
export type Variant =
  { form: 'cut'; of: string } | { form: 'misspelt'; of: string } | { form: 'joined'; parts: Part[] };

export interface KnownReferences {
  cores: Set<string>;
  /** Letters that stand before a serial number, as `inv`. */
  prefixes: Set<string>;
  /** `core/yy`, for a serial number that is written with its year. */
  dated: Set<string>;
  /** By all the digits of a reference run together: where the serial number lies in them. */
  joined: Map<string, [start: number, end: number]>;
}

export interface KnownIdentifiers {
  /** By their letters and digits, in lower case. Ids that their shape gives away are not listed. */
  known: Map<string, EntityType>;
  /** Handles that are common words, and so name their users only in some places. */
  plainHandles: Set<string>;
  /** People's initials, which a text gave beside a name or which only follow from one. */
  initials: Map<string, 'declared' | 'derived'>;
  /** The keys of tags whose values are people. */
  userTags: Set<string>;
  /** The projects and keys of its tickets, as `trackerOf` gives them. */
  trackers: Set<string>;
}

/** A shorter number is never learnt. */
export const FEWEST_DIGITS = 7;

/** All that the estate has taught. It holds originals, and only what `structuredClone` can copy. */
export interface Lexicon {
  languages: Language[];
  words: Map<string, KnownWord>;
  /** The words and phrases that the estate's own use shows to be no names. */
  ordinary: Set<string>;
  /** The columns, keys and accounts whose values show them to hold parties. */
  partyFields: Set<string>;
  variants: Map<string, Variant>;
  phrases: PhraseNode;
  /** By a word of a name, the words that follow it in one. */
  followers: Map<string, Set<string>>;
  /** By their digits, without leading zeros. */
  numbers: Map<string, EntityType>;
  /** In lower case. */
  emails: Set<string>;
  identifiers: KnownIdentifiers;
  references: KnownReferences;
  accountCodes: Set<string>;
  never: PhraseNode;
  /** What reviewers decided on names. It is left out where there can be no review. */
  rulings?: Rulings;
}
