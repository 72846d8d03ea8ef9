import { sum } from '../../model/collections.js';
import { type Glyph, pointOn } from './drawing.js';
import type { Sampler } from './pixels.js';
import { wordsOf } from './runs.js';

/** In font sizes above the baseline: through the bodies of letters, and just clear of them. */
const THROUGH = [0.1, 0.25, 0.4, 0.55];
const CLEAR = [-0.28, 0.95];
/** In levels of grey. */
const INK = 60;
const FLAT = 25;
const PRINTED_SHARE = 0.6;
const FEWEST_WORDS = 3;

/**
 * Of the glyphs that a picture covers, those that it hides. Some scanners put their OCR below the scan, and then
 * the picture shows print wherever there is a word, but for those that were blotted out of it.
 */
export function underPicture(covered: Glyph[], sample: Sampler): Glyph[] {
  const words = wordsOf(covered).map((glyphs) => ({ glyphs, look: lookOf(glyphs, sample) }));
  const judged = words.filter(({ glyphs }) => glyphs.length > 2);
  const printed = judged.filter(({ look }) => look === 'print').length;
  const isScan =
    printed >= FEWEST_WORDS && printed >= PRINTED_SHARE * judged.filter(({ look }) => look !== 'flat').length;
  if (!isScan) return covered;
  return words.flatMap(({ glyphs, look }) =>
    look === 'flat' && /[\p{L}\d]/u.test(glyphs.map(({ text }) => text).join('')) ? glyphs : [],
  );
}

/** The words under which the picture is plain white. */
export function onWhite(glyphs: Glyph[], sample: Sampler): Glyph[] {
  const isBare = (glyph: Glyph): boolean => (sample(pointOn(glyph, 0.3)) ?? 0) > 255 - FLAT / 2;
  return wordsOf(glyphs).flatMap((word) =>
    word.every(isBare) && lookOf(word, sample) === 'flat' ? word : [],
  );
}

/** Print has many changes of tone along the word, and few just above or below it. A photograph has as many. */
function lookOf(word: Glyph[], sample: Sampler): 'print' | 'flat' | 'other' {
  const greysAt = (height: number): number[] =>
    word.flatMap((glyph) =>
      [0.1, 0.4, 0.7, 1, 1.3, 1.6, 1.9].map(
        (reach) => sample(pointOn({ ...glyph, width: glyph.width * reach }, height)) ?? 255,
      ),
    );
  const changes = (greys: number[]): number =>
    greys.filter((grey, at) => Math.abs(grey - (greys[at - 1] ?? grey)) > INK / 2).length;
  const through = THROUGH.map(greysAt);
  const tones = through.flat().sort((a, b) => a - b);
  const contrast = (tones.at(-1) ?? 0) - (tones[0] ?? 0);
  if (contrast < FLAT) return 'flat';
  const inside = sum(through.map(changes)) / through.length;
  const outside = Math.min(...CLEAR.map((height) => changes(greysAt(height))));
  return contrast >= INK && inside >= 0.4 * word.length && inside > 3 * outside ? 'print' : 'other';
}
