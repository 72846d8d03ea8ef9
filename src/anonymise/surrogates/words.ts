import { compareText, groupBy } from '../../model/collections.js';
import type { Lexicon, Variant } from '../lexicon/lexicon.js';
import { isOrdinary, isRare } from '../words/dictionary.js';
import { listing } from '../words/gazetteer.js';
import { memoised } from '../words/memo.js';
import { coin, isOffensive } from './coin.js';
import { type Ciphers, type Draw, keyedDraws, pick } from './keyed.js';

/** The estate's mapping. It is stored because faker's lists change between versions. */
export interface SurrogateStore {
  entries(): Iterable<[original: string, surrogate: string]>;
  set(original: string, surrogate: string): void;
}

/** The surrogate of every word, by its key. No two words share one. */
export interface WordSurrogates {
  surrogateOf(key: string): string;
  /** How many stored surrogates a real name has since collided with. */
  reissued: number;
  /** All that `surrogateOf` looks up besides the lexicon. */
  tables: object;
}

/** Makes the same kind of slip in the surrogate, at about the same place. */
function misspell(draw: Draw, key: string, root: string, surrogate: string): string {
  let at = 0;
  while (at < key.length && key[at] === root[at]) at++;
  at = Math.min(at, surrogate.length - 1);
  if (key.length < root.length) return surrogate.slice(0, at) + surrogate.slice(at + 1);
  const letter = pick(draw, /[aeiou]/.test(surrogate.charAt(at)) ? 'aeiou' : 'lnrst');
  return surrogate.slice(0, at) + letter + surrogate.slice(key.length > root.length ? at : at + 1);
}

/** Issues all surrogates at once and in sorted order, so that the order of delivery cannot matter. */
export function issueSurrogates(
  key: Uint8Array,
  lexicon: Lexicon,
  store: SurrogateStore,
  ciphers: Ciphers,
): WordSurrogates {
  const issued = new Map<string, string>();
  const taken = new Set<string>();
  let reissued = 0;
  // Initials follow the new name, so they may spell a word, though not the initials of anyone else.
  const { initials } = lexicon.identifiers;
  const areInitials = (original: string, surrogate: string): boolean =>
    initials.has(original) &&
    initials.get(surrogate) !== 'declared' &&
    !lexicon.words.get(surrogate)?.distinctive;
  for (const [original, surrogate] of [...store.entries()]) {
    taken.add(surrogate);
    if (areInitials(original, surrogate) || !lexicon.words.has(surrogate)) issued.set(original, surrogate);
    else if (lexicon.words.has(original)) reissued++;
  }

  const isFree = (candidate: string): boolean =>
    !taken.has(candidate) &&
    !lexicon.words.has(candidate) &&
    !lexicon.ordinary.has(candidate) &&
    !isOrdinary(candidate, lexicon.languages);
  const holdsRealName = (candidate: string): boolean => {
    for (let start = 0; start + 4 <= candidate.length; start++) {
      for (let end = start + (start ? 5 : 4); end <= candidate.length; end++) {
        if (lexicon.words.get(candidate.slice(start, end))?.distinctive) return true;
      }
    }
    return false;
  };
  const cutsOf = groupBy(lexicon.variants, ([, variant]) =>
    variant.form === 'cut' ? variant.of : undefined,
  );

  const fresh = (original: string): string => {
    const word = lexicon.words.get(original) ?? { kind: 'name', language: 'en', acronym: false };
    const cuts = (cutsOf.get(original) ?? []).map(([cut]) => cut);
    // Names that a bank cuts to the same letters get surrogates that it would cut alike too.
    const stem = Array.from(original, (_, at) => original.slice(0, at)).findLast(
      (cut) => lexicon.variants.get(cut)?.form === 'cut' && issued.has(cut),
    );
    const keepsLength =
      word.kind === 'firm' || word.kind === 'place' || cuts.length > 0 || stem !== undefined;
    const initial = word.kind === 'firm' || word.kind === 'place' ? '' : ciphers.letter(original.charAt(0));
    const isStray = !lexicon.words.has(original);
    const length = isStray
      ? 10
      : keepsLength || original.length === 2
        ? Math.min(original.length, 24)
        : undefined;
    const draw = keyedDraws(key, `word ${original}`);
    for (let attempt = isStray ? 20 : 0; ; attempt++) {
      const beginning = (attempt < 30 && issued.get(stem ?? '')) || initial;
      const candidate = coin(draw, { key: original, word, beginning, length }, attempt);
      if (!isFree(candidate) || isRare(candidate) || listing(candidate).organisation) continue;
      if (attempt < 200 && isOffensive(candidate)) continue;
      if (
        attempt > 200 ||
        (!holdsRealName(candidate) &&
          cuts.every((cut) => issued.has(cut) || isFree(candidate.slice(0, cut.length))))
      )
        return candidate;
    }
  };

  const deriving = new Set<string>();
  const derive = (original: string, variant: Variant): string | undefined => {
    if (variant.form === 'joined') {
      return variant.parts
        .map(({ word, length, kept }) =>
          (kept ? word : issue(word)).slice(0, length < word.length ? length : undefined),
        )
        .join('');
    }
    const root = issue(variant.of);
    if (variant.form === 'cut') return root.slice(0, original.length);
    const draw = keyedDraws(key, `slip ${original}`);
    return Array.from({ length: 6 }, () => misspell(draw, original, variant.of, root)).find(isFree);
  };

  const issue = (original: string): string => {
    if (original.length === 1) return ciphers.letter(original);
    const variant = lexicon.variants.get(original);
    let derived: string | undefined;
    if (variant && !issued.has(original) && !deriving.has(original)) {
      deriving.add(original);
      derived = derive(original, variant);
    }
    const earlier = issued.get(original);
    if (earlier) return earlier;
    const isUsable = (candidate: string): boolean =>
      !isOffensive(candidate) &&
      (areInitials(original, candidate) ? !taken.has(candidate) : isFree(candidate));
    const surrogate = derived && isUsable(derived) ? derived : fresh(original);
    issued.set(original, surrogate);
    taken.add(surrogate);
    store.set(original, surrogate);
    return surrogate;
  };

  const originals = [...lexicon.words.keys()].sort(compareText);
  for (const original of originals) if (initials.has(original)) issue(original);
  // People come next, since faker's real names run out.
  for (const original of originals)
    if (/given|family/.test(lexicon.words.get(original)?.kind ?? '')) issue(original);
  for (const original of originals) issue(original);

  // A word that no harvest saw gets a long surrogate from the key alone, and changes nothing for the rest.
  const stray = memoised(fresh);
  return {
    surrogateOf: (original) =>
      original.length === 1 ? ciphers.letter(original) : (issued.get(original) ?? stray(original)),
    reissued,
    tables: { issued, taken, cutsOf },
  };
}
