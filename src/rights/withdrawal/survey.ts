import { decode } from '../../anonymise/decode/index.js';
import { findSpans, type Lexicon } from '../../anonymise/index.js';
import { isOrdinary } from '../../anonymise/words/dictionary.js';
import { isPersonName } from '../../anonymise/words/gazetteer.js';
import { familiarForms } from '../../anonymise/words/nicknames.js';
import { unique } from '../../model/collections.js';
import type { Document, ListedUser } from '../../model/private/document.js';
import { RangeIndex } from '../../model/ranges.js';
import { mailboxesOf } from '../scope.js';
import {
  type Digest,
  isTitleOrInitial,
  mentions,
  mentionsOf,
  NAMELESS,
  nameParts,
  type Person,
  personOf,
  runTogether,
  stretchesOf,
  type Word,
  wordsIn,
} from './person.js';
import type { StoredEstate } from './store.js';

interface Knowledge {
  estate: StoredEstate;
  lexicon: Lexicon;
  digest: Digest;
}

const FULL_NAME = /^\p{L}[^@\d]* \p{L}{2}[^@\d]*$/u;

const aliasesOf = ({ names, handles }: ListedUser): string[] =>
  [...names, ...handles].filter((alias) => !/\s/.test(alias)).map((alias) => alias.toLowerCase());

/** A person as this estate knows them, by name or by a user name, with all that its lists of users call them. */
export function surveyPerson(typed: string, known: Knowledge): { person: Person; shared: boolean } {
  const { estate, lexicon, digest } = known;
  const given = typed.trim().toLowerCase();
  const users = estate.entries.flatMap((entry) => estate.source(entry).document.users ?? []);
  const accounts = users.filter((user) => aliasesOf(user).includes(given.replace(/^@/, '')));
  const isWord = /^\p{L}+$/u.test(given);
  // A user name such as `ada-77` has no first name and surname to look for, unless a list gives them.
  const name =
    accounts.flatMap(({ names }) => names).find((one) => FULL_NAME.test(one)) ??
    (isWord || accounts.length === 0 ? typed : undefined);
  const { person, shared } =
    name === undefined ? { person: NAMELESS, shared: false } : surveyName(name, known);
  const named = users.filter(({ names }) =>
    names.some((one) => mentionsOf(one, [person], digest).length > 0),
  );
  const aliases = unique([...accounts, ...named].flatMap(aliasesOf));
  const addresses = aliases.filter((alias) => alias.includes('@'));
  const handles = aliases.filter((alias) => !alias.includes('@'));
  const isCommon = (alias: string): boolean =>
    /^(?:..?|\d+)$/.test(alias) || isOrdinary(alias, lexicon.languages) || isPersonName(alias);
  return {
    person: {
      ...person,
      alone: unique([...person.alone, ...(isWord ? personOf(typed, digest).alone : [])]),
      addresses: unique([...person.addresses, ...addresses.map(digest)]),
      handles: handles.map((handle) => digest(isCommon(handle) ? `@${handle}` : handle)),
    },
    shared,
  };
}

/**
 * A first name or surname counts on its own only if nobody else bears it and it is never an ordinary word here:
 * withdrawing May Reed must not cost every letter written in May.
 */
function surveyName(
  name: string,
  { estate, lexicon, digest }: Knowledge,
): { person: Person; shared: boolean } {
  const person = personOf(name, digest);
  const { first, last } = nameParts(name);
  const parts = new Set([...first, ...last].filter((part) => part.length > 1));
  const typed = new Set([...parts, ...wordsIn(name).map(({ folded }) => folded)]);
  const shared = new Set<string>();
  const otherInitials = new Set<string>();
  const addresses: string[] = [];
  for (const entry of estate.entries) {
    const source = estate.source(entry);
    addresses.push(...addressesIn(source.document, person, digest));
    const { text, toDecoded } = decode(source.document.text);
    const isCandidate = ({ folded }: Word): boolean =>
      last.includes(folded) || (parts.has(folded) && !shared.has(folded));
    const candidates = [...withNeighbours(text, isCandidate)];
    if (candidates.length === 0) continue;
    const theirs = new RangeIndex(mentions(text, [person], digest));
    const spans = new RangeIndex(findSpans(source, estate.harvest(entry), lexicon).map(toDecoded));
    for (const [word, ...neighbours] of candidates) {
      // A finding may be one word of a name, so the found words on each side count too.
      const beside = neighbours.filter((other) => {
        const between = text.slice(Math.min(word.end, other.end), Math.max(word.start, other.start));
        return /^[ .]$/.test(between) && spans.overlaps(other);
      });
      if ([word, ...beside].some((part) => theirs.overlaps(part))) continue;
      if (
        !spans.overlaps(word) ||
        beside.some((other) => !typed.has(other.folded) && !isTitleOrInitial(other))
      )
        shared.add(word.folded);
      if (last.includes(word.folded)) for (const other of beside) otherInitials.add(other.folded.charAt(0));
    }
  }
  const own = [...parts].filter((part) => !shared.has(part));
  const familiar = first.flatMap((word) => [...familiarForms(word)]);
  // The initial of a nickname could be a namesake's own, as with Bob and Barbara Smith.
  const initials = [...first, ...familiar.filter(([letter = '']) => !otherInitials.has(letter))].map((word) =>
    word.charAt(0),
  );
  const logins = runTogether([...initials, ...familiar], last).filter(
    (login) => !isOrdinary(login, lexicon.languages) && !isPersonName(login),
  );
  const alone = [...own, ...logins, ...variantsOf(lexicon, { own, first, last })];
  return {
    person: {
      ...person,
      alone: unique([...person.alone, ...alone.map(digest)]),
      addresses: unique(addresses).map(digest),
    },
    shared: first.length > 0 && shared.size > 0,
  };
}

/** Each word that is wanted, and then those on either side of it. */
function* withNeighbours(text: string, isWanted: (word: Word) => boolean): Iterable<[Word, ...Word[]]> {
  for (const { words, from, to } of stretchesOf(text))
    for (let at = from; at < to; at++) {
      const word = words[at] as Word;
      if (isWanted(word)) yield [word, ...[words[at - 1], words[at + 1]].flatMap((other) => other ?? [])];
    }
}

/** The addresses that a message's headers give under the person's name. */
function addressesIn(document: Document, person: Person, digest: Digest): string[] {
  return mailboxesOf(document).flatMap(({ name, address }) =>
    name && address && mentionsOf(name, [person], digest).length > 0 ? address : [],
  );
}

/** The words that the anonymiser takes for this name misspelt, cut short or run into another word. */
function variantsOf(
  { variants }: Lexicon,
  { own, first, last }: Record<'own' | 'first' | 'last', string[]>,
): string[] {
  const found = [...variants].filter(([, variant]) => {
    if (variant.form !== 'joined') return own.includes(variant.of);
    const words = variant.parts.filter(({ kept }) => !kept).map(({ word }) => word);
    const hasFirst = words.some((word) => first.some((name) => name.startsWith(word)));
    return words.some((word) => own.includes(word) || (hasFirst && last.includes(word)));
  });
  return found.map(([word]) => word);
}
