import { groupBy } from '../../model/collections.js';
import type { EntityType } from '../../model/private/span.js';
import { isLegalForm } from '../../text/legal-forms.js';
import type { Lexicon } from '../lexicon/lexicon.js';
import { isSkipped, type PhraseNode } from '../lexicon/phrases.js';
import type { Edit, SurrogateContext } from '../surrogates/edit.js';
import { isGeneric, TITLES, TRADE_WORDS } from '../words/grammar.js';
import { inShape, type Token, tokenise } from '../words/tokens.js';
import { termKey, termWords } from './terms.js';

/** A reviewer's word that `text` is another name of `into`. */
export interface Merge {
  text: string;
  into: string;
  type: EntityType;
}

export interface MergedName extends Merge {
  /** The words of `text`, without its title and legal form. */
  words: string[];
  /** Those that no other name of the estate has, and that so stand for this one even alone. */
  own: string[];
}

const isAround = (key: string): boolean => isLegalForm(key) || TITLES.has(key);

/** Points each merge at the end of its chain. */
export function followed(merges: readonly Merge[]): Merge[] {
  const direct = new Map(merges.map((merge) => [termKey(merge.text), merge]));
  return [...direct.values()].map((first) => {
    let last = first;
    for (let steps = 0; steps < direct.size; steps++) last = direct.get(termKey(last.into)) ?? last;
    return { text: first.text, into: last.into, type: last.type };
  });
}

function* namesIn(node: PhraseNode, words: string[] = []): Generator<string[]> {
  if (node.phrase) yield words;
  for (const [word, child] of node.next ?? []) yield* namesIn(child, [...words, word]);
}

/** The longest names come first, so that they are matched first. */
export function mergedNames(merges: readonly Merge[], lexicon: Lexicon): MergedName[] {
  const known = merges.length > 0 ? [...namesIn(lexicon.phrases)] : [];
  const byWord = groupBy(
    known.flatMap((name) => name.map((word) => ({ word, name }))),
    ({ word }) => word,
  );
  const isNaming = (word: string): boolean => {
    const { distinctive, standsAlone, kind } = lexicon.words.get(word) ?? {};
    return word.length > 1 && Boolean(distinctive || standsAlone || kind === 'given' || kind === 'family');
  };
  const all = followed(merges);
  const named = all.map((merge) => {
    const whole = termWords(merge.text);
    const words = whole.every(isAround) ? whole : whole.filter((word) => !isAround(word));
    const same = all
      .filter(({ into }) => into === merge.into)
      .flatMap(({ text, into }) => termWords(`${text} ${into}`));
    const isStranger = (word: string): boolean =>
      (isNaming(word) || TRADE_WORDS.has(word)) &&
      !isAround(word) &&
      !same.some((one) => one.startsWith(word) || word.includes(one));
    const isOwn = (word: string): boolean =>
      isNaming(word) && !isGeneric(word) && !byWord.get(word)?.some(({ name }) => name.some(isStranger));
    return { ...merge, words, own: words.filter(isOwn) };
  });
  return named.sort((a, b) => b.words.length - a.words.length);
}

/** One word of a name within a token, which may hold several run together, or only the beginning of one. */
interface Unit {
  token: Token;
  written: string;
  /** The word that it is a cut or a misspelling of. */
  root: string;
  isKept?: boolean;
}

function unitsOf(token: Token, { variants }: Lexicon): Unit[] {
  const variant = variants.get(token.key);
  if (variant?.form !== 'joined') return [{ token, written: token.key, root: variant?.of ?? token.key }];
  return variant.parts.map(({ word, length, kept }) => ({
    token,
    written: word.slice(0, length),
    root: word,
    isKept: kept,
  }));
}

/** Which of the name's words the units from `at` on stand for: all, the first few, or one of its own. */
function matchAt(
  units: readonly Unit[],
  at: number,
  name: MergedName,
  lexicon: Lexicon,
): { first: number; count: number } | undefined {
  const { words, own } = name;
  const fits = (unit: Unit | undefined, word: string, mayBeCut: boolean): boolean =>
    unit !== undefined &&
    (unit.written === word || unit.root === word || (mayBeCut && word.startsWith(unit.written)));
  const first = words.findIndex((word) => fits(units[at], word, false));
  if (first < 0) return undefined;
  const rest = words.slice(first);
  const unmatched = rest.findIndex((word, step) => !fits(units[at + step], word, step > 0));
  const count = unmatched < 0 ? rest.length : unmatched;
  // "Acme Timber Frames" is another firm than "Acme Timber".
  const next = units[at + count]?.root ?? '';
  if (TRADE_WORDS.has(next) && !isAround(next) && lexicon.followers.get(rest[count - 1] ?? '')?.has(next))
    return undefined;
  return count === words.length || rest.slice(0, count).some((word) => own.includes(word))
    ? { first, count }
    : undefined;
}

/** The target's words for a part of a merged name. A surname becomes the surname, and a firm's short form the short form. */
function counterpart(target: string[], { words, type }: MergedName, first: number, count: number): string[] {
  if (count === words.length) return target;
  const isSurname = type === 'PERSON' && first + count === words.length;
  return isSurname ? target.slice(-count) : target.slice(0, count);
}

/**
 * Gives each form of a merged name the same form of its target's surrogate: whole, short, cut off or run together.
 * The edits go word for word, so that line breaks and cell borders between the words stay where they are.
 */
export function mergeEdits(
  original: string,
  { lexicon, surrogates }: SurrogateContext,
  surrogateOf: (name: Merge) => string,
): Edit[] {
  const names = lexicon.rulings?.merged ?? [];
  if (names.length === 0) return [];
  const units = tokenise(original).flatMap((token) => (isSkipped(token.key) ? [] : unitsOf(token, lexicon)));
  const renamed = new Map<Unit, string[]>();
  for (const [at, unit] of units.entries()) {
    for (const name of names) {
      const match = renamed.has(unit) ? undefined : matchAt(units, at, name, lexicon);
      if (!match) continue;
      const whole = termWords(surrogateOf(name));
      const target = whole.every(isAround) ? whole : whole.filter((word) => !isAround(word));
      const words = counterpart(target, name, match.first, match.count);
      for (const [step, one] of units.slice(at, at + match.count).entries()) {
        const isCut =
          one.written.length < (name.words[match.first + step]?.length ?? 0) &&
          one.root.startsWith(one.written);
        const own = words.slice(step, step === match.count - 1 && !isCut ? undefined : step + 1);
        renamed.set(one, isCut ? own.map((word) => word.slice(0, one.written.length)) : own);
      }
    }
  }
  return [...groupBy(units, ({ token }) => token)].flatMap(([{ start, end, shape }, own]) => {
    if (!own.some((unit) => renamed.has(unit))) return [];
    const words = own.flatMap((unit) => {
      const { written, root, isKept } = unit;
      return (
        renamed.get(unit) ??
        (isKept
          ? written
          : surrogates.surrogateOf(root).slice(0, written === root ? undefined : written.length))
      );
    });
    // An address or a file name takes no space.
    const joint = own.length > 1 || /^\S*[@/_]\S*$/.test(original) ? '' : ' ';
    const closesUp = words.length === 0 && /[ ._-]/.test(original.charAt(start - 1));
    return {
      start: closesUp ? start - 1 : start,
      end,
      text: words.map((word) => inShape(word, shape)).join(joint),
    };
  });
}
