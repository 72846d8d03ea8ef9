import { joinBoxes } from '../layout/geometry.js';
import type { PlacedWord } from '../layout/placed.js';

/** In font sizes. A typewriter's full stop has this much room around it, and a real space adds more. */
const WIDEST_GAP = 0.75;

/** Joins an amount that OCR split at its decimal mark, such as `72.` and `00`. Words come in reading order. */
export function joinSplitAmounts(words: PlacedWord[]): PlacedWord[] {
  const joined: PlacedWord[] = [];
  for (const word of words) {
    const before = joined.at(-1);
    if (before && isSplitAmount(before, word)) {
      joined[joined.length - 1] = {
        ...before,
        text: before.text + word.text,
        right: word.right,
        box: joinBoxes(before.box, word.box),
        confidence: Math.min(before.confidence ?? 0, word.confidence ?? 0),
      };
    } else joined.push(word);
  }
  return joined;
}

function isSplitAmount(before: PlacedWord, after: PlacedWord): boolean {
  return (
    before.baseline === after.baseline &&
    after.left - before.right < WIDEST_GAP * before.size &&
    /\d(?:\. | [.,])\d\d\p{L}{0,2}%?$/u.test(`${before.text} ${after.text}`)
  );
}
