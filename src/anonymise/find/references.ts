import type { TextRange } from '../../model/content.js';
import type { Span } from '../../model/private/span.js';
import { isCompactDate, isYear } from '../detect/figures.js';
import { CUE_BEFORE, coreOf, statedReferences } from '../detect/references.js';
import { gapBefore, inZone, type Scene, type SceneBlock, ZONE } from '../detect/scene.js';
import type { Lexicon } from '../lexicon/lexicon.js';
import type { Token } from '../words/tokens.js';

const JOINER = /^[-/_.]$/;

/** The run of digits that a hyphen or a slash joins to this one, on either side. */
function joinedRuns(scene: SceneBlock, index: number): Token[] {
  const [before, after] = [scene.tokens[index - 1], scene.tokens[index + 1]];
  return [
    JOINER.test(gapBefore(scene, index)) ? before : undefined,
    JOINER.test(gapBefore(scene, index + 1)) ? after : undefined,
  ].filter((token): token is Token => token?.shape === 'digits');
}

/** Whether digits that equal a known serial number are that reference here, and no quantity or code. */
function standsAsReference(
  scene: SceneBlock,
  lexicon: Lexicon,
  index: number,
  own: ReadonlySet<string>,
): boolean {
  const token = scene.tokens[index] as Token;
  const { key } = token;
  const { prefixes, dated } = lexicon.references;
  const others = joinedRuns(scene, index);
  if (
    others.some(
      (other) =>
        (isYear(other.key) || other.key.length === 2) && dated.has(`${coreOf(key)}/${other.key.slice(-2)}`),
    )
  ) {
    // Two short numbers, in a sentence, are as likely a day and a month.
    const isMonth = key.length <= 2 && Number(key) <= 12;
    const isYears = others.some((other) => Math.abs(Number(other.key) - Number(key)) === 1);
    if (
      !isMonth &&
      !isYears &&
      (key.length > 2 ||
        !inZone(scene, token, ZONE.prose) ||
        Number(key) > 31 ||
        others.every((other) => Number(other.key) > 12))
    )
      return true;
  }
  if (key.length <= 2 && others.length > 0) return false;
  const before = scene.tokens[index - 1];
  const gap = gapBefore(scene, index);
  const isPrefixed =
    before && prefixes.has(before.key) && (gap === ' ' ? key.length > 2 : /^[-/_.]?$/.test(gap));
  if (isPrefixed && (key.length > 2 || before.key.length > 1)) return true;
  if (CUE_BEFORE.test(scene.text.slice(Math.max(0, token.start - 60), token.start))) return true;
  if (key.length < 3 || (lexicon.accountCodes.has(key) && !own.has(key))) return false;
  if (inZone(scene, token, ZONE.narrative, ZONE.reference, ZONE.party) || (own.has(key) && key.length > 3))
    return true;
  return (
    (key.length >= 5 && !key.endsWith(key.length < 7 ? '00' : '000')) ||
    (key.length === 4 && key.startsWith('0') && others.length === 0)
  );
}

const isLettered = ({ text }: Scene, { start }: Token): boolean =>
  /\p{L}[-_]?$/u.test(text.slice(Math.max(0, start - 2), start));

/** The serial numbers of invoices and orders: those that a scene states, and in each block those quoted in any form. */
export function referenceFinder(
  whole: Scene,
  lexicon: Lexicon,
): { stated: Span[]; inBlock(scene: SceneBlock): Generator<Span> } {
  const span = ({ start, end }: TextRange, reason: string): Span => ({
    start,
    end,
    type: 'REFERENCE',
    reason,
  });
  const { cores, joined } = lexicon.references;
  const serialIn = (token: TextRange): TextRange => {
    const [from, to] = joined.get(whole.text.slice(token.start, token.end)) ?? [0, token.end - token.start];
    return { start: token.start + from, end: token.start + to };
  };
  const stated = statedReferences(whole);
  const own = new Set(stated.map(({ runs, serial }) => runs[serial] ?? ''));
  const done = new Set(stated.map(({ start }) => start));
  function* inBlock(scene: SceneBlock): Generator<Span> {
    for (let index = scene.from; index < scene.to; index++) {
      const token = scene.tokens[index] as Token;
      const { key, start } = token;
      if (token.shape !== 'digits' || scene.figures[start] || done.has(start) || isYear(key)) continue;
      if (inZone(scene, token, ZONE.figure, ZONE.code, ZONE.header, ZONE.category)) continue;
      if (
        joined.has(key) &&
        (isCompactDate(key)
          ? isLettered(scene, token) || own.has(key) || inZone(scene, token, ZONE.narrative, ZONE.path)
          : !key.endsWith('00') && !lexicon.accountCodes.has(key))
      ) {
        yield span(serialIn(token), 'the number of a document elsewhere in the estate');
      } else if (isCompactDate(key)) {
      } else if (cores.has(coreOf(key)) && standsAsReference(scene, lexicon, index, own)) {
        yield span(token, 'the number of a document elsewhere in the estate');
      } else if (inZone(scene, token, ZONE.path) && key.length >= 3 && !scene.content.tables) {
        // Were only some numbers in file names mapped, two files could get one name.
        if (
          cores.has(coreOf(key)) ||
          !(lexicon.accountCodes.has(key) || key.endsWith('00') || /^\d\d[01]\d[0-3]\d$/.test(key))
        )
          yield span(token, 'a number in a file name');
      }
    }
  }
  return {
    stated: stated.map((reference) => span(serialIn(reference), 'the number of a document')),
    inBlock,
  };
}
