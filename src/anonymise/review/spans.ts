import type { TextRange } from '../../model/content.js';
import type { Span } from '../../model/private/span.js';
import { RangeIndex } from '../../model/ranges.js';
import { NAME_TYPES } from '../detect/index.js';
import { gapBefore, inZone, isOrdinaryIn, type Scene, ZONE } from '../detect/scene.js';
import { mergeSpans } from '../find/merge.js';
import { BROKEN } from '../find/names.js';
import { markPhrases } from '../lexicon/phrases.js';
import { isRare } from '../words/dictionary.js';
import { TITLES } from '../words/grammar.js';
import { isWord, type Token } from '../words/tokens.js';
import { isPlainUse } from './plain-uses.js';
import { MARKED } from './reasons.js';
import type { Rulings, WordedMark } from './rulings.js';
import { termAt, termKey } from './terms.js';

/** Anything shorter is part of other words by chance. */
const SHORTEST_STEM = 4;

function followsTitle(scene: Scene, index: number): boolean {
  return TITLES.has(scene.tokens[index - 1]?.key ?? '') && /^\.?[ _]?$/.test(gapBefore(scene, index));
}

function markedSpans(scene: Scene, { marks }: Rulings): Span[] {
  const { text, tokens } = scene;
  return tokens.flatMap((token, index) =>
    (marks.get(token.key) ?? []).flatMap(({ words, type, anyCase }) => {
      const range = termAt(text, tokens, index, words);
      if (!range || !(anyCase || canBeName(scene, token) || followsTitle(scene, index))) return [];
      return words.length === 1 && isPlainUse(scene, index) ? [] : [{ ...range, type, reason: MARKED }];
    }),
  );
}

function canBeName(scene: Scene, token: Token): boolean {
  return token.shape !== 'lower' || inZone(scene, token, ZONE.path);
}

/** The mark that this word is another form of: "hunters van", "jhunter", "hunterj". */
function markWithin(scene: Scene, token: Token, { stems }: Rulings): WordedMark | undefined {
  const { key } = token;
  const plural = key.endsWith('s') ? stems.get(key.slice(0, -1)) : undefined;
  if (plural?.anyCase && plural.words.length === 1) return plural;
  const rests = [key, key.slice(1), key.slice(2), key.slice(0, -1), key.slice(0, -2)];
  const mark = rests
    .map((rest) => (rest.length >= SHORTEST_STEM ? stems.get(rest) : undefined))
    .find(Boolean);
  // Only a whole name run together is replaced though it is a word too.
  const isRunTogether = mark?.anyCase && mark.words.length > 1 && mark.words.join('') === key;
  return mark && (isRunTogether || !(isOrdinaryIn(scene, token) || isRare(key))) ? mark : undefined;
}

/** Marked names as they are also written: joined to other letters, broken over a line, or as title and surname. */
function variantSpans(scene: Scene, rulings: Rulings): Span[] {
  const { tokens } = scene;
  return tokens.flatMap((token, index): Span[] => {
    if (!isWord(token)) return [];
    const { start, end, key } = token;
    const next = tokens[index + 1];
    const broken = next && rulings.stems.get(key + next.key);
    const gap = broken ? gapBefore(scene, index + 1) : '';
    if (broken && gap.startsWith('-') && BROKEN.test(gap) && (broken.anyCase || canBeName(scene, token)))
      return [{ start, end: next.end, type: broken.type, reason: MARKED }];
    if (rulings.surnames.has(key) && followsTitle(scene, index))
      return [{ start, end, type: 'PERSON', reason: MARKED }];
    const mark = markWithin(scene, token, rulings);
    return mark && !isPlainUse(scene, index) ? [{ start, end, type: mark.type, reason: MARKED }] : [];
  });
}

/** The reasons that rest on the word alone, which is what the reviewer has overruled. */
const BY_THE_WORD = /of the estate|in the estate|given name/;

/**
 * Whether a released term is somebody here after all: it follows a title, is joined to another name, or is part
 * of a person's name elsewhere and stands where only a person would, as under a letter.
 */
function somebodyTest(scene: Scene, rulings: Rulings, found: Span[], kept: Span[]): (span: Span) => boolean {
  const { text, tokens } = scene;
  const titled = new Set(tokens.filter((_, index) => followsTitle(scene, index)).map(({ start }) => start));
  const names = kept.filter(({ type }) => NAME_TYPES.has(type));
  const joints = new Set(
    names.flatMap(({ start, end }) => [start - 1, end]).filter((at) => /[ ._-]/.test(text.charAt(at))),
  );
  const people = new Set(
    found.filter(({ type, reason }) => type === 'PERSON' && !BY_THE_WORD.test(reason)).map(({ end }) => end),
  );
  return ({ start, end }) =>
    titled.has(start) ||
    joints.has(start - 1) ||
    joints.has(end) ||
    (people.has(end) && rulings.namesakes.has(termKey(text.slice(start, end))));
}

/**
 * Does what `mergeSpans` does, under reviewers' decisions. A mark outweighs everything else. A false hit is released only
 * where it is the whole finding and nobody's name, so releasing Green leaves Anna Green and Mr Green replaced.
 */
export function mergeAsRuled(scene: Scene, rulings: Rulings, found: Span[]): Span[] {
  const { text, tokens } = scene;
  const marked = [...markedSpans(scene, rulings), ...variantSpans(scene, rulings)];
  const marks = new RangeIndex(marked);
  const isMarked = (range: TextRange): boolean => marks.overlaps(range);
  const never = markPhrases(rulings.never, text, tokens);
  const spared = tokens.filter((token, index) => never[index] && !isMarked(token));
  // The estate has learnt the marked names too, and would find them again in their plain uses.
  const plain = new Map(
    tokens.flatMap(({ key, start, end }, index) =>
      rulings.marks.has(key) && isPlainUse(scene, index) ? [[start, end]] : [],
    ),
  );
  const named = found.filter(
    ({ start, end, reason }) => plain.get(start) !== end || !BY_THE_WORD.test(reason),
  );
  const spans = mergeSpans(text, [...marked, ...named], spared);
  const isReleased = (span: Span): boolean =>
    rulings.released.has(termKey(text.slice(span.start, span.end))) && !isMarked(span);
  const released = new Set(spans.filter(isReleased));
  if (released.size === 0) return spans;
  const kept = spans.filter((span) => !released.has(span));
  const isSomebody = somebodyTest(scene, rulings, found, kept);
  return spans.filter((span) => !released.has(span) || isSomebody(span));
}
