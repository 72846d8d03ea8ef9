import { sum } from '../../../model/collections.js';
import type { Stretch } from '../../layout/letter-widths.js';
import type { Tensor } from './runtime.js';

const BLANK = 0;
/** The network seldom ranks a space first, so without this words run together. */
const SPACE_FROM = 0.05;
/** The distance between the letters on either side of a space, as a multiple of the line's mean letter spacing. */
const NARROWEST_SPACE = 1.1;

interface Letter {
  text: string;
  step: number;
  chance: number;
}

/** Greedy CTC decoding. The steps at which a word's letters appear tell where in the line it stands. */
export function decodeWords(
  { data, dims }: Tensor,
  alphabet: string[],
): (Stretch & { confidence: number })[] {
  const [, steps = 0, classes = 0] = dims;
  const space = alphabet.length + 1;
  const words: Letter[][] = [[]];
  let previous = BLANK;
  for (let step = 0; step < steps; step++) {
    const chances = data.subarray(step * classes, (step + 1) * classes);
    let [best, chance] = [BLANK, 0];
    for (let index = 0; index < classes; index++) {
      if ((chances[index] ?? 0) > chance) [best, chance] = [index, chances[index] ?? 0];
    }
    const text = (alphabet[best - 1] ?? '')
      .replace(/[\uff01-\uff5e]/, (wide) => wide.normalize('NFKC'))
      .trim();
    const last = words.at(-1)?.at(-1);
    if (best === BLANK ? (chances[space] ?? 0) > SPACE_FROM : !text) words.push([]);
    else if (text && best !== previous) words.at(-1)?.push({ text, step, chance });
    else if (text && last) last.chance = Math.max(last.chance, chance);
    previous = best;
  }
  return closeFalseSpaces(words.filter((letters) => letters.length > 0)).map((letters) => ({
    text: letters.map((letter) => letter.text).join(''),
    from: Math.max(0, ((letters[0]?.step ?? 0) - 0.6) / steps),
    to: Math.min(1, ((letters.at(-1)?.step ?? 0) + 1.6) / steps),
    confidence: Math.min(...letters.map((letter) => letter.chance)),
  }));
}

/** In fixed-pitch print the room around a narrow letter looks like a space, but takes up no place of its own. */
function closeFalseSpaces(words: Letter[][]): Letter[][] {
  const pitches = words.flatMap((word) =>
    word.slice(1).map((letter, index) => letter.step - (word[index]?.step ?? 0)),
  );
  if (pitches.length < 3) return words;
  const pitch = sum(pitches) / pitches.length;
  const closed: Letter[][] = [];
  for (const word of words) {
    const before = closed.at(-1);
    const distance = (word[0]?.step ?? 0) - (before?.at(-1)?.step ?? 0);
    if (before && distance < NARROWEST_SPACE * pitch) before.push(...word);
    else closed.push(word);
  }
  return closed;
}
