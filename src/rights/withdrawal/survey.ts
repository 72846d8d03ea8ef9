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
  nameParts,
  type Person,
  personOf,
  runTogether,
  type Word,
  wordsIn,
} from './person.js';
import type { StoredEstate } from './store.js';

interface Knowledge {
  estate: StoredEstate;
  lexicon: Lexicon;
  digest: Digest;
}

/** A person as this estate knows them, by name or by a user name, with all that its lists of users call them. */
export function surveyPerson(typed: string, known: Knowledge): { person: Person; shared: boolean } {
  const { estate, lexicon, digest } = known;
  const users = estate.entries.flatMap((entry) => estate.source(entry).document.users ?? []);
  const aliasesOf = ({ names, handles }: ListedUser): string[] =>
    [...names, ...handles].filter((alias) => !/\s/.test(alias)).map((alias) => alias.toLowerCase());
  const accounts = users.filter((user) =>
    aliasesOf(user).includes(typed.trim().toLowerCase().replace(/^@/, '')),
  );
  const fullName = accounts
    .flatMap(({ names }) => names)
    .find((name) => /^\p{L}[^@\d]* \p{L}{2}[^@\d]*$/u.test(name));
  // A user name such as `ada-77` has no first name and surname to look for.
  const isAccountAlone = accounts.length > 0 && !fullName && /\P{L}/u.test(typed.trim());
  const { person, shared } = isAccountAlone
    ? {
        person: {
          first: [],
          last: [],
          firstInitial: '',
          lastCuts: [],
          logins: [],
          alone: [],
          addresses: [],
          handles: [],
        },
        shared: false,
      }
    : surveyName(fullName ?? typed, known);
  const named = users.filter(({ names }) =>
    names.some((name) => mentionsOf(name, [person], digest).length > 0),
  );
  const aliases = unique([...accounts, ...named].flatMap(aliasesOf));
  const isCommon = (alias: string): boolean =>
    alias.length < 3 || /^\d+$/.test(alias) || isOrdinary(alias, lexicon.languages) || isPersonName(alias);
  const addresses = aliases.filter((alias) => alias.includes('@'));
  const handles = aliases.flatMap((alias) =>
    alias.includes('@') ? [] : isCommon(alias) ? `@${alias}` : alias,
  );
  return {
    person: {
      ...person,
      addresses: unique([...person.addresses, ...addresses.map(digest)]),
      handles: handles.map(digest),
    },
    shared,
  };
}

/**
 * A first name or surname counts on its own only if nobody else bears
 * it and it is never an ordinary word here: withdrawing May Reed must not cost every letter written in May.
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
    const words = wordsIn(text);
    const isCandidate = ({ folded }: Word): boolean =>
      last.includes(folded) || (parts.has(folded) && !shared.has(folded));
    const candidates = [...words.entries()].filter(([, word]) => isCandidate(word));
    if (candidates.length === 0) continue;
    const theirs = new RangeIndex(mentions(text, words, person, digest));
    const spans = new RangeIndex(findSpans(source, estate.harvest(entry), lexicon).map(toDecoded));
    for (const [at, word] of candidates) {
      // A finding may be one word of a name, so the found words on each side count too.
      const beside = [words[at - 1], words[at + 1]]
        .flatMap((other) => other ?? [])
        .filter((other) => {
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
