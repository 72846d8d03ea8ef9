import type { Span } from '../../model/private/span.js';
import { gapBefore, inZone, type SceneBlock, ZONE } from '../detect/scene.js';
import type { Lexicon } from '../lexicon/lexicon.js';
import { isSkipped, nextInPhrase, type PhraseStep, walkPhrases } from '../lexicon/phrases.js';
import { isOrdinaryPhrase } from '../lexicon/verdicts.js';
import { isNeutral } from '../words/dictionary.js';
import { FUNCTION_WORDS, isGeneric } from '../words/grammar.js';
import { isCapitalised, isWord, type Token } from '../words/tokens.js';
import { distinctiveWord, typeOfWord } from './certain.js';
import { standsAsName } from './standing.js';

const MIN_CUT_LETTERS = 8;

/** The token that ends a name which a bank or a narrow column cut in mid-word. */
function cutEnding(scene: SceneBlock, lexicon: Lexicon, first: number, step: PhraseStep): number | undefined {
  const at = step.node.next && nextInPhrase(scene.text, scene.tokens, step.last);
  const [start, token] = [scene.tokens[first] as Token, scene.tokens[at ?? -1]];
  if (!token || !isCapitalised(token) || (token.shape !== start.shape && token.key.length > 1))
    return undefined;
  if (isArticle(scene, at ?? first)) return undefined;
  if (token.end - start.start < MIN_CUT_LETTERS || (step.node.next?.size ?? 0) > 200) return undefined;
  if (step.last === first && (isNeutral(start.key) || isGeneric(start.key) || start.key.length < 3))
    return undefined;
  const written = scene.tokens.slice(first, (at ?? first) + 1).map(({ key }) => key);
  if (isOrdinaryPhrase(written, lexicon.ordinary)) return undefined;
  if (token.shape !== 'upper' && inZone(scene, token, ZONE.prose, ZONE.header, ZONE.category))
    return undefined;
  return [...(step.node.next?.keys() ?? [])].some((word) => word.startsWith(token.key)) ? at : undefined;
}

/** The A that opens the next sentence is no initial. */
function isArticle(scene: SceneBlock, index: number): boolean {
  const opens = /^[ai]$/.test(scene.tokens[index]?.key ?? '') && /[.\n]/.test(gapBefore(scene, index));
  return opens && gapBefore(scene, index + 1) === ' ' && scene.tokens[index + 1]?.shape === 'lower';
}

function phraseAt(scene: SceneBlock, lexicon: Lexicon, first: number): Span | undefined {
  const { text, tokens } = scene;
  const steps = walkPhrases(lexicon.phrases, text, tokens, first);
  if (steps.length === 0) return undefined;
  const deepest = steps[steps.length - 1] as PhraseStep;
  const start = (tokens[first] as Token).start;
  const match = steps.findLast(({ node: { phrase }, last }) => {
    if (!phrase || isArticle(scene, last)) return false;
    if (phrase.anyCase) return true;
    const isLabel = inZone(scene, tokens[first] as Token, ZONE.header, ZONE.category);
    return (
      !isLabel && tokens.slice(first, last + 1).every((token) => isCapitalised(token) || isSkipped(token.key))
    );
  });
  const cut = cutEnding(scene, lexicon, first, deepest);
  const last = tokens[cut ?? match?.last ?? -1];
  const reason = cut ? 'a name of the estate, cut short' : 'a name elsewhere in the estate';
  return last && { start, end: last.end, type: match?.node.phrase?.type ?? 'ORG', reason };
}

/** A hyphen, a line break, or the mark between an MT940 narrative's subfields, blanked or not. */
export const BROKEN = /^(?:-? *\n *|-|\n?(?:\t{3}|\?\d\d)\n?)$/;

function mayBeHalf(word: Token, isLong: boolean, { ordinary }: Lexicon): boolean {
  return (
    word.key.length > 2 &&
    (isCapitalised(word) || (isLong && !FUNCTION_WORDS.has(word.key) && !ordinary.has(word.key)))
  );
}

/** One known word written as two: broken over a line, or spaced where a domain name joins it. */
function brokenWordAt(scene: SceneBlock, lexicon: Lexicon, index: number): Span | undefined {
  const gap = gapBefore(scene, index + 1);
  if (gap === '\t') return undefined;
  const token = scene.tokens[index] as Token;
  const next = scene.tokens[index + 1];
  if (!next || !isWord(next) || token.key.length + next.key.length < 6) return undefined;
  const isLong = token.key.length + next.key.length > 9;
  if (
    gap === ' ' ? !(mayBeHalf(token, isLong, lexicon) && mayBeHalf(next, isLong, lexicon)) : !BROKEN.test(gap)
  )
    return undefined;
  const known = lexicon.words.get(token.key + next.key);
  if (!known?.distinctive || (!known.vouched && !gap.startsWith('-\n'))) return undefined;
  // A mailbox called "realtime" does not make a name of "real-time". A firm's domain does.
  const areWords = lexicon.ordinary.has(token.key) && lexicon.ordinary.has(next.key);
  if (areWords && known.kind !== 'firm' && !gap.includes('\n')) return undefined;
  return {
    start: token.start,
    end: next.end,
    type: typeOfWord(known),
    reason: 'a name of the estate, written as two words',
  };
}

/** The names that the estate has taught, by one look-up for each word. */
export function* knownNames(scene: SceneBlock, lexicon: Lexicon): Generator<Span> {
  for (let index = scene.from; index < scene.to; index++) {
    const token = scene.tokens[index] as Token;
    const phrase = phraseAt(scene, lexicon, index);
    if (phrase) yield phrase;
    if (!isWord(token)) continue;
    const broken = brokenWordAt(scene, lexicon, index);
    if (broken) yield broken;
    const known = lexicon.words.get(token.key);
    if (
      known &&
      (distinctiveWord(lexicon, token) ||
        ((known.standsAlone || known.inCapitals || known.settled || known.party || known.listed) &&
          standsAsName(scene, lexicon, index)))
    ) {
      yield {
        start: token.start,
        end: token.end,
        type: typeOfWord(known),
        reason: 'part of a name elsewhere in the estate',
      };
    }
  }
}
