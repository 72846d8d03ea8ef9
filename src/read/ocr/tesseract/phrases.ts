import type { Box } from '../../../model/content.js';
import { joinBoxes, rightOf } from '../../layout/geometry.js';
import { findCombs, wordsOfComb } from '../forms/combs.js';
import { type Lead, splitAtLeaders } from '../forms/leaders.js';
import { type Band, clusters, WIDE_GAP } from './bands.js';

/** Print with no wide gap in it, or one word that is written a character to a box. */
export interface Phrase {
  shapes: Box[];
  box: Box;
  /** The boxed characters. */
  cells?: Box[];
  /** The characters of every word in the same row of boxes. */
  field?: Box[];
  /** Set if a leader runs right up to it. */
  lead?: Lead;
}

/** More marks than this with no letter among them are a dotted line. */
const MOST_LONE_MARKS = 8;

/** A band's phrases from left to right, without its leaders and specks. */
export function phrasesOf({ shapes, height, isOneLine }: Band): Phrase[] {
  return splitAtLeaders(shapes, height)
    .flatMap(({ shapes, lead }) => {
      const words = (isOneLine ? findCombs(shapes, height) : []).flatMap((comb) =>
        wordsOfComb(comb).map((cells) => ({ ...phraseOf(cells), cells, field: comb.cells })),
      );
      const free = shapes.filter(({ x }) => !words.some(({ box }) => x >= box.x && x < rightOf(box)));
      const others = clusters(free, (shape) => [shape.x, rightOf(shape) + WIDE_GAP * height]).map(phraseOf);
      return [...words, ...others]
        .sort((a, b) => a.box.x - b.box.x)
        .map((phrase, at) => (at === 0 ? { ...phrase, lead } : phrase));
    })
    .filter((phrase) => isPrint(phrase.shapes, height));
}

const phraseOf = (shapes: Box[]): Phrase => ({ shapes, box: shapes.reduce(joinBoxes) });

/** Away from letters, a dash or a colon counts and a speck does not. */
function isPrint(shapes: Box[], height: number): boolean {
  if (shapes.some((shape) => shape.height >= 0.45 * height)) return true;
  const solid = shapes.filter((mark) => Math.min(mark.width, mark.height) >= 0.08 * height);
  return (
    shapes.length <= MOST_LONE_MARKS &&
    (solid.length >= 2 || solid.some((mark) => mark.width > 0.25 * height))
  );
}
