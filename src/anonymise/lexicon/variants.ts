import { compareText } from '../../model/collections.js';
import { isNeutral, isOrdinary, isRare } from '../words/dictionary.js';
import { isPersonName, listing } from '../words/gazetteer.js';
import { isGeneric } from '../words/grammar.js';
import { deletions } from '../words/spelling.js';
import type { Lexicon, Part, Variant } from './lexicon.js';
import type { PhraseNode } from './phrases.js';
import { learnWord } from './teach.js';

const MIN_ROOT = 6;
const MIN_CUT = 4;
const MIN_MISSPELT = 6;

const whole = (word: string): Part => ({ word, length: word.length });
const kept = (word: string): Part => ({ ...whole(word), kept: true });

/** The words of one name, run together and perhaps cut short: `bluerivertrad`. */
function joinedPhrase(node: PhraseNode, rest: string, parts: Part[]): Part[] | undefined {
  if (rest === '') return parts.length > 1 && node.phrase ? parts : undefined;
  const partOf = (word: string): Part => (parts.length > 0 && isGeneric(word) ? kept(word) : whole(word));
  for (let length = rest.length; length > 0; length--) {
    const word = rest.slice(0, length);
    const child = node.next?.get(word);
    const found = child && joinedPhrase(child, rest.slice(length), [...parts, partOf(word)]);
    if (found) return found;
  }
  const letters = parts.reduce((total, part) => total + part.length, 0);
  if (letters < 5) return undefined;
  if (parts.length > 1 && isGeneric(rest)) return [...parts, kept(rest)];
  const afterAnd = rest.startsWith('and')
    ? joinedPhrase(node, rest.slice(3), [...parts, kept('and')])
    : undefined;
  if (afterAnd) return afterAnd;
  const longer = [...(node.next?.keys() ?? [])].find((word) => word.startsWith(rest) && word !== rest);
  return longer && letters + rest.length >= 8
    ? [...parts, { ...partOf(longer), length: rest.length }]
    : undefined;
}

/** A name joined to an initial, another name or a word of business: `jsmith`, `acmeonline`. */
function joinedPair(lexicon: Lexicon, key: string): Part[] | undefined {
  const isName = (word: string, least: number): boolean => {
    const known = lexicon.words.get(word);
    return (
      word.length >= least &&
      known !== undefined &&
      (known.vouched || word.length > 5) &&
      (known.distinctive || (known.standsAlone && isPersonName(word)))
    );
  };
  const isSurname = (word: string): boolean => isName(word, 4) && lexicon.words.get(word)?.kind === 'family';
  const isPlain = (word: string): boolean => word.length > 2 && (isNeutral(word) || isGeneric(word));
  for (let cut = 1; cut < key.length; cut++) {
    const [head, tail] = [key.slice(0, cut), key.slice(cut)];
    if ((cut === 1 && isSurname(tail)) || (isName(head, 3) && isName(tail, 4)))
      return [whole(head), whole(tail)];
    if (isName(head, 4) && isPlain(tail)) return [whole(head), kept(tail)];
    if (isPlain(head) && isName(tail, 4) && lexicon.words.get(tail)?.distinctive)
      return [kept(head), whole(tail)];
  }
  return undefined;
}

/** The pairs of letters that OCR most often reads for one. */
const withoutMisreadings = (key: string): string => key.replaceAll('rn', 'm').replaceAll('vv', 'w');

/** Works out which words are cuts, misspellings or joins of names, and makes each a known word. */
export function resolveVariants(
  lexicon: Lexicon,
  strangeWords: Iterable<string>,
  weights: ReadonlyMap<string, number>,
): void {
  const distinctive = [...lexicon.words].filter(([, word]) => word.distinctive).map(([key]) => key);
  const strange = [...new Set([...strangeWords, ...distinctive])]
    .filter((key) => !isRare(key) && !listing(key).place)
    .sort(compareText);
  const candidates = strange.filter(
    (key) =>
      lexicon.words.get(key)?.distinctive ||
      !(lexicon.ordinary.has(key) || isOrdinary(key, lexicon.languages)),
  );
  const variants = new Map<string, Variant>();
  const isCandidate = new Set(candidates);
  for (const key of strange.filter((word) => word.length >= 5 && word.length <= 60 && !isPersonName(word))) {
    // A German name run together reads as a compound noun, so that whole names are sought in those too.
    const joined = joinedPhrase(lexicon.phrases, key, []);
    const isWhole = joined?.every(({ word, length }) => length === word.length);
    const parts = isCandidate.has(key) ? (joined ?? joinedPair(lexicon, key)) : isWhole ? joined : undefined;
    if (parts) variants.set(key, { form: 'joined', parts });
  }

  const weight = (key: string): number => weights.get(key) ?? 0;
  const roots = distinctive
    .filter((key) => lexicon.words.get(key)?.vouched && !variants.has(key))
    .sort((a, b) => weight(b) - weight(a) || b.length - a.length || compareText(a, b));
  const rank = new Map(roots.map((key, at) => [key, at]));
  const [byBeginning, byDeletion] = [new Map<string, string>(), new Map<string, string>()];
  for (const root of roots.toReversed()) {
    if (root.length >= MIN_MISSPELT) for (const form of deletions(root)) byDeletion.set(form, root);
    for (let length = MIN_CUT; length < root.length; length++) byBeginning.set(root.slice(0, length), root);
  }
  for (const key of candidates) {
    if (variants.has(key)) continue;
    const known = lexicon.words.get(key);
    const longer = byBeginning.get(key);
    // A rare word with one letter more is likely a misspelling of the common one. A bank's cut may be as common as it likes.
    const isCut = longer && (longer.length > key.length + 1 || weight(key) <= 3 * weight(longer));
    if (isCut && !isPersonName(key) && (known || key.length > 5)) {
      variants.set(key, { form: 'cut', of: longer });
    } else if (key.length >= MIN_MISSPELT && (!isPersonName(key) || /[aou]e/.test(key))) {
      const [like] = [...deletions(key), withoutMisreadings(key)]
        .flatMap((form) => byDeletion.get(form) ?? [])
        .filter((root) => (rank.get(root) ?? 0) < (rank.get(key) ?? Infinity));
      if (like) variants.set(key, { form: 'misspelt', of: like });
    }
  }

  // A name keeps its word out however ordinary the rest is: QuorvixGivingFund.
  for (const key of strange.filter((word) => !variants.has(word) && !lexicon.words.get(word)?.distinctive)) {
    if (key.length > 60 || isOrdinary(key, lexicon.languages)) continue;
    const root = Array.from(key, (_, at) => key.slice(0, at)).findLast(
      (start) => start.length >= MIN_ROOT && start.length < key.length - 2 && rank.has(start),
    );
    if (!root) continue;
    const rest = key.slice(root.length);
    const last: Part = { word: rest, length: rest.length, ...(lexicon.ordinary.has(key) && { kept: true }) };
    variants.set(key, { form: 'joined', parts: [{ word: root, length: root.length }, last] });
    lexicon.ordinary.delete(key);
  }

  for (const [key, variant] of variants) {
    const source = lexicon.words.get(
      variant.form === 'joined'
        ? (variant.parts.find((part) => !part.kept && part.word.length > 1)?.word ?? '')
        : variant.of,
    );
    learnWord(
      lexicon,
      { key, shape: 'lower' },
      {
        kind: source?.kind ?? 'name',
        language: source?.language ?? 'en',
        vouched: false,
        standsAlone: true,
        distinctive: true,
      },
    );
    lexicon.variants.set(key, variant);
  }
}
