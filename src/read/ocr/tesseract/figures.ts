import type { Box } from '../../../model/content.js';
import { middleOf, rightOf } from '../../layout/geometry.js';
import type { PlacedWord } from '../../layout/placed.js';
import { clusters } from './bands.js';

/** The words that one pass of OCR made of some print. */
type Reading = PlacedWord[];

/** The confidence of a word that is about as likely wrong as right. Extraction and review both doubt it. */
const TOSS_UP = 0.5;
/** No word list vouches for a figure or a code, so one that is less sure than this is read again. */
const SURE_CODE = 0.8;
/** A wrong amount or date costs more. */
const SURE_FIGURE = 0.95;

export const textOf = (words: Reading): string => words.map(({ text }) => text).join('');
export const weakest = (words: Reading): number => Math.min(...words.map(({ confidence = 0 }) => confidence));
export const doubted = (word: PlacedWord): PlacedWord => ({
  ...word,
  confidence: Math.min(word.confidence ?? 0, TOSS_UP),
});

const digitsOf = (words: Reading): string => textOf(words).replace(/\D/g, '');

function isDoubtfulFigure({ text, confidence = 0 }: PlacedWord): boolean {
  return /\d\D?\d/.test(text) && confidence < (/\d[-.,/]\d/.test(text) ? SURE_FIGURE : SURE_CODE);
}

/** Whether a phrase has a doubtful figure on whose digits no two readings agree yet. */
export function isUnsettled(readings: Reading[]): boolean {
  return byPlace(readings).some((rivals) => rivals[0]?.some(isDoubtfulFigure) && agreed(rivals).length === 0);
}

/**
 * Gives the first reading of a line, with each doubtful figure as two readings agree on it. A figure on which
 * they all differ is doubted. Tesseract may read one shape as two characters or miss a point, so a reading
 * with a character for each shape goes before a surer one.
 */
export function reconcile(readings: Reading[], shapes: Box[]): Reading {
  if (readings.length < 2) return readings.flat();
  const characters = clusters(shapes, (shape) => [shape.x, rightOf(shape) - 1]).map(([shape]) =>
    middleOf(shape as Box),
  );
  return byPlace(readings).flatMap((all) => {
    const [first = []] = all;
    const rivals = all.filter((words) => words.length > 0);
    if (rivals.length < 2 || !first.some(isDoubtfulFigure)) return first;
    const count = characters.filter((x) =>
      all.flat().some(({ left, right }) => x >= left && x <= right),
    ).length;
    const score = (words: Reading): number => Number(textOf(words).length === count) + weakest(words);
    const best = (among: Reading[]): Reading => among.reduce((a, b) => (score(b) > score(a) ? b : a));
    const majority = agreed(rivals);
    return majority.length > 0 ? best(majority) : best(rivals).map(doubted);
  });
}

/** For each place along the line, the words that each reading has there. */
function byPlace(readings: Reading[]): Reading[][] {
  const words = readings.flatMap((reading, pass) => reading.map((word) => ({ word, pass })));
  return clusters(words, ({ word }) => [word.left, word.right - 1]).map((place) =>
    readings.map((_, at) => place.filter(({ pass }) => pass === at).map(({ word }) => word)),
  );
}

function agreed(rivals: Reading[]): Reading[] {
  const digits = rivals.map(digitsOf);
  return rivals.filter((_, at) => digits.filter((other) => other && other === digits[at]).length > 1);
}
