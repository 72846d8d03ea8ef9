import { type TextRange, textAt } from '../../model/content.js';
import type { Span } from '../../model/private/span.js';
import { RangeIndex } from '../../model/ranges.js';
import { NAME_TYPES } from '../detect/index.js';
import { blocksOf, gapBefore, inZone, type Scene, type SceneBlock, ZONE } from '../detect/scene.js';
import { mergeSpans } from '../find/merge.js';
import { BROKEN } from '../find/names.js';
import { tokensInPhrases } from '../lexicon/phrases.js';
import { isOrdinary, isRare } from '../words/dictionary.js';
import { TITLES } from '../words/grammar.js';
import { memoisedInDocument } from '../words/memo.js';
import { isWord, type Token } from '../words/tokens.js';
import { isPlainUse } from './plain-uses.js';
import { MARKED } from './reasons.js';
import type { Rulings, WordedMark } from './rulings.js';
import { termAt, termKey } from './terms.js';

/** A name shorter than this turns up inside other words by chance. */
const SHORTEST_STEM = 4;

function followsTitle(scene: SceneBlock, index: number): boolean {
  return (
    index > 0 &&
    TITLES.has((scene.tokens[index - 1] as Token).key) &&
    /^\.?[ _]?$/.test(gapBefore(scene, index))
  );
}

function markedAt(scene: SceneBlock, index: number, marks: WordedMark[]): Span[] {
  const { text, tokens } = scene;
  return marks.flatMap(({ words, type, anyCase }) => {
    const range = termAt(text, tokens, index, words);
    if (!range || !(anyCase || canBeName(scene, tokens[index] as Token) || followsTitle(scene, index)))
      return [];
    return words.length === 1 && isPlainUse(scene, index)
      ? []
      : [{ start: range.start, end: range.end, type, reason: MARKED }];
  });
}

function canBeName(scene: SceneBlock, token: Token): boolean {
  return token.shape !== 'lower' || inZone(scene, token, ZONE.path);
}

/** The mark that this word is another form of: "hunters van", "jhunter", "hunterj". */
function markWithin(key: string, { languages }: Scene, { stems }: Rulings): WordedMark | undefined {
  const plural = key.endsWith('s') ? stems.get(key.slice(0, -1)) : undefined;
  if (plural?.anyCase && plural.words.length === 1) return plural;
  // A whole name run together is replaced even if it also spells an ordinary word.
  const whole = key.length >= SHORTEST_STEM ? stems.get(key) : undefined;
  if (whole?.anyCase && whole.words.length > 1) return whole;
  if (key.length < SHORTEST_STEM || isOrdinary(key, languages) || isRare(key)) return undefined;
  return [key, key.slice(1), key.slice(2), key.slice(0, -1), key.slice(0, -2)]
    .map((rest) => (rest.length >= SHORTEST_STEM ? stems.get(rest) : undefined))
    .find(Boolean);
}

/** The reasons that rest on the word alone, which is what the reviewer has overruled. */
const BY_THE_WORD = /of the estate|in the estate|given name/;

/**
 * Whether a released term is somebody here after all: it follows a title, is joined to another name, or is part
 * of a person's name elsewhere and stands where only a person would, as under a letter.
 */
function somebodyTest(scene: Scene, rulings: Rulings, found: Span[], kept: Span[]): (span: Span) => boolean {
  const { text } = scene;
  const titled = new Set<number>();
  for (const block of blocksOf(scene))
    for (let index = block.from; index < block.to; index++)
      if (followsTitle(block, index)) titled.add((block.tokens[index] as Token).start);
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
export class ReviewedMerge {
  readonly #marked: Span[] = [];
  readonly #variants: Span[] = [];
  readonly #never: TextRange[] = [];
  /** The ends of the marked words' plain uses, by their starts. */
  readonly #plain = new Map<number, number>();
  readonly #markWithin: (key: string) => WordedMark | false;

  constructor(
    private readonly scene: Scene,
    private readonly rulings: Rulings,
  ) {
    this.#markWithin = memoisedInDocument((key) => markWithin(key, scene, rulings) ?? false);
  }

  /** Takes each block of the scene in turn. */
  read(block: SceneBlock): void {
    for (const token of tokensInPhrases(this.rulings.never, block.text, block)) this.#never.push(token);
    for (let index = block.from; index < block.to; index++) {
      const token = block.tokens[index] as Token;
      const marks = this.rulings.marks.get(token.key);
      if (marks) this.#marked.push(...markedAt(block, index, marks));
      if (marks && isPlainUse(block, index)) this.#plain.set(token.start, token.end);
      const variant = isWord(token) && this.#variantAt(block, index);
      if (variant) this.#variants.push(variant);
    }
  }

  merge(found: Span[]): Span[] {
    const { scene, rulings } = this;
    const marked = this.#marked.concat(this.#variants);
    const marks = new RangeIndex(marked);
    const spared = this.#never.filter((token) => !marks.overlaps(token));
    // The estate has learnt the marked names too, and would find them again in their plain uses.
    const named = found.filter(
      ({ start, end, reason }) => this.#plain.get(start) !== end || !BY_THE_WORD.test(reason),
    );
    const spans = mergeSpans(scene.text, marked.concat(named), spared);
    const isReleased = memoisedInDocument((term) => rulings.released.has(termKey(term)));
    const released = new Set(
      spans.filter((span) => isReleased(textAt(scene, span)) && !marks.overlaps(span)),
    );
    if (released.size === 0) return spans;
    const kept = spans.filter((span) => !released.has(span));
    const isSomebody = somebodyTest(scene, rulings, found, kept);
    return spans.filter((span) => !released.has(span) || isSomebody(span));
  }

  /** A marked name as it is also written: joined to other letters, broken over a line, or as title and surname. */
  #variantAt(block: SceneBlock, index: number): Span | undefined {
    const token = block.tokens[index] as Token;
    const { start, end, key } = token;
    const next = block.text[end] === '-' ? block.tokens[index + 1] : undefined;
    const broken = next && this.rulings.stems.get(key + next.key);
    if (broken && BROKEN.test(gapBefore(block, index + 1)) && (broken.anyCase || canBeName(block, token)))
      return { start, end: next.end, type: broken.type, reason: MARKED };
    if (followsTitle(block, index) && this.rulings.surnames.has(key))
      return { start, end, type: 'PERSON', reason: MARKED };
    const mark = this.#markWithin(key);
    return mark && !isPlainUse(block, index) ? { start, end, type: mark.type, reason: MARKED } : undefined;
  }
}
