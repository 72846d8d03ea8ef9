import { z } from 'zod';
import { decode } from '../../anonymise/decode/index.js';
import { memoised } from '../../anonymise/words/memo.js';
import { familiarForms } from '../../anonymise/words/nicknames.js';
import { unique } from '../../model/collections.js';
import type { TextRange } from '../../model/content.js';
import { InputError } from '../../model/errors.js';
import { withoutMarks } from '../../text/patterns.js';

const words = z.array(z.string());

/** A name as keyed digests of its words, so that it can be recognised but not read. */
export const personSchema = z.object({
  first: words,
  last: words,
  firstInitial: z.string(),
  /** The surname's initial, and the surname as a bank cuts it short. */
  lastCuts: words,
  /** An initial run into the surname, as in an e-mail address. */
  logins: words,
  /** Words that name this person wherever they stand. */
  alone: words,
  /** E-mail addresses that stood beside their name. */
  addresses: words.default([]),
  /** User names. One that is also a word or a common name begins with `@`, and counts only where it marks a user. */
  handles: words.default([]),
});
export type Person = z.infer<typeof personSchema>;

export const NAMELESS = personSchema.parse({
  first: [],
  last: [],
  firstInitial: '',
  lastCuts: [],
  logins: [],
  alone: [],
});

export type Digest = (word: string) => string;

export interface Word extends TextRange {
  /** In lower case, without accents. */
  folded: string;
}

const TITLES = new Set('mr mrs ms miss mx dr prof sir herr herrn frau m mme mlle monsieur madame'.split(' '));
const SHORTEST_CUT = 3;
/** A long book has millions of words, so they are judged this many at a time. */
const STRETCH_WORDS = 2000;
/** No word further off than this decides whether a word is part of a mention. */
const CONTEXT_WORDS = 5;
const NEARBY = [-2, -1, 1, 2];
/** What may stand between two words of one name. */
const JOINER = /^[\s.,_'’-]{0,4}$/;
const WORD = /[\p{L}\p{M}]+/gu;
/** The parts of SmithExpenses and RSmith. */
const CAMEL_PART = /\p{Lu}?[\p{Ll}\p{M}]+|[\p{L}\p{M}]+?(?=\p{Lu}\p{Ll}|[^\p{L}\p{M}]|$)/gu;
const ADDRESS = /(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+/g;
/** A user name, and the sign of a mention or the words before a ticket's author. */
const HANDLE = /(@|\d by )?([\p{L}\d_]+(?:[.-][\p{L}\d_]+)*)/gu;

const wordOf = ({ index, 0: word }: RegExpExecArray): Word => ({
  start: index,
  end: index + word.length,
  folded: knownKeyOf(word),
});

export function wordsIn(text: string): Word[] {
  return Array.from(text.matchAll(WORD), wordOf);
}

/** Some of a text's words. Those before `from`, and from `to` on, belong to other stretches and are only context. */
interface Stretch {
  words: Word[];
  from: number;
  to: number;
}

export function* stretchesOf(text: string, pattern = WORD): Iterable<Stretch> {
  let [words, from]: [Word[], number] = [[], 0];
  for (const match of text.matchAll(pattern)) {
    if (words.push(wordOf(match)) < STRETCH_WORDS) continue;
    yield { words, from, to: words.length - CONTEXT_WORDS };
    [words, from] = [words.slice(-2 * CONTEXT_WORDS), CONTEXT_WORDS];
  }
  yield { words, from, to: words.length };
}

export function isTitleOrInitial({ folded }: Word): boolean {
  return folded.length === 1 || TITLES.has(folded);
}

/** The spellings of a typed name's first and last words. "Reed, Ada" is "Ada Reed". */
export function nameParts(name: string): { first: string[]; last: string[] } {
  const parts = name.split(',').reverse().join(' ').trim().split(/\s+/);
  const named = parts.filter((part) => !TITLES.has(keyOf(part).replace(/\.$/, '')) || /^m\.?$/i.test(part));
  const [first = '', last = ''] = [named[0], named.at(-1)];
  if (/[@\d]/.test(name) || wordsIn(last).every(isTitleOrInitial)) {
    throw new InputError('--person takes a name as the documents write it, such as "Ada Reed".');
  }
  return { first: named.length > 1 ? spellings(first, 0) : [], last: spellings(last, -1) };
}

export function runTogether(first: string[], last: string[]): string[] {
  return first.flatMap((a) => last.flatMap((b) => [a + b, b + a]));
}

export function personOf(name: string, digest: Digest): Person {
  const { first, last } = nameParts(name);
  const initial = first[0]?.[0] ?? '';
  const given = first.filter((word) => word.length > 1);
  const cuts = last.flatMap((word) => [...word].map((_, at) => word.slice(0, at + 1)));
  return {
    first: unique(given.flatMap((word) => [word, ...familiarForms(word)])).map(digest),
    last: last.map(digest),
    firstInitial: digest(initial),
    lastCuts: unique(cuts.filter((cut) => cut.length === 1 || cut.length >= SHORTEST_CUT)).map(digest),
    logins: runTogether([initial], last).map(digest),
    alone: (initial ? runTogether(given, last) : last).map(digest),
    addresses: [],
    handles: [],
  };
}

/** Where a text names any of these people, as a reader sees it: escapes are undone and joined words set apart. */
export function mentionsOf(written: string, people: readonly Person[], digest: Digest): TextRange[] {
  const { text, toWritten } = decode(written);
  const patterns = /\p{L}\p{Lu}\p{Ll}/u.test(text) ? [WORD, CAMEL_PART] : [WORD];
  const known = new Set(people.flatMap(({ addresses }) => addresses));
  const addresses = [...(known.size > 0 ? text.matchAll(ADDRESS) : [])]
    .filter(([address]) => known.has(digest(address.toLowerCase())))
    .map(({ index, 0: address }) => ({ start: index, end: index + address.length }));
  const theirs = new Set(people.flatMap(({ handles }) => handles));
  const handles = [...(theirs.size > 0 ? text.matchAll(HANDLE) : [])]
    .filter(([, lead, handle = '']) =>
      (lead ? ['', '@'] : ['']).some((sign) => theirs.has(digest(sign + handle.toLowerCase()))),
    )
    .map(({ index, 0: whole, 1: lead = '' }) => ({ start: index + lead.length, end: index + whole.length }));
  const named = patterns.flatMap((pattern) => mentions(text, people, digest, pattern));
  return [...named, ...addresses, ...handles].map(({ start, end }) => toWritten({ start, end }));
}

/** Where a text names these people: in full, in either order, by initial or title, cut short or run together. */
export function mentions(
  text: string,
  people: readonly Person[],
  digest: Digest,
  pattern = WORD,
): TextRange[] {
  const found: TextRange[] = [];
  for (const stretch of stretchesOf(text, pattern))
    for (const person of people) found.push(...mentionsIn(text, stretch, person, digest));
  return found;
}

function mentionsIn(text: string, { words: all, from, to }: Stretch, person: Person, digest: Digest): Word[] {
  const among = (digests: string[], word?: Word): boolean =>
    word !== undefined && digests.includes(digest(word.folded));
  const neighbour = (at: number, step: 1 | -1): Word | undefined => {
    const [left, right] = step === 1 ? [all[at], all[at + 1]] : [all[at - 1], all[at]];
    return left && right && JOINER.test(text.slice(left.end, right.start)) ? all[at + step] : undefined;
  };
  const capital = (word: Word): boolean => /\p{Lu}/u.test(text.charAt(word.start));
  const initial = (word?: Word): boolean =>
    word !== undefined &&
    among([person.firstInitial], word) &&
    (capital(word) || /[._@]/.test(text.charAt(word.end)));

  const theirs = new Set([...person.alone, ...person.logins, ...person.first, ...person.last]);
  const isMention = (word: Word, at: number): boolean => {
    if (!theirs.has(digest(word.folded))) return false;
    if (among(person.alone, word)) return true;
    if (among(person.logins, word)) return /^\d*@/.test(text.slice(word.end, word.end + 6));
    if (among(person.first, word)) {
      const after = neighbour(at, 1);
      if (after && among(person.lastCuts, after) && capital(word) && capital(after)) return true;
    }
    if (!among(person.last, word)) return false;
    const before = neighbour(at, -1);
    const after = neighbour(at, 1);
    const earlier = before && neighbour(at - 1, -1);
    const earliest = earlier && neighbour(at - 2, -1);
    // A second initial, or the first half of a double name, may stand in between.
    const leading =
      before && (isTitleOrInitial(before) || text[before.end] === '-') ? [before, earlier] : [before];
    return (
      [before, after, ...(capital(word) ? [earlier, earliest] : [])].some((other) =>
        among(person.first, other),
      ) ||
      [...leading, after].some(initial) ||
      leading.some((other) => other && other.folded.length > 1 && TITLES.has(other.folded))
    );
  };
  const found = all.map(isMention);
  // A first name is part of the mention that it stands beside.
  return all.slice(from, to).filter((word, offset) => {
    const at = from + offset;
    return found[at] || (NEARBY.some((step) => found[at + step]) && among(person.first, word));
  });
}

/** One end of a hyphenated name, the whole of it run together, and both with umlauts spelt out. */
function spellings(part: string, end: 0 | -1): string[] {
  const speltOut = part.normalize('NFC').replace(/[äöü]/gi, '$&e');
  return unique(
    [part, speltOut].flatMap((form) => {
      const folded = wordsIn(form).map((word) => word.folded);
      return [folded.at(end) ?? '', folded.join('')].filter(Boolean);
    }),
  );
}

/** Stored withdrawals hold digests of these keys, so they cannot follow `fold`, which also spells out ø and æ. */
function keyOf(word: string): string {
  return withoutMarks(word).toLowerCase().replaceAll('ß', 'ss');
}

const knownKeyOf = memoised(keyOf);
