import { findSpans, type Lexicon } from '../../anonymise/index.js';
import { overlaps } from '../../model/content.js';
import type { Estate } from '../estate.js';
import {
  type Digest,
  isTitleOrInitial,
  mentions,
  nameParts,
  type Person,
  personOf,
  wordsIn,
} from './person.js';

/**
 * A person as this estate knows them. A first name or surname counts on its own only if nobody else bears
 * it and it is never an ordinary word here: withdrawing May Reed must not cost every letter written in May.
 */
export function surveyPerson(
  name: string,
  { estate, lexicon, digest }: { estate: Estate; lexicon: Lexicon; digest: Digest },
): { person: Person; shared: boolean } {
  const person = personOf(name, digest);
  const { first, last } = nameParts(name);
  const parts = new Set([...first, ...last].filter((part) => part.length > 1));
  const typed = new Set([...parts, ...wordsIn(name).map(({ folded }) => folded)]);
  const shared = new Set<string>();
  for (const entry of estate.entries) {
    const source = estate.source(entry);
    const { text } = source.document;
    const words = wordsIn(text);
    const candidates = words.filter(({ folded }) => parts.has(folded) && !shared.has(folded));
    if (candidates.length === 0) continue;
    const theirs = mentions(text, words, person, digest);
    const spans = findSpans(source, estate.harvest(entry), lexicon);
    for (const word of candidates) {
      const span = spans.find((candidate) => overlaps(candidate, word));
      // A finding may be one word of a name, so the found words on each side count too.
      const at = words.indexOf(word);
      const beside = [words[at - 1], words[at + 1]]
        .flatMap((other) => other ?? [])
        .filter((other) => {
          const between = text.slice(Math.min(word.end, other.end), Math.max(word.start, other.start));
          return /^[ .]$/.test(between) && spans.some((found) => overlaps(found, other));
        });
      if (theirs.some((mention) => [word, ...beside].some((part) => overlaps(mention, part)))) continue;
      if (!span || beside.some((other) => !typed.has(other.folded) && !isTitleOrInitial(other)))
        shared.add(word.folded);
    }
  }
  const alone = [...parts].filter((part) => !shared.has(part)).map(digest);
  return {
    person: { ...person, alone: [...person.alone, ...alone] },
    shared: first.length > 0 && shared.size > 0,
  };
}
